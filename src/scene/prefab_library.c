// Reading prefab files, once each, into templates.
#include "scene/prefab_private.h"

#include "asset/locate.h"
#include "core/hash.h"
#include "core/path.h"
#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/scene_file.h"

enum {
    /// Bounds the recursion. It lies well past the limit, so that a sound file deep in a chain is not blamed.
    MAX_OPEN_FILES = 4 * SP_MAX_PREFAB_DEPTH,
};

typedef struct library {
    char *root;
    SP_ARRAY(sp_template *) templates;
    size_t first_current; ///< Those before it are outdated, and stay for the instances that were built from them.
    int nesting;
    int refreshed_tick;
} library;

static void deinit_library(void *resource)
{
    library *l = resource;
    SP_EACH (sp_template *, template, &l->templates) {
        sp_array_deinit(&(*template)->rows);
        sp_map_deinit(&(*template)->rows_by_id);
        sp_arena_deinit(&(*template)->arena);
        free(*template);
    }
    sp_array_deinit(&l->templates);
    free(l->root);
}

static const library empty_library = {.refreshed_tick = -1};

static const sp_resource library_resource = {
    .type = {.size = sizeof(library), .defaults = &empty_library},
    .deinit = deinit_library,
};

void sp_prefabs_set_root(sp_world *world, const char *project)
{
    library *l = sp_resource_modify(world, &library_resource);
    free(l->root);
    l->root = sp_strdup(project);
}

static const char *root_of(const library *l)
{
    return sp_is_empty(l->root) ? "." : l->root;
}

const char *sp_prefabs_root(sp_world *world)
{
    return root_of(sp_resource_modify(world, &library_resource));
}

static sp_file_stamp stamp_of(const library *l, const char *path)
{
    char *whole = sp_path_join(root_of(l), path);
    sp_file_stamp stamp = sp_file_stamp_of(whole);
    free(whole);
    return stamp;
}

static bool parse_file(const library *l, sp_template *t, sp_value *root)
{
    char *whole = sp_asset_locate(root_of(l), t->path, &t->fault);
    sp_text text = {0};
    bool ok =
        whole && sp_file_read_text(whole, SP_JSON_MAX_SIZE, &text, &t->fault) &&
        (sp_json_parse(text.chars, text.length, &t->arena, root, &t->fault) || sp_error_in_file(&t->fault, t->path));
    t->content = sp_hash_bytes(sp_hash_text(t->path), text.chars, text.length);
    sp_text_deinit(&text);
    free(whole);
    return ok;
}

static bool fail_too_deep(sp_template *t)
{
    return sp_fail(&t->fault, SP_ERR_LIMIT, "%s: prefabs are nested too deep; the limit is %d levels", t->path,
                   SP_MAX_PREFAB_DEPTH);
}

static bool take_nested(sp_template *t, const sp_template *nested, const sp_value *prefab)
{
    if (nested->is_loading) {
        return sp_fail(&t->fault, SP_ERR_CONFLICT, "%s:%u: prefabs form a cycle: %s would contain itself", t->path,
                       prefab->line, nested->path);
    }
    if (nested->is_broken) {
        t->fault = nested->fault;
        return false;
    }
    t->content = sp_hash_combine(t->content, nested->content);
    t->depth = nested->depth >= t->depth ? nested->depth + 1 : t->depth;
    return t->depth <= SP_MAX_PREFAB_DEPTH || fail_too_deep(t);
}

static bool expand_nested(sp_world *world, sp_template *t, const sp_value *list, sp_value *flat)
{
    for (uint32_t i = 0; i < list->count; i++) {
        sp_value_append(&t->arena, flat, NULL, list->items[i]);
    }
    for (uint32_t i = 0; i < list->count && flat->count <= SP_MAX_PREFAB_ENTITIES; i++) {
        const sp_value *row = &list->items[i];
        const sp_value *prefab = sp_prefab_unbuilt(row);
        if (!prefab) {
            continue;
        }
        sp_template *nested = sp_prefab_template(world, prefab);
        if (!take_nested(t, nested, prefab)) {
            return false;
        }
        sp_expansion e = {sp_world_registry(world), nested, sp_prefab_row_id(row, i), row, &t->arena, NULL, t->path};
        e.is_repeat = nested->was_reported;
        nested->was_reported = true;
        sp_value root = sp_prefab_expand(&e, flat);
        flat->items[i] = root;
    }
    return flat->count <= SP_MAX_PREFAB_ENTITIES ||
           sp_fail(&t->fault, SP_ERR_LIMIT,
                   "%s: the prefab has too many entities; the limit is %d, nested ones included", t->path,
                   SP_MAX_PREFAB_ENTITIES);
}

static void add_row(sp_template *t, const sp_registry *registry, const sp_value *row, sp_id id)
{
    sp_value table = sp_prefab_normalize(registry, row, &t->arena);
    table = sp_value_without(&t->arena, &table, "id");
    table = sp_value_without(&t->arena, &table, "parent");
    const sp_value *tag = sp_value_find(row, "tag");
    if (id != 0) {
        sp_map_put(&t->rows_by_id, id, t->rows.count);
    }
    sp_array_push(&t->rows, (sp_prefab_row){.id = id, .tag = tag ? tag->text : "", .table = table});
}

