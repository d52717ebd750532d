#include "formats/storming/storming.h"

#include "core/memory.h"
#include "core/text.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <stdio.h>
#include <string.h>

/// Holds the scene's sections, in a file that has more than Storming knows.
#define OWN_KEY "sprawl"
#define THEIR_SCRIPT "StormingScript"

typedef struct shared_field {
    const char *component, *ours, *theirs;
    size_t count; ///< Of numbers; 0 for text.
    double usual;
} shared_field;

static const shared_field shared_fields[] = {
    {"Transform", "Position", "translation", 3, 0}, {"Transform", "Rotation", "rotation", 3, 0},
    {"Transform", "Scale", "scale", 3, 1},          {"SpriteRenderer", "Color", "color", 4, 1},
    {"SpriteRenderer", "Texture", "texture"},       {THEIR_SCRIPT, "Path", "path"},
};

static const shared_field *find_shared(const char *component, const char *key, bool is_ours)
{
    for (const shared_field *field = shared_fields; field < shared_fields + SP_COUNT(shared_fields); field++) {
        if (sp_same_name(field->component, component) && sp_same_name(is_ours ? field->ours : field->theirs, key)) {
            return field;
        }
    }
    return NULL;
}

/// Of the results that turn back into `angle`, the one that a person would have typed; so a file survives a save.
static double convert_angle(double angle, double (*there)(double), double (*back)(double))
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", there(angle));
    double rounded = strtod(digits, NULL);
    return back(rounded) == angle ? rounded : there(angle);
}

static sp_value convert_angles(const sp_value *angles, bool to_degrees, sp_arena *arena)
{
    sp_value list = sp_value_copy(arena, angles);
    for (uint32_t i = 0; list.kind == SP_VALUE_LIST && i < list.count; i++) {
        sp_value *item = &list.items[i];
        if (sp_value_is_number(item)) {
            double angle = sp_value_as_number(item);
            item->kind = SP_VALUE_NUMBER;
            item->number = to_degrees ? convert_angle(angle, sp_degrees, sp_radians)
                                      : convert_angle(angle, sp_radians, sp_degrees);
        }
    }
    return list;
}

static sp_value sections_of(bool is_2d, sp_arena *arena)
{
    sp_value canvas = SP_EMPTY_TABLE;
    if (is_2d) {
        sp_value_append(arena, &canvas, "Mode", sp_value_text("2D"));
    }
    sp_value_append(arena, &canvas, "Background", sp_value_color(arena, (sp_color){0.1, 0.1, 0.12, 1}));
    sp_value sections = SP_EMPTY_TABLE;
    sp_value_append(arena, &sections, "canvas", canvas);
    return sections;
}

sp_value sp_storming_empty_scene(sp_arena *arena)
{
    sp_value scene = sections_of(false, arena);
    sp_value_append(arena, &scene, "entities", SP_EMPTY_LIST);
    return scene;
}

/// A file chooser gives a whole path, which is of no use on another machine. Assets lie under the project's assets/.
static const char *from_assets_on(const char *path)
{
    bool is_whole = path[0] == '/' || (path[0] != '\0' && path[1] == ':');
    const char *found = NULL;
    for (const char *at = path; is_whole && (at = strpbrk(at, "/\\")) != NULL; at++) {
        found = strncmp(at + 1, "assets", 6) == 0 && (at[7] == '/' || at[7] == '\\') ? at + 1 : found;
    }
    return found ? found : path;
}

static sp_value read_fields(const char *component, const sp_value *fields, sp_arena *arena)
{
    sp_value ours = sp_value_copy(arena, fields);
    for (uint32_t i = 0; ours.kind == SP_VALUE_TABLE && i < ours.count; i++) {
        sp_value *item = &ours.items[i];
        const shared_field *field = find_shared(component, item->key, false);
        if (field && sp_same_name(field->ours, "Rotation")) {
            *item = convert_angles(item, true, arena);
        } else if (field && sp_same_name(field->ours, "Texture") && item->kind == SP_VALUE_TEXT) {
            item->text = from_assets_on(item->text);
        }
        item->key = field ? field->ours : item->key;
    }
    return ours;
}

