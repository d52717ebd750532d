#include "core/memory.h"
#include "core/path.h"
#include "formats/models/importer/assimp.h"
#include "model/check.h"

/// One of the numbers that describe the whole file.
static double file_setting(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            return otherwise;
        }
    }
    return otherwise;
}

sp_affine sp_assimp_affine(const struct aiMatrix4x4 *m)
{
    return (sp_affine){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

int sp_assimp_find_frame(const sp_assimp_reader *r, const struct aiString *name)
{
    for (size_t i = 1; i < r->nodes.count; i++) {
        if (strcmp(r->nodes.items[i]->mName.data, name->data) == 0) {
            return (int)i;
        }
    }
    return SP_NO_FRAME;
}

/// An FBX names its axes, and its unit in centimetres. Assimp has already put a DAE's in its root node.
static sp_trs conversion_of_fbx(const struct aiScene *scene)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    sp_affine axes = {0};
    for (int row = 0; row < 3; row++) {
        int axis = (int)sp_clamp(file_setting(scene, keys[row][0], row), 0, 2);
        axes.rows[row][axis] = file_setting(scene, keys[row][1], 1) < 0 ? -1 : 1;
    }
    if (sp_affine_determinant(&axes) < 0) {
        axes.rows[0] = -axes.rows[0];
    }
    sp_trs conversion = sp_affine_determinant(&axes) > 0 ? sp_trs_of_affine(&axes) : SP_TRS_IDENTITY;
    double unit = file_setting(scene, "UnitScaleFactor", 1);
    conversion.scale *= (float)((unit > 0 ? unit : 1) / 100);
    return conversion;
}

typedef struct visit {
    const struct aiNode *node;
    int parent;
} visit;

static void read_frames(sp_assimp_reader *r)
{
    sp_trs conversion = r->is_fbx ? conversion_of_fbx(r->scene) : SP_TRS_IDENTITY;
    sp_array_push(&r->model->frames, (sp_frame){sp_strdup(""), SP_NO_FRAME, conversion});
    sp_array_push(&r->nodes, NULL);
    SP_ARRAY(visit) stack = {0};
    sp_array_push(&stack, (visit){r->scene->mRootNode, 0});
    while (stack.count > 0 && r->nodes.count <= SP_MAX_MODEL_FRAMES) {
        visit next = stack.items[--stack.count];
        sp_affine matrix = sp_assimp_affine(&next.node->mTransformation);
        for (unsigned i = next.node->mNumChildren; i-- > 0;) {
            sp_array_push(&stack, (visit){next.node->mChildren[i], (int)r->nodes.count});
        }
        sp_array_push(&r->model->frames,
                      (sp_frame){sp_model_name(next.node->mName.data), next.parent, sp_trs_of_affine(&matrix)});
        sp_array_push(&r->nodes, next.node);
    }
    sp_array_deinit(&stack);
}

bool sp_assimp_read(sp_model_source *source, sp_model *model, sp_error *err)
{
    sp_assimp_reader r = {source, sp_assimp_parse(source, err), model, err,
                          sp_path_has_extension(source->path, ".fbx")};
    if (!r.scene) {
        return false;
    }
    read_frames(&r);
    sp_assimp_read_materials(&r);
    bool ok = sp_assimp_read_parts(&r);
    if (ok) {
        sp_assimp_read_clips(&r);
    }
    sp_array_deinit(&r.nodes);
    // These formats have no mark at their end, so one that is cut short may parse and yet hold nothing.
    bool has_skeleton = r.is_fbx && model->frames.count > 2;
    return ok && (model->parts.count > 0 || model->clips.count > 0 || has_skeleton ||
                  sp_fail(err, SP_ERR_SYNTAX, "it holds no meshes and no clips"));
}
