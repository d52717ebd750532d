// Rockets in flight.
#include "game/weapon/parts.h"

#include "ecs/query.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "scene/effects.h"
#include "scene/mesh.h"

#define STAND_OFF 0.25 // m from what it strikes, so that the blast is not inside that.

typedef struct rocket {
    sp_id source;
    sp_vec3 velocity;
    double range, damage, radius;
} rocket;

static const sp_field rocket_fields[] = {
    SP_FIELD(rocket, source, "Source", .flags = SP_FIELD_LOOSE, .doc = "Who fired it. It passes through them."),
    SP_FIELD(rocket, velocity, "Velocity", .unit = "m/s", SP_RANGE(-1e4, 1e4), .doc = "It flies straight."),
    SP_FIELD(rocket, range, "Range", .unit = "m", SP_RANGE(0, 1e4), .doc = "How much further, before it explodes."),
    SP_FIELD(rocket, damage, "Damage", SP_RANGE(0, 1e6), .doc = "To what it strikes, besides the blast."),
    SP_FIELD(rocket, radius, "BlastRadius", .unit = "m", SP_RANGE(0.1, 1000), .doc = "How far the blast does harm."),
};

static const rocket rocket_defaults = {.velocity = {0, 0, 45}, .range = 250, .damage = 100, .radius = 7};

const sp_component sp_rocket_component = {
    .type = SP_TYPE(rocket, "Rocket", rocket_fields, .defaults = &rocket_defaults,
                    .doc = "Flies until it strikes something, and is then replaced by a Blast."),
};

void sp_rocket_launch(const sp_wielder *w, sp_vec3 from, sp_vec3 way)
{
    sp_entity entity = sp_node_spawn(w->world, "Rocket");
    sp_transform_set_world_position(w->world, entity, sp_vec3_limit(from, SP_WORLD_LIMIT));
    sp_transform_set_world_rotation(w->world, entity, sp_quat_look(sp_vec3_scale(way, -1)));
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)"builtin:rocket";
    sp_add(w->world, entity, &sp_mesh_component, &mesh);
    sp_add(w->world, entity, &sp_rocket_component,
           &(rocket){sp_node_id(w->world, w->entity), sp_vec3_scale(way, w->weapon.rocket_speed), w->weapon.range,
                     w->weapon.damage, w->weapon.blast_radius});
}

static void leave_trail(sp_world *world, sp_entity entity, double dt)
{
    sp_particle_emitter smoke = *sp_particle_preset_of(SP_PARTICLES_SMOKE);
    smoke.style.rate = 150;
    smoke.style.lifetime = 1.2;
    smoke.style.speed = 0.4;
    smoke.style.area = (sp_vec3){0.03, 0.03, 0.03};
    smoke.style.start_size = 0.25;
    smoke.style.end_size = 1.2;
    smoke.style.start_color = (sp_color){0.9, 0.88, 0.85, 0.5};
    sp_pose pose = {sp_transform_world_position(world, entity), SP_QUAT_IDENTITY, {1, 1, 1}};
    sp_effects_add_flow(world, &smoke, &pose, sp_node_id(world, entity), dt);
}

/// False once it has exploded.
static bool fly(sp_world *world, sp_entity entity, rocket *r, double dt)
{
    sp_vec3 from = sp_transform_world_position(world, entity);
    sp_vec3 way = sp_vec3_normalize(r->velocity);
    double step = fmin(sp_vec3_length(r->velocity) * dt, r->range);
    sp_strike strike = sp_trace(world, sp_node_find(world, r->source), from, sp_vec3_add_scaled(from, way, step), true);
    r->range -= step;
    sp_vec3 point = sp_vec3_limit(sp_vec3_add_scaled(strike.point, strike.normal, STAND_OFF), SP_WORLD_LIMIT);
    if (sp_entity_is_null(strike.entity) && r->range > 0) {
        sp_transform_set_world_position(world, entity, point);
        leave_trail(world, entity, dt);
        return true;
    }
    sp_id struck = sp_node_id(world, sp_vulnerable_part(world, strike.entity));
    sp_event_emit(world, &sp_harm_event,
                  &(sp_harm){struck, r->source, r->damage, SP_HARM_BLAST, point, sp_vec3_scale(way, 500)});
    sp_event_emit(world, &sp_blast_event, &(sp_blast){r->source, point, r->radius});
    return false;
}

void sp_rockets_fly(sp_world *world, double dt)
{
    sp_entities spent = {0};
    for (sp_query q = SP_QUERY(world, &sp_rocket_component); sp_query_next(&q);) {
        if (!fly(world, q.entity, q.items[0], dt)) {
            sp_array_push(&spent, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &spent) {
        sp_world_delete_entity(world, *entity);
    }
    sp_array_deinit(&spent);
}
