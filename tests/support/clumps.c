#include "support/clumps.h"

#include "core/file.h"

#define NEW(c, count, type) ((type *)sp_arena_alloc(&(c)->arena, (count) * sizeof(type)))

enum {
    BOX_VERTICES = 24,
    BOX_TRIANGLES = 12,
    IFP_NAME_SIZE = 24,
    IFP_KEYS = 9,
    USUAL_STAMP = 0x1803FFFF,
};

int test_clump_frame(test_clump *c, const char *name, int parent, sp_rw_vec position)
{
    c->frames[c->clump.frame_count] = (sp_rw_frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, position, parent, .name = name};
    return (int)c->clump.frame_count++;
}

static sp_rw_geometry *add_geometry(test_clump *c, int frame, size_t boxes, sp_rw_rgba color)
{
    sp_rw_geometry *geometry = &c->geometries[c->clump.geometry_count];
    *geometry = (sp_rw_geometry){SP_RW_POSITIONS | SP_RW_NORMALS | SP_RW_LIT | SP_RW_MODULATES, .morph_count = 1,
                                 .material_count = 1};
    geometry->triangles = NEW(c, boxes * BOX_TRIANGLES, sp_rw_triangle);
    geometry->morphs = NEW(c, 1, sp_rw_morph);
    geometry->morphs->positions = NEW(c, boxes * BOX_VERTICES, sp_rw_vec);
    geometry->morphs->normals = NEW(c, boxes * BOX_VERTICES, sp_rw_vec);
    geometry->materials = NEW(c, 1, sp_rw_material);
    *geometry->materials = (sp_rw_material){-1, .color = color, .ambient = 1, .diffuse = 1};
    c->atomics[c->clump.atomic_count++] =
        (sp_rw_atomic){(uint32_t)frame, (uint32_t)c->clump.geometry_count++, SP_RW_ATOMIC_DRAWS};
    return geometry;
}

static void add_box(sp_rw_geometry *geometry, sp_rw_vec min, sp_rw_vec max)
{
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    static const sp_rw_vec normals[6] = {{0, 0, -1}, {0, 0, 1}, {0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}};
    for (size_t face = 0; face < SP_COUNT(faces); face++) {
        uint16_t at = (uint16_t)geometry->vertex_count;
        for (size_t i = 0; i < 4; i++) {
            int corner = faces[face][i];
            geometry->morphs->normals[geometry->vertex_count] = normals[face];
            geometry->morphs->positions[geometry->vertex_count++] =
                (sp_rw_vec){(corner & 1 ? max : min).x, (corner & 2 ? max : min).y, (corner & 4 ? max : min).z};
        }
        geometry->triangles[geometry->triangle_count++] = (sp_rw_triangle){at + 1, at, 0, at + 2};
        geometry->triangles[geometry->triangle_count++] = (sp_rw_triangle){at + 2, at, 0, at + 3};
    }
}

sp_rw_geometry *test_clump_box(test_clump *c, int frame, sp_rw_vec min, sp_rw_vec max, sp_rw_rgba color)
{
    sp_rw_geometry *geometry = add_geometry(c, frame, 1, color);
    add_box(geometry, min, max);
    return geometry;
}

const char *test_clumps_save(sp_text *file, const char *folder, const char *name)
{
    sp_error err;
    assert_ok(sp_file_write_under(folder, name, file->chars, file->length, &err), err);
    sp_text_deinit(file);
    return test_format("%s/%s", folder, name);
}

void test_clump_keep(test_clump *c, sp_rw_extras *extras, sp_rw_id id, sp_text *payload)
{
    sp_byte_file file;
    sp_bytes body = sp_bytes_open(&file, payload->chars, payload->length, &c->arena, NULL);
    sp_rw_keep(extras, &(sp_rw_chunk){id, USUAL_STAMP, .body = body});
    sp_text_deinit(payload);
}

void test_clump_collide(test_clump *c, sp_rw_vec min, sp_rw_vec max)
{
    sp_text col = {0};
    sp_put_bytes(&col, "COLL\0\0\0", 8);
    sp_put_bytes(&col, NULL, 22 + 2 + 40);                          // Its name, number and bounds.
    sp_put_bytes(&col, (uint32_t[]){0, 0, 1}, sizeof(uint32_t[3])); // Spheres, lines and boxes.
    sp_put_bytes(&col, (sp_rw_vec[]){min, max}, sizeof(sp_rw_vec[2]));
    sp_put_bytes(&col, NULL, sizeof(uint32_t[3])); // Its surface, and no vertices or faces.
    sp_put_u32_at(&col, 4, (uint32_t)col.length - 8);
    test_clump_keep(c, &c->clump.extras, SP_RW_COLLISION, &col);
}

