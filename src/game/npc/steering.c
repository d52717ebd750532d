// Stepping round other people. Each pair sees the same near miss from opposite sides, so they part the same way.
#include "game/npc/crowd.h"

#define NOTICE_RANGE 2.5 // m
#define FORESIGHT 2.0    // s
#define COMFORT 0.2      // m between shoulders.
#define RESPONSE 8.0     // Of the easing towards a new velocity, per second.
#define CREEPING 0.15    // m/s

enum {
    MOST_NEIGHBOURS = 96, ///< More than can stand within NOTICE_RANGE.
};

typedef struct steering {
    sp_vec2 wanted; ///< m/s
    double speed;
    double manners; ///< 1 at first; someone who has been held up shoulders through.
    sp_vec2 swerve, shove;
} steering;

static void foresee(steering *s, sp_vec2 apart, sp_vec2 their_velocity, double clearance)
{
    sp_vec2 closing = sp_vec2_sub(s->wanted, their_velocity);
    double nearing = sp_vec2_dot(apart, closing);
    double speed_square = sp_vec2_dot(closing, closing);
    if (nearing <= 0 || nearing >= FORESIGHT * speed_square) {
        return;
    }
    sp_vec2 right = sp_vec2_scale(sp_vec2_right(closing), 1 / sqrt(speed_square));
    double miss = sp_vec2_dot(apart, right);
    if (fabs(miss) < clearance) {
        double side = miss > 0.08 ? -1 : 1; // In doubt, both keep right.
        double urge = 1.6 * (clearance - fabs(miss)) / sp_greater(nearing / speed_square, 0.4);
        s->swerve = sp_vec2_add_scaled(s->swerve, right, side * urge * s->manners);
    }
}

static void mind_neighbour(steering *s, const sp_person *p, const sp_neighbour *n, sp_vec2 apart)
{
    double touching = p->character->radius + n->radius;
    double distance = sp_vec2_length(apart);
    sp_vec2 towards = distance > 1e-6 ? sp_vec2_scale(apart, 1 / distance) : (sp_vec2){n->person < p ? 1 : -1, 0};
    if (distance < touching) {
        s->shove = sp_vec2_add_scaled(s->shove, towards, (distance - touching) / 2);
    }
    bool is_quarry = p->mind->state == SP_NPC_CHASE && sp_vec3_equal(n->position, p->mind->threat_point);
    if (s->speed == 0 || is_quarry) {
        return;
    }
    foresee(s, apart, n->velocity, touching + COMFORT);
    double nearness = sp_held_between((touching + 2 * COMFORT - distance) / (2 * COMFORT), 0, 1);
    double into = sp_vec2_dot(s->wanted, towards) - sp_greater(sp_vec2_dot(n->velocity, towards), 0);
    s->swerve = sp_vec2_add_scaled(s->swerve, towards, -s->manners * nearness * sp_greater(into, 0));
}

/// Those in range are listed first, with no branch: whether one is, is a toss-up that a processor guesses badly.
static void mind_neighbours(steering *s, const sp_crowd *crowd, const sp_person *p)
{
    double range = s->speed > 0 ? NOTICE_RANGE : 1;
    const sp_neighbour *near[MOST_NEIGHBOURS];
    size_t count = 0;
    sp_nearby nearby = sp_nearby_begin(crowd, p->position, range);
    for (const sp_neighbour *n; count < MOST_NEIGHBOURS && (n = sp_nearby_next(&nearby)) != NULL;) {
        sp_vec2 apart = sp_on_plan(sp_vec3_sub(n->position, p->position));
        near[count] = n;
        count += sp_vec2_dot(apart, apart) < range * range ? 1 : 0;
    }
    for (size_t i = 0; i < count; i++) {
        sp_vec3 apart = sp_vec3_sub(near[i]->position, p->position);
        if (near[i]->person != p && fabs(apart.y) < p->character->height) {
            mind_neighbour(s, p, near[i], sp_on_plan(apart));
        }
    }
}

/// Takes out what would carry it over an edge of the sidewalk.
static sp_vec2 keep_within(const sp_margins *margins, sp_vec2 move, double seconds)
{
    double sideways = sp_vec2_dot(move, margins->rightwards);
    double allowed =
        sp_held_between(sideways, -sp_greater(margins->left, 0) / seconds, sp_greater(margins->right, 0) / seconds);
    return sp_vec2_add_scaled(move, margins->rightwards, allowed - sideways);
}

static double speed_at(const sp_character *character, sp_pace pace)
{
    return pace == SP_PACE_WALK ? character->walk_speed : character->run_speed;
}

static void set_intent(const sp_crowd *crowd, sp_person *p, sp_vec2 wanted)
{
    sp_vec2 before = sp_vec2_scale(sp_on_plan(p->intent->direction), speed_at(p->character, p->intent->pace));
    bool is_sudden = p->mind->dodge_seconds > 0 || p->mind->state == SP_NPC_HURT;
    sp_vec2 velocity = is_sudden ? wanted : sp_vec2_lerp(before, wanted, sp_lesser(RESPONSE * crowd->dt, 1));
    double speed = sp_vec2_length(velocity);
    if (speed < CREEPING && sp_way_is_zero(wanted)) {
        velocity = (sp_vec2){0, 0};
    }
    p->intent->pace = p->runs || speed > 1.05 * p->character->walk_speed ? SP_PACE_RUN : SP_PACE_WALK;
    double most = sp_greater(sp_greater(speed_at(p->character, p->intent->pace), speed), 1e-9);
    p->intent->direction = sp_at_height(sp_vec2_scale(velocity, 1 / most), 0);
}

void sp_person_steer(const sp_crowd *crowd, sp_person *p)
{
    steering s = {sp_vec2_scale(p->wish, p->runs ? p->character->run_speed : p->character->walk_speed)};
    s.speed = sp_vec2_length(s.wanted);
    s.manners = sp_held_between(1.5 - p->mind->stuck_seconds, 0.2, 1);
    mind_neighbours(&s, crowd, p);
    sp_vec2 velocity = sp_vec2_add(s.wanted, s.swerve);
    double backwards = s.speed > 0 ? sp_lesser(sp_vec2_dot(velocity, s.wanted), 0) / (s.speed * s.speed) : 0;
    velocity = sp_vec2_add_scaled(velocity, s.wanted, -backwards);
    double speed = sp_vec2_length(velocity);
    velocity = speed > s.speed ? sp_vec2_scale(velocity, s.speed / speed) : velocity;
    sp_margins margins = sp_path_margins(p);
    if (isfinite(margins.left) && !(p->mind->is_beside_vehicle && p->mind->is_crossing)) {
        velocity = keep_within(&margins, velocity, 0.4);
        s.shove = keep_within(&margins, s.shove, 1);
    }
    const sp_step *step = sp_path_step(p->mind);
    if (step && step->kind == SP_STEP_KERB && s.speed == 0) { // Nobody is pushed into the road.
        s.shove = sp_vec2_add_scaled(s.shove, p->gaze, -sp_greater(sp_vec2_dot(s.shove, p->gaze), 0));
    }
    p->shove = s.shove;
    set_intent(crowd, p, velocity);
}
