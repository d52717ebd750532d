// A model's frames, skeleton and parts, as clumps.
#include "formats/renderware/models/export.h"

#include "core/memory.h"
#include "formats/renderware/models/import.h"

enum {
    NODE_POPS = 1,
    NODE_PUSHES = 2,
    KEY_SIZE = 36,
    USUAL_FRAME_FLAGS = 3,
};

static bool is_turn(const sp_affine *transform)
{
    sp_affine turn = sp_affine_of_trs(&SP_RW_TURN);
    float error = 0;
    for (int i = 0; i < 3; i++) {
        error += sp_lanes_dot(transform->rows[i] - turn.rows[i], transform->rows[i] - turn.rows[i]);
    }
    return error < 1e-10F;
}

/// Whether the frame only turns Z up into Y up, for all that comes after it.
static bool only_turns(const sp_model *model, int frame)
{
    bool ok = frame + 1 < (int)model->frames.count && is_turn(&model->rest.items[frame]) &&
              sp_is_empty(model->frames.items[frame].name);
    for (int i = frame + 1; ok && i < (int)model->frames.count; i++) {
        ok = model->frames.items[i].parent >= frame;
    }
    SP_EACH (const sp_part, part, &model->parts) {
        ok = ok && part->frame > frame;
    }
    SP_EACH (const sp_model_camera, camera, &model->cameras) {
        ok = ok && camera->frame > frame;
    }
    SP_EACH (const sp_skin, skin, &model->skins) {
        SP_EACH (const sp_bone, bone, &skin->bones) {
            ok = ok && bone->frame > frame;
        }
    }
    return ok;
}

/// What came from a DFF has its axes still, under such a frame. Anything else has every frame turned.
static void choose_basis(sp_rw_exporter *e)
{
    e->first_frame = only_turns(e->model, 0) ? 1 : only_turns(e->model, 1) ? 2 : 0;
    e->basis = e->first_frame > 0 ? SP_AFFINE_IDENTITY : (sp_affine){{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}};
}

void sp_rw_export_transform(const sp_rw_exporter *exporter, const sp_affine *transform, sp_rw_vec rows[4])
{
    sp_affine back = sp_affine_inverse(&exporter->basis);
    sp_affine half = sp_affine_mul(transform, &back);
    sp_affine whole = sp_affine_mul(&exporter->basis, &half);
    for (int i = 0; i < 4; i++) {
        rows[i] = (sp_rw_vec){whole.rows[0][i], whole.rows[1][i], whole.rows[2][i]};
    }
}

static bool is_in_clump(const sp_rw_exporter *e, int frame)
{
    return frame >= e->first_frame && e->model->frames.items[frame].clump == e->clump;
}

static uint32_t add_frame(sp_rw_clump *clump, const sp_rw_vec rows[4], int parent, const char *name)
{
    clump->frames[clump->frame_count] =
        (sp_rw_frame){rows[0], rows[1], rows[2], rows[3], parent, USUAL_FRAME_FLAGS, sp_is_empty(name) ? NULL : name};
    return (uint32_t)clump->frame_count++;
}

/// From its parent, or else from the clump's axes, if the parent is in another clump.
static sp_affine local_transform(const sp_rw_exporter *e, int frame)
{
    const sp_frame *frames = e->model->frames.items;
    if (frames[frame].parent < e->first_frame || is_in_clump(e, frames[frame].parent)) {
        return sp_affine_of_trs(&frames[frame].rest);
    }
    const sp_affine *rest = e->model->rest.items;
    sp_affine back = e->first_frame > 0 ? sp_affine_inverse(&rest[e->first_frame - 1]) : SP_AFFINE_IDENTITY;
    return sp_affine_mul(&back, &rest[frame]);
}

/// It leaves room for one more for each camera.
static void export_frames(const sp_rw_exporter *e, sp_rw_clump *clump)
{
    size_t room = 0;
    for (int i = 0; i < (int)e->model->frames.count; i++) {
        room += is_in_clump(e, i);
    }
    SP_EACH (const sp_model_camera, camera, &e->model->cameras) {
        clump->camera_count += is_in_clump(e, camera->frame);
    }
    clump->frames = sp_rw_allocate(e, room + clump->camera_count, sp_rw_frame);
    for (int i = 0; i < (int)e->model->frames.count; i++) {
        const sp_frame *from = &e->model->frames.items[i];
        e->frames[i] = -1;
        if (is_in_clump(e, i)) {
            sp_affine local = local_transform(e, i);
            sp_rw_vec rows[4];
            sp_rw_export_transform(e, &local, rows);
            e->frames[i] = (int)add_frame(clump, rows, i > 0 ? e->frames[from->parent] : -1, from->name);
        }
    }
}

