#include "scene/interiors.h"

#include "core/hash.h"
#include "core/path.h"
#include "core/text.h"
#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/kept.h"
#include "scene/prefab_private.h"
#include "scene/scene_file.h"
#include "scene/scene_reader.h"
#include "scene/sky.h"

#include <inttypes.h>

static const sp_field interior_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_interior, id, "ID",
                .doc = "Tells it from the others. If left out, it follows from Name."),
    SP_FIELD(sp_interior, name, "Name", .doc = "What doors, scripts and prompts call it."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_interior, path, "Path",
                .doc = "The scene file that holds it. Without one, the item itself is the scene."),
};

const sp_type sp_interior_type =
    SP_TYPE(sp_interior, "interior", interior_fields, .doc = "A world of its own, which doors lead to.");

static void deinit_interior(void *resource)
{
    free(((sp_interior *)resource)->source);
}

static const sp_interior outdoors = {0};

static const sp_resource interior_resource = {
    .type = SP_TYPE(sp_interior, "interior", interior_fields, .defaults = &outdoors),
    .deinit = deinit_interior,
};

const sp_interior *sp_interior_of(const sp_world *world)
{
    return sp_resource_get(world, &interior_resource);
}

sp_world *sp_interior_find_id(const sp_world *world, sp_id id)
{
    SP_EACH_WORLD (each, world) {
        if (sp_interior_of(each)->id == id) {
            return each;
        }
    }
    return NULL;
}

sp_world *sp_interior_find(const sp_world *world, const char *name, sp_error *err)
{
    const char *typed = sp_or_empty(name);
    const char *similar = NULL;
    SP_EACH_WORLD (each, world) {
        const char *own = sp_or_empty(sp_interior_of(each)->name);
        if (sp_same_name(own, typed)) {
            return each;
        }
        similar = *own && sp_is_misspelling(typed, own) ? own : similar;
    }
    sp_id id = 0;
    sp_world *found = sp_id_read(&(sp_value){.kind = SP_VALUE_TEXT, .text = typed}, &id) && id != 0
                          ? sp_interior_find_id(world, id)
                          : NULL;
    if (!found) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "the scene has no interior \"%.60s\"%s%.60s%s", typed,
                     similar ? "; did you mean " : "", sp_or_empty(similar), similar ? "?" : "");
    }
    return found;
}

static sp_id id_of(const sp_interior *header)
{
    return header->id ? header->id : sp_hash_text(sp_or_empty(header->name)) | 1;
}

/// Adding the world makes the interior findable, so this comes first.
static bool read_header(const sp_world *exterior, const sp_value *item, const sp_place *place, sp_interior *header,
                        sp_error *err)
{
    if (!sp_object_set(&sp_interior_type, header, item, place, &(sp_unknown_keys){0}, err)) {
        return false;
    }
    header->id = id_of(header);
    if (sp_is_empty(header->name)) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "it needs a Name");
    } else if (sp_interior_find(exterior, header->name, NULL)) {
        sp_error_set(err, SP_ERR_CONFLICT, "another interior is called \"%.60s\"", header->name);
    } else if (sp_interior_find_id(exterior, header->id)) {
        sp_error_set(err, SP_ERR_CONFLICT, "another interior has the ID %016" PRIx64, header->id);
    } else if (sp_is_empty(header->path) != (sp_value_find(item, "entities") != NULL)) {
        sp_error_set(err, SP_ERR_CONFLICT, "it needs either a Path or an \"entities\" list, and not both");
    } else {
        return true;
    }
    sp_error_at(err, place, item);
    return false;
}

static bool read_file(const char *path, const char *project, sp_arena *arena, sp_value *root, sp_error *err)
{
    char *file = sp_path_join(project, path);
    bool ok = false;
    if (sp_file_kind_of(file) != SP_FILE_REGULAR) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "there is no file %.200s", path);
    } else if (!sp_file_is_inside(file, project)) {
        sp_error_set(err, SP_ERR_RANGE, "%.200s is a link that leads out of the project", path);
    } else {
        ok = sp_json_load(file, arena, root, err);
    }
    free(file);
    return ok;
}

/// An id that is left out follows from the tag and the row, which the exterior may have too; so the interior's own
/// goes into it.
static sp_value with_ids(const sp_value *list, sp_id interior, sp_arena *arena)
{
    sp_value copy = sp_value_copy(arena, list);
    for (uint32_t i = 0; copy.kind == SP_VALUE_LIST && i < copy.count; i++) {
        sp_value *row = &copy.items[i];
        if (row->kind == SP_VALUE_TABLE && !sp_value_find(row, "id")) {
            sp_value_append(arena, row, "id", sp_value_hex(arena, sp_hash_combine(sp_prefab_row_id(row, i), interior)));
        }
    }
    return copy;
}

