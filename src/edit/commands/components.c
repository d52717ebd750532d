// Components, their fields, and the scene's sections.
#include "edit/commands/commands.h"

#include "ecs/fields.h"
#include "edit/sections.h"
#include "edit/signals.h"
#include "reflect/patch.h"
#include "road/road.h"
#include "scene/record.h"
#include "scene/transform.h"

#include <string.h>

typedef struct changing {
    sp_ids entities;
    char *name; ///< Of a component, or a path that starts with one or with a section.
    sp_value *value;
} changing;

#define COMPONENT_FIELD SP_FIELD(changing, name, "component", .doc = "Its name.")
#define VALUE_FIELD SP_FIELD(changing, value, "value", .doc = "As in a scene.")

static const sp_field add_fields[] = {
    SP_TARGETS_FIELD(changing, entities),
    COMPONENT_FIELD,
    SP_FIELD(changing, value, "fields", .doc = "An object of some to set."),
};

static const sp_field remove_fields[] = {SP_TARGETS_FIELD(changing, entities), COMPONENT_FIELD};

static const sp_field set_fields[] = {
    SP_TARGETS_FIELD(changing, entities),
    SP_FIELD(changing, name, "path", .doc = "Such as \"RigidBody.Mass\" or \"Vehicle.Wheels[0].WheelRadius\"."),
    VALUE_FIELD,
};

static const sp_field reset_fields[] = {
    SP_TARGETS_FIELD(changing, entities),
    SP_FIELD(changing, name, "path", .doc = "A field, such as \"RigidBody.Mass\", or a whole component."),
};

static const sp_field section_fields[] = {
    SP_FIELD(changing, name, "path", .doc = "A field, such as \"weather.Hour\", or a whole section."),
    SP_FIELD(changing, value, "value", .doc = "As in a scene. With none, it goes back to its default."),
};

/// Replaces one component in the entity's row, or with NULL removes it, and reads the row again. What other
/// components bring along then comes and goes just as it would if the scene were saved and opened.
static void rewrite(sp_edit *edit, sp_record *record, const char *component, const sp_value *fields)
{
    sp_value *old = record->row;
    sp_value row = sp_value_without(edit->arena, old, component);
    if (fields) {
        sp_value_append(edit->arena, &row, component, *fields);
    }
    record->row = &row;
    sp_records_restore(edit->world, &(const sp_record *){record}, 1);
    record->row = old;
}

typedef bool change_fn(sp_edit *edit, sp_record *record, const changing *given);

static bool change_each(sp_edit *edit, const changing *given, change_fn *change)
{
    sp_ids targets;
    bool ok = sp_edit_targets(edit, &given->entities, false, &targets);
    for (size_t i = 0; ok && i < targets.count; i++) {
        sp_edit_touch(edit, sp_node_find(edit->world, targets.items[i]));
        sp_record record = sp_record_of(edit->world, targets.items[i]);
        ok = change(edit, &record, given);
        sp_record_deinit(&record);
    }
    return ok;
}

static const sp_component *component_named(sp_edit *edit, const char *name)
{
    return sp_registry_require(sp_world_registry(edit->world), sp_or_empty(name), edit->err);
}

static bool add_to(sp_edit *edit, sp_record *record, const changing *given)
{
    const sp_component *component = component_named(edit, given->name);
    if (component && !sp_type_is_authored(&component->type)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s is added during play, and scenes do not hold it",
                       component->type.name);
    }
    if (component && !sp_value_find(record->row, component->type.name)) {
        rewrite(edit, record, component->type.name, &SP_EMPTY_TABLE);
    }
    return component && (!given->value ||
                         sp_edit_set(edit, sp_node_find(edit->world, record->id), component->type.name, *given->value));
}

static bool remove_from(sp_edit *edit, sp_record *record, const changing *given)
{
    const char *name = sp_or_empty(given->name);
    const sp_component *component = sp_registry_find(sp_world_registry(edit->world), name);
    // One that no script defines any more is in the row alone.
    bool is_unknown =
        !component && sp_value_find(record->row, name) && sp_value_find(record->row, name)->kind == SP_VALUE_TABLE;
    if (!is_unknown &&
        (!component_named(edit, name) ||
         !sp_component_remove(edit->world, sp_node_find(edit->world, record->id), component, edit->err))) {
        return false;
    }
    rewrite(edit, record, component ? component->type.name : name, NULL);
    return true;
}

/// Cuts "Name.rest" in two. The rest is NULL if there is none.
static const char *split_path(sp_edit *edit, const char *path, const char **rest)
{
    path = sp_or_empty(path);
    const char *dot = strchr(path, '.');
    *rest = dot ? dot + 1 : NULL;
    return dot ? sp_arena_strndup(edit->arena, path, (size_t)(dot - path)) : path;
}

