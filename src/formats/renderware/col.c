#include "formats/renderware/col.h"

#include <string.h>

enum {
    NAME_SIZE = 22,
    HEADER_SIZE = 68, ///< From the size to the end of the bounds.
    SPHERE_SIZE = 20,
    BOX_SIZE = 28,
    OLD_FACE_SIZE = 16,
    FACE_SIZE = 8,
    VERTEX_SIZE = 6,
    HAS_FACE_GROUPS = 8,
    HAS_SHADOW = 16,
};

#define STEPS_A_METRE 128.0F

/// 0 unless a model begins there.
static int version_at(sp_bytes bytes)
{
    char magic[4] = {0};
    sp_bytes_read(&bytes, magic, sp_bytes_left(&bytes) < sizeof magic ? 0 : sizeof magic);
    if (memcmp(magic, "COL", 3) != 0) {
        return 0;
    }
    return magic[3] == 'L' ? 1 : magic[3] >= '2' && magic[3] <= '4' ? magic[3] - '0' : 0;
}

static sp_rw_vec read_vec(sp_bytes *bytes)
{
    sp_rw_vec vec;
    sp_bytes_read(bytes, &vec, sizeof vec);
    return vec;
}

/// Its first byte, of four.
static uint8_t read_surface(sp_bytes *bytes)
{
    return (uint8_t)sp_bytes_u32(bytes);
}

static void read_spheres(sp_bytes *bytes, uint32_t count, sp_col_model *model)
{
    model->sphere_count = sp_bytes_check_count(bytes, count, SPHERE_SIZE, "spheres");
    model->spheres = sp_bytes_allocate(bytes, model->sphere_count, sizeof *model->spheres);
    for (sp_col_sphere *sphere = model->spheres; sphere < model->spheres + model->sphere_count; sphere++) {
        sphere->radius = model->version == 1 ? sp_bytes_f32(bytes) : 0;
        sphere->centre = read_vec(bytes);
        sphere->radius = model->version == 1 ? sphere->radius : sp_bytes_f32(bytes);
        sphere->material = read_surface(bytes);
    }
}

static void read_boxes(sp_bytes *bytes, uint32_t count, sp_col_model *model)
{
    model->box_count = sp_bytes_check_count(bytes, count, BOX_SIZE, "boxes");
    model->boxes = sp_bytes_allocate(bytes, model->box_count, sizeof *model->boxes);
    for (sp_col_box *box = model->boxes; box < model->boxes + model->box_count; box++) {
        box->min = read_vec(bytes);
        box->max = read_vec(bytes);
        box->material = read_surface(bytes);
    }
}

/// Returns how many vertices they need.
static uint64_t read_faces(sp_bytes *bytes, uint32_t count, sp_col_model *model)
{
    bool is_old = model->version == 1;
    uint64_t needed = 0;
    model->face_count = sp_bytes_check_count(bytes, count, is_old ? OLD_FACE_SIZE : FACE_SIZE, "faces");
    model->faces = sp_bytes_allocate(bytes, model->face_count, sizeof *model->faces);
    for (sp_col_face *face = model->faces; face < model->faces + model->face_count; face++) {
        for (size_t i = 0; i < 3; i++) {
            face->corners[i] = is_old ? sp_bytes_u32(bytes) : sp_bytes_u16(bytes);
            needed = face->corners[i] >= needed ? (uint64_t)face->corners[i] + 1 : needed;
        }
        face->material = is_old ? read_surface(bytes) : (uint8_t)sp_bytes_u16(bytes);
    }
    return needed;
}

static void read_first_version(sp_bytes *bytes, sp_col_model *model)
{
    model->radius = sp_bytes_f32(bytes);
    model->centre = read_vec(bytes);
    model->min = read_vec(bytes);
    model->max = read_vec(bytes);
    read_spheres(bytes, sp_bytes_u32(bytes), model);
    sp_bytes_copy(bytes, sp_bytes_u32(bytes), 2 * sizeof(sp_rw_vec), "lines");
    read_boxes(bytes, sp_bytes_u32(bytes), model);
    uint32_t vertex_count = sp_bytes_u32(bytes);
    model->vertices = sp_bytes_copy(bytes, vertex_count, sizeof *model->vertices, "vertices");
    model->vertex_count = model->vertices ? vertex_count : 0;
    if (read_faces(bytes, sp_bytes_u32(bytes), model) > model->vertex_count) {
        sp_bytes_fail(bytes, "a face of \"%s\" has a vertex beyond the %zu that there are", model->name,
                      model->vertex_count);
    }
}

