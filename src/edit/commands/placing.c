// Putting one of the project's files to use in the scene.
#include "edit/commands/commands.h"

#include "asset/kinds.h"
#include "asset/load.h"
#include "core/path.h"
#include "edit/outlook.h"
#include "edit/project_files.h"
#include "edit/scene_files.h"
#include "reflect/table.h"

#include <string.h>

typedef struct placing {
    char *path;
    sp_vec3 position;
    sp_id parent, on;
} placing;

static const sp_field place_fields[] = {
    SP_FIELD(placing, path, "path", .doc = "A model, prefab, image, sound, font or Lua component."),
    SP_FIELD(placing, position, "position", .doc = "Of a new entity, from its parent."),
    SP_FIELD(placing, parent, "parent", .doc = "Of a new entity; with none, it is a root."),
    SP_FIELD(placing, on, "on", .doc = "An entity that takes it instead, if it can: as a texture, for example."),
};

static sp_asset_kind kind_of(const char *path)
{
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        if (sp_asset_fits(kind, path)) {
            return kind;
        }
    }
    return SP_ASSET_FILE;
}

static sp_value tag_for(sp_edit *edit, const char *path)
{
    const char *name = sp_builtin_name(path) ? sp_builtin_name(path) : sp_path_name(path);
    return sp_value_text(sp_arena_strndup(edit->arena, name, strcspn(name, ".")));
}

static sp_value list_of(sp_edit *edit, sp_value item)
{
    sp_value list = SP_EMPTY_LIST;
    sp_value_append(edit->arena, &list, NULL, item);
    return list;
}

static bool give(sp_edit *edit, sp_id id)
{
    sp_selection_replace(edit->document, &id, 1);
    sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, id));
    return true;
}

static bool create(sp_edit *edit, const placing *given, const char *component, sp_value fields)
{
    sp_arena *arena = edit->arena;
    sp_value transform = SP_TABLE(arena, {"Position", sp_value_vec3(arena, given->position)});
    sp_value creation =
        SP_TABLE(arena, {"tag", tag_for(edit, given->path)}, {"parent", sp_value_entity(arena, given->parent)},
                 {"components", SP_TABLE(arena, {"Transform", transform}, {component, fields})});
    sp_value made;
    return sp_edit_run(edit, "entity.create", &creation, &made) &&
           give(edit, sp_value_find(&made, "entity")->redirected_id);
}

static bool add_to(sp_edit *edit, sp_id id, const char *component, sp_value fields)
{
    sp_value addition = SP_TABLE(edit->arena, {"entities", list_of(edit, sp_value_entity(edit->arena, id))},
                                 {"component", sp_value_text(component)}, {"fields", fields});
    return sp_edit_run(edit, "component.add", &addition, NULL) && give(edit, id);
}

static bool place_prefab(sp_edit *edit, const placing *given)
{
    sp_arena *arena = edit->arena;
    const char *whole = sp_edit_whole_path(edit, given->path);
    if (edit->document->path && sp_file_is_same(whole, edit->document->path)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: a scene cannot be placed in itself", given->path);
    }
    sp_value file;
    if (!sp_scene_file_read(whole, arena, &file, edit->err)) {
        return false;
    }
    const sp_value *entities = sp_value_find(&file, "entities");
    if (!entities || entities->kind != SP_VALUE_LIST) {
        return sp_fail(edit->err, SP_ERR_UNSUPPORTED, "%s: it is no scene or prefab", given->path);
    }
    sp_value row = SP_TABLE(arena, {"tag", tag_for(edit, given->path)},
                            {"Transform", SP_TABLE(arena, {"Position", sp_value_vec3(arena, given->position)})},
                            {"Prefab", SP_TABLE(arena, {"FilePath", sp_value_text(given->path)})});
    sp_value pasting = SP_TABLE(arena, {"scene", SP_TABLE(arena, {"entities", list_of(edit, row)})},
                                {"parent", sp_value_entity(arena, given->parent)});
    sp_value made;
    return sp_edit_run(edit, "entity.paste", &pasting, &made) &&
           give(edit, sp_value_find(&made, "entities")->items[0].redirected_id);
}