void test_clump_put(test_clump *c, sp_text *file)
{
    c->clump.version = SP_RW_USUAL_VERSION;
    c->clump.frames = c->frames;
    c->clump.geometries = c->geometries;
    c->clump.atomics = c->atomics;
    sp_dff_write(&(sp_dff){&c->clump, 1}, file);
    sp_arena_deinit(&c->arena);
    *c = (test_clump){0};
}

const char *test_clump_save(test_clump *c, const char *folder, const char *name)
{
    sp_text file = {0};
    test_clump_put(c, &file);
    return test_clumps_save(&file, folder, name);
}

void test_clump_car(test_clump *c, bool has_wheel)
{
    const sp_rw_vec origin = {0, 0, 0};
    int root = test_clump_frame(c, "car", -1, origin);
    int chassis = test_clump_frame(c, "chassis", root, origin);
    test_clump_box(c, chassis, (sp_rw_vec){-0.8F, -2.1F, -0.3F}, (sp_rw_vec){0.8F, 2.1F, 0.3F},
                   (sp_rw_rgba){60, 255, 0, 255});
    test_clump_box(c, chassis, (sp_rw_vec){-0.7F, -1.2F, 0.3F}, (sp_rw_vec){0.7F, 0.7F, 0.9F},
                   (sp_rw_rgba){90, 120, 150, 110});
    test_clump_box(c, chassis, (sp_rw_vec){-0.7F, 2.1F, 0}, (sp_rw_vec){-0.4F, 2.15F, 0.2F},
                   (sp_rw_rgba){255, 175, 0, 255});
    test_clump_box(c, chassis, (sp_rw_vec){0.4F, 2.1F, 0}, (sp_rw_vec){0.7F, 2.15F, 0.2F},
                   (sp_rw_rgba){0, 255, 200, 255});
    test_clump_box(c, test_clump_frame(c, "door_lf_dam", root, origin), (sp_rw_vec){-3, 0, 0}, (sp_rw_vec){-1, 1, 1},
                   (sp_rw_rgba){255, 0, 0, 255});
    test_clump_frame(c, "ped_frontseat", root, (sp_rw_vec){0.4F, 0, -0.05F});
    int right = test_clump_frame(c, "wheel_rf_dummy", root, (sp_rw_vec){0.85F, 1.4F, -0.3F});
    test_clump_frame(c, "wheel_lf_dummy", root, (sp_rw_vec){-0.85F, 1.4F, -0.3F});
    test_clump_frame(c, "wheel_rb_dummy", root, (sp_rw_vec){0.85F, -1.3F, -0.3F});
    test_clump_frame(c, "wheel_lb_dummy", root, (sp_rw_vec){-0.85F, -1.3F, -0.3F});
    if (has_wheel) {
        test_clump_box(c, test_clump_frame(c, "wheel", right, origin), (sp_rw_vec){-0.05F, -0.3F, -0.3F},
                       (sp_rw_vec){0.15F, 0.3F, 0.3F}, (sp_rw_rgba){30, 30, 30, 255});
    }
}

const char *test_write_rw_car(const char *folder, bool has_wheel)
{
    test_clump c = {0};
    test_clump_car(&c, has_wheel);
    return test_clump_save(&c, folder, "car.dff");
}

/// Where each is as the person stands, facing +Y, and where its box ends.
static const struct {
    int32_t id;
    const char *name;
    int parent;
    sp_rw_vec at, end;
    double swing;
} bones[] = {
    {0, "Root", -1},
    {1, " Pelvis", 0, {0, 0, 0}, {0, 0, 0.15F}},
    {2, " Spine", 1, {0, 0, 0.15F}, {0, 0, 0.5F}},
    {4, " Neck", 2, {0, 0, 0.5F}, {0, 0, 0.6F}},
    {5, " Head", 3, {0, 0, 0.62F}, {0, 0.08F, 0.78F}},
    {32, " L UpperArm", 3, {-0.2F, 0, 0.48F}, {-0.2F, 0, 0.2F}, -1},
    {33, " L ForeArm", 5, {-0.2F, 0, 0.2F}, {-0.2F, 0, -0.1F}},
    {22, " R UpperArm", 3, {0.2F, 0, 0.48F}, {0.2F, 0, 0.2F}, 1},
    {23, " R ForeArm", 7, {0.2F, 0, 0.2F}, {0.2F, 0, -0.1F}},
    {41, " L Thigh", 1, {-0.1F, 0, 0}, {-0.1F, 0, -0.45F}, 1},
    {42, " L Calf", 9, {-0.1F, 0, -0.45F}, {-0.1F, 0, -0.9F}},
    {43, " L Foot", 10, {-0.1F, 0, -0.9F}, {-0.1F, 0.15F, -0.94F}},
    {51, " R Thigh", 1, {0.1F, 0, 0}, {0.1F, 0, -0.45F}, -1},
    {52, " R Calf", 12, {0.1F, 0, -0.45F}, {0.1F, 0, -0.9F}},
    {53, " R Foot", 13, {0.1F, 0, -0.9F}, {0.1F, 0.15F, -0.94F}},
};

