#include "anim/humanoid.h"

#include "core/memory.h"
#include "model/words.h"

static const struct {
    const char *name;
    sp_role role;
} known_names[] = {
    {"hips", SP_HIPS},
    {"pelvis", SP_HIPS},
    {"spine", SP_SPINE},
    {"chest", SP_CHEST},
    {"neck", SP_NECK},
    {"head", SP_HEAD},
    {"shoulder", SP_LEFT_SHOULDER},
    {"clavicle", SP_LEFT_SHOULDER},
    {"upperarm", SP_LEFT_UPPER_ARM},
    {"uparm", SP_LEFT_UPPER_ARM},
    {"arm", SP_LEFT_UPPER_ARM},
    {"forearm", SP_LEFT_FOREARM},
    {"lowerarm", SP_LEFT_FOREARM},
    {"elbow", SP_LEFT_FOREARM},
    {"hand", SP_LEFT_HAND},
    {"wrist", SP_LEFT_HAND},
    {"palm", SP_LEFT_HAND},
    {"thigh", SP_LEFT_THIGH},
    {"upperleg", SP_LEFT_THIGH},
    {"upleg", SP_LEFT_THIGH},
    {"shin", SP_LEFT_SHIN},
    {"calf", SP_LEFT_SHIN},
    {"lowerleg", SP_LEFT_SHIN},
    {"leg", SP_LEFT_SHIN},
    {"knee", SP_LEFT_SHIN},
    {"foot", SP_LEFT_FOOT},
    {"ankle", SP_LEFT_FOOT},
    {"toe", SP_LEFT_TOES},
    {"toes", SP_LEFT_TOES},
    {"toebase", SP_LEFT_TOES},
    {"ball", SP_LEFT_TOES},
};

/// What rigging tools put in front of every bone's name.
static const char prefixes[] = "def mixamorig bip b j cc base bone jnt joint character c";

sp_role sp_role_named(const char *name)
{
    sp_words words = sp_words_of(name);
    bool is_left = sp_words_take(&words, "l left");
    bool is_right = sp_words_take(&words, "r right");
    sp_words_take(&words, prefixes);
    for (size_t i = 0; i < SP_COUNT(known_names); i++) {
        sp_role role = known_names[i].role;
        bool has_side = role >= SP_LEFT_SHOULDER;
        if (sp_words_spell(&words, known_names[i].name) && has_side == (is_left != is_right)) {
            return has_side && is_right ? role + SP_TO_RIGHT_SIDE : role;
        }
    }
    return SP_ROLE_COUNT;
}

static int common_ancestor(const sp_model *model, int a, int b)
{
    while (a != b && a != SP_NO_FRAME && b != SP_NO_FRAME) {
        int *later = a > b ? &a : &b;
        *later = model->frames.items[*later].parent;
    }
    return a == b ? a : SP_NO_FRAME;
}

/// The middle one of the frames between the chest and the hips, or the lower of two.
static int find_spine(const sp_model *model, int hips, int chest)
{
    int between = 0;
    for (int frame = model->frames.items[chest].parent; frame > hips; frame = model->frames.items[frame].parent) {
        between++;
    }
    int spine = chest;
    for (int step = 0; step <= between / 2; step++) {
        spine = model->frames.items[spine].parent;
    }
    return between > 0 ? spine : SP_NO_FRAME;
}

static bool has_limbs(const int *frames)
{
    static const sp_role needed[] = {SP_LEFT_UPPER_ARM, SP_LEFT_FOREARM, SP_LEFT_THIGH, SP_LEFT_SHIN};
    for (size_t i = 0; i < SP_COUNT(needed); i++) {
        if (frames[needed[i]] == SP_NO_FRAME || frames[needed[i] + SP_TO_RIGHT_SIDE] == SP_NO_FRAME) {
            return false;
        }
    }
    return true;
}

/// Rigs disagree on what "hips" and "chest" name, but not on where the limbs branch off.
static bool find_trunk(const sp_model *model, int *frames)
{
    int chest = common_ancestor(model, frames[SP_LEFT_UPPER_ARM], frames[SP_RIGHT_UPPER_ARM]);
    int hips = common_ancestor(model, chest, common_ancestor(model, frames[SP_LEFT_THIGH], frames[SP_RIGHT_THIGH]));
    if (hips <= 0 || chest == hips || !sp_model_frame_is_under(model, frames[SP_HEAD], chest)) {
        return false;
    }
    frames[SP_HIPS] = hips;
    frames[SP_SPINE] = find_spine(model, hips, chest);
    frames[SP_CHEST] = chest;
    frames[SP_NECK] = frames[SP_NECK] > chest ? frames[SP_NECK] : SP_NO_FRAME;
    return true;
}

static double height_at_rest(const sp_model *model, int frame)
{
    return sp_affine_origin(&model->rest.items[frame]).y;
}

/// A fox has all of a person's bones, but its chest is beside its hips.
static bool stands_upright(const sp_model *model, const int *frames)
{
    sp_vec3 hips = sp_affine_origin(&model->rest.items[frames[SP_HIPS]]);
    sp_vec3 trunk = sp_vec3_sub(sp_affine_origin(&model->rest.items[frames[SP_HEAD]]), hips);
    return trunk.y > 0.7 * sp_vec3_length(trunk) &&
           height_at_rest(model, frames[SP_LEFT_SHIN]) < height_at_rest(model, frames[SP_CHEST]);
}

sp_humanoid sp_humanoid_of(const sp_model *model)
{
    sp_humanoid humanoid;
    for (sp_role role = 0; role < SP_ROLE_COUNT; role++) {
        humanoid.frames[role] = SP_NO_FRAME;
    }
    for (int frame = (int)model->frames.count - 1; frame > 0; frame--) { // So that the one nearest the root wins.
        sp_role role = sp_role_named(model->frames.items[frame].name);
        if (role != SP_ROLE_COUNT) {
            humanoid.frames[role] = frame;
        }
    }
    humanoid.is_whole =
        has_limbs(humanoid.frames) && find_trunk(model, humanoid.frames) && stands_upright(model, humanoid.frames);
    return humanoid;
}

double sp_humanoid_leg_length(const sp_humanoid *humanoid, const sp_model *model)
{
    const int *frames = humanoid->frames;
    sp_vec3 knee = sp_affine_origin(&model->rest.items[frames[SP_LEFT_SHIN]]);
    double thigh = sp_vec3_distance(sp_affine_origin(&model->rest.items[frames[SP_LEFT_THIGH]]), knee);
    if (frames[SP_LEFT_FOOT] == SP_NO_FRAME) {
        return 2 * thigh;
    }
    return thigh + sp_vec3_distance(knee, sp_affine_origin(&model->rest.items[frames[SP_LEFT_FOOT]]));
}
