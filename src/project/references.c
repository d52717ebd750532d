#include "project/references.h"

#include "core/file.h"
#include "core/hash.h"
#include "core/map.h"
#include "core/path.h"
#include "reflect/place.h"
#include "scene/node.h"

#include <inttypes.h>

typedef struct checker {
    const sp_world *world;
    const char *name, *root;
    sp_assets *assets;
    sp_problems *problems;
    sp_map seen_assets;
    const sp_place *component;
} checker;

static void report(const checker *c, const sp_field *field, const char *cause)
{
    sp_text place = {0};
    sp_place_append(&place, &(sp_place){.parent = c->component, .key = field->name});
    sp_problems_error(c->problems, "%s: %s: %s", c->name, place.chars, cause);
    sp_text_deinit(&place);
}

static bool check_file(const checker *c, const char *path, sp_error *err)
{
    char *whole = sp_path_join(c->root, path);
    bool ok = sp_file_kind_of(whole) == SP_FILE_REGULAR || sp_fail(err, SP_ERR_NOT_FOUND, "there is no file %s", path);
    free(whole);
    return ok;
}

static bool asset_loads(const checker *c, const sp_field *field, const char *path, sp_error *err)
{
    if (field->asset != SP_ASSET_FILE) {
        return sp_assets_check(c->assets, field->asset, path, err);
    }
    return field->check_asset ? field->check_asset(c->root, path, err) : check_file(c, path, err);
}

static void warn_of_flaws(const checker *c, const char *model)
{
    const char *flaws = sp_assets_model_flaws(c->assets, model);
    if (!sp_is_empty(flaws)) {
        sp_problems_warn(c->problems, "%s: %s", model, flaws);
    }
}

static void check_asset(void *context, const sp_field *top, const sp_field *leaf, const void *value)
{
    checker *c = context;
    const char *path = *(char *const *)value;
    if (sp_is_empty(path)) {
        return;
    }
    uint64_t key = sp_hash_combine(sp_hash_text(path), leaf->asset) | 1;
    if (sp_map_find(&c->seen_assets, key)) {
        return;
    }
    sp_map_put(&c->seen_assets, key, 1);
    sp_error err;
    if (!asset_loads(c, leaf, path, &err)) {
        report(c, top, err.message);
    } else if (leaf->asset == SP_ASSET_MODEL) {
        warn_of_flaws(c, path);
    }
}

static void check_entity(void *context, const sp_field *top, const sp_field *leaf, const void *value)
{
    (void)leaf;
    const checker *c = context;
    sp_id id = *(const sp_id *)value;
    if (id != 0 && !(top->flags & SP_FIELD_LOOSE) && !sp_node_id_is_taken(c->world, id)) {
        char *cause = sp_format("no entity has the id %016" PRIx64, id);
        report(c, top, cause);
        free(cause);
    }
}

void sp_check_references(const sp_world *world, const char *name, const char *root, sp_assets *assets,
                         sp_problems *problems)
{
    checker c = {.world = world, .name = name, .root = root, .assets = assets, .problems = problems};
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    for (size_t i = 0; i < entities.count; i++) {
        sp_entity entity = entities.items[i];
        sp_place place = {.parent = &(sp_place){.key = "entities"}, .index = i, .label = sp_node_tag(world, entity)};
        SP_EACH (const sp_component *const, component, &sp_world_registry(world)->components) {
            const sp_type *type = &(*component)->type;
            const void *object = sp_get(world, entity, *component);
            if (object) {
                c.component = &(sp_place){.parent = &place, .key = type->name};
                sp_object_visit(type, object, SP_KIND_ASSET, check_asset, &c);
                sp_object_visit(type, object, SP_KIND_ENTITY, check_entity, &c);
            }
        }
    }
    SP_EACH (const sp_resource *const, section, &sp_world_registry(world)->sections) {
        c.component = &(sp_place){.key = (*section)->type.name};
        sp_object_visit(&(*section)->type, sp_resource_get(world, *section), SP_KIND_ASSET, check_asset, &c);
    }
    sp_array_deinit(&entities);
    sp_map_deinit(&c.seen_assets);
}
