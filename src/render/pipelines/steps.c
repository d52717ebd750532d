#include "render/pipelines/steps.h"

#include "render/pipelines/lsim_shaders.h"
#include "render/pipelines/renderware.h"

struct sp_instancing {
    const sp_geometry *geometry;
    sp_instanced *made;
};

size_t sp_instancing_vertex_count(const sp_instancing *geometry)
{
    return geometry->geometry->vertices.count;
}

sp_vec3 sp_instancing_position(const sp_instancing *geometry, size_t vertex)
{
    bool exists = vertex < sp_instancing_vertex_count(geometry);
    return exists ? sp_vec3_of_floats(geometry->geometry->vertices.items[vertex].position) : (sp_vec3){0, 0, 0};
}

sp_vec3 sp_instancing_normal(const sp_instancing *geometry, size_t vertex)
{
    bool exists = vertex < sp_instancing_vertex_count(geometry);
    return exists ? sp_vec3_of_floats(geometry->geometry->vertices.items[vertex].normal) : (sp_vec3){0, 0, 0};
}

void sp_instancing_set_vertex_data(sp_instancing *geometry, const float *numbers)
{
    sp_gpu_buffer_fill(&geometry->made->vertex_data, numbers, sp_instancing_vertex_count(geometry) * sizeof(float[4]));
}

bool sp_draw_set_uniform(sp_draw *draw, const char *name, const float *numbers, size_t count)
{
    return sp_gpu_program_set(draw->program, name, numbers, count);
}

void sp_draw_count(sp_draw *draw, size_t copies)
{
    sp_painter *painter = draw->painter;
    painter->draw_calls++;
    if (draw->section->topology == SP_TRIANGLES) {
        double triangles = (double)copies * draw->level->index_count / 3;
        painter->triangles = (int)fmin(painter->triangles + triangles, INT32_MAX);
    }
}

void sp_draw_section(sp_draw *draw)
{
    sp_gpu_mesh_draw(&draw->part->stocked->mesh, draw->section->topology, draw->level, &draw->painter->attribute_buffer,
                     draw->first, draw->count);
    sp_draw_count(draw, draw->count);
}

/// The instance step that every pipeline starts with.
static void upload(const sp_draw *draw)
{
    sp_gpu_mesh *mesh = &draw->part->stocked->mesh;
    if (!mesh->layout) {
        sp_gpu_mesh_init(mesh, draw->part->geometry);
    }
    if (draw->options & SP_WITH_MORPHS) {
        sp_gpu_mesh_bind_morphs(mesh, draw->part->geometry, SP_MORPH_TABLE_UNIT);
    }
}

static void *instance(const sp_pipeline *pipeline, sp_pipeline_id id, const sp_posed_part *part)
{
    if (id >= part->stocked->instanced.count) {
        sp_array_resize(&part->stocked->instanced, (size_t)id + 1);
    }
    sp_instanced *made = &part->stocked->instanced.items[id];
    if (id == SP_PIPELINE_RENDERWARE && made->revision == 0) {
        made->revision = 1;
        sp_renderware_instance(&made->vertex_data, part->geometry);
    } else if (id != SP_PIPELINE_RENDERWARE && made->revision != pipeline->revision) {
        sp_instanced_deinit(made);
        *made = (sp_instanced){pipeline->revision, .release = pipeline->steps.release, .user = pipeline->steps.user};
        made->built = pipeline->steps.instance(&(sp_instancing){part->geometry, made}, made->user);
    }
    if (made->vertex_data.name) {
        sp_gpu_buffer_bind_table(&made->vertex_data, SP_GPU_TABLE_VEC4, SP_VERTEX_DATA_UNIT);
    }
    return made->built;
}

void sp_steps_run(sp_pipeline_id id, sp_draw *draw)
{
    upload(draw);
    if (id == SP_PIPELINE_DEFAULT) {
        sp_lsim_shaders_render(draw);
        return;
    }
    const sp_pipeline *pipeline = &draw->painter->stock.catalog->pipelines.items[id];
    if (id == SP_PIPELINE_RENDERWARE) {
        instance(pipeline, id, draw->part);
        sp_renderware_render(draw);
        return;
    }
    void *built = pipeline->steps.instance ? instance(pipeline, id, draw->part) : NULL;
    if (pipeline->steps.render) {
        pipeline->steps.render(draw, built, pipeline->steps.user);
    } else {
        sp_draw_section(draw);
    }
}