/// Both engines have a Script, with different fields.
static void read_component(const sp_value *component, sp_value *row, sp_arena *arena)
{
    sp_value fields = *component;
    const char *name = component->key;
    const sp_value *function = sp_same_name(name, "Script") ? sp_value_find(component, "ScriptName") : NULL;
    if (function && sp_value_find(component, "path")) {
        sp_value script = SP_EMPTY_TABLE;
        sp_value_append(arena, &script, "Path", *sp_value_find(component, "path"));
        sp_value_append(arena, row, THEIR_SCRIPT, script);
        fields = sp_value_without(arena, component, "path");
    } else if (!function && sp_same_name(name, "Script")) {
        name = THEIR_SCRIPT;
    }
    sp_value_append(arena, row, name, read_fields(name, &fields, arena));
}

static bool read_entity(const sp_value *entity, sp_arena *arena, sp_value *row, sp_error *err)
{
    const sp_value *components = sp_value_find(entity, "components");
    components = components && components->kind == SP_VALUE_NIL ? NULL : components;
    if (entity->kind != SP_VALUE_TABLE) {
        sp_error_refusal(err, SP_ERR_TYPE, &(sp_place){.key = "an entity"}, entity, "an object");
        return false;
    }
    if (components && components->kind != SP_VALUE_TABLE) {
        sp_error_refusal(err, SP_ERR_TYPE, &(sp_place){.key = "components"}, components, "an object");
        return false;
    }
    *row = sp_value_without(arena, entity, "components");
    row->line = entity->line;
    sp_value *name = sp_value_find(row, "name");
    if (name) {
        name->key = "tag";
    } else if (!sp_value_find(row, "tag") && !sp_value_find(components, "Prefab")) {
        sp_value_append(arena, row, "tag", sp_value_text("Entity"));
    }
    for (uint32_t i = 0; components && i < components->count; i++) {
        read_component(&components->items[i], row, arena);
    }
    return true;
}

bool sp_storming_scene_read(const sp_value *file, sp_arena *arena, sp_value *scene, sp_error *err)
{
    const sp_value *entities = sp_value_find(file, "entities");
    if (!entities || entities->kind != SP_VALUE_LIST) {
        *scene = *file; // The scene's reader has the words for that.
        return true;
    }
    sp_value rows = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < entities->count; i++) {
        sp_value row;
        if (!read_entity(&entities->items[i], arena, &row, err)) {
            return false;
        }
        sp_value_append(arena, &rows, NULL, row);
    }
    const sp_value *own = sp_value_find(file, OWN_KEY);
    sp_value rest = sp_value_without(arena, file, OWN_KEY);
    rest = sp_value_without(arena, &rest, "entities");
    sp_value ours =
        own && own->kind == SP_VALUE_TABLE ? sp_value_without(arena, own, "entities") : sections_of(true, arena);
    sp_value_merge(arena, &ours, &rest);
    sp_value_append(arena, &ours, "entities", rows);
    *scene = ours;
    return true;
}

static sp_value usual_value(const shared_field *field, sp_arena *arena)
{
    const double numbers[] = {field->usual, field->usual, field->usual, field->usual};
    return field->count > 0 ? sp_value_numbers(arena, numbers, field->count) : sp_value_text("");
}

static sp_value write_fields(const char *component, const sp_value *fields, bool fills_in, sp_arena *arena)
{
    sp_value theirs = SP_EMPTY_TABLE;
    for (const shared_field *field = shared_fields; field < shared_fields + SP_COUNT(shared_fields); field++) {
        const sp_value *stated = sp_value_find(fields, field->ours);
        if (sp_same_name(field->component, component) && (stated || fills_in)) {
            sp_value value = stated ? *stated : usual_value(field, arena);
            bool is_angles = sp_same_name(field->ours, "Rotation");
            sp_value_append(arena, &theirs, field->theirs, is_angles ? convert_angles(&value, false, arena) : value);
        }
    }
    for (uint32_t i = 0; i < fields->count; i++) {
        if (!find_shared(component, fields->items[i].key, true)) {
            sp_value_append(arena, &theirs, fields->items[i].key, fields->items[i]);
        }
    }
    if (sp_same_name(component, "Script") && !sp_value_find(&theirs, "ScriptName")) {
        sp_value_append(arena, &theirs, "ScriptName", sp_value_text(""));
    }
    return theirs;
}