/// Without the header, and without the sections that the exterior holds for the whole game.
static sp_value own_part(const sp_world *world, const sp_value *root, sp_arena *arena)
{
    if (root->kind != SP_VALUE_TABLE) {
        return *root;
    }
    sp_value part = {.kind = SP_VALUE_TABLE, .line = root->line};
    for (uint32_t i = 0; i < root->count; i++) {
        const sp_value *item = &root->items[i];
        const sp_resource *section = sp_registry_find_section(sp_world_registry(world), item->key);
        if (sp_same_name(item->key, "entities")) {
            sp_value_append(arena, &part, item->key, with_ids(item, sp_interior_of(world)->id, arena));
        } else if (!(section && section->is_shared) && !sp_type_field(&sp_interior_type, item->key)) {
            sp_value_append(arena, &part, item->key, *item);
        }
    }
    return part;
}

static const sp_color indoor_sky = {0.72, 0.7, 0.68, 1};
static const sp_color indoor_horizon = {0.72, 0.68, 0.62, 1};

/// What the file states is set over this.
static void light_as_indoors(sp_world *world)
{
    sp_sky *sky = sp_resource_modify(world, &sp_sky_resource);
    sky->sky_color = indoor_sky;
    sky->horizon_color = indoor_horizon;
    sky->sun_intensity = sky->fog_density = sky->shadow_distance = 0;
}

typedef struct loader {
    sp_world *exterior;
    const char *name, *project;
    sp_problems *problems;
    sp_error *first_fault; ///< NULL once there has been one.
    bool failed;
} loader;

static void note_failure(loader *l)
{
    l->failed = true;
    l->first_fault = NULL;
}

static void report(loader *l, sp_error *fault)
{
    sp_error_in_file(fault, l->name);
    sp_problems_error(l->problems, "%s", fault->message);
    if (l->first_fault) {
        *l->first_fault = *fault;
    }
    note_failure(l);
}

static void make_world(loader *l, const sp_interior *header, const sp_value *root, sp_arena *arena)
{
    sp_world *world = sp_worlds_add(l->exterior);
    sp_interior *own = sp_resource_modify(world, &interior_resource);
    sp_object_init(&sp_interior_type, own, header);
    own->source = sp_is_empty(header->path) ? sp_format("%s (in %s)", l->name, header->name)
                                            : sp_path_join(l->project, header->path);
    sp_prefabs_set_root(world, l->project);
    light_as_indoors(world);
    sp_value part = own_part(world, root, arena);
    if (sp_value_find(&part, SP_INTERIORS_KEY)) {
        sp_problems_warn(l->problems, "%s: an interior's own interiors are not loaded; list them in the scene",
                         own->source);
    }
    if (!sp_scene_read_into(world, &part, own->source, l->problems, l->first_fault)) {
        sp_world_destroy(world);
        note_failure(l);
    }
}

static void load_item(loader *l, const sp_value *item, const sp_place *place)
{
    sp_interior header = {0};
    sp_arena arena = {0};
    sp_value root = *item;
    sp_error fault;
    if (!read_header(l->exterior, item, place, &header, &fault)) {
        report(l, &fault);
    } else if (!sp_is_empty(header.path) && !read_file(header.path, l->project, &arena, &root, &fault)) {
        sp_error_at(&fault, place, item);
        report(l, &fault);
    } else {
        make_world(l, &header, &root, &arena);
    }
    sp_arena_deinit(&arena);
    sp_object_deinit(&sp_interior_type, &header);
}

static const sp_value *kept_list(const sp_world *exterior)
{
    return sp_value_find(((const sp_kept *)sp_resource_get(exterior, &sp_kept_resource))->values, SP_INTERIORS_KEY);
}

bool sp_interiors_load(sp_world *exterior, const char *name, const char *project, sp_problems *problems, sp_error *err)
{
    static const sp_place place = {.key = SP_INTERIORS_KEY};
    const sp_value *list = kept_list(exterior);
    loader l = {exterior, name, project, problems, err};
    if (list && (list->kind != SP_VALUE_LIST || list->count > SP_MAX_INTERIORS)) {
        sp_error fault;
        sp_error_refusal(&fault, SP_ERR_TYPE, &place, list, "a list of %d at most", SP_MAX_INTERIORS);
        report(&l, &fault);
        return false;
    }
    for (uint32_t i = 0; list && i < list->count; i++) {
        load_item(&l, &list->items[i], &(sp_place){.parent = &place, .index = i});
    }
    return !l.failed;
}

static sp_value header_to_value(sp_id id, const char *name, sp_arena *arena)
{
    sp_value item = SP_EMPTY_TABLE;
    sp_value_append(arena, &item, "ID", sp_value_hex(arena, id));
    sp_value_append(arena, &item, "Name", sp_value_text(name));
    return item;
}

