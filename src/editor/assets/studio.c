#include "editor/assets/studio.h"

#include "edit/picking.h"
#include "reflect/json.h"
#include "reflect/table.h"
#include "scene/scene_file.h"
#include "scene/world_assets.h"

#include <string.h>

enum {
    SIDE = 144,
    SUBJECT_ID = 1,
    MOST_BYTES_HELD = 256 << 20,
    BYTES_FOR_A_MODEL = 2 << 20,
};

static const double fov_deg = 25;
static const double picture_share = 0.9;

static const char stage[] = "{\"skybox\": {\"SkyColor\": [0.3, 0.32, 0.36], \"HorizonColor\": [0.3, 0.32, 0.36],"
                            "\"SunDirection\": [0.1, -0.7, -0.7], \"AmbientIntensity\": 4, \"FogDensity\": 0,"
                            "\"Bloom\": 0, \"ShadowDistance\": 0},"
                            "\"canvas\": {\"Background\": [0.3, 0.32, 0.36]}, \"entities\": []}";

static sp_world *open_world(sp_studio *studio, const sp_document *document)
{
    if (studio->world_revision != document->world_revision) {
        sp_studio_close(studio, document);
        studio->world_revision = document->world_revision;
    }
    if (!studio->game) {
        sp_arena arena = {0};
        sp_value scene;
        sp_error err;
        sp_json_parse(stage, strlen(stage), &arena, &scene, NULL);
        sp_game_start start = {document->project_path, &scene, "a thumbnail", .editing = true};
        studio->game = document->host.start(document->host.context, &start, &err);
        sp_arena_deinit(&arena);
    }
    return studio->game ? document->host.parts(studio->game).world : NULL;
}

void sp_studio_close(sp_studio *studio, const sp_document *document)
{
    document->host.stop(studio->game);
    *studio = (sp_studio){0};
}

bool sp_studio_is_ready(sp_studio *studio, const sp_document *document, const char *path, sp_listed_kind kind)
{
    const sp_world *world = open_world(studio, document);
    if (!world || kind == SP_LISTED_PREFAB) {
        return true;
    }
    sp_assets *assets = sp_world_assets(world);
    return kind == SP_LISTED_IMAGE ? sp_assets_image_is_ready(assets, sp_assets_request_image(assets, path))
                                   : sp_assets_model_is_ready(assets, sp_assets_request_model(assets, path));
}

static sp_image shrink_image(sp_studio *studio, sp_assets *assets, const char *path)
{
    sp_asset_id id = sp_assets_request_image(assets, path);
    if (sp_assets_image_is_missing(assets, id)) {
        return (sp_image){0};
    }
    const sp_image *image = sp_assets_image(assets, id);
    studio->bytes_held += 4 * (size_t)image->width * (size_t)image->height;
    double scale = SIDE / fmax(image->width, image->height);
    return sp_image_cover(image, (int)fmax(round(scale * image->width), 1), (int)fmax(round(scale * image->height), 1));
}

