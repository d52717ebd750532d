#include "formats/renderware/ide.h"

#include "formats/renderware/map_text.h"

/// `count` leaves out a timed object's hours. With 5 there is one distance; with more, their number comes first.
static void read_distances_and_flags(sp_map_row *row, size_t count, sp_ide_object *object)
{
    if (count < 5 || count > 8) {
        sp_map_row_fail(row, "the row has %zu fields, and needs from %zu to %zu", row->count, 5 + row->count - count,
                        8 + row->count - count);
        return;
    }
    size_t first = count == 5 ? 3 : 4;
    object->draw_distance_count = count - 1 - first;
    for (size_t i = 0; i < object->draw_distance_count; i++) {
        object->draw_distances[i] = sp_map_row_number(row, first + i);
    }
    object->flags = (uint32_t)sp_map_row_integer(row, count - 1);
}

static void read_details(sp_map_row *row, sp_ide_object *object)
{
    if (object->kind == SP_IDE_OBJECT) {
        read_distances_and_flags(row, row->count, object);
    } else if (object->kind == SP_IDE_TIMED) {
        read_distances_and_flags(row, row->count - 2, object);
        object->hour_on = sp_map_row_integer(row, row->count - 2);
        object->hour_off = sp_map_row_integer(row, row->count - 1);
    } else if (object->kind == SP_IDE_ANIMATED && sp_map_row_needs(row, 6)) {
        object->animations = row->fields[3];
        object->draw_distances[object->draw_distance_count++] = sp_map_row_number(row, 4);
        object->flags = (uint32_t)sp_map_row_integer(row, 5);
    } else if (object->kind == SP_IDE_WEAPON && row->count >= 6) {
        object->draw_distances[object->draw_distance_count++] = sp_map_row_number(row, 5);
    } else if (object->kind == SP_IDE_CAR && sp_map_row_needs(row, 4)) {
        object->car_type = row->fields[3];
    }
}

static void take_row(void *context, sp_map_row *row)
{
    static const char *const sections[] = {"objs", "tobj", "anim", "hier", "weap", "cars", "peds"};
    sp_ide *ide = context;
    if (sp_map_row_is_in(row, "txdp") && sp_map_row_needs(row, 2)) {
        sp_array_push(&ide->parents, (sp_ide_parent){row->fields[0], row->fields[1]});
    }
    for (sp_ide_kind kind = 0; kind < sizeof sections / sizeof *sections; kind++) {
        if (sp_map_row_is_in(row, sections[kind]) && sp_map_row_needs(row, 3)) {
            sp_ide_object object = {kind, sp_map_row_integer(row, 0), row->fields[1], row->fields[2]};
            read_details(row, &object);
            sp_array_push(&ide->objects, object);
        }
    }
}

bool sp_ide_read(const void *bytes, size_t size, sp_arena *arena, sp_ide *ide, sp_error *err)
{
    return sp_map_text_read(bytes, size, arena, take_row, ide, err);
}

void sp_ide_deinit(sp_ide *ide)
{
    sp_array_deinit(&ide->objects);
    sp_array_deinit(&ide->parents);
}