static bool reset_in(sp_edit *edit, sp_record *record, const changing *given)
{
    const char *field_name = NULL;
    const sp_component *component = component_named(edit, split_path(edit, given->name, &field_name));
    const sp_field *field =
        component && field_name ? sp_type_require_field(&component->type, field_name, edit->err) : NULL;
    if (!component || (field_name && !field)) {
        return false;
    }
    if (field) {
        sp_field_resolve(&component, &field);
    }
    const sp_value *stated = sp_value_find(record->row, component->type.name);
    if (!stated) {
        return true;
    }
    // The rest go back through the setter, since a rule between fields may need the one that has gone.
    sp_value rest = field ? sp_value_without(edit->arena, stated, field->name) : SP_EMPTY_TABLE;
    void *trial = sp_alloc(1, component->type.size);
    sp_object_init(&component->type, trial,
                   sp_component_preset(edit->world, sp_node_find(edit->world, record->id), component));
    bool ok = sp_object_set(&component->type, trial, &rest, NULL, &(sp_unknown_keys){0}, edit->err);
    sp_object_deinit(&component->type, trial);
    free(trial);
    if (ok) {
        rewrite(edit, record, component->type.name, &rest);
    }
    return ok;
}

static bool add(sp_edit *edit, const void *arguments)
{
    return change_each(edit, arguments, add_to);
}

static bool take_away(sp_edit *edit, const void *arguments)
{
    return change_each(edit, arguments, remove_from);
}

static bool reset(sp_edit *edit, const void *arguments)
{
    return change_each(edit, arguments, reset_in);
}

/// What changes during play is in no scene, so an edit to it would be lost.
static bool check_is_authored(sp_edit *edit, const sp_type *type, const char *rest)
{
    const char *name = rest ? sp_arena_strndup(edit->arena, rest, strcspn(rest, ".[")) : "";
    const sp_field *field = type ? sp_type_field(type, name) : NULL;
    return !field || !(field->flags & SP_FIELD_STATE) ||
           sp_fail(edit->err, SP_ERR_CONFLICT, "%s.%s is set during play, and scenes do not hold it", type->name,
                   field->name);
}

static bool set(sp_edit *edit, const void *arguments)
{
    const changing *given = arguments;
    const char *rest = NULL;
    const sp_component *component =
        sp_registry_find(sp_world_registry(edit->world), split_path(edit, given->name, &rest));
    sp_ids targets;
    if (!check_is_authored(edit, component ? &component->type : NULL, rest) ||
        !sp_edit_targets(edit, &given->entities, false, &targets)) {
        return false;
    }
    bool moves = component == &sp_transform_component;
    sp_signals signals =
        moves || component == &sp_road_component ? sp_signals_note(edit, &targets, moves) : (sp_signals){0};
    bool ok = true;
    for (size_t i = 0; ok && i < targets.count; i++) {
        ok = sp_edit_set(edit, sp_node_find(edit->world, targets.items[i]), sp_or_empty(given->name),
                         given->value ? *given->value : SP_NIL);
    }
    return ok && sp_signals_follow(edit, &signals);
}

static const sp_resource *section_named(sp_edit *edit, const char *name)
{
    const sp_resource *section = sp_registry_find_section(sp_world_registry(edit->world), name);
    if (!section || !sp_type_is_authored(&section->type)) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "a scene has no section \"%.60s\"", name);
        return NULL;
    }
    return section;
}

static bool set_section(sp_edit *edit, const void *arguments)
{
    const changing *given = arguments;
    const char *field_name = NULL;
    const sp_resource *section = section_named(edit, split_path(edit, given->name, &field_name));
    if (!section || (field_name && !sp_type_require_field(&section->type, field_name, edit->err)) ||
        !check_is_authored(edit, &section->type, field_name)) {
        return false;
    }
    sp_edit_touch_sections(edit);
    sp_sections_put(edit->document);
    sp_value fields = given->value && !field_name ? *given->value : SP_EMPTY_TABLE;
    if (given->value && field_name) {
        sp_value_append(edit->arena, &fields, field_name, *given->value);
    } else if (!given->value) {
        const sp_value *stated = sp_value_find(edit->document->sections, section->type.name);
        fields = field_name ? sp_value_without(edit->arena, stated, field_name) : fields;
        sp_resource_reset(edit->world, section);
    }
    if (!sp_section_set(edit->world, section, &fields, NULL, edit->err)) {
        return false;
    }
    sp_sections_take(edit->document);
    return true;
}

static const sp_edit_command add_command = {
    SP_TYPE(changing, "component.add", add_fields, .doc = "Gives entities a component, unless they have it."), add,
    "Add Component"};

static const sp_edit_command remove_command = {
    SP_TYPE(changing, "component.remove", remove_fields, .doc = "Removes it, with those that it only brought along."),
    take_away, "Remove Component"};

static const sp_edit_command set_command = {
    SP_TYPE(changing, "field.set", set_fields, .doc = "Sets a value in entities."), set, "Change Field"};

static const sp_edit_command reset_command = {
    SP_TYPE(changing, "field.reset", reset_fields,
            .doc = "Puts it back to its default, and leaves it out of the scene."),
    reset, "Reset Field"};

static const sp_edit_command section_command = {
    SP_TYPE(changing, "section.set", section_fields, .doc = "Sets a value of the whole scene, such as its sky's."),
    set_section, "Change Scene Setting"};

const sp_edit_command *const sp_component_commands[] = {
    &add_command, &remove_command, &set_command, &reset_command, &section_command, NULL,
};
