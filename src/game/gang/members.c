// The people of the gangs: some hang about on their own tiles, and others come to fight.
#include "game/gang/turf.h"

#include <sprawl/weapon.h>

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/ambient.h"
#include "game/common/blip.h"
#include "game/common/faction.h"
#include "game/common/footing.h"
#include "game/common/health.h"
#include "game/npc/npc.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

/// In metres.
#define NEAREST 22.0
#define FURTHEST_FIGHTER 45.0
#define FURTHEST_IDLER 70.0
#define REACH 110.0
#define PROVOKING_RANGE 12.0 // Idlers let the player by, further off than this.
#define FIGHTING_RANGE 60.0
#define FOLLOWING_GAP 6.0
#define GROUP_SPREAD 1.1

enum {
    TRIES = 6,
    GROUP_SIZE = 3,
    MOST_AT_ONCE = 8, ///< Of one wave.
};

typedef struct census {
    int idlers, foes, friends; ///< The last two are at war.
} census;

static const sp_gang *gang_of(const sp_turf *turf, sp_entity member)
{
    return sp_gang_named(turf->gangs, sp_faction_of(turf->world, member));
}

static void dress(sp_turf *turf, sp_entity member, const sp_gang *gang)
{
    static const char *const kit[] = {"builtin:gang_1", "builtin:gang_2", "builtin:gang_3"};
    sp_mesh *mesh = sp_add(turf->world, member, &sp_mesh_component, NULL);
    free(mesh->file_path);
    size_t number = (size_t)(gang - turf->gangs->gangs.items);
    mesh->file_path = sp_strdup(sp_is_empty(gang->model) ? kit[(number + 1) % SP_COUNT(kit)] : gang->model);
    sp_material_change top = sp_material_unchanged;
    top.color = gang->color;
    sp_array_push(&mesh->materials, (sp_material_entry){sp_strdup("Top"), top});
}

static sp_entity create_member(sp_turf *turf, const sp_gang *gang, sp_vec3 position, bool is_at_war)
{
    sp_world *world = turf->world;
    bool is_rival = sp_gang_is_rival(turf->gangs, gang);
    sp_entity member = sp_node_spawn(world, gang->name);
    sp_transform_set_world_position(world, member, position);
    dress(turf, member, gang);
    sp_add(world, member, &sp_faction_component, &(sp_faction){gang->name});
    sp_add(world, member, &sp_gang_member_component, &(sp_gang_member){is_at_war});
    sp_add(world, member, &sp_ambient_component, &(sp_ambient){REACH});
    sp_add(world, member, &sp_blip_component, &(sp_blip){is_rival ? SP_BLIP_ENEMY : SP_BLIP_FRIENDLY, true});
    sp_npc *npc = sp_add(world, member, &sp_npc_component, NULL);
    npc->can_flee = false;
    npc->can_wander = is_at_war;
    npc->is_aggressive = is_rival;
    npc->sight_range = is_at_war ? FIGHTING_RANGE : PROVOKING_RANGE;
    if (!sp_is_empty(gang->weapon)) {
        sp_weapon_give(world, member, gang->weapon, SP_ENDLESS_AMMO);
    }
    return member;
}

static bool find_footing(sp_turf *turf, double furthest, double radius, sp_vec3 *ground)
{
    for (int i = 0; i < TRIES; i++) {
        sp_vec3 point = sp_footing_draw(&turf->random, turf->position, NEAREST + 5, furthest);
        if (sp_footing_for_person(turf->world, point, ground) &&
            sp_footing_is_hidden(turf->world, *ground, radius, NEAREST, 0)) {
            return true;
        }
    }
    return false;
}

/// A few stand together, and face each other.
static void add_idlers(sp_turf *turf, int count)
{
    sp_vec3 middle;
    if (!find_footing(turf, FURTHEST_IDLER, GROUP_SPREAD, &middle)) {
        return;
    }
    const sp_gang *gang = sp_gang_holding(turf->gangs, sp_hex_at(turf->gangs->tile_size, sp_on_plan(middle)));
    double first = sp_random_range(&turf->random, 0, 2 * SP_PI);
    for (int i = 0; gang && i < count; i++) {
        double angle = first + 2 * SP_PI * i / count;
        sp_vec3 position = sp_vec3_add_scaled(middle, (sp_vec3){sin(angle), 0, cos(angle)}, -0.7 * GROUP_SPREAD);
        sp_entity member = create_member(turf, gang, position, false);
        sp_transform_set_world_rotation(turf->world, member, sp_quat_from_axis(SP_UP, angle));
    }
}

