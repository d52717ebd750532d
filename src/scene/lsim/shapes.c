#include "scene/lsim/shapes.h"

#include "core/hash.h"
#include "core/log.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "formats/models/assemble.h"
#include "model/color.h"
#include "scene/lsim/record.h"
#include "scene/mesh.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

static float sound_number(float number)
{
    return fabsf(number) <= SP_WORLD_LIMIT ? number : 0;
}

static sp_vec3 sound_vector(const float v[3])
{
    return (sp_vec3){sound_number(v[0]), sound_number(v[1]), sound_number(v[2])};
}

sp_bounds sp_lsim_bounds_of(const sp_lsim_mesh *mesh, const char *version)
{
    size_t stride = sp_lsim_floats_a_vertex(version);
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        sp_vec3 point = sound_vector(&mesh->floats[i * stride]);
        bounds = sp_bounds_join(bounds, (sp_bounds){point, point});
    }
    return bounds;
}

static sp_vertex vertex_of(const float *floats)
{
    sp_vertex vertex = {.uv = {sound_number(floats[6]), sound_number(floats[7])},
                        .span = {1, 1},
                        .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    sp_vec3 normal = sp_vec3_normalize(sound_vector(floats + 3));
    sp_store_vec3(vertex.position, sound_vector(floats));
    sp_store_vec3(vertex.normal, sp_vec3_length(normal) > 0 ? normal : SP_UP);
    return vertex;
}

/// The ways in which u and v grow.
typedef struct grain {
    sp_vec3 u, v;
} grain;

static grain grain_of(const sp_vertex *a, const sp_vertex *b, const sp_vertex *c)
{
    sp_vec3 ab = sp_vec3_sub(sp_vec3_of_floats(b->position), sp_vec3_of_floats(a->position));
    sp_vec3 ac = sp_vec3_sub(sp_vec3_of_floats(c->position), sp_vec3_of_floats(a->position));
    sp_vec2 to_b = {b->uv[0] - a->uv[0], b->uv[1] - a->uv[1]};
    sp_vec2 to_c = {c->uv[0] - a->uv[0], c->uv[1] - a->uv[1]};
    double side = copysign(1, to_b.x * to_c.y - to_c.x * to_b.y);
    return (grain){sp_vec3_add_scaled(sp_vec3_scale(ab, side * to_c.y), ac, -side * to_b.y),
                   sp_vec3_add_scaled(sp_vec3_scale(ac, side * to_b.x), ab, -side * to_c.x)};
}

/// In L-SIM a normal map's green is the way that v grows.
static void add_tangents(sp_geometry *geometry)
{
    sp_vertex *vertices = geometry->vertices.items;
    grain *sums = sp_alloc(geometry->vertices.count + 1, sizeof *sums);
    for (size_t first = 0; first < geometry->indices.count; first += 6) {
        const uint32_t *corners = &geometry->indices.items[first];
        grain own = grain_of(&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]]);
        for (int i = 0; i < 3; i++) {
            sums[corners[i]] = (grain){sp_vec3_add(sums[corners[i]].u, own.u), sp_vec3_add(sums[corners[i]].v, own.v)};
        }
    }
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        sp_vertex_aim_tangent(&vertices[i], sp_vec3_normalize(sums[i].u));
        sp_vec3 up = sp_vec3_cross(sp_vec3_of_floats(vertices[i].normal), sp_vec3_of_floats(vertices[i].tangent));
        vertices[i].tangent[3] = sp_vec3_dot(up, sums[i].v) < 0 ? -1 : 1;
    }
    free(sums);
}

