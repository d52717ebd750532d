/// The numbers and words that glTF gives to things.
#pragma once

enum {
    SP_GLTF_BYTE = 5120,
    SP_GLTF_UNSIGNED_BYTE = 5121,
    SP_GLTF_SHORT = 5122,
    SP_GLTF_UNSIGNED_SHORT = 5123,
    SP_GLTF_UNSIGNED_INT = 5125,
    SP_GLTF_FLOAT = 5126,

    SP_GLTF_NEAREST = 9728,
    SP_GLTF_LINEAR = 9729,
    SP_GLTF_REPEAT = 10497,
    SP_GLTF_CLAMP = 33071,
    SP_GLTF_MIRROR = 33648,
};

enum {
    SP_GLTF_POINTS,
    SP_GLTF_LINES,
    SP_GLTF_LINE_LOOP,
    SP_GLTF_LINE_STRIP,
    SP_GLTF_TRIANGLES,
    SP_GLTF_TRIANGLE_STRIP,
    SP_GLTF_TRIANGLE_FAN,
};

/// Our own, for what a DFF has: a material's extension, an attribute, and keys of a node's extras.
#define SP_GLTF_RENDERWARE "SPRAWL_materials_renderware"
#define SP_GLTF_NIGHT_COLOR "_NIGHT_COLOR"
#define SP_GLTF_BONE_NUMBER "boneId"
#define SP_GLTF_CLUMP "clump"
#define SP_GLTF_TURNS_CAMERA "turnsCamera" ///< The node only makes its camera look along its parent's +Z.

/// In the order of sp_texture_layer.
#define SP_GLTF_UV_MOTIONS "uvAnimation", "dualUvAnimation"

/// In the order of sp_channel_kind, sp_interpolation and sp_alpha_mode.
#define SP_GLTF_CHANNEL_PATHS "translation", "rotation", "scale", "weights"
#define SP_GLTF_INTERPOLATIONS "LINEAR", "STEP", "CUBICSPLINE"
#define SP_GLTF_ALPHA_MODES "OPAQUE", "MASK", "BLEND"
