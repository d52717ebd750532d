// Triggers, and missions' files.
#include "edit/commands/commands.h"

#include "edit/project_files.h"
#include "game/cutscene/cutscene.h"
#include "game/mission/trigger.h"
#include "reflect/table.h"
#include "scene/transform.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ID = 60,
};

/// From the trigger to the goal that a new mission starts with.
static const sp_vec3 first_errand = {0, 0, -15};

typedef struct triggering {
    sp_vec3 position, size;
    sp_trigger_shape shape;
    double radius;
    char *name, *cutscene;
    sp_id trigger;
} triggering;

static const char *const shape_names[] = {"SPHERE", "BOX", NULL};
static const triggering defaults = {.size = {1, 1, 1}, .radius = 1.2};

static bool spawn(sp_edit *edit, const char *tag, sp_vec3 position, sp_value fields, sp_entity *entity)
{
    sp_arena *arena = edit->arena;
    sp_value components = SP_TABLE(arena, {"Transform", SP_TABLE(arena, {"Position", sp_value_vec3(arena, position)})},
                                   {"Mission", fields});
    sp_value arguments = SP_TABLE(arena, {"tag", sp_value_text(tag)}, {"components", components});
    if (!sp_edit_run(edit, "entity.create", &arguments, &edit->result)) {
        return false;
    }
    *entity = sp_document_active(edit->document);
    return true;
}

static bool create_trigger(sp_edit *edit, const void *arguments)
{
    const triggering *given = arguments;
    sp_arena *arena = edit->arena;
    char tag[32] = "Trigger";
    for (int number = 2; !sp_entity_is_null(sp_node_find_tag(edit->world, tag)); number++) {
        snprintf(tag, sizeof tag, "Trigger %d", number);
    }
    sp_value fields = given->shape == SP_TRIGGER_BOX ? SP_TABLE(arena, {"Shape", sp_value_text("BOX")},
                                                                {"Size", sp_value_vec3(arena, given->size)})
                                                     : SP_TABLE(arena, {"Radius", sp_value_number(given->radius)});
    sp_entity entity;
    return spawn(edit, tag, given->position, fields, &entity);
}

/// "The Big Job!" as "the_big_job". Letters outside ASCII stay as they are.
static const char *id_for(sp_arena *arena, const char *name)
{
    char *id = sp_arena_alloc(arena, strlen(name) + 1);
    size_t length = 0;
    for (const char *at = name; *at; at++) {
        bool is_upper = *at >= 'A' && *at <= 'Z';
        if (is_upper || (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9') || (unsigned char)*at >= 0x80) {
            id[length++] = (char)(is_upper ? *at - 'A' + 'a' : *at);
        } else if (length > 0 && id[length - 1] != '_') {
            id[length++] = '_';
        }
    }
    id[length - (length > 0 && id[length - 1] == '_')] = '\0';
    return id;
}

static void append_lua_string(sp_text *lua, const char *text)
{
    sp_text_append(lua, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ') {
            sp_text_printf(lua, "\\%03d", *at);
        } else {
            sp_text_printf(lua, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    sp_text_append(lua, "\"");
}

static bool write_mission(sp_edit *edit, const char *path, const char *cutscene, sp_vec3 goal)
{
    sp_text lua = {0};
    sp_text_append(&lua, "-- It runs from the top when its trigger fires. Each stage begins with a checkpoint.\n\n");
    if (!sp_is_empty(cutscene)) {
        sp_text_append(&lua, "Mission.Stage(\"opening\", function()\n    Cutscene.PlayAndWait(");
        append_lua_string(&lua, cutscene);
        sp_text_append(&lua, ")\nend)\n\n");
    }
    sp_text_printf(&lua,
                   "Mission.Stage(\"errand\", function()\n"
                   "    -- A place is a point, or an entity's name. GetIn, DriveTo, Defeat and Collect wait too.\n"
                   "    Mission.GoTo(Math.Vec3(%.1f, %.1f, %.1f), \"Go to the marker.\")\n"
                   "end)\n\nMission.Pass(100)\n",
                   goal.x, goal.y, goal.z);
    bool ok = sp_edit_create_file(edit, path, lua.chars, strlen(lua.chars));
    sp_text_deinit(&lua);
    return ok;
}

static bool find_trigger(sp_edit *edit, const triggering *given, sp_entity *entity)
{
    if (!given->trigger) {
        return spawn(edit, given->name, given->position, SP_EMPTY_TABLE, entity);
    }
    sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, given->trigger));
    return sp_edit_find(edit, given->trigger, entity) &&
           (sp_has(edit->world, *entity, &sp_mission_trigger_component) ||
            sp_fail(edit->err, SP_ERR_TYPE, "\"%.60s\" has no Mission component", sp_node_tag(edit->world, *entity)));
}

static bool create_mission(sp_edit *edit, const void *arguments)
{
    const triggering *given = arguments;
    const char *id = id_for(edit->arena, sp_or_empty(given->name));
    if (!id[0] || strlen(id) > LONGEST_ID) {
        return sp_fail(edit->err, SP_ERR_RANGE, "a mission's name needs from 1 to %d letters or digits", LONGEST_ID);
    }
    char typed[LONGEST_ID + 32];
    snprintf(typed, sizeof typed, "missions/%s.lua", id);
    const char *path = sp_edit_project_path(edit, typed);
    sp_entity entity;
    if (!path || (!sp_is_empty(given->cutscene) && !sp_cutscene_find(edit->world, given->cutscene, edit->err)) ||
        !find_trigger(edit, given, &entity)) {
        return false;
    }
    sp_value wiring = SP_TABLE(edit->arena, {"DisplayName", sp_value_text(given->name)},
                               {"TriggerAction", sp_value_text("START_MISSION")}, {"MissionID", sp_value_text(id)});
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    return sp_edit_set(edit, entity, "Mission", wiring) &&
           write_mission(edit, path, given->cutscene,
                         sp_vec3_add(sp_transform_world_position(edit->world, entity), first_errand));
}

#define POSITION                                                                                                       \
    SP_FIELD(triggering, position, "position", .doc = "Of the new trigger.", .unit = "m",                              \
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT))

static const sp_field trigger_fields[] = {
    POSITION,
    SP_FIELD_AS(SP_KIND_ENUM, triggering, shape, "shape", .names = shape_names, .doc = "Its volume."),
    SP_FIELD(triggering, radius, "radius", .doc = "Of a SPHERE.", .unit = "m"),
    SP_FIELD(triggering, size, "size", .doc = "Half-extents of a BOX.", .unit = "m"),
};

static const sp_field mission_fields[] = {
    SP_FIELD(triggering, name, "name",
             .doc = "What the player sees. Its ID is that in lower case, with _ between words."),
    SP_FIELD(triggering, cutscene, "cutscene", .doc = "One that it opens with, if any."),
    SP_FIELD(triggering, trigger, "trigger", .doc = "An entity with a Mission component. With none, one is made."),
    POSITION,
};

static const sp_edit_command trigger_command = {SP_TYPE(triggering, "trigger.create", trigger_fields,
                                                        .defaults = &defaults,
                                                        .doc = "Makes an `entity` with a Mission component."),
                                                create_trigger, "Place Trigger"};

static const sp_edit_command mission_command = {
    SP_TYPE(triggering, "mission.create", mission_fields, .defaults = &defaults,
            .doc = "Writes a small mission at `path`, and wires a trigger, the `entity`, to it. It replaces no file."),
    create_mission, "New Mission"};

const sp_edit_command *const sp_mission_commands[] = {&trigger_command, &mission_command, NULL};