sp_value sp_storming_components(const sp_value *row, sp_arena *arena)
{
    bool fills_in = !sp_value_find(row, "Prefab"); // What an instance leaves out, it has from its prefab.
    sp_value components = SP_EMPTY_TABLE;
    if (fills_in && !sp_value_find(row, "Transform")) {
        sp_value_append(arena, &components, "Transform", write_fields("Transform", &SP_EMPTY_TABLE, true, arena));
    }
    for (uint32_t i = 0; i < row->count; i++) {
        const sp_value *item = &row->items[i];
        if (item->kind != SP_VALUE_TABLE) {
            continue;
        }
        bool is_their_script = sp_same_name(item->key, THEIR_SCRIPT);
        const char *name = is_their_script ? "Script" : item->key;
        sp_value fields = write_fields(item->key, item, fills_in || is_their_script, arena);
        sp_value *earlier = sp_same_name(name, "Script") ? sp_value_find(&components, name) : NULL;
        if (earlier) {
            sp_value_merge(arena, earlier, &fields);
        } else {
            sp_value_append(arena, &components, name, fields);
        }
    }
    return components;
}

static bool is_plain_entity(const sp_value *row)
{
    static const char *const known[] = {"id", "tag", "Transform", "SpriteRenderer", THEIR_SCRIPT};
    size_t count = 0;
    for (size_t i = 0; i < SP_COUNT(known); i++) {
        count += sp_value_find(row, known[i]) != NULL;
    }
    return count == row->count;
}

/// Whether Storming could have made it. Nothing in such a scene names an entity, so it needs no ids.
static bool is_plain(const sp_value *sections, const sp_value *rows, sp_arena *arena)
{
    sp_value stated = sp_value_without(arena, sections, "version");
    sp_value of_a_file = sections_of(true, arena);
    sp_value of_a_new_scene = sections_of(false, arena);
    bool plain = sp_value_equal(&stated, &of_a_file) || sp_value_equal(&stated, &of_a_new_scene);
    for (uint32_t i = 0; plain && i < rows->count; i++) {
        plain = is_plain_entity(&rows->items[i]);
    }
    return plain;
}

static sp_value write_entity(const sp_value *row, bool keeps_id, sp_arena *arena)
{
    sp_value entity = SP_EMPTY_TABLE;
    const sp_value *tag = sp_value_find(row, "tag");
    if (tag || !sp_value_find(row, "Prefab")) {
        sp_value_append(arena, &entity, "name", tag ? *tag : sp_value_text(""));
    }
    for (uint32_t i = 0; i < row->count; i++) {
        const sp_value *item = &row->items[i];
        bool is_left_out = sp_same_name(item->key, "tag") || (!keeps_id && sp_same_name(item->key, "id"));
        if (item->kind != SP_VALUE_TABLE && !is_left_out) {
            sp_value_append(arena, &entity, item->key, *item);
        }
    }
    sp_value_append(arena, &entity, "components", sp_storming_components(row, arena));
    return entity;
}

sp_value sp_storming_scene_write(const sp_value *scene, sp_arena *arena)
{
    const sp_value *rows = sp_value_find(scene, "entities");
    sp_value sections = sp_value_without(arena, scene, "entities");
    bool plain = is_plain(&sections, rows, arena);
    sp_value entities = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < rows->count; i++) {
        sp_value_append(arena, &entities, NULL, write_entity(&rows->items[i], !plain, arena));
    }
    sp_value file = SP_EMPTY_TABLE;
    if (!plain) {
        sp_value_append(arena, &file, OWN_KEY, sections);
    }
    sp_value_append(arena, &file, "entities", entities);
    return file;
}
