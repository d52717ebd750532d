#include "formats/renderware/ipl.h"

#include "formats/renderware/map_text.h"

#include <math.h>
#include <string.h>

enum {
    /// How many fields a row of inst has in each game.
    FIELDS_WITH_LOD = 11,
    FIELDS_WITH_SCALE = 12,
    FIELDS_WITH_SCALE_AND_INTERIOR = 13,

    BINARY_PART_COUNT = 6,
    BINARY_CARS = 4,
    BINARY_INSTANCE_SIZE = 40,
    BINARY_CAR_SIZE = 48,
};

static sp_rw_vec vec_at(sp_map_row *row, size_t first)
{
    sp_rw_vec vec;
    vec.x = sp_map_row_number(row, first);
    vec.y = sp_map_row_number(row, first + 1);
    vec.z = sp_map_row_number(row, first + 2);
    return vec;
}

static void take_instance(sp_ipl *ipl, sp_map_row *row)
{
    if (row->count < FIELDS_WITH_LOD || row->count > FIELDS_WITH_SCALE_AND_INTERIOR) {
        sp_map_row_fail(row, "the row has %zu fields, and needs 11, 12 or 13", row->count);
        return;
    }
    sp_ipl_instance instance = {sp_map_row_integer(row, 0), row->fields[1], .scale = {1, 1, 1}, .lod = SP_IPL_NO_LOD};
    size_t at = 2;
    instance.interior = row->count != FIELDS_WITH_SCALE ? sp_map_row_integer(row, at++) : 0;
    instance.position = vec_at(row, at);
    at += 3;
    if (row->count != FIELDS_WITH_LOD) {
        ipl->has_scales = true;
        instance.scale = vec_at(row, at);
        at += 3;
    }
    for (size_t i = 0; i < 4; i++) {
        instance.rotation[i] = sp_map_row_number(row, at++);
    }
    instance.lod = row->count == FIELDS_WITH_LOD ? sp_map_row_integer(row, at) : instance.lod;
    sp_array_push(&ipl->instances, instance);
}

static void take_row(void *context, sp_map_row *row)
{
    sp_ipl *ipl = context;
    if (sp_map_row_is_in(row, "inst")) {
        take_instance(ipl, row);
    } else if (sp_map_row_is_in(row, "zone") && sp_map_row_needs(row, 9)) {
        sp_array_push(&ipl->zones, (sp_ipl_zone){row->fields[0],
                                                 sp_map_row_integer(row, 1),
                                                 sp_map_row_integer(row, 8),
                                                 {vec_at(row, 2), vec_at(row, 5)}});
    } else if (sp_map_row_is_in(row, "cars") && sp_map_row_needs(row, 5)) {
        sp_array_push(&ipl->cars, (sp_ipl_car){vec_at(row, 0), sp_map_row_number(row, 3), sp_map_row_integer(row, 4)});
    } else if (sp_map_row_is_in(row, "pick") && sp_map_row_needs(row, 4)) {
        sp_array_push(&ipl->pickups, (sp_ipl_pickup){sp_map_row_integer(row, 0), vec_at(row, 1)});
    }
}

static float read_finite(sp_bytes *bytes)
{
    float number = sp_bytes_f32(bytes);
    if (!(fabsf(number) <= 1e9F)) {
        sp_bytes_fail(bytes, "a number is %g, and must be within 1e9 of 0", (double)number);
    }
    return number;
}

static sp_rw_vec read_vec(sp_bytes *bytes)
{
    sp_rw_vec vec;
    vec.x = read_finite(bytes);
    vec.y = read_finite(bytes);
    vec.z = read_finite(bytes);
    return vec;
}

static void read_instances(sp_bytes bytes, uint32_t count, sp_ipl *ipl)
{
    for (size_t left = sp_bytes_check_count(&bytes, count, BINARY_INSTANCE_SIZE, "instances"); left > 0; left--) {
        sp_ipl_instance instance = {.model = "", .position = read_vec(&bytes), .scale = {1, 1, 1}};
        for (size_t i = 0; i < 4; i++) {
            instance.rotation[i] = read_finite(&bytes);
        }
        instance.id = sp_bytes_i32(&bytes);
        instance.interior = sp_bytes_i32(&bytes);
        instance.lod = sp_bytes_i32(&bytes);
        sp_array_push(&ipl->instances, instance);
    }
}

static void read_cars(sp_bytes bytes, uint32_t count, sp_ipl *ipl)
{
    for (size_t left = sp_bytes_check_count(&bytes, count, BINARY_CAR_SIZE, "cars"); left > 0; left--) {
        sp_bytes fields = sp_bytes_take(&bytes, BINARY_CAR_SIZE, "a car");
        sp_ipl_car car = {read_vec(&fields)};
        car.angle = read_finite(&fields);
        car.id = sp_bytes_i32(&fields);
        sp_array_push(&ipl->cars, car);
    }
}

bool sp_ipl_read(const void *bytes, size_t size, sp_arena *arena, sp_ipl *ipl, sp_error *err)
{
    ipl->is_binary = size >= 4 && memcmp(bytes, "bnry", 4) == 0;
    if (!ipl->is_binary) {
        return sp_map_text_read(bytes, size, arena, take_row, ipl, err);
    }
    sp_byte_file file;
    const sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    sp_bytes header = sp_bytes_from(&all, 4, "the header");
    uint32_t counts[BINARY_PART_COUNT];
    uint32_t offsets[BINARY_PART_COUNT][2];
    sp_bytes_read(&header, counts, sizeof counts);
    sp_bytes_read(&header, offsets, sizeof offsets);
    read_instances(sp_bytes_from(&all, counts[0] > 0 ? offsets[0][0] : 0, "the instances"), counts[0], ipl);
    read_cars(sp_bytes_from(&all, counts[BINARY_CARS] > 0 ? offsets[BINARY_CARS][0] : 0, "the cars"),
              counts[BINARY_CARS], ipl);
    return !file.failed;
}

void sp_ipl_deinit(sp_ipl *ipl)
{
    sp_array_deinit(&ipl->instances);
    sp_array_deinit(&ipl->zones);
    sp_array_deinit(&ipl->cars);
    sp_array_deinit(&ipl->pickups);
}
