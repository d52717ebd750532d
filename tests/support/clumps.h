/// RenderWare files that no sample has: made of boxes, and laid out as those of games are.
#pragma once

#include "formats/renderware/dff.h"
#include "support/test.h"

enum {
    TEST_MOST_FRAMES = 32,
};

/// A zeroed one is empty.
typedef struct test_clump {
    sp_arena arena;
    sp_rw_frame frames[TEST_MOST_FRAMES];
    sp_rw_geometry geometries[TEST_MOST_FRAMES];
    sp_rw_atomic atomics[TEST_MOST_FRAMES];
    sp_rw_clump clump;
} test_clump;

int test_clump_frame(test_clump *c, const char *name, int parent, sp_rw_vec position);

/// A lit box of one colour, as an atomic at that frame.
sp_rw_geometry *test_clump_box(test_clump *c, int frame, sp_rw_vec min, sp_rw_vec max, sp_rw_rgba color);

/// Adds a chunk that the reader only keeps. It takes over the payload.
void test_clump_keep(test_clump *c, sp_rw_extras *extras, sp_rw_id id, sp_text *payload);

/// Embeds a collision model of one box.
void test_clump_collide(test_clump *c, sp_rw_vec min, sp_rw_vec max);

/// Appends it to the file, and empties it.
void test_clump_put(test_clump *c, sp_text *file);

/// Takes over the file, and returns its path.
const char *test_clumps_save(sp_text *file, const char *folder, const char *name);

/// Empties it, and returns the path.
const char *test_clump_save(test_clump *c, const char *folder, const char *name);

/// One wheel or none, a damaged door, paint and lamps in their marking colours, and a seat.
void test_clump_car(test_clump *c, bool has_wheel);

/// That, as car.dff.
const char *test_write_rw_car(const char *folder, bool has_wheel);

/// person.dff, bound lying down with its origin at the hips, and moves.ifp with "walk_civi" and "idle_stance".
const char *test_write_rw_person(const char *folder);
