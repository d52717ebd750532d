/// One tick's view of a world's NPCs, and the parts of the system that work on it. Private to this folder.
#pragma once

#include "game/character/character.h"
#include "game/common/intent.h"
#include "game/npc/mind.h"
#include "model/bounds.h"
#include "nav/walkways.h"
#include "road/road.h"
#include "scene/node.h"
#include "scene/transform.h"

enum {
    /// Whatever is done every so often is done at a multiple of this, so that the ticks between can be coasted through.
    SP_TICKS_BETWEEN_TURNS = 6,
    SP_PEOPLE_PER_JOB = 256,
    SP_FEW_PEOPLE = 24, ///< So many can all have capsules.
};

typedef enum sp_stance {
    SP_STANCE_ABSENT, ///< It lacks a component that it needs.
    SP_STANCE_RESTING,
    SP_STANCE_SEATED,
    SP_STANCE_AFOOT,
} sp_stance;

/// The pointers hold for the tick, in which no entity gains or loses these components.
typedef struct sp_person {
    sp_entity entity;
    sp_npc *npc;
    sp_mind *mind;
    sp_character *character;
    sp_move_intent *intent;
    sp_transform *transform;
    sp_stance stance;
    bool is_root, is_ambient, is_bodiless;
    bool has_news; ///< Someone has written to it, or it is new or dead.
    bool coasts;   ///< In this tick it only carries on, and has asked nothing of the world.
    bool runs, has_moved;
    sp_vec3 position;
    sp_quat rotation;
    sp_vec2 wish;  ///< Where it would go with nobody in its way; at most 1 long.
    sp_vec2 gaze;  ///< Which way to turn while it stands; or zero.
    sp_vec2 shove; ///< Out of those whom it overlaps.
} sp_person;

/// Someone to step round.
typedef struct sp_neighbour {
    sp_vec3 position;
    sp_vec2 velocity;
    double radius;
    sp_person *person; ///< NULL for a character that is no NPC.
} sp_neighbour;

/// Neighbours, sorted by the cells of a grid that wraps round.
typedef struct sp_neighbourhood {
    SP_ARRAY(sp_neighbour) unsorted, sorted;
    sp_numbers starts;
    uint32_t side; ///< A power of two.
} sp_neighbourhood;

typedef struct sp_crowd {
    sp_world *world;
    double dt;
    uint64_t tick;
    SP_ARRAY(sp_person) people; ///< In the order of the NPC pool.
    sp_neighbourhood neighbours;
    size_t lasting_count; ///< Of those on foot who are not ambient; counted only until they are more than a few.

    sp_entities talkers;

    sp_entity player; ///< May be null.
    sp_vec3 player_position;
    bool player_aims;

    sp_points corners;
    sp_walk_route route;
    sp_walk_search search;
} sp_crowd;

static inline sp_vec2 sp_person_facing(const sp_person *p)
{
    return sp_vec2_normalize(sp_on_plan(sp_quat_rotate(p->rotation, (sp_vec3){0, 0, 1})));
}

