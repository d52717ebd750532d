// The calls of sprawl/effects.h, in C and for scripts.
#include "game/effects/effects.h"

#include "reflect/json.h"
#include "reflect/set.h"
#include "scene/transform.h"

#include <string.h>

/// A preset that has no Burst of its own lets go what it would in this many seconds.
static const double burst_seconds = 0.5;

static const double default_mark_seconds = 30;

static bool check_place(sp_vec3 v, const char *what, sp_error *err)
{
    return (fabs(v.x) <= SP_WORLD_LIMIT && fabs(v.y) <= SP_WORLD_LIMIT && fabs(v.z) <= SP_WORLD_LIMIT) ||
           sp_fail(err, SP_ERR_RANGE, "%s must be finite, and within %g on each axis", what, SP_WORLD_LIMIT);
}

static bool set_fields(const sp_type *type, void *object, const sp_value *fields, sp_error *err)
{
    bool is_empty = fields->kind == SP_VALUE_NIL || (sp_value_has_children(fields) && fields->count == 0);
    return is_empty || sp_object_set(type, object, fields, &(sp_place){.key = type->name}, NULL, err);
}

static bool burst(sp_world *world, sp_particle_preset preset, sp_vec3 position, const sp_value *fields, sp_error *err)
{
    const sp_type *type = &sp_particle_emitter_component.type;
    sp_particle_emitter emitter = *sp_particle_preset_of(preset);
    emitter.burst = emitter.burst > 0 ? emitter.burst : (int)(emitter.style.rate * burst_seconds);
    bool ok = check_place(position, "the position", err) && set_fields(type, &emitter, fields, err);
    if (ok) {
        sp_effects_add_burst(world, &emitter, &(sp_pose){position, SP_QUAT_IDENTITY, {1, 1, 1}}, emitter.burst);
    }
    sp_object_deinit(type, &emitter);
    return ok;
}

static bool mark(sp_world *world, sp_vec3 position, sp_vec3 normal, double seconds, const sp_value *fields,
                 sp_error *err)
{
    if (!check_place(position, "the position", err) || !check_place(normal, "the normal", err)) {
        return false;
    }
    if (sp_vec3_length(normal) < 1e-9) {
        return sp_fail(err, SP_ERR_RANGE, "the normal is zero; it must point somewhere");
    }
    if (!(seconds > 0 && seconds <= 1e9)) {
        return sp_fail(err, SP_ERR_RANGE, "the time is %g; it must be above 0, and at most 1e9", seconds);
    }
    sp_decal decal = sp_scorch_mark;
    if (fields->kind == SP_VALUE_TABLE && sp_value_find(fields, "Texture")) {
        decal.color = (sp_color){1, 1, 1, 1};
    }
    bool ok = set_fields(&sp_decal_component.type, &decal, fields, err);
    if (ok) {
        sp_effects_add_mark(world, &decal, position, normal, seconds);
    }
    sp_object_deinit(&sp_decal_component.type, &decal);
    return ok;
}

static bool parse_fields(const char *json, sp_arena *arena, sp_value *fields, sp_error *err)
{
    *fields = SP_NIL;
    return !json || sp_json_parse(json, strlen(json), arena, fields, err);
}

bool sp_effects_burst(sp_world *world, sp_particle_preset preset, sp_vec3 position, const char *fields, sp_error *err)
{
    if ((unsigned)preset >= SP_PARTICLE_PRESETS) {
        return sp_fail(err, SP_ERR_RANGE, "the preset is %d; it must be from 0 to %d", (int)preset,
                       SP_PARTICLE_PRESETS - 1);
    }
    sp_arena arena = {0};
    sp_value table;
    bool ok = parse_fields(fields, &arena, &table, err) && burst(world, preset, position, &table, err);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_effects_mark(sp_world *world, sp_vec3 position, sp_vec3 normal, double seconds, const char *fields,
                     sp_error *err)
{
    sp_arena arena = {0};
    sp_value table;
    bool ok = parse_fields(fields, &arena, &table, err) && mark(world, position, normal, seconds, &table, err);
    sp_arena_deinit(&arena);
    return ok;
}

static void burst_by_name(sp_call *call, const sp_slot *in)
{
    const sp_type *type = &sp_particle_emitter_component.type;
    sp_particle_emitter chosen = *sp_particle_preset_of(SP_PARTICLES_SMOKE);
    sp_value name = sp_value_text(in[0].text);
    if (sp_field_set(type, &chosen, &type->fields[0], &name, &(sp_place){.key = "the preset"}, call->err)) {
        burst(call->world, chosen.style.preset, in[1].vec3, &in[2].value, call->err);
    }
}

static void mark_with_defaults(sp_call *call, const sp_slot *in)
{
    sp_vec3 normal = sp_vec3_length(in[1].vec3) > 0 ? in[1].vec3 : SP_UP;
    mark(call->world, in[0].vec3, normal, in[2].number != 0 ? in[2].number : default_mark_seconds, &in[3].value,
         call->err);
}

SP_FUNCTION(
    burst_function, burst_by_name(call, in), .name = "Effects.Burst",
    .doc = "Lets go SMOKE, RAIN, SPARKS, FIRE or an EXPLOSION at once. A table changes ParticleEmitter's fields.",
    .params = {{"preset", SP_SLOT_TEXT}, {"position", SP_SLOT_VEC3}, {"fields", SP_SLOT_VALUE, .optional = true}},
    .cost = 50);

SP_FUNCTION(mark_function, mark_with_defaults(call, in), .name = "Effects.Mark",
            .doc = "Leaves a scorch mark on level ground for 30 seconds, unless told otherwise. A table changes "
                   "Decal's fields.",
            .params = {{"position", SP_SLOT_VEC3},
                       {"normal", SP_SLOT_VEC3, .optional = true},
                       {"seconds", SP_SLOT_NUMBER, .optional = true},
                       {"fields", SP_SLOT_VALUE, .optional = true}},
            .cost = 50);

const sp_function *const sp_effects_functions[] = {&burst_function, &mark_function, NULL};
