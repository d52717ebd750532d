// How pickups look. Spin and bob pose the model and leave the Transform alone, so a pickup's cell stays unchanged.
#include "game/pickup/parts.h"

#include "anim/holder.h"
#include "core/hash.h"
#include "core/text.h"
#include "ecs/changes.h"
#include "game/common/surroundings.h"
#include "game/weapon/arsenal.h"
#include "physics/physics.h"
#include "scene/effects.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/posture.h"
#include "scene/world_assets.h"

#include <string.h>

#define FLOATING_HEIGHT 0.75 // m; the least that a type's own model is above the ground.
#define WEAPON_LENGTH 0.8    // m; a smaller weapon is shown at this size.
#define GLOW_RANGE 45.0      // m
#define BLINKING_TIME 4.0    // s before a drop goes.

/// Unregistered. Both are transient children, and either may be null.
typedef struct look {
    sp_entity model, lamp;
    bool is_culled;
} look;

static void remove_children(sp_world *world, sp_entity entity, const sp_component *component)
{
    look old = *(const look *)sp_get(world, entity, component);
    sp_world_delete_entity(world, old.model);
    sp_world_delete_entity(world, old.lamp);
    if (old.is_culled) {
        sp_remove(world, entity, &sp_culled_component);
    }
}

static const sp_component look_component = {.type = {.name = "PickupLook", .size = sizeof(look)},
                                            .on_remove = remove_children};

typedef struct showcase {
    sp_change_cursor changes;
    sp_entities lit;
} showcase;

static void deinit_showcase(void *resource)
{
    sp_array_deinit(&((showcase *)resource)->lit);
}

static const sp_resource showcase_resource = {.type = {.size = sizeof(showcase)}, .deinit = deinit_showcase};

static const char *model_for(const sp_world *world, const sp_pickup *pickup)
{
    sp_weapon weapon;
    bool shows_weapon = pickup->type == SP_PICKUP_WEAPON &&
                        sp_arsenal_find(world, NULL, pickup->weapon_name, &weapon) && !sp_is_empty(weapon.model);
    return shows_weapon ? weapon.model : sp_pickup_nature_of(pickup->type)->model;
}

static void set_culled(sp_world *world, sp_entity entity, look *l, bool is_culled)
{
    if (is_culled && !l->is_culled) {
        sp_add(world, entity, &sp_culled_component, NULL);
    } else if (!is_culled && l->is_culled) {
        sp_remove(world, entity, &sp_culled_component);
    }
    l->is_culled = is_culled;
}

static void dress(sp_world *world, sp_entity entity)
{
    const sp_pickup *pickup = sp_get(world, entity, &sp_pickup_component);
    if (!pickup) {
        sp_remove(world, entity, &look_component);
        return;
    }
    look *l = sp_add(world, entity, &look_component, NULL);
    set_culled(world, entity, l, pickup->is_collected);
    const char *path = model_for(world, pickup);
    const sp_mesh *old = sp_get(world, l->model, &sp_mesh_component);
    if (old && strcmp(sp_or_empty(old->file_path), path) == 0) {
        return;
    }
    sp_world_delete_entity(world, l->model);
    l->model = SP_NO_ENTITY;
    if (sp_entity_is_null(sp_model_holder(world, entity))) {
        l->model = sp_node_spawn_transient(world, entity, "Emblem");
        sp_mesh mesh = sp_mesh_defaults;
        mesh.file_path = (char *)path;
        sp_add(world, l->model, &sp_mesh_component, &mesh);
    }
}