static void add_fighter(sp_turf *turf, const sp_gang *gang)
{
    sp_vec3 position;
    if (gang && find_footing(turf, FURTHEST_FIGHTER, 0.5, &position)) {
        create_member(turf, gang, position, true);
    }
}

static sp_entity nearest_foe(const sp_turf *turf, sp_vec3 position)
{
    sp_entity nearest = SP_NO_ENTITY;
    double least = FIGHTING_RANGE;
    for (sp_query q = SP_QUERY(turf->world, &sp_gang_member_component); sp_query_next(&q);) {
        double distance = sp_vec3_distance(sp_transform_world_position(turf->world, q.entity), position);
        bool fights = !sp_entity_is_null(sp_npc_get_target(turf->world, q.entity));
        if (distance < least && fights && sp_gang_is_rival(turf->gangs, gang_of(turf, q.entity))) {
            least = distance;
            nearest = q.entity;
        }
    }
    return nearest;
}

/// Friends stand up to any rival who is fighting, and those at war stay by the player meanwhile.
static void give_orders(const sp_turf *turf, sp_entity member, bool is_rival, bool is_at_war)
{
    sp_world *world = turf->world;
    sp_vec3 position = sp_transform_world_position(world, member);
    if (!sp_entity_is_null(sp_npc_get_target(world, member))) {
        return;
    }
    sp_entity foe = !is_rival ? nearest_foe(turf, position) : is_at_war ? turf->player : SP_NO_ENTITY;
    if (!sp_entity_is_null(foe)) {
        sp_npc_attack(world, member, foe);
    } else if (is_at_war && sp_vec3_distance(position, turf->position) > 2 * FOLLOWING_GAP) {
        sp_vec3 away = sp_vec3_normalize(sp_vec3_sub(position, turf->position));
        sp_npc_run_to(world, member, sp_vec3_add_scaled(turf->position, away, FOLLOWING_GAP));
    }
}

static census lead_members(const sp_turf *turf)
{
    census c = {0};
    for (sp_query q = SP_QUERY(turf->world, &sp_gang_member_component); sp_query_next(&q);) {
        bool is_at_war = ((const sp_gang_member *)q.items[0])->is_at_war;
        bool is_rival = sp_gang_is_rival(turf->gangs, gang_of(turf, q.entity));
        bool lives = !sp_is_dead(turf->world, q.entity);
        // The dead count until they are left behind, so that a corner that has been cleared stays clear.
        c.idlers += !is_at_war;
        c.friends += is_at_war && !is_rival;
        c.foes += is_at_war && is_rival && lives;
        if (lives) {
            give_orders(turf, q.entity, is_rival, is_at_war);
        }
    }
    return c;
}

void sp_members_update(sp_turf *turf)
{
    const sp_gangs *gangs = turf->gangs;
    const sp_gang *own = sp_gang_of_player(gangs);
    census c = lead_members(turf);
    if (gangs->war.stage == SP_WAR_WAVE && c.foes < gangs->war.left && c.foes < MOST_AT_ONCE) {
        add_fighter(turf, sp_gang_named(gangs, gangs->war.rival));
    } else if (gangs->war.wave > 0 && c.friends < gangs->reinforcements &&
               sp_gang_count_tiles(turf->world, own->name) > 0) {
        add_fighter(turf, own);
    } else if (gangs->war.wave == 0 && c.idlers < gangs->members) {
        add_idlers(turf, gangs->members - c.idlers < GROUP_SIZE ? gangs->members - c.idlers : GROUP_SIZE);
    }
}

void sp_members_disband(sp_world *world)
{
    sp_world *exterior = sp_worlds_exterior(world);
    for (sp_query q = SP_QUERY(exterior, &sp_gang_member_component); sp_query_next(&q);) {
        sp_gang_member *member = q.items[0];
        if (member->is_at_war) {
            member->is_at_war = false;
            sp_npc_stop_attack(exterior, q.entity);
        }
    }
}