/// A DFF's camera looks along its frame's +Z, so any other gets a frame that turns it.
static uint32_t frame_for_camera(const sp_rw_exporter *e, sp_rw_clump *clump, const sp_model_camera *camera)
{
    if (camera->is_turned && e->first_frame > 0) {
        return (uint32_t)e->frames[camera->frame];
    }
    sp_rw_vec rows[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        sp_vec3 v = sp_vec3_scale(sp_affine_column(&e->basis, axis), axis == 1 || camera->is_turned ? 1 : -1);
        rows[axis] = (sp_rw_vec){(float)v.x, (float)v.y, (float)v.z};
    }
    // A camera is found by its frame's name.
    return add_frame(clump, rows, e->frames[camera->frame], e->model->frames.items[camera->frame].name);
}

static void export_cameras(const sp_rw_exporter *e, sp_rw_clump *clump)
{
    sp_rw_camera *next = clump->cameras = sp_rw_allocate(e, clump->camera_count, sp_rw_camera);
    SP_EACH (const sp_model_camera, from, &e->model->cameras) {
        if (is_in_clump(e, from->frame)) {
            *next++ = (sp_rw_camera){
                .frame = frame_for_camera(e, clump, from),
                .window = {from->half_size[0], from->half_size[1]},
                .near_clip = from->near_clip,
                .far_clip = from->far_clip,
                .fog = from->far_clip,
                .projection = from->is_parallel ? SP_RW_PARALLEL : SP_RW_PERSPECTIVE,
            };
        }
    }
}

/// The nearest frame that every bone of the clump's skins is at or under; SP_NO_FRAME if there are no bones.
static int find_skeleton_root(const sp_rw_exporter *e)
{
    const sp_model *model = e->model;
    int root = SP_NO_FRAME;
    SP_EACH (const sp_part, part, &model->parts) {
        if (part->skin == SP_NO_SKIN || !is_in_clump(e, part->frame)) {
            continue;
        }
        SP_EACH (const sp_bone, bone, &model->skins.items[part->skin].bones) {
            root = root == SP_NO_FRAME ? bone->frame : root;
            while (!sp_model_frame_is_under(model, bone->frame, root)) {
                root = model->frames.items[root].parent;
            }
        }
    }
    return root;
}

/// SP_NO_FRAME if it has none after that one.
static int next_child(const sp_model *model, int parent, int after)
{
    for (int frame = after + 1; frame < (int)model->frames.count; frame++) {
        if (model->frames.items[frame].parent == parent) {
            return frame;
        }
    }
    return SP_NO_FRAME;
}

/// Depth first, which is the order that the flags describe.
static void list_nodes(sp_rw_exporter *e, sp_rw_clump *clump, sp_rw_node *nodes, int frame, uint32_t flags,
                       int32_t *free_number)
{
    const sp_frame *from = &e->model->frames.items[frame];
    int child = next_child(e->model, frame, frame);
    sp_rw_hanim *hanim = sp_rw_allocate(e, 1, sp_rw_hanim);
    hanim->bone_id = from->is_numbered ? from->number : (*free_number)++;
    clump->frames[e->frames[frame]].hanim = hanim;
    e->nodes[frame] = (int)e->node_count++;
    nodes[e->nodes[frame]] = (sp_rw_node){hanim->bone_id, e->nodes[frame], flags | (child < 0 ? NODE_POPS : 0)};
    while (child != SP_NO_FRAME) {
        int next = next_child(e->model, frame, child);
        list_nodes(e, clump, nodes, child, next != SP_NO_FRAME ? NODE_PUSHES : 0, free_number);
        child = next;
    }
}

static bool export_skeleton(sp_rw_exporter *e, sp_rw_clump *clump, sp_error *err)
{
    const sp_model *model = e->model;
    int root = find_skeleton_root(e);
    e->node_count = 0;
    if (root == SP_NO_FRAME) {
        return true;
    }
    bool is_all_here = true;
    size_t count = 0;
    int32_t free_number = 0;
    for (int i = 0; i < (int)model->frames.count; i++) {
        const sp_frame *frame = &model->frames.items[i];
        e->nodes[i] = -1;
        bool is_node = sp_model_frame_is_under(model, i, root);
        count += is_node;
        is_all_here = is_all_here && (!is_node || is_in_clump(e, i));
        if (frame->is_numbered && frame->number >= free_number && frame->number < INT32_MAX - SP_RW_MOST_BONES) {
            free_number = frame->number + 1;
        }
    }
    if (count > SP_RW_MOST_BONES || !is_all_here) {
        return sp_fail(err, SP_ERR_LIMIT,
                       "a DFF's skeleton has one root, one clump and at most %d nodes; this has %zu nodes",
                       SP_RW_MOST_BONES, count);
    }
    sp_rw_node *nodes = sp_rw_allocate(e, count, sp_rw_node);
    list_nodes(e, clump, nodes, root, 0, &free_number);
    sp_rw_hanim *hanim = clump->frames[e->frames[root]].hanim;
    *hanim = (sp_rw_hanim){hanim->bone_id, 0, KEY_SIZE, nodes, count};
    return true;
}

