// The public calls on interiors and doors, and the same for scripts.
#include <sprawl/interior.h>

#include "game/door/party.h"
#include "game/door/passage.h"
#include "reflect/set.h"
#include "scene/interiors.h"
#include "scene/transform.h"

sp_world *sp_interior_get_world(const sp_world *world, const char *interior, sp_error *err)
{
    return sp_interior_find(world, interior, err);
}

const char *sp_interior_get_name(const sp_world *world)
{
    return sp_interior_of(world)->name;
}

const char *sp_interior_get_current(const sp_world *world)
{
    return sp_interior_get_name(sp_worlds_shown(world));
}

bool sp_interior_is_fading(const sp_world *world)
{
    return sp_passage_of(world)->fade != SP_FADE_NONE;
}

bool sp_interior_enter(sp_world *world, const char *interior, double seconds, sp_error *err)
{
    if (!(seconds >= 0 && seconds <= SP_LONGEST_FADE_SECONDS)) {
        return sp_fail(err, SP_ERR_RANGE, "the fade is %g s; it must be from 0 to %d", seconds,
                       SP_LONGEST_FADE_SECONDS);
    }
    sp_world *from = sp_worlds_shown(world);
    sp_world *to = sp_interior_find(world, interior, err);
    if (to && (to != from || sp_world_is_interior(to))) {
        sp_passage_begin(from, sp_passage_usual_spot(from, sp_passage_player(from), to), seconds, SP_NO_ENTITY);
    }
    return to != NULL;
}

bool sp_interior_leave(sp_world *world, double seconds, sp_error *err)
{
    return sp_interior_enter(world, NULL, seconds, err);
}

static bool check_can_go(const sp_world *world, sp_entity entity, sp_error *err)
{
    const sp_node *node = sp_node_of(world, entity);
    return (node && !node->transient) || sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
}

bool sp_interior_send(sp_world *world, sp_entity entity, const char *interior, const sp_vec3 *position, sp_error *err)
{
    sp_world *to = check_can_go(world, entity, err) ? sp_interior_find(world, interior, err) : NULL;
    if (!to) {
        return false;
    }
    if (!position) {
        return to == world || sp_passage_send(world, entity, sp_passage_usual_spot(world, entity, to), err);
    }
    if (!(fabs(position->x) <= SP_WORLD_LIMIT && fabs(position->y) <= SP_WORLD_LIMIT &&
          fabs(position->z) <= SP_WORLD_LIMIT)) {
        return sp_fail(err, SP_ERR_RANGE, "the position must be within %g m of the origin", SP_WORLD_LIMIT);
    }
    sp_spot spot = {sp_interior_of(to)->id, *position, sp_spot_of(world, entity).yaw_deg};
    return sp_passage_send(world, entity, spot, err);
}

bool sp_door_use(sp_world *world, sp_entity door, sp_entity entity, sp_error *err)
{
    sp_door_fetch_target(world, door);
    const sp_door *used = sp_get(world, door, &sp_door_component);
    if (!used) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "\"%s\" has no Door", sp_node_tag(world, door));
    }
    sp_world *to = check_can_go(world, entity, err) ? sp_door_destination(world, used, err) : NULL;
    if (!to) {
        return false;
    }
    sp_spot spot =
        used->target != 0 ? sp_spot_of(to, sp_node_find(to, used->target)) : sp_passage_usual_spot(world, entity, to);
    if (sp_party_has_player(world, entity)) {
        sp_passage_begin(world, spot, used->fade_seconds, door);
    } else if (!sp_passage_send(world, entity, spot, err)) {
        return false;
    }
    sp_event_emit(world, &sp_door_used_event, &(sp_door_event){sp_node_id(world, door), sp_node_id(world, entity)});
    return true;
}

static void enter_for_script(sp_call *call, const char *interior, const sp_value *seconds)
{
    if (seconds->kind != SP_VALUE_NIL && !sp_value_is_number(seconds)) {
        sp_error_set(call->err, SP_ERR_TYPE, "seconds must be a number");
        return;
    }
    double length = seconds->kind == SP_VALUE_NIL ? SP_USUAL_FADE_SECONDS : sp_value_as_number(seconds);
    sp_interior_enter(call->world, interior, length, call->err);
}

