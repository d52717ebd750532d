#include "render/stock.h"

#include "core/memory.h"

typedef struct sp_stocked_image {
    sp_image_state state;
    bool lacked;
    sp_gpu_texture as_data, as_color;
} stocked_image;

void sp_instanced_deinit(sp_instanced *instanced)
{
    if (instanced->release) {
        instanced->release(instanced->built, instanced->user);
    }
    sp_gpu_buffer_deinit(&instanced->vertex_data);
    *instanced = (sp_instanced){0};
}

static void drop_model(sp_stocked_model *model)
{
    SP_EACH (sp_stocked_geometry, geometry, &model->geometries) {
        SP_EACH (sp_instanced, instanced, &geometry->instanced) {
            sp_instanced_deinit(instanced);
        }
        sp_array_deinit(&geometry->instanced);
        sp_gpu_mesh_deinit(&geometry->mesh);
        sp_swathes_deinit(&geometry->swathes);
        free(geometry->section_bounds);
        free(geometry->morph_reach);
    }
    sp_array_deinit(&model->geometries);
    *model = (sp_stocked_model){0};
}

static void drop_image(stocked_image *image)
{
    sp_gpu_texture_deinit(&image->as_data);
    sp_gpu_texture_deinit(&image->as_color);
    image->state = SP_IMAGE_LOADING;
}

void sp_stock_deinit(sp_stock *stock)
{
    SP_EACH (sp_stocked_model, model, &stock->models) {
        drop_model(model);
    }
    SP_EACH (stocked_image, image, &stock->images) {
        drop_image(image);
    }
    for (sp_blank blank = 0; blank < SP_BLANK_COUNT; blank++) {
        sp_gpu_texture_deinit(&stock->blanks[blank]);
    }
    sp_array_deinit(&stock->models);
    sp_array_deinit(&stock->images);
    sp_array_deinit(&stock->images_that_shadows_lack);
    sp_gpu_samplers_deinit(&stock->samplers);
}

static void follow_drops(sp_stock *stock)
{
    uint32_t seen = stock->drops;
    stock->drops = sp_assets_drops(stock->assets);
    for (sp_asset_id id = SP_PLACEHOLDER_ASSET; stock->drops != seen && id < stock->models.count; id++) {
        if (sp_assets_model_last_drop(stock->assets, id) > seen) {
            drop_model(&stock->models.items[id]);
        }
    }
}

bool sp_stock_drop_replaced(sp_stock *stock)
{
    follow_drops(stock);
    uint32_t seen = stock->revision;
    stock->revision = sp_assets_revision(stock->assets);
    if (stock->revision == seen) {
        return false;
    }
    for (sp_asset_id id = SP_PLACEHOLDER_ASSET; id < stock->models.count; id++) {
        if (sp_assets_model_revision(stock->assets, id) > seen) {
            drop_model(&stock->models.items[id]);
        }
    }
    for (sp_asset_id id = SP_PLACEHOLDER_ASSET; id < stock->images.count; id++) {
        if (sp_assets_image_revision(stock->assets, id) > seen) {
            drop_image(&stock->images.items[id]);
        }
    }
    return true;
}

static void survey_vertices(sp_stocked_geometry *stocked, const sp_geometry *geometry)
{
    SP_EACH (const sp_vertex, vertex, &geometry->vertices) {
        const uint16_t *color = vertex->color;
        stocked->has_colors |= (color[0] & color[1] & color[2] & color[3]) != UINT16_MAX;
        stocked->has_alpha |= color[3] != UINT16_MAX;
    }
    SP_EACH (const sp_influences, influences, &geometry->influences) {
        while (stocked->influence_count < SP_MAX_INFLUENCES && influences->weights[stocked->influence_count] > 0) {
            stocked->influence_count++;
        }
    }
}

static sp_bounds bounds_of_section(const sp_geometry *geometry, const sp_section *section)
{
    sp_bounds bounds = sp_geometry_bounds_of(geometry, &section->levels[0]);
    return sp_bounds_is_empty(&bounds) ? geometry->bounds : bounds;
}

static float reach_of_target(const sp_geometry *geometry, size_t target)
{
    const sp_morph_offset *offsets = geometry->morph_offsets.items + target * geometry->vertices.count;
    double reach = 0;
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        reach = sp_greater(reach, sp_vec3_length(sp_vec3_of_floats(offsets[i].position)));
    }
    return (float)reach;
}

