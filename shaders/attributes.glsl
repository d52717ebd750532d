// What a vertex shader is given; src/render/gl/mesh.c lays it out.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec4 vertex_uv_span;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in uvec4 vertex_bones;   // Two in each number, the first in the low half.
layout(location = 6) in uvec4 vertex_weights; // Likewise.

layout(location = 7) in mat3x4 instance_place;   // The rows of the transform to the world, measured from the eye.
layout(location = 10) in vec4 instance_color;    // Linear.
layout(location = 11) in vec4 instance_emissive; // What the emissive map scales. w: the share that a dither draws.
layout(location = 12) in vec4 instance_added;    // Light that nothing scales. w: 1; -1 if mirrored; 0 for a sheet.
layout(location = 13) in vec4 instance_finish;   // Roughness, specular, metallic, and the least alpha of a cut-out.
layout(location = 14) in vec4 instance_tiling;   // Repeats across and up a face: so many a metre, plus so many.
                                                 // For box tiling, z is 1 if the geometry has Z up.
layout(location = 15) in uvec4 instance_bending; // The first bone's row and the first morph's; morphs; vertices.
