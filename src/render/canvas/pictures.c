#include "render/canvas/pictures.h"

#include "render/gl/texture.h"

typedef struct sp_canvas_image {
    sp_gpu_texture texture;
    const sp_image *image;
    uint32_t revision; ///< Of the asset, when the texture was made.
    uint32_t seen;     ///< Of all assets, when that was last compared.
    bool has_mipmaps;
} canvas_image;

void sp_pictures_deinit(sp_pictures *pictures)
{
    SP_EACH (canvas_image, image, &pictures->images) {
        sp_gpu_texture_deinit(&image->texture);
    }
    sp_array_deinit(&pictures->images);
}

void sp_pictures_begin(sp_pictures *pictures)
{
    pictures->last_path = NULL;
}

static void upload(canvas_image *held, sp_assets *assets, sp_asset_id id)
{
    uint32_t revision = sp_assets_image_revision(assets, id);
    held->image = sp_assets_image(assets, id);
    if (!held->texture.name || held->revision != revision) {
        sp_gpu_texture_deinit(&held->texture);
        held->texture.name = sp_gpu_bgra_create(held->image->width, held->image->height);
        sp_gpu_bgra_write(held->texture.name, 0, 0, held->image);
        held->revision = revision;
        held->has_mipmaps = false;
    }
}

const sp_image *sp_pictures_use(sp_pictures *pictures, const char *path, bool smooth)
{
    sp_stock *stock = pictures->stock;
    if (sp_is_empty(path)) {
        return NULL;
    }
    if (!pictures->last_path || strcmp(path, pictures->last_path) != 0) {
        pictures->last_path = path;
        pictures->last_id = sp_assets_request_image(stock->assets, path);
    }
    sp_asset_id id = pictures->last_id;
    if (sp_stock_image_state(stock, id) == SP_IMAGE_LOADING) {
        return NULL;
    }
    if (id >= pictures->images.count) {
        sp_array_resize(&pictures->images, (size_t)id + 1);
    }
    canvas_image *held = &pictures->images.items[id];
    if (!held->image || held->seen != stock->revision) {
        held->seen = stock->revision;
        upload(held, stock->assets, id);
    }
    if (smooth && !held->has_mipmaps) {
        sp_gpu_bgra_make_mipmaps(held->texture.name);
        held->has_mipmaps = true;
    }
    sp_batch_use(pictures->batch, (sp_batch_image){held->texture.name, smooth});
    return held->image;
}

/// A part of an image, from pixels to 0..1. It is drawn in where its neighbours on a sheet could otherwise show.
static sp_rect part_of(const sp_image *image, sp_rect source, bool smooth)
{
    double margin = smooth ? 0.5 : 1.0 / 128;
    double across = source.width < image->width ? margin : 0;
    double down = source.height < image->height ? margin : 0;
    return (sp_rect){(source.x + across) / image->width, (source.y + down) / image->height,
                     (source.width - 2 * across) / image->width, (source.height - 2 * down) / image->height};
}

static sp_rect flipped(sp_rect part, const sp_picture *picture)
{
    if (picture->flip_x) {
        part = (sp_rect){part.x + part.width, part.y, -part.width, part.height};
    }
    return picture->flip_y ? (sp_rect){part.x, part.y + part.height, part.width, -part.height} : part;
}

