/// The final ground: a land's heights with the strips graded in, at one level of detail. A vertex's height depends only
/// on its place and the step, so plots agree where they meet.
#pragma once

#include "terrain/land.h"
#include "terrain/strips.h"

enum {
    SP_COARSEST_STEP = 8,
};

/// A grid of vertices `step` cells apart. Those that would lie beyond the land lie on its edge.
typedef struct sp_plot {
    int first_x, first_z; ///< In cells; multiples of the step.
    int columns, rows;    ///< Of squares.
    int step;

    const sp_land *land; ///< These are sp_plot_measure's.
    double *heights;
} sp_plot;

/// How far beyond a strip's area it can change the vertices of any plot.
double sp_plot_strip_reach(const sp_land *land);

/// Works out the heights. The plot borrows the land.
void sp_plot_measure(sp_plot *plot, const sp_land *land, const sp_strips *strips);
void sp_plot_deinit(sp_plot *plot);

/// From (0, 0) to (columns, rows). Each square's diagonal runs from (1, 0) to (0, 1).
sp_vec3 sp_plot_vertex(const sp_plot *plot, int column, int row);

/// On its triangles.
double sp_plot_height(const sp_plot *plot, sp_vec2 at);
