#include "formats/models/gltf/reader.h"
#include "model/check.h"

/// For a camera that leaves them open.
static const double usual_aspect_ratio = 16.0 / 9;
static const double usual_far_clip = 10000;

bool sp_gltf_turns_camera(const sp_gltf_node *node)
{
    return node->camera >= 0 && node->mesh < 0 && node->children.count == 0 && node->matrix.count == 0 &&
           node->translation.count == 0 && node->rotation.count == 4 && fabs(node->rotation.items[1]) == 1 &&
           sp_gltf_member(node->extras, SP_GLTF_TURNS_CAMERA) != NULL;
}

static float as_float(double value)
{
    return (float)sp_clamp(value, -1e30, 1e30);
}

void sp_gltf_read_camera(sp_gltf_reader *r, const sp_gltf_node *node, int frame, bool is_turned)
{
    if (!sp_gltf_has(node->camera, r->file->cameras.count)) {
        return;
    }
    const sp_gltf_camera *from = &r->file->cameras.items[node->camera];
    double height = from->is_orthographic ? fabs(from->ymag) : tan(from->yfov / 2);
    double aspect_ratio = from->aspect_ratio > 0 ? from->aspect_ratio : usual_aspect_ratio;
    sp_model_camera camera = {
        .frame = frame,
        .half_size = {as_float(from->is_orthographic ? fabs(from->xmag) : height * aspect_ratio), as_float(height)},
        .near_clip = as_float(from->znear),
        .far_clip = as_float(from->zfar > 0 ? from->zfar : usual_far_clip),
        .is_parallel = from->is_orthographic,
        .is_turned = is_turned,
    };
    if (sp_model_camera_is_sound(&camera)) {
        sp_array_push(&r->model->cameras, camera);
    }
}