/// One of the nine parts that a border cuts a rectangle into. A border too wide for it leaves no middle.
static sp_rect ninth_of(sp_rect whole, sp_vec2 border, int column, int row)
{
    border = (sp_vec2){fmin(border.x, whole.width / 2), fmin(border.y, whole.height / 2)};
    const double xs[] = {0, border.x, whole.width - border.x, whole.width};
    const double ys[] = {0, border.y, whole.height - border.y, whole.height};
    return (sp_rect){whole.x + xs[column], whole.y + ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
}

static void draw_ninths(sp_batch *batch, const sp_picture *picture, const sp_image *image, const sp_mapping *mapping,
                        sp_ink ink)
{
    sp_rect source = sp_picture_source(picture, image);
    sp_rect box = sp_picture_box(picture, source);
    sp_vec2 border = sp_vec2_scale(sp_picture_scale(picture), picture->border);
    for (int i = 0; i < 9; i++) {
        int column = i % 3;
        int row = i / 3;
        sp_rect from = ninth_of(source, (sp_vec2){picture->border, picture->border},
                                picture->flip_x ? 2 - column : column, picture->flip_y ? 2 - row : row);
        sp_batch_add_box(batch, mapping, ninth_of(box, border, column, row),
                         flipped(part_of(image, from, picture->smooth), picture), ink, true);
    }
}

void sp_pictures_draw(sp_pictures *pictures, const sp_picture *picture, const sp_mapping *mapping, double opacity)
{
    const sp_image *image = sp_pictures_use(pictures, picture->path, picture->smooth);
    if (!image) {
        return;
    }
    sp_ink ink = sp_ink_of(picture->tint, opacity);
    if (picture->border > 0) {
        draw_ninths(pictures->batch, picture, image, mapping, ink);
        return;
    }
    sp_rect source = sp_picture_source(picture, image);
    sp_batch_add_box(pictures->batch, mapping, sp_picture_box(picture, source),
                     flipped(part_of(image, source, picture->smooth), picture), ink, !picture->smooth);
}

static sp_rect source_of_tile(const sp_tile_map *map, const sp_image *tileset, const sp_tile_kind *tile, int bare_sides,
                              double seconds)
{
    sp_vec2 size = map->tile_size;
    int columns = (int)fmax(1, tileset->width / size.x);
    int rows = (int)fmax(1, tileset->height / size.y);
    int frame = tile->frames > 1 ? (int)fmod(seconds * tile->per_second + 1e-6, tile->frames) : 0;
    int index = tile->index + (tile->has_edges ? 16 * frame + bare_sides : frame);
    int row = index / columns % rows;
    return (sp_rect){index % columns * size.x, row * size.y, size.x, size.y};
}

static int cell_holding(double at, double size)
{
    return (int)sp_clamp(floor(at / size), -1, 1e6);
}

void sp_pictures_draw_tiles(sp_pictures *pictures, const sp_tile_map *map, const sp_mapping *mapping, double opacity,
                            double seconds)
{
    const sp_image *tileset = sp_pictures_use(pictures, map->tileset, map->smooth);
    sp_mapping to_map = sp_mapping_inverse(mapping);
    sp_rect seen = sp_mapping_bound(&to_map, pictures->batch->clip);
    sp_vec2 size = map->tile_size;
    sp_ink ink = sp_ink_of(map->tint, opacity);
    int last_row = (int)fmin(cell_holding(seen.y + seen.height, size.y), (double)map->rows.count);
    for (int y = cell_holding(seen.y, size.y); tileset && y <= last_row; y++) {
        const sp_tile_row rows[] = {sp_tile_map_row(map, y - 1), sp_tile_map_row(map, y), sp_tile_map_row(map, y + 1)};
        int last_column = (int)fmin(cell_holding(seen.x + seen.width, size.x), rows[1].count);
        for (int x = cell_holding(seen.x, size.x); x <= last_column; x++) {
            const sp_tile_entry *cell = sp_tile_row_cell(&rows[1], x);
            if (cell && cell->tile.index >= 0) {
                int bare_sides = cell->tile.has_edges ? sp_tile_bare_sides(rows, x) : 0;
                sp_rect source = source_of_tile(map, tileset, &cell->tile, bare_sides, seconds);
                sp_rect part = part_of(tileset, source, map->smooth);
                sp_batch_add_box(pictures->batch, mapping, (sp_rect){x * size.x, y * size.y, size.x, size.y}, part, ink,
                                 true);
            }
        }
    }
}
