#include "asset/import_settings.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"
#include "model/check.h"
#include "model/color.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <ctype.h>

enum {
    SETTINGS_VERSION = 1,
    MOST_DICTIONARIES = 64,
};

static const char *const axis_names[] = {"AUTO", "X", "-X", "Y", "-Y", "Z", "-Z", NULL};
static const char *const origin_names[] = {"FILE", "BASE", "CENTER", NULL};
static const char *const collider_names[] = {"NONE", "BOX", "MESH", NULL};
static const sp_vec3 axes[] = {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

static const sp_field fields[] = {
    SP_FIELD(sp_import_settings, version, "version", .doc = "The version of the format."),
    SP_FIELD(sp_import_settings, scale, "Scale", .doc = "Multiplies its size, after any fitting.", SP_RANGE(1e-6, 1e6)),
    SP_FIELD(sp_import_settings, length, "Length", .doc = "Fits it to this from front to back, unless 0.", .unit = "m",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_import_settings, height, "Height", .doc = "Fits it to this from top to bottom, unless 0.", .unit = "m",
             SP_RANGE(0, 1e6)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_import_settings, facing, "Facing", .names = axis_names,
                .doc = "Where it faces with no settings; it is turned to face Z."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_import_settings, up, "Up", .names = axis_names,
                .doc = "Where its top points with no settings; it is turned to point along Y."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_import_settings, origin, "Origin", .names = origin_names,
                .doc = "Where the file has it, in the middle of its underside, or in its middle."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_import_settings, collider, "Collider", .names = collider_names,
                .doc = "For an entity that shows it and has no collider of its own."),
    SP_FIELD(sp_import_settings, frame_rate, "FrameRate", .doc = "What its clips' frames count in; 0 for the file's.",
             .unit = "1/s", SP_RANGE(0, 1000)),
    SP_FIELD(sp_import_settings, srgb_colors, "SrgbColors",
             .doc = "Whether its materials' colours are sRGB, in a format that should hold linear ones."),
    SP_FIELD(sp_import_settings, lods, "Lods", .doc = "Whether coarser versions are drawn far away."),
    SP_FIELD(sp_import_settings, two_sided, "TwoSided", .doc = "Draws the backs of its faces too."),
    SP_LIST_FIELD(sp_import_settings, textures, "Textures", .item = &(const sp_field)SP_ITEM(char *),
                  .max_count = MOST_DICTIONARIES, .doc = "For a DFF: the TXD files to look in first, from its folder."),
    SP_LIST_FIELD(
        sp_import_settings, clumps, "Clumps", .item = &(const sp_field)SP_ITEM(int), .max_count = SP_MAX_MODEL_CLUMPS,
        .doc = "For a DFF: the clumps that show, counting from 1. With none, all but versions of an earlier one."),
};

static sp_vec3 up_of(const sp_import_settings *settings)
{
    return axes[settings->up == SP_AXIS_AUTO ? SP_AXIS_Y : settings->up];
}

/// Tools that have Z up face their models along -Y.
static sp_vec3 facing_of(const sp_import_settings *settings)
{
    if (settings->facing != SP_AXIS_AUTO) {
        return axes[settings->facing];
    }
    double tilt = up_of(settings).z;
    return tilt != 0 ? (sp_vec3){0, -tilt, 0} : axes[SP_AXIS_Z];
}

static const sp_import_settings defaults = {.version = SETTINGS_VERSION, .scale = 1, .lods = true};

const sp_type sp_import_settings_type = SP_TYPE(sp_import_settings, "import settings", fields, .defaults = &defaults,
                                                .doc = "How a model is brought into the engine's space.");

char *sp_import_settings_path(const char *path)
{
    size_t outer = sp_packed_outer_length(path);
    if (outer == 0) {
        return sp_format("%s" SP_IMPORT_SETTINGS_ENDING, path);
    }
    char *settings =
        sp_format("%.*s" SP_PACKED_SETTINGS_ENDING "%s" SP_IMPORT_SETTINGS_ENDING, (int)outer, path, path + outer);
    for (char *at = settings + outer; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return settings;
}

void sp_import_settings_deinit(sp_import_settings *settings)
{
    sp_object_deinit(&sp_import_settings_type, settings);
    *settings = defaults;
}

static bool conflict(const sp_value *table, const char *key, const char *message, sp_error *err)
{
    const sp_value *at_fault = sp_value_find(table, key);
    sp_error_set(err, SP_ERR_CONFLICT, "%s", message);
    if (err) {
        err->line = (at_fault ? at_fault : table)->line;
    }
    return false;
}

static bool check(const sp_import_settings *settings, const sp_value *table, sp_error *err)
{
    if (settings->length > 0 && settings->height > 0) {
        return conflict(table, "Height", "it can be fitted to a Length or to a Height, but not to both", err);
    }
    return sp_vec3_dot(up_of(settings), facing_of(settings)) == 0 ||
           conflict(table, "Facing", "Facing and Up lie along one axis; they must be at right angles", err);
}

bool sp_import_settings_set(sp_import_settings *settings, sp_value *table, sp_error *err)
{
    for (uint32_t i = 0; table->kind == SP_VALUE_TABLE && i < table->count; i++) {
        sp_value *value = &table->items[i];
        if (value->kind == SP_VALUE_TEXT && value->text[0] == '+') {
            value->text++; // "+Z" is "Z".
        }
    }
    sp_import_settings changed;
    sp_object_init(&sp_import_settings_type, &changed, settings);
    bool ok = sp_object_set(&sp_import_settings_type, &changed, table, NULL, NULL, err) && check(&changed, table, err);
    sp_import_settings_deinit(ok ? settings : &changed);
    if (ok) {
        *settings = changed;
    }
    return ok;
}

bool sp_import_settings_load(const char *path, sp_import_settings *settings, sp_error *err)
{
    *settings = defaults;
    if (sp_file_kind_of(path) == SP_FILE_MISSING) {
        return true;
    }
    sp_arena arena = {0};
    sp_value file;
    bool ok =
        sp_json_load(path, &arena, &file, err) &&
        ((sp_check_format_version(&file, SETTINGS_VERSION, err) && sp_import_settings_set(settings, &file, err)) ||
         sp_error_in_file(err, path));
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_import_settings_save(const char *path, const sp_import_settings *settings, sp_error *err)
{
    sp_arena arena = {0};
    sp_field_mask version = sp_field_bit(&sp_import_settings_type, &fields[0]);
    sp_value file = sp_object_get_authored(&sp_import_settings_type, settings, NULL, version, &arena);
    char *folder = sp_path_parent(path);
    bool ok = sp_folder_create(folder, err) && sp_json_save(path, &file, err);
    free(folder);
    sp_arena_deinit(&arena);
    return ok;
}

static void turn(const sp_import_settings *settings, sp_trs *root)
{
    sp_vec3 up = up_of(settings);
    sp_vec3 facing = facing_of(settings);
    sp_affine turning = {{sp_lanes_of_vec3(sp_vec3_cross(up, facing)), sp_lanes_of_vec3(up), sp_lanes_of_vec3(facing)}};
    sp_quat rotation = sp_quat_mul(sp_affine_to_pose(&turning).rotation, sp_quat_of_lanes(root->rotation));
    root->rotation = sp_lanes_of_quat(rotation);
}

/// `lift` is what the reader has moved it by, and `bounds` are without that.
static void fit(const sp_import_settings *settings, const sp_bounds *bounds, sp_vec3 lift, sp_trs *root)
{
    sp_vec3 size = sp_vec3_sub(bounds->max, bounds->min);
    double scale = settings->scale;
    scale *= settings->length > 0 && size.z > 0 ? settings->length / size.z : 1;
    scale *= settings->height > 0 && size.y > 0 ? settings->height / size.y : 1;
    root->scale *= (float)scale;
    root->translation = sp_lanes_of_vec3(sp_vec3_scale(lift, scale));
    if (settings->origin != SP_ORIGIN_FILE) {
        sp_vec3 origin = sp_bounds_centre(bounds);
        origin.y = settings->origin == SP_ORIGIN_BASE ? bounds->min.y : origin.y;
        root->translation = sp_lanes_of_vec3(sp_vec3_scale(origin, -scale));
    }
}

static void make_linear(sp_material *material)
{
    for (int i = 0; i < 3; i++) {
        material->color[i] = (float)sp_srgb_to_linear(sp_clamp(material->color[i], 0, 1));
    }
}

void sp_import_settings_apply(const sp_import_settings *settings, sp_model *model)
{
    sp_trs *root = &model->frames.items[0].rest;
    sp_vec3 lift = sp_vec3_of_lanes(root->translation);
    root->translation = (sp_lanes){0};
    turn(settings, root);
    if (settings->length > 0 || settings->height > 0 || settings->origin != SP_ORIGIN_FILE) {
        sp_model_measure(model);
    }
    fit(settings, &model->bounds, lift, root);
    sp_model_measure(model);
    model->collider = settings->collider;
    for (size_t i = 0; settings->srgb_colors && i < model->materials.count; i++) {
        make_linear(&model->materials.items[i]);
    }
    SP_EACH (sp_clip, clip, &model->clips) {
        clip->frame_rate = settings->frame_rate > 0 ? settings->frame_rate : clip->frame_rate;
    }
    SP_EACH (sp_geometry, geometry, &model->geometries) {
        geometry->two_sided |= settings->two_sided;
        SP_EACH (sp_section, section, &geometry->sections) {
            section->level_count = settings->lods ? section->level_count : 1;
        }
    }
}