static sp_stocked_geometry survey(const sp_geometry *geometry, uint32_t number)
{
    sp_stocked_geometry stocked = {
        .number = number,
        .section_bounds = sp_alloc(geometry->sections.count, sizeof(sp_bounds)),
        .morph_reach = sp_alloc(geometry->morph_names.count, sizeof(float)),
    };
    survey_vertices(&stocked, geometry);
    for (size_t i = 0; i < geometry->sections.count; i++) {
        stocked.section_bounds[i] = bounds_of_section(geometry, &geometry->sections.items[i]);
    }
    sp_swathes_init(&stocked.swathes, geometry, stocked.section_bounds);
    for (size_t i = 0; i < geometry->morph_names.count; i++) {
        stocked.morph_reach[i] = reach_of_target(geometry, i);
    }
    return stocked;
}

const sp_stocked_model *sp_stock_model(sp_stock *stock, sp_asset_id id)
{
    if (id >= stock->models.count) {
        sp_array_resize(&stock->models, (size_t)id + 1);
    }
    sp_stocked_model *stocked = &stock->models.items[id];
    if (stocked->geometries.count > 0) {
        return stocked;
    }
    const sp_model *model = sp_assets_model(stock->assets, id);
    sp_array_resize(&stocked->geometries, model->geometries.count);
    SP_EACH (sp_stocked_geometry, made, &stocked->geometries) {
        *made = survey(&model->geometries.items[made - stocked->geometries.items], stock->geometry_count++);
    }
    SP_EACH (const sp_part, part, &model->parts) {
        SP_EACH (const sp_section, section, &model->geometries.items[part->geometry].sections) {
            stocked->triangles += section->levels[0].index_count / 3.0;
        }
    }
    return stocked;
}

static stocked_image *image_of(sp_stock *stock, sp_asset_id id)
{
    if (id >= stock->images.count) {
        sp_array_resize(&stock->images, (size_t)id + 1);
    }
    return &stock->images.items[id];
}

sp_image_state sp_stock_image_state(sp_stock *stock, sp_asset_id id)
{
    stocked_image *image = image_of(stock, id);
    if (image->state == SP_IMAGE_LOADING && (stock->waits || sp_assets_image_is_ready(stock->assets, id))) {
        image->state = sp_assets_image_is_missing(stock->assets, id) ? SP_IMAGE_MISSING : SP_IMAGE_LOADED;
    }
    return image->state;
}

void sp_stock_note_lack(sp_stock *stock, sp_asset_id id)
{
    stocked_image *image = image_of(stock, id);
    if (!image->lacked) {
        image->lacked = true;
        sp_array_push(&stock->images_that_shadows_lack, id);
    }
}

bool sp_stock_take_arrivals(sp_stock *stock)
{
    size_t before = stock->images_that_shadows_lack.count;
    size_t kept = 0;
    SP_EACH (const sp_asset_id, id, &stock->images_that_shadows_lack) {
        bool lacked = sp_stock_image_state(stock, *id) == SP_IMAGE_LOADING;
        image_of(stock, *id)->lacked = lacked;
        if (lacked) {
            stock->images_that_shadows_lack.items[kept++] = *id;
        }
    }
    stock->images_that_shadows_lack.count = kept;
    return kept < before;
}

void sp_stock_bind_map(sp_stock *stock, sp_map_kind kind, sp_asset_id id, sp_gpu_sampling sampling, bool as_light)
{
    bool srgb = as_light && (kind == SP_COLOR_MAP || kind == SP_EMISSIVE_MAP);
    stocked_image *image = image_of(stock, id);
    sp_gpu_texture *texture = srgb ? &image->as_color : &image->as_data;
    if (!texture->name) {
        sp_gpu_texture_init(texture, sp_assets_image(stock->assets, id), srgb);
    }
    sp_gpu_texture_bind(texture, kind);
    sp_gpu_samplers_bind(&stock->samplers, sampling, stock->filter, kind);
}

void sp_stock_bind_blank(sp_stock *stock, sp_map_kind kind, sp_blank blank)
{
    if (!stock->blanks[blank].name) {
        uint8_t colors[SP_BLANK_COUNT][4] = {{255, 255, 255, 255}, {0, 0, 0, 255}, {128, 128, 255, 255}};
        sp_gpu_texture_init(&stock->blanks[blank], &(sp_image){.width = 1, .height = 1, .pixels = colors[blank]},
                            false);
    }
    sp_gpu_texture_bind(&stock->blanks[blank], kind);
    sp_gpu_samplers_bind(&stock->samplers, SP_GPU_SMOOTH_REPEAT, stock->filter, kind);
}
