#include "app/info_renderware.h"

#include "core/memory.h"
#include "core/path.h"
#include "formats/models/assemble.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"

static void add_count(sp_arena *arena, sp_value *table, const char *key, uint64_t count)
{
    sp_value_append(arena, table, key, sp_value_int((int64_t)count));
}

/// A file's text need not be UTF-8, and JSON must be.
static void add_text(sp_arena *arena, sp_value *table, const char *key, const char *text)
{
    char *printable = sp_model_name(text);
    sp_value_append(arena, table, key, sp_value_text(sp_arena_strdup(arena, printable)));
    free(printable);
}

static sp_value describe_entry(const sp_archive *archive, size_t i, sp_arena *arena)
{
    sp_value table = SP_EMPTY_TABLE;
    if (i < archive->img.count) {
        add_text(arena, &table, "name", archive->img.entries[i].name);
        add_count(arena, &table, "bytes", archive->img.entries[i].size);
    } else if (i < archive->txd.count) {
        const sp_txd_texture *texture = &archive->txd.textures[i];
        add_text(arena, &table, "name", texture->name);
        add_count(arena, &table, "width", texture->width);
        add_count(arena, &table, "height", texture->height);
        add_text(arena, &table, "format", sp_txd_format_name(texture));
        add_count(arena, &table, "levels", texture->level_count);
    } else {
        const sp_col_model *model = &archive->col.models[i];
        add_text(arena, &table, "name", model->name);
        add_count(arena, &table, "version", (uint64_t)model->version);
        add_count(arena, &table, "spheres", model->sphere_count);
        add_count(arena, &table, "boxes", model->box_count);
        add_count(arena, &table, "faces", model->face_count);
    }
    return table;
}

static bool describe_archive(const char *path, sp_arena *arena, sp_value *table, sp_error *err)
{
    sp_archive archive;
    bool ok = sp_archive_open(&archive, path, err);
    sp_value list = SP_EMPTY_LIST;
    for (size_t i = 0; i < archive.names.count; i++) {
        sp_value_append(arena, &list, NULL, describe_entry(&archive, i, arena));
    }
    const char *key = sp_path_has_extension(path, ".txd") ? "textures" : archive.col.count > 0 ? "models" : "entries";
    sp_value_append(arena, table, key, list);
    sp_archive_close(&archive);
    return ok;
}

static void add_totals(const sp_rw_clump *clumps, size_t count, sp_arena *arena, sp_value *table)
{
    sp_rw_clump all = {0};
    size_t collisions = 0;
    for (const sp_rw_clump *clump = clumps; clump < clumps + count; clump++) {
        const sp_rw_kept *collision = sp_rw_find_kept(&clump->extras, SP_RW_COLLISION);
        all.frame_count += clump->frame_count;
        all.atomic_count += clump->atomic_count;
        all.light_count += clump->light_count;
        all.camera_count += clump->camera_count;
        collisions += collision && collision->size > 0;
    }
    add_count(arena, table, "frames", all.frame_count);
    add_count(arena, table, "atomics", all.atomic_count);
    add_count(arena, table, "lights", all.light_count);
    add_count(arena, table, "cameras", all.camera_count);
    add_count(arena, table, "collision_models", collisions);
}

static sp_value describe_clumps(const sp_dff *dff, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    for (const sp_rw_clump *clump = dff->clumps; clump < dff->clumps + dff->clump_count; clump++) {
        sp_value table = SP_EMPTY_TABLE;
        add_text(arena, &table, "name", clump->frame_count > 0 ? clump->frames[0].name : NULL);
        add_totals(clump, 1, arena, &table);
        sp_value_append(arena, &list, NULL, table);
    }
    return list;
}

static bool describe_dff(const char *path, sp_arena *arena, sp_value *table, sp_error *err)
{
    sp_text file = {0};
    sp_dff dff;
    bool ok = sp_packed_read(path, SP_MAX_MODEL_FILE_SIZE, &file, err) &&
              (sp_dff_read(file.chars, file.length, arena, &dff, err) || sp_error_in_file(err, path));
    sp_text_deinit(&file);
    if (!ok) {
        return false;
    }
    uint32_t v = dff.clumps->version;
    char *version = sp_format("%u.%u.%u.%u", v >> 16, v >> 12 & 0xF, v >> 8 & 0xF, v & 0xFF);
    sp_value own = SP_EMPTY_TABLE;
    add_text(arena, &own, "version", version);
    add_count(arena, &own, "clumps", dff.clump_count);
    add_totals(dff.clumps, dff.clump_count, arena, &own);
    if (dff.clump_count > 1) {
        sp_value_append(arena, &own, "each_clump", describe_clumps(&dff, arena));
    }
    sp_value_append(arena, table, "renderware", own);
    free(version);
    return true;
}

bool sp_describe_renderware(const char *path, sp_arena *arena, sp_value *table, sp_error *err)
{
    if (sp_path_is_archive(path)) {
        return describe_archive(path, arena, table, err);
    }
    return !sp_path_has_extension(path, ".dff") || describe_dff(path, arena, table, err);
}