static void send_for_script(sp_call *call, const sp_slot *in)
{
    static const sp_field field = {.name = "position", .kind = SP_KIND_VEC3, .size = sizeof(sp_vec3)};
    static const sp_type type = {.size = sizeof(sp_vec3), .fields = &field, .field_count = 1};
    sp_vec3 position = {0};
    bool has_position = in[2].value.kind != SP_VALUE_NIL;
    if (!has_position ||
        sp_field_set(&type, &position, &field, &in[2].value, &(sp_place){.key = field.name}, call->err)) {
        sp_interior_send(call->world, in[0].entity, in[1].text, has_position ? &position : NULL, call->err);
    }
}

static sp_value name_or_nil(const char *name)
{
    return name ? sp_value_text(name) : SP_NIL;
}

static sp_value list_names(sp_call *call)
{
    sp_value names = SP_EMPTY_LIST;
    SP_EACH_WORLD (world, call->world) {
        if (sp_world_is_interior(world)) {
            sp_value_append(call->arena, &names, NULL, sp_value_text(sp_interior_get_name(world)));
        }
    }
    return names;
}

// clang-format off
#define SECONDS {"seconds", SP_SLOT_VALUE, .optional = true}
#define NAME {"name", SP_SLOT_VALUE, .optional = true}
// clang-format on

SP_FUNCTION(enter, enter_for_script(call, in[0].text, &in[1].value), .name = "Interior.Enter",
            .doc = "Takes the player into an interior, with a fade of 0.8 s unless `seconds` says otherwise.",
            .params = {{"interior", SP_SLOT_TEXT}, SECONDS}, .cost = 200);

SP_FUNCTION(leave, enter_for_script(call, NULL, &in[0].value), .name = "Interior.Leave",
            .doc = "Takes the player back to where it came in. Outside, it does nothing.", .params = {SECONDS},
            .cost = 200);

SP_FUNCTION(current, out[0].value = name_or_nil(sp_interior_get_current(call->world)), .name = "Interior.GetCurrent",
            .doc = "The Name of the interior that the player is in; nil outside.", .results = {NAME});

SP_FUNCTION(of_entity, out[0].value = name_or_nil(sp_interior_get_name(call->world)), .name = "Interior.Of",
            .doc = "The Name of the interior that an entity is in; nil outside.",
            .params = {{"entity", SP_SLOT_ENTITY}}, .results = {NAME});

SP_FUNCTION(list, out[0].value = list_names(call), .name = "Interior.List",
            .doc = "The Names of the scene's interiors.", .results = {{"names", SP_SLOT_VALUE}}, .cost = 50);

SP_FUNCTION(is_fading, out[0].boolean = sp_interior_is_fading(call->world), .name = "Interior.IsFading",
            .doc = "True from when the player sets off until the picture is back.",
            .results = {{"fading", SP_SLOT_BOOL}});

SP_FUNCTION(send, send_for_script(call, in), .name = "Interior.Send",
            .doc = "After this tick, moves any entity to an interior, or with nil outside. With no position it arrives "
                   "at the door.",
            .params = {{"entity", SP_SLOT_ENTITY},
                       {"interior", SP_SLOT_TEXT, .optional = true},
                       {"position", SP_SLOT_VALUE, .optional = true}},
            .cost = 2000);

SP_FUNCTION(use, sp_door_use(call->world, in[0].entity, in[1].entity, call->err), .name = "Door.Use",
            .doc = "Takes an entity through a door of its world, from any distance and even if that is locked.",
            .params = {{"door", SP_SLOT_ENTITY}, {"entity", SP_SLOT_ENTITY}}, .cost = 2000);

const sp_function *const sp_interior_functions[] = {
    &enter, &leave, &current, &of_entity, &list, &is_fading, &send, &use, NULL,
};
