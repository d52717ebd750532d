/// What the numbers of an .lsim file mean in the engine's terms. Opening applies it; saving asks it whether a stored
/// number still says what the scene does.
#pragma once

#include "formats/lsim/lsim.h"
#include "scene/light.h"

/// A lamp's Radius for an attenuation scale of 1.
#define SP_LSIM_UNIT_RADIUS 10.0

/// A spot light with this Radius is directional; shaders/lsim11.frag has the same.
#define SP_LSIM_ENDLESS_RADIUS 1e5

enum {
    SP_LSIM_TOP_LEVEL = -1,
};

/// The shortest decimal that is this float, held within the range. What is no number counts as 0.
double sp_lsim_number(float number, double least, double most);

/// Where a mesh is in the world. `first` is the first mesh of its v1.1 object, or NULL if it is that or has none.
sp_pose sp_lsim_pose_of(const sp_lsim_mesh *mesh, const sp_lsim_mesh *first);

/// What sp_pose_combine turns into `world` under `parent`, unless that flattens it.
sp_pose sp_lsim_pose_under(const sp_pose *parent, const sp_pose *world);

/// False if something could not stay at `world` as a child of `parent`, which is squashed flat.
bool sp_lsim_can_hang(const sp_pose *parent, const sp_pose *world);

bool sp_lsim_poses_match(const sp_pose *a, const sp_pose *b);

/// Rewrites those of a mesh's position, rotation and scale that differ from `pose`, and then its matrix.
void sp_lsim_set_pose(sp_lsim_mesh *mesh, const sp_pose *pose);

/// For each mesh, the place of its parent among them, or SP_LSIM_TOP_LEVEL. A link that would close a ring or nest too
/// deep is left out.
int *sp_lsim_find_parents(const sp_lsim_mesh *meshes, size_t count, sp_arena *arena);

/// The fields of a Mesh.
typedef struct sp_lsim_finish {
    sp_color color;
    double roughness, specular, metallic;
} sp_lsim_finish;

sp_lsim_finish sp_lsim_finish_of(const sp_lsim_mesh *mesh);

/// Rewrites only the numbers that differ.
void sp_lsim_set_finish(sp_lsim_mesh *mesh, const sp_lsim_finish *finish);

typedef struct sp_lsim_lamp {
    sp_vec3 position, direction;
    bool is_spot;
    sp_spot_light spot; ///< A point light has only its first member.
} sp_lsim_lamp;

sp_lsim_lamp sp_lsim_lamp_of(const sp_lsim_light *light);

/// Likewise. Without `has_intensity`, that goes into the colour.
void sp_lsim_set_lamp(sp_lsim_light *light, const sp_lsim_lamp *lamp, bool has_intensity);
