#include "app/command.h"

#include "app/info_renderware.h"
#include "app/lsim_files.h"
#include "app/map_files.h"
#include "asset/kinds.h"
#include "asset/loose_model.h"
#include "formats/models/assemble.h"
#include "formats/renderware/archive.h"
#include "reflect/json.h"

#include <stdio.h>

/// Each level of detail's, as drawn: a shared geometry counts once for each part.
static sp_value count_triangles(const sp_model *model, int level)
{
    int64_t count = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        SP_EACH (const sp_section, section, &model->geometries.items[part->geometry].sections) {
            int own = level < section->level_count ? level : section->level_count - 1;
            count += section->topology == SP_TRIANGLES ? section->levels[own].index_count / 3 : 0;
        }
    }
    return sp_value_int(count);
}

/// Skins may share bones.
static sp_value count_bones(const sp_model *model, sp_arena *arena)
{
    bool *is_bone = sp_arena_alloc(arena, model->frames.count);
    int64_t count = 0;
    SP_EACH (const sp_skin, skin, &model->skins) {
        SP_EACH (const sp_bone, bone, &skin->bones) {
            count += !is_bone[bone->frame];
            is_bone[bone->frame] = true;
        }
    }
    return sp_value_int(count);
}

/// The digits beyond a float's are noise.
static double tidy(double number)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL) + 0.0;
}

static sp_value describe_bounds(const sp_bounds *bounds, sp_arena *arena)
{
    sp_value table = SP_EMPTY_TABLE;
    const sp_vec3 ends[] = {bounds->min, bounds->max};
    for (int i = 0; i < 2; i++) {
        sp_vec3 end = {tidy(ends[i].x), tidy(ends[i].y), tidy(ends[i].z)};
        sp_value_append(arena, &table, i == 0 ? "min" : "max", sp_value_vec3(arena, end));
    }
    return table;
}

static sp_value describe_clips(const sp_model *model, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_clip, clip, &model->clips) {
        sp_value table = SP_EMPTY_TABLE;
        sp_value_append(arena, &table, "name", sp_value_text(clip->name));
        sp_value_append(arena, &table, "seconds", sp_value_number(tidy(clip->seconds)));
        sp_value_append(arena, &table, "frame_rate", sp_value_number(tidy(clip->frame_rate)));
        sp_value events = SP_EMPTY_LIST;
        SP_EACH (const sp_clip_event, event, &clip->events) {
            sp_value_append(arena, &events, NULL, sp_value_text(event->name));
        }
        if (events.count > 0) {
            sp_value_append(arena, &table, "events", events);
        }
        sp_value_append(arena, &list, NULL, table);
    }
    return list;
}

static sp_value describe_materials(const sp_model *model, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_material, material, &model->materials) {
        const float *color = material->color;
        const double linear[] = {tidy(color[0]), tidy(color[1]), tidy(color[2]), tidy(color[3])};
        sp_value table = SP_EMPTY_TABLE;
        sp_value_append(arena, &table, "name", sp_value_text(material->name));
        sp_value_append(arena, &table, "color", sp_value_numbers(arena, linear, SP_COUNT(linear)));
        sp_value_append(arena, &list, NULL, table);
    }
    return list;
}

/// Paths need not be UTF-8, and JSON must be.
static sp_value printable(const char *text, sp_arena *arena)
{
    char *name = sp_model_name(text);
    sp_value value = sp_value_text(sp_arena_strdup(arena, name));
    free(name);
    return value;
}

static void add_size(const sp_image *image, sp_value *table, sp_arena *arena)
{
    sp_value_append(arena, table, "width", sp_value_int(image->width));
    sp_value_append(arena, table, "height", sp_value_int(image->height));
}

static sp_value describe_textures(const sp_loose_model *loose, sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_texture, texture, &loose->model.textures) {
        sp_value table = SP_EMPTY_TABLE;
        sp_value_append(arena, &table, "path", printable(texture->path, arena));
        sp_value_append(arena, &table, "embedded", sp_value_bool(texture->bytes.count > 0));
        sp_text file = {0};
        sp_image image = {0};
        sp_error err;
        if (sp_loose_model_read_texture(loose, texture, &file, &err) &&
            sp_image_decode(file.chars, file.length, &image, &err)) {
            add_size(&image, &table, arena);
        } else {
            sp_value_append(arena, &table, "problem", printable(err.message, arena));
        }
        sp_image_deinit(&image);
        sp_text_deinit(&file);
        sp_value_append(arena, &list, NULL, table);
    }
    return list;
}

