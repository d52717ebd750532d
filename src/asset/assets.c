#include "asset/assets.h"

#include "asset/locate.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "core/memory.h"
#include "core/text.h"
#include "formats/images/image_file.h"

#include <assert.h>

#define BUILTIN_PREFIX "builtin:"

/// What came of loading one path.
typedef struct request {
    char *path;
    sp_asset_id id;
    sp_error *failure; ///< NULL if it loaded.
    bool logged;
} request;

/// The assets of one kind.
typedef struct shelf {
    void *(*load)(const sp_assets *assets, const char *path, sp_error *err);
    void (*destroy)(void *asset);
    SP_ARRAY(void *) loaded; ///< By id.
    SP_ARRAY(request) requests;
    sp_map request_by_hash;
} shelf;

struct sp_assets {
    char *root;
    sp_primitive_settings primitives;
    shelf models, images;
    uint32_t revision;
};

static sp_model *new_primitive(const sp_assets *assets, sp_primitive primitive)
{
    sp_model *model = sp_new(sp_model);
    *model = sp_model_of_geometry(sp_primitive_build(primitive, &assets->primitives));
    return model;
}

static bool is_builtin(const char *path)
{
    char start[sizeof BUILTIN_PREFIX] = {0};
    memcpy(start, path, strnlen(path, sizeof start - 1));
    return sp_same_name(start, BUILTIN_PREFIX);
}

static void *load_model(const sp_assets *assets, const char *path, sp_error *err)
{
    static const char choices[] = "use builtin:cube, plane, pyramid, sphere or torus";
    if (is_builtin(path)) {
        for (sp_primitive primitive = 0; primitive < SP_PRIMITIVE_COUNT; primitive++) {
            if (sp_same_name(path + strlen(BUILTIN_PREFIX), sp_primitive_name(primitive))) {
                return new_primitive(assets, primitive);
            }
        }
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: there is no such shape; %s", path, choices);
        return NULL;
    }
    char *located = sp_asset_locate(assets->root, path, err);
    if (located) {
        sp_error_set(err, SP_ERR_UNSUPPORTED, "%s: this is not a format that can be loaded; %s", path, choices);
    }
    free(located);
    return NULL;
}

static void destroy_model(void *model)
{
    sp_model_deinit(model);
    free(model);
}

static void *load_image(const sp_assets *assets, const char *path, sp_error *err)
{
    char *located = sp_asset_locate(assets->root, path, err);
    sp_image *image = sp_new(sp_image);
    if (!located || !sp_image_load(located, image, err)) {
        free(image);
        image = NULL;
    }
    free(located);
    return image;
}

static void destroy_image(void *image)
{
    sp_image_deinit(image);
    free(image);
}

static sp_image *new_checker(void)
{
    static const uint8_t colours[2][4] = {{255, 0, 255, 255}, {24, 24, 24, 255}};
    sp_image *image = sp_new(sp_image);
    *image = sp_image_blank(64, 64);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            memcpy(sp_image_pixel(image, x, y), colours[(x / 16 + y / 16) % 2], 4);
        }
    }
    return image;
}

static void add_placeholder(shelf *kind, void *placeholder)
{
    sp_array_resize(&kind->loaded, SP_PLACEHOLDER_ASSET);
    sp_array_push(&kind->loaded, placeholder);
}

sp_assets *sp_assets_create(const char *root, const sp_primitive_settings *primitives)
{
    sp_assets *assets = sp_new(sp_assets);
    assets->root = sp_strdup(root);
    assets->primitives = *primitives;
    assets->models = (shelf){.load = load_model, .destroy = destroy_model};
    assets->images = (shelf){.load = load_image, .destroy = destroy_image};
    add_placeholder(&assets->models, new_primitive(assets, SP_PRIMITIVE_CUBE));
    add_placeholder(&assets->images, new_checker());
    return assets;
}

static void deinit_shelf(shelf *kind)
{
    for (size_t id = SP_PLACEHOLDER_ASSET; id < kind->loaded.count; id++) {
        kind->destroy(kind->loaded.items[id]);
    }
    SP_EACH (request, asked, &kind->requests) {
        free(asked->path);
        free(asked->failure);
    }
    sp_array_deinit(&kind->loaded);
    sp_array_deinit(&kind->requests);
    sp_map_deinit(&kind->request_by_hash);
}

void sp_assets_destroy(sp_assets *assets)
{
    if (!assets) {
        return;
    }
    deinit_shelf(&assets->models);
    deinit_shelf(&assets->images);
    free(assets->root);
    free(assets);
}

static request load_afresh(const sp_assets *assets, shelf *kind, const char *path)
{
    request asked = {.path = sp_strdup(path), .id = SP_PLACEHOLDER_ASSET};
    sp_error err = {0};
    void *asset = kind->load(assets, path, &err);
    if (asset) {
        asked.id = (sp_asset_id)kind->loaded.count;
        sp_array_push(&kind->loaded, asset);
    } else {
        asked.failure = sp_new(sp_error);
        *asked.failure = err;
    }
    return asked;
}

static request *ask(const sp_assets *assets, shelf *kind, const char *path)
{
    uint64_t key = sp_hash_text(path) | 1;
    // Paths whose hashes collide take the next odd key.
    for (const uint64_t *row; (row = sp_map_find(&kind->request_by_hash, key)) != NULL; key += 2) {
        if (strcmp(kind->requests.items[*row].path, path) == 0) {
            return &kind->requests.items[*row];
        }
    }
    sp_map_put(&kind->request_by_hash, key, kind->requests.count);
    sp_array_push(&kind->requests, load_afresh(assets, kind, path));
    return &kind->requests.items[kind->requests.count - 1];
}

static bool check(const sp_assets *assets, shelf *kind, const char *path, sp_error *err)
{
    const sp_error *failure = sp_is_empty(path) ? NULL : ask(assets, kind, path)->failure;
    if (failure && err) {
        *err = *failure;
    }
    return !failure;
}

static sp_asset_id load(const sp_assets *assets, shelf *kind, const char *path)
{
    if (sp_is_empty(path)) {
        return SP_NO_ASSET;
    }
    request *asked = ask(assets, kind, path);
    if (asked->failure && !asked->logged) {
        sp_log_warn("ASSET", "%s", asked->failure->message);
        asked->logged = true;
    }
    return asked->id;
}

bool sp_assets_check_model(sp_assets *assets, const char *path, sp_error *err)
{
    return check(assets, &assets->models, path, err);
}

bool sp_assets_check_image(sp_assets *assets, const char *path, sp_error *err)
{
    return check(assets, &assets->images, path, err);
}

sp_asset_id sp_assets_request_model(sp_assets *assets, const char *path)
{
    return load(assets, &assets->models, path);
}

sp_asset_id sp_assets_request_image(sp_assets *assets, const char *path)
{
    return load(assets, &assets->images, path);
}

const sp_model *sp_assets_model(sp_assets *assets, sp_asset_id id)
{
    assert(id != SP_NO_ASSET && id < assets->models.loaded.count);
    return assets->models.loaded.items[id];
}

const sp_image *sp_assets_image(sp_assets *assets, sp_asset_id id)
{
    assert(id != SP_NO_ASSET && id < assets->images.loaded.count);
    return assets->images.loaded.items[id];
}

uint32_t sp_assets_revision(const sp_assets *assets)
{
    return assets->revision;
}

uint32_t sp_assets_model_revision(const sp_assets *assets, sp_asset_id id)
{
    assert(id < assets->models.loaded.count);
    return assets->revision;
}