static sp_value *list_in(sp_value *root, sp_arena *arena)
{
    if (!sp_value_find(root, SP_INTERIORS_KEY)) {
        sp_value_append(arena, root, SP_INTERIORS_KEY, SP_EMPTY_LIST);
    }
    return sp_value_find(root, SP_INTERIORS_KEY);
}

bool sp_interiors_have(const sp_world *exterior, const char *name)
{
    const sp_value *list = kept_list(exterior);
    for (uint32_t i = 0; list && list->kind == SP_VALUE_LIST && i < list->count; i++) {
        const sp_value *own = sp_value_find(&list->items[i], "Name");
        if (own && own->kind == SP_VALUE_TEXT && sp_same_name(own->text, name)) {
            return true;
        }
    }
    return false;
}

void sp_interiors_append(sp_world *exterior, sp_id id, const char *name, const char *path)
{
    sp_kept *kept = sp_resource_modify(exterior, &sp_kept_resource);
    sp_arena arena = {0};
    sp_value root = kept->values ? sp_value_copy(&arena, kept->values) : SP_EMPTY_TABLE;
    sp_value item = header_to_value(id, name, &arena);
    sp_value_append(&arena, &item, "Path", sp_value_text(path));
    sp_value_append(&arena, list_in(&root, &arena), NULL, item);
    free(kept->values);
    kept->values = sp_value_clone(&root);
    sp_arena_deinit(&arena);
}

void sp_interiors_add_snapshots(const sp_world *world, sp_value *snapshot, sp_arena *arena)
{
    if (sp_world_is_interior(world) || !sp_worlds_after(world)) {
        return;
    }
    sp_value *list = list_in(snapshot, arena);
    *list = (sp_value){.kind = SP_VALUE_LIST, .key = list->key};
    for (const sp_world *interior = sp_worlds_after(world); interior; interior = sp_worlds_after(interior)) {
        sp_value item = header_to_value(sp_interior_of(interior)->id, sp_interior_of(interior)->name, arena);
        sp_value scene = sp_scene_to_value(interior, SP_SCENE_SNAPSHOT, arena);
        sp_value_merge(arena, &item, &scene);
        sp_value_append(arena, list, NULL, item);
    }
}

sp_id sp_interior_id_of(const sp_value *item)
{
    sp_interior header = {0};
    bool ok = sp_object_set(&sp_interior_type, &header, item, NULL, &(sp_unknown_keys){0}, NULL);
    sp_id id = ok ? id_of(&header) : 0;
    sp_object_deinit(&sp_interior_type, &header);
    return id;
}

static sp_value standing_alone(const sp_value *root, sp_id id, sp_arena *arena)
{
    sp_value scene = SP_EMPTY_TABLE;
    for (uint32_t i = 0; root->kind == SP_VALUE_TABLE && i < root->count; i++) {
        const sp_value *item = &root->items[i];
        if (!sp_type_field(&sp_interior_type, item->key)) {
            bool is_rows = sp_same_name(item->key, "entities");
            sp_value_append(arena, &scene, item->key, is_rows ? with_ids(item, id, arena) : sp_value_copy(arena, item));
        }
    }
    sp_value sky = SP_TABLE(arena, {"SkyColor", sp_value_color(arena, indoor_sky)},
                            {"HorizonColor", sp_value_color(arena, indoor_horizon)}, {"SunIntensity", sp_value_int(0)},
                            {"FogDensity", sp_value_int(0)}, {"ShadowDistance", sp_value_int(0)});
    const sp_value *stated = sp_value_find(&scene, "skybox");
    sp_value_put(arena, &scene, "skybox", stated ? sp_patch_apply(arena, &sky, stated) : sky);
    return scene;
}

bool sp_interior_read(const sp_value *item, const char *project, sp_arena *arena, sp_value *scene, char **file,
                      sp_error *err)
{
    sp_interior header = {0};
    sp_value root = *item;
    bool ok = sp_object_set(&sp_interior_type, &header, item, NULL, &(sp_unknown_keys){0}, err) &&
              (sp_is_empty(header.path) || read_file(header.path, project, arena, &root, err));
    *file = ok && !sp_is_empty(header.path) ? sp_path_join(project, header.path) : NULL;
    *scene = ok ? standing_alone(&root, id_of(&header), arena) : SP_NIL;
    sp_object_deinit(&sp_interior_type, &header);
    return ok;
}

sp_value sp_interior_item(sp_id id, const char *name, const sp_value *scene, sp_arena *arena)
{
    sp_value item = header_to_value(id, sp_arena_strdup(arena, name), arena);
    sp_value copy = sp_value_copy(arena, scene);
    sp_value_merge(arena, &item, &copy);
    return item;
}
