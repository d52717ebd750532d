#include "game/door/party.h"

#include "canvas/layering.h"
#include "core/map.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/character/character.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

sp_entity sp_party_leader(const sp_world *world, sp_entity entity)
{
    sp_entity vehicle = sp_seat_vehicle_of(world, entity);
    return sp_entity_is_null(vehicle) ? entity : vehicle;
}

static bool goes_with(const sp_world *world, sp_entity entity, sp_entity leader)
{
    return sp_node_is_within(world, entity, leader) ||
           sp_node_is_within(world, sp_seat_vehicle_of(world, entity), leader);
}

bool sp_party_has_player(sp_world *world, sp_entity entity)
{
    if (world != sp_worlds_shown(world)) {
        return false;
    }
    sp_entity player = sp_passage_player(world);
    return sp_entity_equal(player, entity) || goes_with(world, player, sp_party_leader(world, entity));
}

static void bring_to_rest(sp_world *world, sp_entity entity)
{
    sp_character *character = sp_modify(world, entity, &sp_character_component);
    if (character) {
        character->velocity = character->ground_velocity = (sp_vec3){0};
        character->ground = 0;
        character->ground_gap = character->climb_seconds = character->run_seconds = 0;
        character->has_stepped = false;
    }
    if (sp_has(world, entity, &sp_rigid_body_component)) {
        sp_arena arena = {0};
        sp_value still = sp_value_vec3(&arena, (sp_vec3){0});
        sp_world_set_path(world, entity, "RigidBody.Velocity", &still, NULL);
        sp_world_set_path(world, entity, "RigidBody.AngularVelocity", &still, NULL);
        sp_arena_deinit(&arena);
    }
}

static void cut_cameras(sp_world *world, sp_entity leader, const sp_component *component)
{
    for (sp_query q = SP_QUERY(world, component); sp_query_next(&q);) {
        sp_follow_camera *camera = q.items[0];
        camera->placed = camera->placed && !goes_with(world, q.entity, leader);
    }
}

static void take_from_parent(sp_world *world, sp_entity entity)
{
    if (!sp_entity_is_null(sp_node_of(world, entity)->parent)) {
        sp_pose pose = sp_transform_world_pose(world, entity);
        sp_node_link(world, entity, SP_NO_ENTITY);
        ((sp_transform *)sp_modify(world, entity, &sp_transform_component))->local = pose;
    }
}

void sp_party_place(sp_world *world, sp_entity entity, const sp_spot *spot)
{
    sp_entity leader = sp_party_leader(world, entity);
    sp_transform_set_world_position(world, leader, spot->position);
    sp_transform_set_world_rotation(world, leader, sp_quat_from_axis(SP_UP, sp_radians(spot->yaw_deg)));
    sp_placement_jump(world, leader);
    bring_to_rest(world, leader);
    cut_cameras(world, leader, &sp_player_component);
    cut_cameras(world, leader, &sp_chase_camera_component);
}

static bool is_on_screen(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &sp_ui_element_component) || sp_has(world, entity, &sp_screen_space_component);
}

/// It is UI, or a group that holds nothing else.
static bool is_all_ui(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    if (!node || node->transient || sp_has(world, entity, &sp_stays_behind_component)) {
        return false;
    }
    if (is_on_screen(world, entity)) {
        return true;
    }
    for (sp_entity child = node->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        if (!is_all_ui(world, child)) {
            return false;
        }
    }
    return !sp_entity_is_null(node->first_child) && !sp_has(world, entity, &sp_mesh_component);
}

static bool stays_behind(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        if (node->transient || sp_has(world, entity, &sp_stays_behind_component)) {
            return true;
        }
    }
    return false;
}

typedef struct gathering {
    sp_world *world;
    sp_entities members;
    sp_map listed; ///< By packed handle.
} gathering;

static bool is_listed(const gathering *g, sp_entity entity)
{
    return !sp_entity_is_null(entity) && sp_map_find(&g->listed, sp_entity_pack(entity));
}

static void add_tree(gathering *g, sp_entity root)
{
    for (sp_entity e = root; !sp_entity_is_null(e); e = sp_node_next(g->world, root, e)) {
        if (!sp_node_of(g->world, e)->transient && !is_listed(g, e)) {
            sp_map_put(&g->listed, sp_entity_pack(e), 1);
            sp_array_push(&g->members, e);
        }
    }
}

static void add_ui(gathering *g, const sp_component *component)
{
    for (sp_query q = SP_QUERY(g->world, component, &sp_node_component); sp_query_next(&q);) {
        if (is_listed(g, q.entity) || stays_behind(g->world, q.entity)) {
            continue;
        }
        sp_entity top = q.entity;
        while (is_all_ui(g->world, sp_node_of(g->world, top)->parent)) {
            top = sp_node_of(g->world, top)->parent;
        }
        add_tree(g, top);
    }
}

sp_entities sp_party_gather(sp_world *world, sp_entity entity, bool with_ui)
{
    gathering g = {world};
    add_tree(&g, sp_party_leader(world, entity));
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        if (is_listed(&g, sp_seat_vehicle_of(world, q.entity))) {
            ((sp_seated *)q.items[0])->leaves_quietly = true;
            add_tree(&g, q.entity);
        }
    }
    if (with_ui) {
        add_ui(&g, &sp_ui_element_component);
        add_ui(&g, &sp_screen_space_component);
    }
    SP_EACH (const sp_entity, member, &g.members) {
        if (!is_listed(&g, sp_node_of(world, *member)->parent)) {
            take_from_parent(world, *member);
        }
    }
    sp_map_deinit(&g.listed);
    if (g.members.count > 0) {
        sp_node_sort(world, &g.members);
    }
    return g.members;
}