/// How far its type's own model is raised, so that one that is put on the ground floats over it.
static double lift_of(const sp_world *world, sp_entity entity, sp_vec3 position)
{
    const double start = 0.3;
    sp_filter ground = {.ignore = entity, .ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    sp_hit hit;
    bool is_low = sp_physics_ray(world, sp_vec3_add_scaled(position, SP_UP, start),
                                 sp_vec3_add_scaled(position, SP_UP, -FLOATING_HEIGHT), ground, &hit);
    return is_low ? hit.point.y + FLOATING_HEIGHT - position.y : 0;
}

static void pose_model(sp_world *world, sp_entity holder, bool is_own, double angle, double rise)
{
    const sp_mesh *mesh = sp_get(world, holder, &sp_mesh_component);
    const sp_model *model = mesh ? sp_world_model(world, mesh->file_path) : NULL;
    double scale = sp_transform_world_pose(world, holder).scale.y;
    if (!model || scale == 0 || sp_bounds_is_empty(&model->bounds)) {
        return;
    }
    sp_pose pose = {{0, rise / scale, 0}, sp_quat_from_axis(SP_UP, angle), {1, 1, 1}};
    if (!is_own) {
        double size = fmax(WEAPON_LENGTH / fmax(2 * sp_vec3_length(sp_bounds_half_size(&model->bounds)), 0.01), 1);
        pose.scale = (sp_vec3){size, size, size};
        pose.position = sp_pose_apply(&pose, sp_vec3_scale(sp_bounds_centre(&model->bounds), -1));
    }
    sp_affine move = sp_affine_of_pose(&pose);
    sp_posture *posture = sp_posture_modify(world, holder, model);
    bool is_new = posture->moved_tick < sp_simulation_of(world)->tick;
    sp_posture_begin_move(posture, sp_simulation_of(world)->tick + 1);
    for (size_t i = 0; i < model->frames.count; i++) {
        posture->frames[i] = sp_affine_mul(&move, &model->rest.items[i]);
    }
    if (is_new) {
        sp_posture_jump(posture);
    }
}

/// It stands between the model and the eye, so that it lights the model as well as the ground.
static void light_lamp(sp_world *world, sp_entity entity, look *l, sp_color color, sp_vec3 centre)
{
    if (!sp_world_is_alive(world, l->lamp)) {
        l->lamp = sp_node_spawn_transient(world, entity, "Glow");
    }
    sp_add(world, l->lamp, &sp_point_light_component, &(sp_point_light){color, 0.7, 2.2});
    sp_vec3 outwards = sp_vec3_normalize(sp_vec3_sub(sp_surroundings_of(world)->eye, centre));
    sp_transform_set_world_position(world, l->lamp, sp_vec3_add_scaled(centre, outwards, 0.6));
}

static void show_halo(sp_world *world, sp_entity entity, sp_color color, sp_vec3 centre, double dt)
{
    sp_particle_style style = {SP_PARTICLES_SPARKS, SP_SHAPE_OF_GLOW, .rate = 5, .lifetime = 1,   .direction = SP_UP,
                               .start_size = 1.3,   .end_size = 1.8,  .glow = 1, .additive = 0.7, .scale = 1};
    style.start_color = style.end_color = color;
    style.start_color.a = 0.22;
    style.end_color.a = 0;
    sp_vec3 behind = sp_vec3_normalize(sp_vec3_sub(centre, sp_surroundings_of(world)->eye));
    sp_pose pose = {sp_vec3_add_scaled(centre, behind, 0.3), SP_QUAT_IDENTITY, {1, 1, 1}};
    sp_effects_add_flow(world, &(sp_particle_emitter){style}, &pose, sp_hash_mix(sp_node_id(world, entity)), dt);
}

static void animate(sp_world *world, showcase *room, sp_entity entity, double dt)
{
    const sp_pickup *pickup = sp_get(world, entity, &sp_pickup_component);
    look *l = sp_modify(world, entity, &look_component);
    if (!pickup || !l || pickup->is_collected || sp_has(world, entity, &sp_hidden_component)) {
        return;
    }
    double now = sp_simulation_of(world)->seconds;
    double left = pickup->expires_at - now;
    set_culled(world, entity, l, pickup->expires_at > 0 && left < BLINKING_TIME && fmod(left, 0.4) < 0.15);
    if (!sp_entity_is_null(l->model) && sp_has(world, entity, &sp_mesh_component)) { // It has been given its own since.
        sp_world_delete_entity(world, l->model);
        l->model = SP_NO_ENTITY;
    }
    bool is_own = sp_entity_is_null(l->model);
    sp_vec3 position = sp_transform_world_position(world, entity);
    double lift = is_own ? 0 : lift_of(world, entity, position);
    double phase = (double)(sp_hash_mix(sp_node_id(world, entity)) % 628) / 100;
    pose_model(world, is_own ? sp_model_holder(world, entity) : l->model, is_own,
               sp_radians(pickup->rotate_speed_deg) * now,
               lift + pickup->bob_amplitude * sin(pickup->bob_speed * now + phase));

    sp_color glow = pickup->glow_color.a > 0 ? pickup->glow_color : sp_pickup_nature_of(pickup->type)->glow;
    if (glow.r + glow.g + glow.b > 0 && sp_vec3_distance(position, sp_surroundings_of(world)->eye) < GLOW_RANGE) {
        sp_vec3 centre = sp_vec3_add_scaled(position, SP_UP, lift);
        light_lamp(world, entity, l, glow, centre);
        show_halo(world, entity, glow, centre, dt);
        sp_array_push(&room->lit, l->lamp);
    }
}

/// Deletes those of the first `old` lamps in the list that have not been listed again after them.
static void put_out_the_rest(sp_world *world, sp_entities *lit, size_t old)
{
    for (size_t i = 0; i < old; i++) {
        size_t again = old;
        while (again < lit->count && !sp_entity_equal(lit->items[again], lit->items[i])) {
            again++;
        }
        if (again == lit->count) {
            sp_world_delete_entity(world, lit->items[i]);
        }
    }
    if (old > 0) {
        sp_array_erase(lit, 0, old);
    }
}

void sp_pickups_show(sp_world *world, const sp_tick *tick)
{
    showcase *room = sp_resource_modify(world, &showcase_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_pickup_component, &room->changes, &entity);) {
        dress(world, entity);
    }
    if (!tick || tick->dt == 0) {
        return;
    }
    size_t old = room->lit.count;
    SP_EACH (const sp_entity, entity, sp_pickups_near(world)) {
        animate(world, room, *entity, tick->dt);
    }
    put_out_the_rest(world, &room->lit, old);
}