static sp_value describe_model(const sp_loose_model *loose, sp_arena *arena)
{
    const sp_model *model = &loose->model;
    sp_value levels = SP_EMPTY_LIST;
    sp_value nodes = SP_EMPTY_LIST;
    sp_value morphs = SP_EMPTY_LIST;
    for (int level = 1; level < SP_MAX_DETAIL_LEVELS; level++) {
        if (count_triangles(model, level).integer < count_triangles(model, level - 1).integer) {
            sp_value_append(arena, &levels, NULL, count_triangles(model, level));
        }
    }
    for (size_t i = 1; i < model->frames.count; i++) {
        sp_value_append(arena, &nodes, NULL, sp_value_text(model->frames.items[i].name));
    }
    SP_EACH (const sp_geometry, geometry, &model->geometries) {
        SP_EACH (char *const, name, &geometry->morph_names) {
            sp_value_append(arena, &morphs, NULL, sp_value_text(*name));
        }
    }
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(arena, &table, "triangles", count_triangles(model, 0));
    sp_value_append(arena, &table, "lod_triangles", levels);
    sp_value_append(arena, &table, "bounds", describe_bounds(&model->bounds, arena));
    sp_value_append(arena, &table, "bones", count_bones(model, arena));
    sp_value_append(arena, &table, "clips", describe_clips(model, arena));
    sp_value_append(arena, &table, "materials", describe_materials(model, arena));
    sp_value_append(arena, &table, "textures", describe_textures(loose, arena));
    sp_value_append(arena, &table, "nodes", nodes);
    sp_value_append(arena, &table, "morphs", morphs);
    sp_value_append(arena, &table, "cached", sp_value_bool(loose->record.was_cached));
    return table;
}

static sp_value describe_image(const sp_image *image, sp_arena *arena)
{
    bool has_alpha = false;
    for (size_t i = 0; !has_alpha && i < (size_t)image->width * (size_t)image->height; i++) {
        has_alpha = image->pixels[4 * i + 3] != UINT8_MAX;
    }
    sp_value table = SP_EMPTY_TABLE;
    add_size(image, &table, arena);
    sp_value_append(arena, &table, "alpha", sp_value_bool(has_alpha));
    return table;
}

static void print(const sp_value *table)
{
    sp_text text = {0};
    sp_json_append_file(&text, table);
    fputs(text.chars, stdout);
    sp_text_deinit(&text);
}

/// Takes over the sound.
static sp_exit print_sound(sp_sound *sound)
{
    sp_arena arena = {0};
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(&arena, &table, "seconds", sp_value_number(tidy(sp_sound_seconds(sound))));
    sp_value_append(&arena, &table, "rate", sp_value_int(sound->rate));
    sp_value_append(&arena, &table, "channels", sp_value_int(sound->channels));
    sp_value_append(&arena, &table, "streamed", sp_value_bool(!sound->samples));
    print(&table);
    sp_arena_deinit(&arena);
    sp_sound_release(sound);
    return SP_EXIT_DONE;
}

/// NULL for any other path. A model of the same name comes first.
static sp_sound *open_kit_sound(const char *path)
{
    sp_sound *sound = NULL;
    sp_loose_model loose = {0};
    if (sp_builtin_name(path) && sp_load_sound(NULL, path, &sound, NULL, NULL) &&
        sp_loose_model_load(&loose, path, NULL)) {
        sp_sound_release(sound);
        sound = NULL;
    }
    sp_loose_model_deinit(&loose);
    return sound;
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (sp_path_is_lsim(path)) {
        return sp_lsim_print_info(path);
    }
    if (sp_holds_rw_map(path)) {
        return sp_map_print_info(path);
    }
    bool is_model = sp_path_is_model(path) || sp_builtin_name(path);
    sp_error err;
    sp_sound *sound = sp_path_is_sound(path) ? sp_sound_load(path, &err) : open_kit_sound(path);
    if (sound || sp_path_is_sound(path)) {
        return sound ? print_sound(sound) : sp_command_fail(&err);
    }
    if (!is_model && !sp_path_is_image(path) && !sp_path_is_archive(path)) {
        sp_error_set(&err, SP_ERR_UNSUPPORTED, "%s: this is not " SP_ASSET_FORMATS, path);
        return sp_command_fail(&err);
    }
    sp_loose_model loose = {0};
    sp_image image = {0};
    sp_arena arena = {0};
    sp_value table = SP_EMPTY_TABLE;
    bool ok = true;
    if (is_model) {
        ok = sp_loose_model_load(&loose, path, &err);
        table = ok ? describe_model(&loose, &arena) : table;
    } else if (sp_path_is_image(path)) {
        ok = sp_packed_load_image(path, &image, &err);
        table = describe_image(&image, &arena);
    }
    ok = ok && sp_describe_renderware(path, &arena, &table, &err);
    if (ok) {
        print(&table);
    }
    sp_arena_deinit(&arena);
    sp_image_deinit(&image);
    sp_loose_model_deinit(&loose);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

const sp_command sp_info_command = {
    .name = "info",
    .summary = "Describes a model, an image, a sound or an archive, as one JSON object.",
    .details = "A model is described as the engine sees it: in metres, with Y up, and with its import settings.\n"
               "An .lsim scene is described as it is stored.\n"
               "For a map, such as an .ipl, it counts what an import would find.\n"
               "FILE may be from the starter kit, such as builtin:sedan or builtin:horn.",
    .operands = {"FILE"},
    .run = run,
};
