// Each clump's frames, atomics, skins, lights and cameras.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/models/import.h"
#include "model/check.h"
#include "model/tracks.h"

enum {
    CONE_IS_COSINE = 0x30300, // The version from which it is.
};

/// A clump, and where its things start among the model's.
typedef struct placed_clump {
    sp_model *model;
    const sp_rw_clump *clump;
    int first_frame, first_geometry;
} placed_clump;

int sp_rw_add_frame(sp_model *model, const char *name, int parent, sp_trs rest)
{
    char *trimmed = sp_model_name(name ? name + strspn(name, " ") : NULL);
    for (size_t length = strlen(trimmed); length > 0 && trimmed[length - 1] == ' ';) {
        trimmed[--length] = '\0';
    }
    int clump = parent == SP_NO_FRAME ? 0 : model->frames.items[parent].clump;
    sp_array_push(&model->frames, (sp_frame){trimmed, parent, rest, .clump = clump});
    return (int)model->frames.count - 1;
}

static sp_affine affine_of(sp_rw_vec right, sp_rw_vec up, sp_rw_vec at, sp_rw_vec position)
{
    return (sp_affine){{
        {right.x, up.x, at.x, position.x},
        {right.y, up.y, at.y, position.y},
        {right.z, up.z, at.z, position.z},
    }};
}

static void add_frames(const placed_clump *p, int number)
{
    sp_model *model = p->model;
    const sp_rw_clump *clump = p->clump;
    for (const sp_rw_frame *from = clump->frames; from < clump->frames + clump->frame_count; from++) {
        sp_affine local = affine_of(from->right, from->up, from->at, from->position);
        int parent = from->parent < 0 ? 0 : p->first_frame + from->parent;
        int frame = sp_rw_add_frame(model, from->name, parent, sp_trs_of_affine(&local));
        model->frames.items[frame].clump = number;
        model->frames.items[frame].is_numbered = from->hanim && from->hanim->bone_id >= 0;
        model->frames.items[frame].number = from->hanim ? from->hanim->bone_id : 0;
    }
}

/// The frame at the root of the skeleton, which lists its nodes; NULL if there is none.
static const sp_rw_frame *find_skeleton(const sp_rw_clump *clump)
{
    for (const sp_rw_frame *frame = clump->frames; frame < clump->frames + clump->frame_count; frame++) {
        if (frame->hanim && frame->hanim->node_count > 0) {
            return frame;
        }
    }
    return NULL;
}

/// A bone that no frame answers to goes with the root.
static int frame_of_bone(const sp_rw_clump *clump, const sp_rw_frame *root, size_t bone)
{
    for (size_t i = 0; bone < root->hanim->node_count && i < clump->frame_count; i++) {
        if (clump->frames[i].hanim && clump->frames[i].hanim->bone_id == root->hanim->nodes[bone].id) {
            return (int)i;
        }
    }
    return (int)(root - clump->frames);
}

static int add_skin(const placed_clump *p, const sp_rw_skin *from)
{
    const sp_rw_frame *root = find_skeleton(p->clump);
    if (!from || from->bone_count == 0 || !root) {
        return SP_NO_SKIN;
    }
    sp_skin skin = {0};
    for (size_t bone = 0; bone < from->bone_count; bone++) {
        sp_rw_vec rows[4];
        for (size_t i = 0; i < SP_COUNT(rows); i++) {
            memcpy(&rows[i], &from->inverse_binds[bone][4 * i], sizeof rows[i]);
        }
        int frame = p->first_frame + frame_of_bone(p->clump, root, bone);
        sp_array_push(&skin.bones, (sp_bone){frame, affine_of(rows[0], rows[1], rows[2], rows[3])});
    }
    sp_array_push(&p->model->skins, skin);
    return (int)p->model->skins.count - 1;
}

static void add_light(sp_model *model, sp_model_light light)
{
    if ((light.kind != SP_MODEL_LAMP || light.radius > 0) && model->lights.count < SP_MAX_MODEL_LIGHTS) {
        sp_array_push(&model->lights, light);
    }
}

/// One that is only a glow in the air lights the patch that it would paint on the ground.
static void add_2d_lights(sp_model *model, const sp_rw_geometry *geometry, int frame)
{
    for (const sp_rw_2d_effect *effect = geometry->effects; effect < geometry->effects + geometry->effect_count;
         effect++) {
        sp_rw_2d_light lamp;
        if (effect->type != SP_RW_2D_LIGHT || effect->size < sizeof lamp) {
            continue;
        }
        memcpy(&lamp, effect->bytes, sizeof lamp);
        add_light(model, (sp_model_light){
                             .frame = frame,
                             .position = {effect->position.x, effect->position.y, effect->position.z},
                             .color = {(float)lamp.color.r / 255, (float)lamp.color.g / 255, (float)lamp.color.b / 255},
                             .radius = lamp.range > 0 ? lamp.range : lamp.shadow_size,
                             .only_at_night = 1,
                         });
    }
}

