/// A model: a tree of frames, and parts that each place a geometry at a frame. Parts may share a geometry, and
/// entities share the whole model; what differs between entities is their posture (scene/posture.h).
///
/// Model space is the engine's: metres, Y up. Every name is set, if only to "", and every index is in range.
#pragma once

#include "model/clip.h"
#include "model/geometry.h"
#include "model/material.h"
#include "model/uv_motion.h"

enum {
    SP_NO_FRAME = -1,
    SP_NO_SKIN = -1,
};

typedef struct sp_frame {
    char *name;
    int parent;  ///< Comes earlier in the list; SP_NO_FRAME for the first frame, and for no other.
    sp_trs rest; ///< From its parent, where no clip moves it.
    bool is_numbered;
    int32_t number; ///< What RenderWare's clips know it by.
    int clump;      ///< Which of a DFF's it belongs to, from 0.
} sp_frame;

typedef struct sp_bone {
    int frame;
    sp_affine inverse_bind; ///< From the geometry's space to the frame's.
    sp_bounds bounds;       ///< Of the vertices that it moves, in the frame's space; may be empty. Measured.
} sp_bone;

/// A vertex goes to model space by the weighted sum of its bones' frame * inverse_bind. Its part's frame has no say.
typedef struct sp_skin {
    SP_ARRAY(sp_bone) bones;
} sp_skin;

typedef struct sp_part {
    int frame, geometry;
    int skin;              ///< Or SP_NO_SKIN. With one, the geometry has influences.
    uint32_t first_weight; ///< Where the weights of its geometry's morph targets start, among the model's.
} sp_part;

typedef enum sp_model_light_kind {
    SP_MODEL_LAMP,
    SP_MODEL_AMBIENT,     ///< Of this kind and the next, only the colour and the frame count.
    SP_MODEL_DIRECTIONAL, ///< Along the frame's +Z.
} sp_model_light_kind;

/// A light that comes with the model.
typedef struct sp_model_light {
    int frame;
    float position[3]; ///< In the frame.
    float color[3];    ///< sRGB.
    float radius;
    float cone, softness; ///< Half of its angle about the frame's +Z, or 0 if it shines all round; and 0..1.
    uint32_t only_at_night;
    uint32_t kind; ///< An sp_model_light_kind.
} sp_model_light;

/// A point of view that comes with the model. It has its frame's +Y up, and looks along its -Z.
typedef struct sp_model_camera {
    int frame;
    float half_size[2]; ///< Of what it sees a metre away; or at any distance, if it is parallel.
    float near_clip, far_clip;
    uint32_t is_parallel;
    uint32_t is_turned; ///< It looks along +Z instead, as a DFF's does.
} sp_model_camera;

/// What an entity that shows the model collides with, if it has no collider of its own.
typedef enum sp_model_collider {
    SP_MODEL_COLLIDER_NONE,
    SP_MODEL_COLLIDER_BOX,
    SP_MODEL_COLLIDER_MESH,
} sp_model_collider;

/// A zeroed model is empty. One that holds only clips has no parts.
typedef struct sp_model {
    SP_ARRAY(sp_frame) frames; ///< The first turns the file's axes and units into ours. No clip or bone has it.
    SP_ARRAY(sp_part) parts;
    SP_ARRAY(sp_geometry) geometries;
    SP_ARRAY(sp_material) materials;
    SP_ARRAY(sp_texture) textures;
    SP_ARRAY(sp_skin) skins;
    SP_ARRAY(sp_clip) clips;
    SP_ARRAY(float) weights; ///< Of morph targets, at rest.
    SP_ARRAY(sp_model_light) lights;
    SP_ARRAY(sp_model_camera) cameras;
    SP_ARRAY(sp_uv_motion) uv_motions;
    sp_geometry collision; ///< Triangles in the first frame, which collide in place of the parts; or none.
    bool is_bare_tracks;   ///< See model/tracks.h.
    char *flaws;           ///< The damaged parts that its reader left out, as a warning; NULL or "" if there are none.
    sp_model_collider collider;
    bool has_core;
    sp_bounds core; ///< A box inside its opaque surfaces, which hides whatever is behind it.

    SP_ARRAY(sp_affine) rest; ///< Each frame in model space. Measured.
    sp_bounds bounds;         ///< Of all that is drawn, at rest; a point at the origin if nothing is. Measured.
} sp_model;

/// A model of one part, which takes over the geometry.
sp_model sp_model_of_geometry(sp_geometry geometry);

/// Fills in all that is marked as measured, and each geometry's bounds.
void sp_model_measure(sp_model *model);

/// Turns one local transform for each frame into one in model space.
void sp_model_place_frames(const sp_model *model, const sp_trs *local, sp_affine *placed);

/// Where one of a part's vertices is in model space, given the frames there and the morph weights.
sp_vec3 sp_model_place_vertex(const sp_model *model, const sp_part *part, size_t vertex, const sp_affine *frames,
                              const float *weights);

/// False for a part that is scaled to nothing at rest, as a flame or a flash is until it is wanted.
bool sp_model_shows_part(const sp_model *model, const sp_part *part);

/// The tightest box around a part at rest.
sp_bounds sp_model_part_bounds(const sp_model *model, const sp_part *part);

/// By name in any letter case; SP_NO_FRAME if there is none.
int sp_model_find_frame(const sp_model *model, const char *name);

/// By its frame's name in any letter case, or as "Camera 1" and so on; NULL if there is none.
const sp_model_camera *sp_model_find_camera(const sp_model *model, const char *name);

/// One more than the highest of its frames' clumps.
int sp_model_clump_count(const sp_model *model);

/// Sets, among `weights`, that of every morph target with this name. False if there is none.
bool sp_model_set_morph(const sp_model *model, const char *name, double weight, float *weights);

/// Whether `frame` is `ancestor`, or hangs from it.
bool sp_model_frame_is_under(const sp_model *model, int frame, int ancestor);

void sp_model_deinit(sp_model *model);
