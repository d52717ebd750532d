#include "canvas/tile_map.h"

#include "canvas/stance.h"
#include "core/text.h"
#include "model/image.h"

#include <string.h>

enum {
    MAX_SIDE = 16384, ///< In cells.
    MAX_KEY_LENGTH = 4,
};

static const char *const collision_names[] = {"NONE", "SOLID", "ONE_WAY", "TRIGGER", NULL};

static const sp_field tile_fields[] = {
    SP_FIELD(sp_tile_kind, index, "Tile", .doc = "Its place in the tileset: from 0, along each row. -1 is not drawn.",
             SP_RANGE(-1, 1e9)),
    SP_FIELD(sp_tile_kind, frames, "Frames", .doc = "It shows this many tiles in turn, from that one on.",
             SP_RANGE(1, 1e4)),
    SP_FIELD(sp_tile_kind, per_second, "FramesPerSecond", .doc = "How fast it does.", SP_RANGE(0, 1000)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_tile_kind, collision, "Collision", .names = collision_names,
                .doc = "What it is to 2D bodies. ONE_WAY stops only what comes down on it."),
    SP_FIELD(sp_tile_kind, has_edges, "Edges",
             .doc =
                 "It is one of 16 tiles from Tile on: add 1, 2, 4 and 8 if its top, right, bottom and left are bare. "
                 "A side is covered by any other cell with Edges, and by the end of the map."),
};

static const sp_tile_kind tile_defaults = {.frames = 1, .per_second = 6};
static const sp_type tile_type =
    SP_TYPE(sp_tile_kind, "Tile", tile_fields, .defaults = &tile_defaults, .doc = "One kind of cell in a TileMap.");
static const sp_field tile_item = SP_FIELD_AS(SP_KIND_STRUCT, sp_tile_entry, tile, NULL, .type = &tile_type);

static const sp_field map_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_tile_map, tileset, "Tileset", .asset = SP_ASSET_IMAGE,
                .doc = "An image of tiles, with no gaps between them."),
    SP_FIELD(sp_tile_map, tile_size, "TileSize", .doc = "Of a tile, both there and in the map.", .unit = "px",
             SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_MAP_FIELD(sp_tile_map, legend, "Legend", .item = &tile_item,
                 .doc = "What each key in the rows stands for. Keys are 1 to 4 ASCII characters, and all as long."),
    SP_LIST_FIELD(sp_tile_map, rows, "Rows", .item = &(const sp_field)SP_ITEM(char *), .max_count = MAX_SIDE,
                  .doc = "The cells, from the top. A key that the legend lacks is an empty cell."),
    SP_FIELD(sp_tile_map, tint, "Tint", .doc = "Multiplies its colours and alpha."),
    SP_FIELD(sp_tile_map, smooth, "Smooth", .doc = "Blends its pixels when it is scaled or turned."),
};

static size_t key_length_of(const sp_tile_map *map)
{
    return map->legend.count > 0 ? strlen(map->legend.items[0].key) : 1;
}

static bool is_plain(const char *text)
{
    while (*text >= ' ' && *text <= '~') {
        text++;
    }
    return *text == '\0';
}

static bool check_key(const sp_tile_map *map, const char *key, sp_error *err)
{
    size_t length = strlen(key);
    return (is_plain(key) && length >= 1 && length <= MAX_KEY_LENGTH && length == key_length_of(map)) ||
           sp_fail(err, SP_ERR_RANGE, "\"%.20s\" cannot be a key: they are 1 to %d ASCII characters, and all as long",
                   key, MAX_KEY_LENGTH);
}

static bool validate(const void *object, sp_error *err)
{
    const sp_tile_map *map = object;
    SP_EACH (const sp_tile_entry, entry, &map->legend) {
        if (!check_key(map, entry->key, err)) {
            return false;
        }
    }
    for (size_t i = 0; i < map->rows.count; i++) {
        const char *row = sp_or_empty(map->rows.items[i]);
        if (!is_plain(row) || strlen(row) > MAX_SIDE * key_length_of(map)) {
            return sp_fail(err, SP_ERR_RANGE, "Rows[%zu] must be printable ASCII, and at most %d cells", i, MAX_SIDE);
        }
    }
    return true;
}

static const sp_tile_map map_defaults = {.tile_size = {16, 16}, .tint = {1, 1, 1, 1}};

const sp_component sp_tile_map_component = {
    .type = SP_TYPE(sp_tile_map, "TileMap", map_fields, .defaults = &map_defaults, .validate = validate,
                    .doc = "A grid of tiles on the canvas, placed by its top left corner."),
};

sp_tile_row sp_tile_map_row(const sp_tile_map *map, int row)
{
    bool is_in_map = row >= 0 && (size_t)row < map->rows.count;
    const char *keys = is_in_map ? sp_or_empty(map->rows.items[row]) : "";
    size_t key_length = key_length_of(map);
    return (sp_tile_row){map, keys, key_length, (int)(strlen(keys) / key_length), is_in_map};
}

const sp_tile_entry *sp_tile_row_cell(const sp_tile_row *row, int column)
{
    if (column < 0 || column >= row->count) {
        return NULL;
    }
    const char *key = row->keys + (size_t)column * row->key_length;
    SP_EACH (const sp_tile_entry, entry, &row->map->legend) {
        if (entry->key[0] == key[0] && memcmp(entry->key, key, row->key_length) == 0) {
            return entry;
        }
    }
    return NULL;
}