/// From the front, and a little from above and the side, as near as it can be with every corner in the picture.
static sp_view view_of(const sp_bounds *bounds)
{
    sp_quat rotation =
        sp_quat_mul(sp_quat_from_axis(SP_UP, sp_radians(35)), sp_quat_from_axis((sp_vec3){1, 0, 0}, sp_radians(-22)));
    sp_vec3 right = sp_quat_rotate(rotation, (sp_vec3){1, 0, 0});
    sp_vec3 up = sp_quat_rotate(rotation, SP_UP);
    sp_vec3 back = sp_vec3_cross(right, up);
    sp_vec3 half = sp_bounds_half_size(bounds);
    double slope = picture_share * tan(sp_radians(fov_deg) / 2);
    double distance = 0.001;
    for (int i = 0; i < 8; i++) {
        sp_vec3 corner = sp_vec3_mul(half, (sp_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        double reach = fmax(fabs(sp_vec3_dot(corner, right)), fabs(sp_vec3_dot(corner, up)));
        distance = fmax(distance, sp_vec3_dot(corner, back) + reach / slope);
    }
    return (sp_view){
        sp_vec3_add_scaled(sp_bounds_centre(bounds), back, distance), rotation, {fov_deg, distance / 20, 4 * distance}};
}

/// Puts all that is on the canvas in the middle of the picture. Returns false if there is nothing.
static bool frame_canvas(const sp_world *world, sp_mapping *canvas)
{
    sp_flat_things things = {0};
    sp_flat_things_list(world, NULL, &things);
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_flat_thing, thing, &things) {
        sp_rect box = sp_mapping_bound(&thing->to_canvas, thing->box);
        if (!thing->is_clear && !sp_rect_is_empty(box)) {
            bounds = sp_bounds_join(bounds, (sp_bounds){{box.x, box.y, 0}, {box.x + box.width, box.y + box.height, 0}});
        }
    }
    sp_array_deinit(&things);
    if (sp_bounds_is_empty(&bounds)) {
        return false;
    }
    sp_vec3 half = sp_bounds_half_size(&bounds);
    sp_vec3 centre = sp_bounds_centre(&bounds);
    double scale = picture_share * SIDE / fmax(half.x, half.y);
    *canvas = sp_mapping_of((sp_vec2){SIDE - scale * centre.x, SIDE - scale * centre.y}, 0, scale);
    return true;
}

/// At twice the size, to smooth its edges.
static sp_image draw(const sp_studio *studio, const sp_edit_host *host)
{
    const sp_world *world = host->parts(studio->game).world;
    sp_bounds bounds = sp_tree_bounds(world, sp_node_find(world, SUBJECT_ID));
    bool is_flat = sp_bounds_is_empty(&bounds);
    sp_view view = is_flat ? (sp_view){0} : view_of(&bounds);
    sp_mapping canvas = SP_MAPPING_IDENTITY;
    sp_game_easel easel;
    sp_error err;
    if ((is_flat && !frame_canvas(world, &canvas)) || !host->easel(studio->game, &easel, &err) ||
        !sp_renderer_draw_part(easel.renderer, world, is_flat ? NULL : &view, &canvas, 2 * SIDE, 2 * SIDE, &err)) {
        return (sp_image){0};
    }
    sp_image large = sp_renderer_read(easel.renderer);
    sp_image picture = sp_image_cover(&large, SIDE, SIDE);
    sp_image_deinit(&large);
    return picture;
}

static sp_image photograph(sp_studio *studio, const sp_edit_host *host, const char *component, const char *path)
{
    sp_world *world = host->parts(studio->game).world;
    sp_arena arena = {0};
    sp_value row = SP_TABLE(&arena, {"id", sp_value_hex(&arena, SUBJECT_ID)},
                            {component, SP_TABLE(&arena, {"FilePath", sp_value_text(path)})});
    sp_image picture = {0};
    sp_error err;
    if (sp_scene_add_entities(world, &(sp_value){SP_VALUE_LIST, .items = &row, .count = 1}, path, &err)) {
        host->settle(studio->game);
        picture = draw(studio, host);
        sp_world_delete_entity(world, sp_node_find(world, SUBJECT_ID));
    }
    studio->bytes_held += BYTES_FOR_A_MODEL;
    sp_arena_deinit(&arena);
    return picture;
}

/// A file of clips has none.
static bool has_shape(sp_assets *assets, const char *path)
{
    sp_asset_id model = sp_assets_request_model(assets, path);
    return !sp_assets_model_is_missing(assets, model) && sp_assets_model(assets, model)->parts.count > 0;
}

sp_image sp_studio_take(sp_studio *studio, const sp_document *document, const char *path, sp_listed_kind kind)
{
    const sp_world *world = open_world(studio, document);
    sp_image picture = {0};
    if (!world) {
        return picture;
    }
    sp_assets *assets = sp_world_assets(world);
    if (kind == SP_LISTED_IMAGE) {
        picture = shrink_image(studio, assets, path);
    } else if (kind == SP_LISTED_PREFAB || has_shape(assets, path)) {
        picture = photograph(studio, &document->host, kind == SP_LISTED_PREFAB ? "Prefab" : "Mesh", path);
    }
    if (studio->bytes_held > MOST_BYTES_HELD) {
        sp_studio_close(studio, document);
    }
    return picture;
}