/// L-SIM never saves its terrain's texture, but that follows from the heights, as shares of the greatest.
static void paint_terrain(sp_geometry *geometry)
{
    static const struct {
        double limit, color[3];
    } bands[] = {
        {0, {0, 0.3, 0.7}},   {0.0667, {0.9, 0.8, 0.6}}, {0.2, {0.1, 0.8, 0.1}},
        {0.289, {0, 0.5, 0}}, {0.756, {0.5, 0.5, 0.5}},  {INFINITY, {1, 1, 1}},
    };
    SP_EACH (sp_vertex, vertex, &geometry->vertices) {
        size_t band = 0;
        while (vertex->position[1] / geometry->bounds.max.y > bands[band].limit) {
            band++;
        }
        for (int i = 0; i < 3; i++) {
            vertex->color[i] = sp_quantise_unit(sp_srgb_to_linear(bands[band].color[i]));
        }
    }
}

sp_geometry sp_lsim_geometry_of(const sp_lsim_mesh *mesh, const char *version)
{
    sp_geometry geometry = {0};
    size_t stride = sp_lsim_floats_a_vertex(version);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        sp_array_push(&geometry.vertices, vertex_of(&mesh->floats[i * stride]));
    }
    // L-SIM lights both sides by the stored normal, whereas a two-sided surface of ours would turn it round.
    static const size_t both_sides[] = {0, 1, 2, 0, 2, 1};
    for (size_t first = 0; first + 3 <= mesh->index_count; first += 3) {
        for (size_t i = 0; i < SP_COUNT(both_sides); i++) {
            sp_array_push(&geometry.indices, mesh->indices[first + both_sides[i]]);
        }
    }
    add_tangents(&geometry);
    sp_geometry_end_level(&geometry, 0);
    if (mesh->uses_texture && !*mesh->texture && geometry.bounds.min.y == 0 && geometry.bounds.max.y > 0) {
        paint_terrain(&geometry);
    }
    return geometry;
}

/// The model that has been made of an entity's record.
typedef struct shape {
    sp_asset_id model;
    uint64_t hash;
} shape;

static void drop_shape(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_asset_id model = ((const shape *)sp_get(world, entity, component))->model;
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (mesh && mesh->adopted == model) {
        ((sp_mesh *)sp_modify(world, entity, &sp_mesh_component))->adopted = SP_NO_ASSET;
    }
    sp_assets_drop_model(sp_world_assets(world), model);
}

static const sp_component shape_component = {.type = {.name = "LsimShape", .size = sizeof(shape)},
                                             .on_remove = drop_shape};

static const sp_resource cursor_resource = {.type = {.size = sizeof(sp_change_cursor)}};

static void follow_record(sp_world *world, sp_entity entity)
{
    const sp_lsim_record *record = sp_get(world, entity, &sp_lsim_record_component);
    const shape *old = sp_get(world, entity, &shape_component);
    uint64_t hash = sp_hash_text(record ? sp_or_empty(record->data) : "");
    if (old && old->hash == hash) {
        return;
    }
    if (old) {
        sp_remove(world, entity, &shape_component);
    }
    sp_arena arena = {0};
    sp_lsim_piece piece;
    sp_error err;
    if (!sp_lsim_piece_of(world, entity, &arena, &piece, &err)) {
        sp_log_warn("ASSET", "%s", err.message);
    } else if (piece.mesh && piece.mesh->index_count >= 3) {
        sp_model model = sp_model_of_geometry(sp_lsim_geometry_of(piece.mesh, piece.version));
        sp_add(world, entity, &shape_component, &(shape){sp_assets_adopt_model(sp_world_assets(world), model), hash});
    }
    sp_arena_deinit(&arena);
}

void sp_lsim_shapes_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_change_cursor *cursor = sp_resource_modify(world, &cursor_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_lsim_record_component, cursor, &entity);) {
        follow_record(world, entity);
    }
    for (sp_query q = SP_QUERY(world, &shape_component, &sp_mesh_component); sp_query_next(&q);) {
        sp_asset_id model = ((const shape *)q.items[0])->model;
        const sp_mesh *mesh = q.items[1];
        bool is_wanted = sp_is_empty(mesh->file_path);
        if (is_wanted != (mesh->adopted == model)) {
            ((sp_mesh *)sp_modify(world, q.entity, &sp_mesh_component))->adopted = is_wanted ? model : SP_NO_ASSET;
        }
    }
}