static void add_lights(const placed_clump *p)
{
    const sp_rw_clump *clump = p->clump;
    for (const sp_rw_light *from = clump->lights; from < clump->lights + clump->light_count; from++) {
        sp_model_light light = {p->first_frame + (int)from->frame, .radius = from->radius};
        memcpy(light.color, from->color, sizeof light.color);
        if (from->type == SP_RW_SPOT || from->type == SP_RW_SOFT_SPOT) {
            double cone = from->cone;
            light.cone = (float)(clump->version < CONE_IS_COSINE ? atan(fabs(cone)) : acos(sp_clamp(-cone, -1, 1)));
            light.softness = from->type == SP_RW_SOFT_SPOT ? 1 : 0;
        }
        if (from->type == SP_RW_AMBIENT || from->type == SP_RW_DIRECTIONAL) {
            light.kind = from->type == SP_RW_AMBIENT ? SP_MODEL_AMBIENT : SP_MODEL_DIRECTIONAL;
            light.radius = 0;
        }
        if (from->type >= SP_RW_POINT || light.kind != SP_MODEL_LAMP) {
            add_light(p->model, light);
        }
    }
}

static void add_cameras(const placed_clump *p)
{
    for (const sp_rw_camera *from = p->clump->cameras; from < p->clump->cameras + p->clump->camera_count; from++) {
        sp_model_camera camera = {
            .frame = p->first_frame + (int)from->frame,
            .half_size = {fabsf(from->window[0]), fabsf(from->window[1])},
            .near_clip = from->near_clip,
            .far_clip = from->far_clip,
            .is_parallel = from->projection == SP_RW_PARALLEL,
            .is_turned = 1,
        };
        if (sp_model_camera_is_sound(&camera)) {
            sp_array_push(&p->model->cameras, camera);
        }
    }
}

static void add_parts(const placed_clump *p)
{
    sp_model *model = p->model;
    const sp_rw_clump *clump = p->clump;
    for (const sp_rw_atomic *atomic = clump->atomics; atomic < clump->atomics + clump->atomic_count; atomic++) {
        const sp_rw_geometry *geometry = &clump->geometries[atomic->geometry];
        int frame = p->first_frame + (int)atomic->frame;
        int shape = p->first_geometry + (int)atomic->geometry;
        add_2d_lights(model, geometry, frame);
        if (!(atomic->flags & SP_RW_ATOMIC_DRAWS)) {
            frame = sp_rw_add_frame(model, "Hidden", frame, (sp_trs){.rotation = {0, 0, 0, 1}});
        }
        if (model->geometries.items[shape].indices.count > 0) {
            sp_model_add_part(model, frame, shape, add_skin(p, geometry->skin));
        }
    }
}

static bool add_clips_beside(sp_model_source *source, sp_model *model, sp_error *err)
{
    sp_text file = {0};
    sp_model tracks = {0};
    bool ok = !sp_model_source_read(source, SP_OWN_NAME ".ifp", &file, NULL) ||
              (sp_ifp_import_bytes(file.chars, file.length, &tracks, err) && sp_model_check(&tracks, err)) ||
              sp_error_prefix(err, "the IFP beside it: ");
    for (size_t i = 0; ok && i < tracks.clips.count; i++) {
        sp_model_add_clip(model, sp_tracks_bind(&tracks, &tracks.clips.items[i], model), tracks.clips.items[i].name);
    }
    sp_model_deinit(&tracks);
    sp_text_deinit(&file);
    return ok;
}

static bool add_clump(sp_model *model, const sp_dff *dff, size_t number, const sp_rw_motions *motions, sp_error *err)
{
    placed_clump p = {model, &dff->clumps[number], (int)model->frames.count, (int)model->geometries.count};
    add_frames(&p, (int)number);
    for (size_t i = 0; i < p.clump->geometry_count; i++) {
        if (!sp_rw_add_geometry(model, &p.clump->geometries[i], motions, err)) {
            return false;
        }
    }
    add_parts(&p);
    add_lights(&p);
    add_cameras(&p);
    return true;
}

static void note_flaw(sp_model *model, const char *part, const sp_error *fault)
{
    char *before = model->flaws;
    model->flaws =
        sp_format("%s%sit is loaded without its %s: %s", sp_or_empty(before), before ? "; " : "", part, fault->message);
    free(before);
}

/// The first that a clump has.
static void add_collision(sp_model *model, const sp_dff *dff, sp_arena *arena)
{
    sp_error fault;
    for (size_t i = 0; i < dff->clump_count && model->collision.indices.count == 0; i++) {
        if (!sp_rw_add_collision(model, &dff->clumps[i], arena, &fault)) {
            note_flaw(model, "collision model", &fault);
            return;
        }
    }
}

static bool add_clumps(sp_model *model, const sp_dff *dff, sp_arena *arena, sp_error *err)
{
    sp_rw_motions motions = {0};
    sp_error fault;
    if (!sp_rw_add_motions(model, dff, arena, &motions, &fault)) {
        note_flaw(model, "UV animations", &fault);
    }
    add_collision(model, dff, arena);
    sp_rw_add_frame(model, "", SP_NO_FRAME, SP_RW_TURN);
    bool ok = true;
    for (size_t i = 0; ok && i < dff->clump_count; i++) {
        ok = add_clump(model, dff, i, &motions, err);
    }
    sp_array_deinit(&motions);
    return ok;
}

bool sp_dff_import(sp_model_source *source, sp_model *model, sp_error *err)
{
    sp_arena arena = {0};
    sp_dff dff;
    bool ok = sp_dff_read(source->bytes, source->size, &arena, &dff, err) && add_clumps(model, &dff, &arena, err) &&
              (model->frames.count <= 2 || add_clips_beside(source, model, err));
    sp_arena_deinit(&arena);
    return ok;
}