/// Whether no row of its map is longer.
static bool reaches_the_end(const sp_tile_row *row)
{
    SP_EACH (char *const, keys, &row->map->rows) {
        if (strlen(sp_or_empty(*keys)) / row->key_length > (size_t)row->count) {
            return false;
        }
    }
    return true;
}

static bool is_bare(const sp_tile_row *row, int column)
{
    const sp_tile_entry *cell = sp_tile_row_cell(row, column);
    return !cell || !cell->tile.has_edges;
}

int sp_tile_bare_sides(const sp_tile_row rows[3], int column)
{
    const sp_tile_row *own = &rows[1];
    bool top = rows[0].is_in_map && is_bare(&rows[0], column);
    bool bottom = rows[2].is_in_map && is_bare(&rows[2], column);
    bool left = column > 0 && is_bare(own, column - 1);
    bool is_last = column + 1 >= own->count && own->count >= rows[0].count && own->count >= rows[2].count;
    bool right = !(is_last && reaches_the_end(own)) && is_bare(own, column + 1);
    return top + 2 * right + 4 * bottom + 8 * left;
}

static sp_tile_map *map_of(sp_call *call)
{
    sp_tile_map *map = sp_modify(call->world, call->in[0].entity, &sp_tile_map_component);
    if (!map) {
        sp_error_set(call->err, SP_ERR_NOT_FOUND, "the entity has no TileMap");
    }
    return map;
}

static const char *get_key(sp_call *call, int column, int row_number)
{
    const sp_tile_map *map = map_of(call);
    sp_tile_row row = map ? sp_tile_map_row(map, row_number) : (sp_tile_row){0};
    if (column < 0 || column >= row.count) {
        return "";
    }
    return sp_arena_strndup(call->arena, row.keys + (size_t)column * row.key_length, row.key_length);
}

static void set_key(sp_call *call, int column, int row, const char *key)
{
    sp_tile_map *map = map_of(call);
    if (!map || !check_key(map, key, call->err)) {
        return;
    }
    if (column < 0 || row < 0 || column >= MAX_SIDE || row >= MAX_SIDE) {
        sp_error_set(call->err, SP_ERR_RANGE, "columns and rows are from 0 to %d", MAX_SIDE - 1);
        return;
    }
    if ((size_t)row >= map->rows.count) {
        sp_array_resize(&map->rows, (size_t)row + 1);
    }
    char **keys = &map->rows.items[row];
    size_t key_length = strlen(key);
    size_t end = ((size_t)column + 1) * key_length;
    if (strlen(sp_or_empty(*keys)) < end) {
        char *longer = sp_format("%-*s", (int)end, sp_or_empty(*keys));
        free(*keys);
        *keys = longer;
    }
    memcpy(*keys + end - key_length, key, key_length);
}

static void find_cell(sp_call *call, sp_vec2 point)
{
    const sp_tile_map *map = map_of(call);
    if (map) {
        sp_stance stance = sp_stance_now(call->world, call->in[0].entity);
        sp_mapping to_map = sp_mapping_inverse(&stance.turned);
        sp_vec2 inside = sp_mapping_apply(&to_map, point);
        call->out[0].integer = (int)sp_clamp(floor(inside.x / map->tile_size.x), -1e9, 1e9);
        call->out[1].integer = (int)sp_clamp(floor(inside.y / map->tile_size.y), -1e9, 1e9);
    }
}

static void count_cells(sp_call *call)
{
    const sp_tile_map *map = map_of(call);
    int rows = map ? (int)map->rows.count : 0;
    int columns = 0;
    for (int row = 0; row < rows; row++) {
        columns = (int)fmax(columns, sp_tile_map_row(map, row).count);
    }
    call->cost += (size_t)rows;
    call->out[0].integer = columns;
    call->out[1].integer = rows;
}

// clang-format off
#define MAP {"map", SP_SLOT_ENTITY}
#define CELL {"column", SP_SLOT_INT}, {"row", SP_SLOT_INT}
// clang-format on

SP_FUNCTION(get, out[0].text = get_key(call, in[1].integer, in[2].integer), .name = "TileMap.Get",
            .doc = "The key in a cell, counted from 0; \"\" outside the map.", .params = {MAP, CELL},
            .results = {{"key", SP_SLOT_TEXT}});

SP_FUNCTION(set, set_key(call, in[1].integer, in[2].integer, in[3].text), .name = "TileMap.Set",
            .doc = "Puts a key in a cell. The map grows rightwards and downwards to hold it.",
            .params = {MAP, CELL, {"key", SP_SLOT_TEXT}}, .resizes = true);

SP_FUNCTION(cell_at, find_cell(call, (sp_vec2){in[1].number, in[2].number}), .name = "TileMap.CellAt",
            .doc = "The cell that holds a point of the world.",
            .params = {MAP, {"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}}, .results = {CELL});

SP_FUNCTION(get_size, count_cells(call), .name = "TileMap.GetSize", .doc = "How many cells it has across and down.",
            .params = {MAP}, .results = {{"columns", SP_SLOT_INT}, {"rows", SP_SLOT_INT}});

const sp_function *const sp_tile_map_functions[] = {&get, &set, &cell_at, &get_size, NULL};
