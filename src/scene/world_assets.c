#include "scene/world_assets.h"

#include "scene/mesh.h"

typedef struct holding {
    sp_assets *assets;
    bool is_own;
} holding;

static void release(void *resource)
{
    holding *held = resource;
    if (held->is_own) {
        sp_assets_destroy(held->assets);
    }
}

static const sp_resource holding_resource = {.type = {.size = sizeof(holding)}, .deinit = release};

void sp_world_use_assets(sp_world *world, sp_assets *assets)
{
    holding *held = sp_resource_modify(world, &holding_resource);
    release(held);
    *held = (holding){assets, false};
}

sp_assets *sp_world_assets(const sp_world *world)
{
    holding *held = sp_resource_modify((sp_world *)world, &holding_resource);
    if (!held->assets) {
        *held = (holding){sp_assets_create(".", &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES}), true};
    }
    return held->assets;
}

const sp_model *sp_world_model(const sp_world *world, const char *path)
{
    sp_assets *assets = sp_world_assets(world);
    sp_asset_id id = sp_assets_request_model(assets, path);
    return id == SP_NO_ASSET ? NULL : sp_assets_model(assets, id);
}

bool sp_world_assets_changed(const sp_world *world, uint32_t *seen)
{
    uint32_t before = *seen;
    *seen = sp_assets_revision(sp_world_assets(world));
    return *seen != before;
}

uint32_t sp_mesh_model_id(const sp_world *world, const sp_mesh *mesh)
{
    return mesh->adopted ? mesh->adopted : sp_assets_request_model(sp_world_assets(world), mesh->file_path);
}

const sp_model *sp_mesh_model(const sp_world *world, const sp_mesh *mesh)
{
    sp_asset_id id = sp_mesh_model_id(world, mesh);
    return id == SP_NO_ASSET ? NULL : sp_assets_model(sp_world_assets(world), id);
}
