#include "built/tally.h"

#include "scene/transform.h"

#define SQUARE_SIZE 32.0

static int square_of(double coordinate)
{
    return (int)floor(sp_lesser(sp_greater(coordinate, -SP_WORLD_LIMIT), SP_WORLD_LIMIT) / SQUARE_SIZE);
}

sp_span sp_span_of(const sp_bounds *bounds, double margin)
{
    return (sp_span){square_of(bounds->min.x - margin), square_of(bounds->min.z - margin),
                     square_of(bounds->max.x + margin), square_of(bounds->max.z + margin)};
}

static uint64_t key_of(int x, int z)
{
    const int offset = 1 << 30;
    return (uint64_t)(x + offset) << 32 | (uint32_t)(z + offset);
}

static void count_square(sp_tally *tally, int x, int z, bool arrives)
{
    const uint64_t *place = sp_map_find(&tally->places, key_of(x, z));
    if (!place) {
        sp_map_put(&tally->places, key_of(x, z), tally->squares.count);
        sp_array_push(&tally->squares, (sp_tallied){x, z, 1});
        tally->revision++;
        return;
    }
    sp_tallied *square = &tally->squares.items[*place];
    square->bodies += arrives ? 1 : -1;
    if (square->bodies == 0) {
        *square = tally->squares.items[--tally->squares.count];
        sp_map_put(&tally->places, key_of(square->x, square->z), *place);
        sp_map_remove(&tally->places, key_of(x, z));
        tally->revision++;
    }
}

void sp_tally_count(sp_tally *tally, sp_span span, bool arrives)
{
    for (int z = span.first_z; z <= span.last_z; z++) {
        for (int x = span.first_x; x <= span.last_x; x++) {
            count_square(tally, x, z, arrives);
        }
    }
}

static bool any_listed_within(const sp_tally *tally, sp_span span)
{
    SP_EACH (const sp_tallied, square, &tally->squares) {
        if (square->x >= span.first_x && square->x <= span.last_x && square->z >= span.first_z &&
            square->z <= span.last_z) {
            return true;
        }
    }
    return false;
}

bool sp_tally_meets(const sp_tally *tally, sp_span span)
{
    double area = (double)(span.last_x - span.first_x + 1) * (span.last_z - span.first_z + 1);
    if (area > (double)tally->squares.count) {
        return any_listed_within(tally, span);
    }
    for (int z = span.first_z; area > 0 && z <= span.last_z; z++) {
        for (int x = span.first_x; x <= span.last_x; x++) {
            if (sp_map_find(&tally->places, key_of(x, z))) {
                return true;
            }
        }
    }
    return false;
}

sp_bounds sp_tally_bounds(const sp_tally *tally)
{
    sp_bounds whole = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_tallied, square, &tally->squares) {
        sp_vec3 corner = {square->x * SQUARE_SIZE, -INFINITY, square->z * SQUARE_SIZE};
        whole = sp_bounds_join(whole, (sp_bounds){corner, {corner.x + SQUARE_SIZE, INFINITY, corner.z + SQUARE_SIZE}});
    }
    return whole;
}

void sp_tally_deinit(sp_tally *tally)
{
    sp_array_deinit(&tally->squares);
    sp_map_deinit(&tally->places);
}
