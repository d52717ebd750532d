// Shapes made of flat triangles: a collision model's, and a wheel for a car that has none.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/col.h"
#include "formats/renderware/models/import.h"
#include "model/check.h"

enum {
    SPHERE_RINGS = 6,
    SPHERE_SLICES = 8,
    WHEEL_SLICES = 16,
    MOST_EMBEDDED_SOLIDS = 4096, ///< As triangles, a sphere takes several hundred times its bytes in the file.
};

static void add_triangle(sp_mesh_patch *patch, sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    const sp_vec3 corners[] = {a, b, c};
    if (sp_vec3_length(sp_vec3_cross(sp_vec3_sub(b, a), sp_vec3_sub(c, a))) < 1e-12) {
        return;
    }
    for (size_t i = 0; i < SP_COUNT(corners); i++) {
        sp_vertex vertex = {.color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
        sp_store_vec3(vertex.position, corners[i]);
        sp_array_push(&patch->geometry.indices, (uint32_t)patch->geometry.vertices.count);
        sp_array_push(&patch->geometry.vertices, vertex);
    }
}

static void add_quad(sp_mesh_patch *patch, sp_vec3 a, sp_vec3 b, sp_vec3 c, sp_vec3 d)
{
    add_triangle(patch, a, b, c);
    add_triangle(patch, a, c, d);
}

static void add_box(sp_mesh_patch *patch, const sp_col_box *box)
{
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    sp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (sp_vec3){(i & 1 ? box->max : box->min).x, (i & 2 ? box->max : box->min).y,
                               (i & 4 ? box->max : box->min).z};
    }
    for (size_t i = 0; i < SP_COUNT(faces); i++) {
        add_quad(patch, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]], corners[faces[i][3]]);
    }
}

static sp_vec3 on_sphere(const sp_col_sphere *sphere, int ring, int slice)
{
    double down = SP_PI * ring / SPHERE_RINGS;
    double round = 2 * SP_PI * (slice % SPHERE_SLICES) / SPHERE_SLICES;
    sp_vec3 outwards = {sin(down) * cos(round), sin(down) * sin(round), cos(down)};
    return sp_vec3_add_scaled(sp_vec3_of_rw(sphere->centre), outwards, sphere->radius);
}

static void add_sphere(sp_mesh_patch *patch, const sp_col_sphere *sphere)
{
    for (int ring = 0; ring < SPHERE_RINGS; ring++) {
        for (int slice = 0; slice < SPHERE_SLICES; slice++) {
            add_quad(patch, on_sphere(sphere, ring, slice), on_sphere(sphere, ring + 1, slice),
                     on_sphere(sphere, ring + 1, slice + 1), on_sphere(sphere, ring, slice + 1));
        }
    }
}

static int add_plain_material(sp_model *model, const char *name, float grey)
{
    sp_material material = SP_MATERIAL_DEFAULTS;
    material.name = sp_strdup(name);
    material.color[0] = material.color[1] = material.color[2] = grey;
    material.two_sided = true;
    sp_array_push(&model->materials, material);
    return (int)model->materials.count - 1;
}

static void add_shapes(sp_mesh_patch *patch, const sp_col_model *from)
{
    for (const sp_col_face *face = from->faces; face < from->faces + from->face_count; face++) {
        add_triangle(patch, sp_vec3_of_rw(from->vertices[face->corners[0]]),
                     sp_vec3_of_rw(from->vertices[face->corners[1]]), sp_vec3_of_rw(from->vertices[face->corners[2]]));
    }
    for (size_t i = 0; i < from->box_count; i++) {
        add_box(patch, &from->boxes[i]);
    }
    for (size_t i = 0; i < from->sphere_count; i++) {
        add_sphere(patch, &from->spheres[i]);
    }
}

bool sp_rw_add_collision(sp_model *model, const sp_rw_clump *clump, sp_arena *arena, sp_error *err)
{
    const sp_rw_kept *kept = sp_rw_find_kept(&clump->extras, SP_RW_COLLISION);
    sp_col col;
    if (!kept || kept->size == 0) {
        return true;
    }
    if (!sp_col_read(kept->bytes, kept->size, arena, &col, err)) {
        return false;
    }
    if (col.models->sphere_count + col.models->box_count > MOST_EMBEDDED_SOLIDS) {
        return sp_fail(err, SP_ERR_LIMIT, "there are more spheres and boxes than the limit of %d",
                       MOST_EMBEDDED_SOLIDS);
    }
    sp_mesh_patch patch = {0};
    add_shapes(&patch, col.models);
    if (!sp_collision_check(&patch.geometry, err)) {
        sp_geometry_deinit(&patch.geometry);
        return false;
    }
    model->collision = patch.geometry;
    return true;
}

static void add_collision(sp_model *model, const sp_col_model *from)
{
    sp_mesh_patch patch = {.material = add_plain_material(model, "Collision", 0.5F)};
    add_shapes(&patch, from);
    sp_rw_add_frame(model, "", SP_NO_FRAME, SP_RW_TURN);
    int frame = sp_rw_add_frame(model, from->name, 0, SP_TRS_IDENTITY);
    if (patch.geometry.indices.count > 0) {
        sp_array_push(&model->geometries, sp_mesh_patches_join(&patch, 1, 0));
        sp_model_add_part(model, frame, 0, SP_NO_SKIN);
    }
}

bool sp_col_import(sp_model_source *source, sp_model *model, sp_error *err)
{
    sp_arena arena = {0};
    sp_col col;
    bool ok = sp_col_read(source->bytes, source->size, &arena, &col, err);
    if (ok) {
        add_collision(model, col.models);
    }
    sp_arena_deinit(&arena);
    return ok;
}

static sp_vec3 on_wheel(double x, double radius, int slice)
{
    double angle = 2 * SP_PI * (slice % WHEEL_SLICES) / WHEEL_SLICES;
    return (sp_vec3){x, radius * cos(angle), radius * sin(angle)};
}

int sp_rw_add_plain_wheel(sp_model *model, double radius)
{
    sp_mesh_patch patches[] = {{.material = add_plain_material(model, "Tyre", 0.02F)},
                               {.material = add_plain_material(model, "Hub", 0.45F)}};
    double half = radius / 3;
    double hub = radius * 0.6;
    for (int i = 0; i < WHEEL_SLICES; i++) {
        add_quad(patches, on_wheel(-half, radius, i), on_wheel(-half, radius, i + 1), on_wheel(half, radius, i + 1),
                 on_wheel(half, radius, i));
        for (int side = -1; side <= 1; side += 2) {
            double x = side * half;
            add_quad(patches, on_wheel(x, hub, i), on_wheel(x, radius, i), on_wheel(x, radius, i + 1),
                     on_wheel(x, hub, i + 1));
            // Every other slice is dark, so that one sees it turn.
            add_triangle(&patches[i / 2 % 2], (sp_vec3){x, 0, 0}, on_wheel(x, hub, i), on_wheel(x, hub, i + 1));
        }
    }
    sp_array_push(&model->geometries, sp_mesh_patches_join(patches, SP_COUNT(patches), 0));
    return (int)model->geometries.count - 1;
}