static void read_packed_vertices(sp_bytes bytes, uint64_t count, sp_col_model *model)
{
    model->vertex_count = sp_bytes_check_count(&bytes, count, VERTEX_SIZE, "vertices");
    model->vertices = sp_bytes_allocate(&bytes, model->vertex_count, sizeof *model->vertices);
    for (size_t i = 0; i < model->vertex_count; i++) {
        int16_t steps[3];
        sp_bytes_read(&bytes, steps, sizeof steps);
        model->vertices[i] = (sp_rw_vec){(float)steps[0] / STEPS_A_METRE, (float)steps[1] / STEPS_A_METRE,
                                         (float)steps[2] / STEPS_A_METRE};
    }
}

/// `whole` is the model from its size on, which is where its offsets count from.
static void read_later_version(sp_bytes *bytes, const sp_bytes *whole, sp_col_model *model)
{
    enum {
        SPHERES,
        BOXES,
        LINES,
        VERTICES,
        FACES,
        PLANES,
        PART_COUNT
    };
    model->min = read_vec(bytes);
    model->max = read_vec(bytes);
    model->centre = read_vec(bytes);
    model->radius = sp_bytes_f32(bytes);
    uint16_t counts[4];
    uint32_t offsets[PART_COUNT];
    sp_bytes_read(bytes, counts, sizeof counts);
    uint32_t flags = sp_bytes_u32(bytes);
    sp_bytes_read(bytes, offsets, sizeof offsets);
    model->shadow_face_count = model->version >= 3 && (flags & HAS_SHADOW) ? sp_bytes_u32(bytes) : 0;

    // The offset of what there is none of may be anything.
    sp_bytes spheres = sp_bytes_from(whole, counts[0] > 0 ? offsets[SPHERES] : 0, "the spheres");
    sp_bytes boxes = sp_bytes_from(whole, counts[1] > 0 ? offsets[BOXES] : 0, "the boxes");
    sp_bytes faces = sp_bytes_from(whole, counts[2] > 0 ? offsets[FACES] : 0, "the faces");
    read_spheres(&spheres, counts[0], model);
    read_boxes(&boxes, counts[1], model);
    uint64_t needed = read_faces(&faces, counts[2], model);
    read_packed_vertices(sp_bytes_from(whole, needed > 0 ? offsets[VERTICES] : 0, "the vertices"), needed, model);
    if ((flags & HAS_FACE_GROUPS) && needed > 0 && offsets[FACES] >= sizeof(uint32_t)) {
        sp_bytes groups = sp_bytes_from(whole, offsets[FACES] - sizeof(uint32_t), "the groups of faces");
        model->face_group_count = sp_bytes_u32(&groups);
    }
}

/// Returns the model from its size on.
static sp_bytes take_model(sp_bytes *rest)
{
    sp_bytes_u32(rest);
    sp_bytes whole = *rest;
    whole.end = sp_bytes_take(rest, sp_bytes_u32(rest), "a collision model").end;
    return whole;
}

bool sp_col_read(const void *bytes, size_t size, sp_arena *arena, sp_col *col, sp_error *err)
{
    sp_byte_file file;
    sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    size_t count = 0;
    for (sp_bytes rest = all; version_at(rest) > 0; count++) {
        sp_bytes whole = take_model(&rest);
        sp_bytes_take(&whole, HEADER_SIZE, "a collision model's header");
    }
    if (count == 0) {
        sp_bytes_fail(&all, "it does not begin as a COL does");
    }
    *col = (sp_col){sp_bytes_allocate(&all, count, sizeof *col->models)};
    while (col->count < count && !file.failed) {
        sp_col_model *model = &col->models[col->count++];
        model->version = version_at(all);
        model->offset = (size_t)(all.at - file.start);
        sp_bytes whole = take_model(&all);
        model->size = (size_t)(all.at - file.start) - model->offset;
        sp_bytes body = sp_bytes_from(&whole, sizeof(uint32_t), "a collision model");
        model->name = sp_bytes_name(&body, NAME_SIZE);
        model->id = sp_bytes_u16(&body);
        if (model->version == 1) {
            read_first_version(&body, model);
        } else {
            read_later_version(&body, &whole, model);
        }
    }
    return !file.failed;
}

const sp_col_model *sp_col_find(const sp_col *col, const char *name)
{
    for (size_t i = 0; i < col->count; i++) {
        if (sp_same_name(col->models[i].name, name)) {
            return &col->models[i];
        }
    }
    return NULL;
}
