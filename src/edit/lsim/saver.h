/// What the files that write an .lsim share. Use edit/lsim/save.h.
#pragma once

#include "core/map.h"
#include "core/problems.h"
#include "model/geometry.h"
#include "model/image.h"
#include "scene/lsim/meaning.h"
#include "scene/lsim/record.h"
#include "scene/mesh.h"

/// A mesh on its way to the file.
typedef struct sp_lsim_row {
    sp_lsim_mesh mesh; ///< Its place, id and parent are set last.
    sp_entity entity;
    bool is_stored; ///< It is from the entity's record.
    int object;     ///< Rows in a run that share one, other than 0, are one object.
} sp_lsim_row;

typedef struct sp_lsim_loss {
    const char *what;
    const char *tag; ///< Of the first entity that has it; NULL for the scene's own.
    size_t count;
    sp_entity last;
} sp_lsim_loss;

typedef struct sp_lsim_saver {
    sp_world *world;
    const char *version;
    const char *root; ///< The project that the file goes into.
    sp_arena arena;
    SP_ARRAY(sp_lsim_row) rows;
    SP_ARRAY(sp_lsim_light) lights;
    SP_ARRAY(sp_lsim_loss) losses;
    SP_ARRAY(const char *) names; ///< Of the images that are in resources/ by now.
    sp_map name_places;           ///< By asset, the place of its name among those.
    sp_error *err;
    bool failed;
} sp_lsim_saver;

/// A new mesh of the entity, with room for its vertices and indices. It lasts until the next is added.
sp_lsim_mesh *sp_lsim_add_row(sp_lsim_saver *s, sp_entity entity, size_t vertex_count, size_t index_count);

/// Sets one vertex, with a tangent if the version has those.
void sp_lsim_set_vertex(const sp_lsim_saver *s, sp_lsim_mesh *mesh, size_t index, const sp_vertex *vertex);

/// The rows of an entity's Mesh: its stored shape, or else one for each section of its model.
void sp_lsim_add_mesh(sp_lsim_saver *s, sp_entity entity, const sp_lsim_piece *piece);
void sp_lsim_add_terrain(sp_lsim_saver *s, sp_entity entity);

/// Gives a mesh with no maps a texture of its vertices' colours, one for each triangle.
void sp_lsim_bake_colors(sp_lsim_saver *s, sp_lsim_mesh *mesh, const sp_vertex *vertices);

/// Orders the rows, gives them ids, parents and places, and gathers them into objects.
void sp_lsim_arrange(sp_lsim_saver *s, sp_lsim *file);

/// Each puts an image into resources/, unless it is there, and gives its name. None replaces a file.
const char *sp_lsim_keep_file(sp_lsim_saver *s, const char *path);
const char *sp_lsim_keep_asset(sp_lsim_saver *s, uint32_t image);
const char *sp_lsim_keep_image(sp_lsim_saver *s, const char *stem, const sp_image *image);

/// `what` is copied.
void sp_lsim_note_loss(sp_lsim_saver *s, sp_entity entity, const char *what);

/// Notes the components, fields and sections that have no place in the file.
void sp_lsim_note_entity_losses(sp_lsim_saver *s, sp_entity entity);
void sp_lsim_note_scene_losses(sp_lsim_saver *s);

void sp_lsim_report_losses(const sp_lsim_saver *s, const char *path, sp_problems *losses);