/// Takes ids and parents from `trial`, a world that the rows have been read into.
static void add_rows(sp_template *t, const sp_world *trial, const sp_value *flat)
{
    sp_entities entities = {0};
    sp_node_list(trial, &entities);
    size_t root_count = 0;
    size_t root = 0;
    for (size_t i = 0; i < entities.count; i++) {
        if (sp_entity_is_null(sp_node_of(trial, entities.items[i])->parent)) {
            root_count++;
            root = i;
        }
    }
    const sp_registry *registry = sp_world_registry(trial);
    bool has_root = root_count == 1;
    add_row(t, registry, has_root ? &flat->items[root] : &SP_EMPTY_TABLE,
            has_root ? sp_node_id(trial, entities.items[root]) : 0);
    for (size_t i = 0; i < entities.count; i++) {
        if (!has_root || i != root) {
            add_row(t, registry, &flat->items[i], sp_node_id(trial, entities.items[i]));
        }
    }
    for (size_t i = t->rows.count - 1; i > 0; i--) {
        sp_prefab_row *row = &t->rows.items[i];
        sp_id parent = sp_node_id(trial, sp_node_of(trial, sp_node_find(trial, row->id))->parent);
        row->parent = parent ? *sp_map_find(&t->rows_by_id, parent) : 0;
        row->next_sibling = t->rows.items[row->parent].first_child;
        t->rows.items[row->parent].first_child = i;
    }
    sp_array_deinit(&entities);
}

static bool load(sp_world *world, const library *l, sp_template *t)
{
    sp_value root = SP_NIL;
    if (l->nesting > MAX_OPEN_FILES ? !fail_too_deep(t) : !parse_file(l, t, &root)) {
        return false;
    }
    const sp_value *list = sp_scene_find_entities(&root, &t->fault);
    if (!list) {
        return sp_error_in_file(&t->fault, t->path);
    }
    sp_value flat = SP_EMPTY_LIST;
    if (!expand_nested(world, t, list, &flat)) {
        return false;
    }
    sp_scene_reader trial = {
        .world = sp_world_create(sp_world_registry(world)), .name = t->path, .first_fault = &t->fault};
    sp_scene_read_entities(&trial, &flat);
    if (!trial.failed) {
        add_rows(t, trial.world, &flat);
    }
    sp_arena_deinit(&trial.scratch);
    sp_world_destroy(trial.world);
    return !trial.failed;
}

sp_template *sp_template_get(sp_world *world, const char *path)
{
    library *l = sp_resource_modify(world, &library_resource);
    for (size_t i = l->first_current; i < l->templates.count; i++) {
        if (strcmp(l->templates.items[i]->path, path) == 0) {
            return l->templates.items[i];
        }
    }
    sp_template *t = sp_new(sp_template);
    sp_array_push(&l->templates, t);
    t->path = sp_arena_strdup(&t->arena, path);
    t->stamp = stamp_of(l, path);
    t->depth = 1;
    t->is_loading = true;
    l->nesting++;
    t->is_broken = !load(world, l, t);
    l->nesting--;
    t->is_loading = false;
    return t;
}

const sp_template *sp_template_find(const sp_world *world, uint64_t content)
{
    const library *l = sp_resource_get(world, &library_resource);
    SP_EACH (sp_template *const, template, &l->templates) {
        if ((*template)->content == content && !(*template)->is_broken) {
            return *template;
        }
    }
    return NULL;
}

void sp_templates_refresh(sp_world *world)
{
    library *l = sp_resource_modify(world, &library_resource);
    int tick = sp_simulation_of(world)->tick;
    for (size_t i = l->first_current; l->refreshed_tick != tick && i < l->templates.count; i++) {
        if (stamp_of(l, l->templates.items[i]->path).version != l->templates.items[i]->stamp.version) {
            l->first_current = l->templates.count; // Any of them may have this one nested in it.
        }
    }
    l->refreshed_tick = tick;
}

void sp_prefabs_forget(sp_world *world)
{
    library *l = sp_resource_modify(world, &library_resource);
    l->first_current = l->templates.count;
}

void sp_prefabs_amend(sp_world *world, void (*amend)(const void *context, sp_arena *arena, sp_value *value),
                      const void *context)
{
    library *l = sp_resource_modify(world, &library_resource);
    SP_EACH (sp_template *const, each, &l->templates) {
        sp_template *t = *each;
        sp_value path = sp_value_text(t->path);
        amend(context, &t->arena, &path);
        t->path = sp_arena_strdup(&t->arena, path.text);
        SP_EACH (sp_prefab_row, row, &t->rows) {
            amend(context, &t->arena, &row->table);
        }
    }
}

void sp_prefabs_list(const sp_world *world, sp_names *paths)
{
    const library *l = sp_resource_get(world, &library_resource);
    SP_EACH (sp_template *const, template, &l->templates) {
        bool is_listed = false;
        SP_EACH (char *, path, paths) {
            is_listed = is_listed || strcmp(*path, (*template)->path) == 0;
        }
        if (!is_listed) {
            sp_array_push(paths, sp_strdup((*template)->path));
        }
    }
}

static size_t find_by_tags(const sp_template *template, const char *path)
{
    const sp_prefab_row *rows = template->rows.items;
    for (size_t row = 0;; path++) {
        size_t length = strcspn(path, "/");
        row = rows[row].first_child;
        while (row != 0 && (strlen(rows[row].tag) != length || memcmp(rows[row].tag, path, length) != 0)) {
            row = rows[row].next_sibling;
        }
        path += length;
        if (row == 0 || *path == '\0') {
            return row;
        }
    }
}

size_t sp_template_target(const sp_template *template, const char *key)
{
    size_t row = find_by_tags(template, key);
    sp_value text = sp_value_text(key);
    sp_id id = 0;
    const uint64_t *found = row == 0 && sp_id_read(&text, &id) && id ? sp_map_find(&template->rows_by_id, id) : NULL;
    row = found ? *found : row;
    return row != 0 ? row : SIZE_MAX;
}

sp_id sp_template_id(const sp_template *template, size_t row, sp_id instance)
{
    return row == 0 ? instance : sp_id_within(instance, template->rows.items[row].id);
}