static inline double sp_level_distance(sp_vec3 a, sp_vec3 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static inline sp_vec2 sp_level_way(sp_vec3 from, sp_vec3 to)
{
    return sp_vec2_towards(sp_on_plan(from), sp_on_plan(to));
}

static inline sp_vec3 sp_shortened(sp_vec3 v, double longest)
{
    double square = sp_vec3_dot(v, v);
    return square > longest * longest ? sp_vec3_scale(v, longest / sqrt(square)) : v;
}

/// sp_clamp for numbers that cannot be NaN. It makes no calls, which tells in a crowd.
static inline double sp_held_between(double value, double low, double high)
{
    return sp_lesser(sp_greater(value, low), high);
}

static inline bool sp_way_is_zero(sp_vec2 way)
{
    return way.x == 0 && way.y == 0;
}

/// True about once in `ticks`, and in different ticks for different people.
static inline bool sp_person_has_turn(const sp_crowd *crowd, const sp_person *p, uint32_t ticks)
{
    return (uint32_t)(crowd->tick + (p->mind->chance.state >> 40)) % ticks == 0;
}

static inline bool sp_person_is_active(const sp_person *p)
{
    return p->stance == SP_STANCE_AFOOT && p->mind->state != SP_NPC_DEAD;
}

/// On a WalkTo or a RunTo, as against a patrol or an errand.
static inline bool sp_is_under_orders(sp_npc_state state, const sp_mind *mind)
{
    return state == SP_NPC_RUN_TO || (state == SP_NPC_WALK_TO && mind->purpose == SP_PURPOSE_ORDER);
}

// crowd.c

/// The world's crowd, brought up to date.
sp_crowd *sp_crowd_gather(sp_world *world, const sp_tick *tick);

/// As the last tick left it; NULL if there has been none.
const sp_crowd *sp_crowd_of(const sp_world *world);

/// NULL if it is no NPC of this world.
sp_person *sp_crowd_find(const sp_crowd *crowd, sp_id id);

typedef struct sp_nearby {
    const sp_neighbourhood *grid;
    uint32_t first_x, first_z, columns, rows, column, row;
    const sp_neighbour *next, *end;
} sp_nearby;

/// Yields everyone within `reach` of a point on the plan, and some who are further off, each once.
sp_nearby sp_nearby_begin(const sp_crowd *crowd, sp_vec3 centre, double reach);
bool sp_nearby_next_cell(sp_nearby *nearby);

static inline const sp_neighbour *sp_nearby_next(sp_nearby *nearby)
{
    return nearby->next < nearby->end || sp_nearby_next_cell(nearby) ? nearby->next++ : NULL;
}

// states.c

void sp_person_enter(sp_crowd *crowd, sp_person *p, sp_npc_state state);

/// Whether the call below has anything to do.
bool sp_person_has_news(const sp_person *p);

/// Takes in what scenes, scripts and other features have written.
void sp_person_take_orders(sp_crowd *crowd, sp_person *p);

/// Runs its state, which sets its wish.
void sp_person_think(sp_crowd *crowd, sp_person *p);

/// Goes back to its errand, its patrol or its stroll.
void sp_person_resume(sp_crowd *crowd, sp_person *p);

// conflict.c

bool sp_person_fights(const sp_person *p);
void sp_person_chase(sp_crowd *crowd, sp_person *p);
void sp_person_flee(sp_crowd *crowd, sp_person *p);

/// Goes for the nearest enemy of its faction that it sees.
void sp_person_seek_enemy(sp_crowd *crowd, sp_person *p);

/// Whom it takes for the threat, after a deed of `culprit`: never a friend. An enemy becomes its quarry.
sp_id sp_person_blame(sp_crowd *crowd, sp_person *p, sp_entity culprit);

/// It flees after a moment, or fights, or only turns to look, as is its nature.
void sp_person_frighten(sp_crowd *crowd, sp_person *p, sp_id threat, sp_vec3 point, double fear);

/// Lets one of those who have just taken fright scream, a few times a second.
void sp_crowd_scream(sp_crowd *crowd);

// gunplay.c

/// Aims and fires, or steps aside for a clear shot. False if it has no gun, or must come nearer.
bool sp_person_use_gun(sp_crowd *crowd, sp_person *p, sp_entity foe);

/// Whether it takes a round without a fresh flinch. Otherwise whoever hit first would always win.
bool sp_person_fights_on(const sp_crowd *crowd, sp_person *p);

// senses.c

/// Takes in noises, wounds, deaths and carjackings.
void sp_crowd_listen(sp_crowd *crowd, const sp_tick *tick);

/// Looks out for the player.
void sp_person_watch(sp_crowd *crowd, sp_person *p);

bool sp_person_has_in_cone(const sp_person *p, sp_vec3 point);

/// Whether nothing fixed stands between its eyes and someone whose feet are there.
bool sp_person_has_line_to(const sp_crowd *crowd, const sp_person *p, sp_vec3 feet);

// knocks.c

/// Deals with blasts, and with the vehicles and other bodies that are moving.
void sp_crowd_meet_bodies(sp_crowd *crowd, const sp_tick *tick);

/// Whom a vehicle's blow is put down to: its driver, or else itself.
sp_id sp_culprit_of(const sp_world *world, sp_entity vehicle);

// bumps.c

/// Jolts the vehicles whose wheels run over someone who lies on the ground.
void sp_crowd_jolt_vehicles(sp_crowd *crowd);

// path.c

typedef enum sp_progress {
    SP_PROGRESS_GOING,
    SP_PROGRESS_ENDED, ///< There is no path left.
    SP_PROGRESS_STUCK,
    SP_PROGRESS_BARRED, ///< A closed DensityZone is ahead.
} sp_progress;

void sp_path_clear(sp_crowd *crowd, sp_person *p);
void sp_path_add(sp_person *p, sp_step step);

/// The step that it is on; NULL if there is none.
static inline const sp_step *sp_path_step(const sp_mind *mind)
{
    return (size_t)mind->next_step < mind->path.count ? &mind->path.items[mind->next_step] : NULL;
}

/// Replaces the path with one to a point. It is left empty while the navigation mesh is being built.
void sp_path_plan(sp_crowd *crowd, sp_person *p, sp_vec3 goal);

/// Sets its wish.
sp_progress sp_path_follow(sp_crowd *crowd, sp_person *p);

/// The same, if it is in the middle of a plain step; otherwise false, with nothing changed. Any thread may call it.
bool sp_path_carry_on(sp_person *p, double dt);

/// How far it is from the edges of the sidewalk or crossing; both are infinite anywhere else.
typedef struct sp_margins {
    sp_vec2 rightwards;
    double left, right;
} sp_margins;

sp_margins sp_path_margins(const sp_person *p);

// stroll.c

/// Replaces the path with a stretch of sidewalk that sets out roughly along `way`. False if there is none in reach.
bool sp_stroll_plan(sp_crowd *crowd, sp_person *p, sp_vec2 way, double reach, bool may_cross);

/// Replaces the path with the next part of the way to a goal, by sidewalks where they help.
void sp_stroll_plan_errand(sp_crowd *crowd, sp_person *p, sp_vec3 goal);

// feelers.c

/// How far it could walk straight towards a point, over plain ground and past nothing fixed.
sp_vec3 sp_feel_walk(const sp_crowd *crowd, const sp_person *p, sp_vec3 goal);

/// Bends its wish round whatever stands just ahead.
void sp_feel_ahead(const sp_crowd *crowd, sp_person *p);

/// Whether it can do without a capsule where it is: on still, plain ground, with room all round.
bool sp_feel_is_safe(const sp_crowd *crowd, sp_person *p);

/// Whether the last answers still hold, and say that the way is open. Any thread may call it.
bool sp_feel_is_known(const sp_person *p);

// steering.c

/// Turns its wish into its intent, stepping round others. It writes only to that person, so threads may share a crowd.
void sp_person_steer(const sp_crowd *crowd, sp_person *p);

// movement.c

/// Gives it a capsule from this tick on, for a while.
void sp_person_keep_solid(sp_person *p);

/// Gives it a capsule, or takes that away.
void sp_person_choose_body(const sp_crowd *crowd, sp_person *p);

/// The shares of the way that each easing covers in this tick.
typedef struct sp_easing {
    double turn, gaze, step;
} sp_easing;

sp_easing sp_easing_of(double dt);

/// Steers it, and moves it if it has no capsule. Threads may share a crowd, since neighbours are read from copies.
void sp_person_move(const sp_crowd *crowd, sp_person *p, const sp_easing *easing);

/// Afterwards, on one thread: tells the world who has moved.
void sp_crowd_record_moves(sp_crowd *crowd);

/// Lets a dead body come to rest.
void sp_person_lie(const sp_crowd *crowd, sp_person *p);