static bool export_parts(const sp_rw_exporter *e, sp_rw_clump *clump, sp_error *err)
{
    const sp_model *model = e->model;
    size_t count = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        count += is_in_clump(e, part->frame);
    }
    uint32_t *places = sp_alloc(model->geometries.count, sizeof *places); // Plus 1.
    clump->geometries = sp_rw_allocate(e, count, sp_rw_geometry);
    clump->atomics = sp_rw_allocate(e, count, sp_rw_atomic);
    bool ok = true;
    SP_EACH (const sp_part, part, &model->parts) {
        if (!ok || !is_in_clump(e, part->frame)) {
            continue;
        }
        if (places[part->geometry] == 0) {
            places[part->geometry] = (uint32_t)++clump->geometry_count;
            ok = sp_rw_export_geometry(e, part, &clump->geometries[clump->geometry_count - 1], err);
        }
        sp_rw_atomic *atomic = &clump->atomics[clump->atomic_count++];
        *atomic = (sp_rw_atomic){(uint32_t)e->frames[part->frame], places[part->geometry] - 1,
                                 SP_RW_ATOMIC_COLLIDES | SP_RW_ATOMIC_DRAWS};
        sp_rw_enable_effects(e, &clump->geometries[atomic->geometry], atomic);
    }
    free(places);
    return ok;
}

static void warn_of_losses(const sp_model *model, sp_problems *warnings)
{
    bool has_lines = false;
    bool has_many_weights = false;
    bool has_other_maps = false;
    bool has_three_effects = false;
    SP_EACH (const sp_geometry, geometry, &model->geometries) {
        SP_EACH (const sp_section, section, &geometry->sections) {
            has_lines |= section->topology != SP_TRIANGLES;
        }
        SP_EACH (const sp_influences, influences, &geometry->influences) {
            has_many_weights |= influences->weights[4] > 0;
        }
    }
    SP_EACH (const sp_material, material, &model->materials) {
        has_three_effects |= material->effects.bumpiness != 0 && material->vertex_lighting.reflection > 0 &&
                             material->effects.source != SP_FACTOR_NONE;
        for (int kind = SP_NORMAL_MAP; kind < SP_MAP_KIND_COUNT; kind++) {
            has_other_maps |= material->maps[kind] != SP_NO_TEXTURE;
        }
    }
    const struct {
        bool is_lost;
        const char *what;
    } losses[] = {{model->clips.count > 0, "clips"},
                  {has_lines, "lines and points"},
                  {has_many_weights, "a vertex's weights after its four strongest"},
                  {has_three_effects, "dual textures beside a bump and an environment map"},
                  {has_other_maps, "normal, emissive and roughness maps"}};
    for (size_t i = 0; i < SP_COUNT(losses); i++) {
        if (losses[i].is_lost) {
            sp_problems_warn(warnings, "a DFF cannot hold %s, so they are left out", losses[i].what);
        }
    }
}

bool sp_dff_export(const sp_model *model, const char *const *texture_names, sp_arena *arena, sp_dff *dff,
                   sp_problems *warnings, sp_error *err)
{
    sp_rw_exporter e = {model, texture_names, arena};
    int count = sp_model_clump_count(model);
    *dff = (sp_dff){sp_rw_allocate(&e, (size_t)count, sp_rw_clump)};
    e.frames = sp_rw_allocate(&e, model->frames.count, int);
    e.nodes = sp_rw_allocate(&e, model->frames.count, int);
    choose_basis(&e);
    warn_of_losses(model, warnings);
    for (e.clump = 0; e.clump < count; e.clump++) {
        sp_rw_clump *clump = &dff->clumps[dff->clump_count];
        clump->version = SP_RW_USUAL_VERSION;
        export_frames(&e, clump);
        export_cameras(&e, clump);
        if (!export_skeleton(&e, clump, err) || !export_parts(&e, clump, err)) {
            return false;
        }
        dff->clump_count += clump->frame_count > 0;
    }
    sp_rw_export_motions(&e, &dff->clumps[0].before);
    return true;
}