/// A quarter turn about Y, which takes the head to +X.
static sp_rw_vec lying(sp_rw_vec v)
{
    return (sp_rw_vec){v.z, v.y, -v.x};
}

static void add_bone(test_clump *c, size_t bone, sp_rw_geometry *body, sp_rw_node *nodes)
{
    sp_rw_vec at = bones[bone].at;
    sp_rw_vec end = bones[bone].end;
    sp_rw_vec from = bone > 0 ? bones[bones[bone].parent].at : at;
    int frame = test_clump_frame(c, bones[bone].name, bones[bone].parent + 1,
                                 (sp_rw_vec){at.x - from.x, at.y - from.y, at.z - from.z});
    c->frames[frame].hanim = NEW(c, 1, sp_rw_hanim);
    c->frames[frame].hanim->bone_id = bones[bone].id;
    nodes[bone] = (sp_rw_node){bones[bone].id, (int32_t)bone};
    memcpy(body->skin->inverse_binds[bone], (float[16]){0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, -at.x, -at.y, -at.z, 1},
           sizeof(float[16]));
    const float pad = 0.06F;
    size_t first = body->vertex_count;
    add_box(body, (sp_rw_vec){at.x - pad, at.y - pad, fminf(at.z, end.z) - pad},
            (sp_rw_vec){at.x + pad, end.y + pad, fmaxf(at.z, end.z)});
    for (size_t i = first; i < body->vertex_count; i++) {
        body->morphs->positions[i] = lying(body->morphs->positions[i]);
        body->morphs->normals[i] = lying(body->morphs->normals[i]);
        body->skin->bones[i][0] = (uint8_t)bone;
        body->skin->weights[i][0] = 1;
    }
}

/// Its tracks' names are not the frames', so only their numbers can bind them.
static void put_animation(sp_text *file, const char *name, double stride)
{
    sp_put_name(file, name, IFP_NAME_SIZE);
    sp_put_bytes(file, (uint32_t[]){SP_COUNT(bones), 0, 1}, sizeof(uint32_t[3]));
    for (size_t bone = 0; bone < SP_COUNT(bones); bone++) {
        sp_put_name(file, test_format("bone%zu", bone), IFP_NAME_SIZE);
        sp_put_bytes(file, (int32_t[]){bone == 0 ? 4 : 3, IFP_KEYS, bones[bone].id}, sizeof(int32_t[3]));
        for (int key = 0; key < IFP_KEYS; key++) {
            double phase = (double)key / (IFP_KEYS - 1);
            double half = bones[bone].swing * stride * 0.15 * sin(2 * SP_PI * phase);
            const int16_t numbers[] = {
                (int16_t)(4096 * sin(half)),      0, 0, (int16_t)(4096 * cos(half)), (int16_t)(key * 8), 0,
                (int16_t)(1024 * stride * phase), 0};
            sp_put_bytes(file, numbers, (bone == 0 ? 8 : 5) * sizeof *numbers);
        }
    }
}

const char *test_write_rw_person(const char *folder)
{
    test_clump c = {0};
    size_t count = SP_COUNT(bones);
    sp_rw_geometry *body =
        add_geometry(&c, test_clump_frame(&c, NULL, -1, (sp_rw_vec){0}), count, (sp_rw_rgba){220, 160, 110, 255});
    body->skin = NEW(&c, 1, sp_rw_skin);
    *body->skin = (sp_rw_skin){
        .bone_count = count,
        .bones = sp_arena_alloc(&c.arena, count * BOX_VERTICES * sizeof(uint8_t[4])),
        .weights = sp_arena_alloc(&c.arena, count * BOX_VERTICES * sizeof(float[4])),
        .inverse_binds = sp_arena_alloc(&c.arena, count * sizeof(float[16])),
    };
    sp_rw_node *nodes = NEW(&c, count, sp_rw_node);
    for (size_t bone = 0; bone < count; bone++) {
        add_bone(&c, bone, body, nodes);
    }
    sp_rw_frame *root = &c.frames[1];
    *root->hanim = (sp_rw_hanim){.nodes = nodes, .node_count = count};
    root->right = lying(root->right);
    root->at = lying(root->at);

    sp_text moves = {0};
    sp_put_bytes(&moves, "ANP3\0\0\0", 8);
    sp_put_name(&moves, "moves", IFP_NAME_SIZE);
    sp_put_u32(&moves, 2);
    put_animation(&moves, "walk_civi", 1.5);
    put_animation(&moves, "idle_stance", 0);
    sp_put_u32_at(&moves, 4, (uint32_t)moves.length - 8);
    test_clumps_save(&moves, folder, "moves.ifp");
    return test_clump_save(&c, folder, "person.dff");
}