static bool place_script(sp_edit *edit, const placing *given)
{
    SP_EACH (const sp_component *const, component, &sp_world_registry(edit->world)->components) {
        const char *name = (*component)->type.name;
        if (strcmp(sp_or_empty(sp_scripts_file_of(*component)), given->path) == 0) {
            return given->on ? add_to(edit, given->on, name, SP_EMPTY_TABLE)
                             : create(edit, given, name, SP_EMPTY_TABLE);
        }
    }
    return sp_fail(edit->err, SP_ERR_UNSUPPORTED, "%s: it defines no component", given->path);
}

/// The entity's first field for that kind of file. `owner` gets its component.
static const sp_field *find_slot(const sp_world *world, sp_entity entity, sp_asset_kind kind, const char **owner)
{
    SP_EACH (const sp_component *const, component, &sp_world_registry(world)->components) {
        const sp_type *type = &(*component)->type;
        for (size_t i = 0; i < type->field_count && sp_has(world, entity, *component); i++) {
            if (type->fields[i].kind == SP_KIND_ASSET && type->fields[i].asset == kind) {
                *owner = type->name;
                return &type->fields[i];
            }
        }
    }
    return NULL;
}

static bool place_alone(sp_edit *edit, const placing *given, sp_asset_kind kind)
{
    sp_arena *arena = edit->arena;
    sp_value path = sp_value_text(given->path);
    switch (kind) {
    case SP_ASSET_MODEL:
        return create(edit, given, "Mesh", SP_TABLE(arena, {"FilePath", path}));
    case SP_ASSET_IMAGE:
        return sp_document_is_flat(edit->document)
                   ? create(edit, given, "Sprite", SP_TABLE(arena, {"assetPath", path}))
                   : create(edit, given, "SpriteRenderer", SP_TABLE(arena, {"Texture", path}));
    case SP_ASSET_SOUND:
        return create(edit, given, "AudioSource", SP_TABLE(arena, {"AudioFile", path}));
    case SP_ASSET_FONT:
        return create(edit, given, "Text", SP_TABLE(arena, {"text", sp_value_text("Text")}, {"font", path}));
    default:
        break;
    }
    if (sp_path_has_extension(given->path, ".lua")) {
        return place_script(edit, given);
    }
    return sp_path_has_extension(given->path, ".json")
               ? place_prefab(edit, given)
               : sp_fail(edit->err, SP_ERR_UNSUPPORTED, "%s: it is nothing that a scene can hold", given->path);
}

static bool place(sp_edit *edit, const void *arguments)
{
    placing given = *(const placing *)arguments;
    if (!sp_builtin_name(sp_or_empty(given.path))) {
        given.path = (char *)sp_edit_readable_path(edit, given.path);
    }
    sp_entity target = SP_NO_ENTITY;
    if (!given.path || (given.on && !sp_edit_find(edit, given.on, &target))) {
        return false;
    }
    sp_asset_kind kind = kind_of(given.path);
    // A model that is dropped on another stands on it, and does not take its place.
    bool can_be_taken = given.on && kind != SP_ASSET_MODEL && kind != SP_ASSET_FILE;
    const char *owner = NULL;
    const sp_field *slot = can_be_taken ? find_slot(edit->world, target, kind, &owner) : NULL;
    return slot ? add_to(edit, given.on, owner, SP_TABLE(edit->arena, {slot->name, sp_value_text(given.path)}))
                : place_alone(edit, &given, kind);
}

static const sp_edit_command place_command = {
    SP_TYPE(placing, "asset.place", place_fields,
            .doc = "Uses a file in the scene, and selects and gives the `entity`."),
    place, "Place Asset"};

const sp_edit_command *const sp_placing_commands[] = {&place_command, NULL};
