#include "app/viewer.h"

#include "anim/animator.h"
#include "anim/rig.h"
#include "app/features.h"
#include "app/screen.h"
#include "asset/load.h"
#include "core/file.h"
#include "core/log.h"
#include "formats/models/formats.h"
#include "formats/renderware/archive.h"
#include "model/clip_bounds.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/sky.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

enum {
    NO_CLIP = -1,
};

/// In metres, corner to corner. Every model is scaled to it, so that one lens and one shadow distance suit them all.
static const double shown_size = 5;

static const sp_lens lens = {.fov_deg = 35, .near_clip = 0.02, .far_clip = 2000};
static const double first_yaw_deg = 32;
static const double first_pitch_deg = 18;
static const double picture_share = 0.85;

static const double radians_per_pixel = 0.005;
static const double radians_per_second = 2;
static const double zooms_per_second = 1.5;

/// A clip that is shorter than this is a pose.
static const double least_clip_seconds = 0.1;

struct sp_viewer {
    char *path;
    sp_entity subject, floor, camera;
    int clip;         ///< Among the model's own, and then among the moves that it can borrow.
    sp_bounds bounds; ///< In the world.
    double yaw, pitch, distance;
    uint32_t revision;
};

bool sp_viewer_takes(const char *path)
{
    return sp_builtin_name(path) || (sp_path_is_model(path) && sp_file_kind_of(path) != SP_FILE_FOLDER);
}

/// The starter kit's, if the model is a person; otherwise none.
static const sp_model *borrowed_moves(sp_world *world, const sp_rig *rig)
{
    static const sp_model none;
    return rig->humanoid.is_whole ? sp_world_model(world, SP_KIT_MOVES) : &none;
}

static int count_clips(sp_world *world, const sp_rig *rig)
{
    return (int)(rig->model->clips.count + borrowed_moves(world, rig)->clips.count);
}

static const sp_clip *clip_at(sp_world *world, const sp_rig *rig, int number)
{
    int own = (int)rig->model->clips.count;
    return number < own ? &rig->model->clips.items[number] : &borrowed_moves(world, rig)->clips.items[number - own];
}

/// What Mesh.Clip calls it; the caller frees it. Its own go by number, since two may share a name.
static char *clip_reference(sp_world *world, const sp_rig *rig, int number)
{
    int own = (int)rig->model->clips.count;
    return number < own ? sp_format("#%d", number) : sp_format(SP_KIT_MOVES "#%s", clip_at(world, rig, number)->name);
}

/// An artist's file shows only what is in it, but the kit's people have no clips besides the kit's moves.
static int first_real_clip(sp_world *world, const sp_rig *rig)
{
    int count = sp_builtin_name(rig->path) ? count_clips(world, rig) : (int)rig->model->clips.count;
    for (int number = 0; number < count; number++) {
        const sp_clip *clip = clip_at(world, rig, number);
        SP_EACH (const sp_channel, channel, &clip->channels) {
            if (channel->key_count > 1 && clip->seconds >= least_clip_seconds) {
                return number;
            }
        }
    }
    return NO_CLIP;
}

static bool find_clip(sp_viewer *viewer, sp_world *world, sp_rig *rig, const char *name, sp_error *err)
{
    sp_cue cue;
    if (!sp_rig_find_cue(world, rig, &sp_mesh_defaults, name, &cue, err)) {
        return false;
    }
    for (viewer->clip = 0; viewer->clip < count_clips(world, rig); viewer->clip++) {
        if (clip_at(world, rig, viewer->clip) == cue.motion->source) {
            return true;
        }
    }
    return sp_fail(err, SP_ERR_RANGE, "--clip takes one of the model's clips, and %s is in another file", name);
}

static sp_pose *pose_of(sp_world *world, sp_entity entity)
{
    return &((sp_transform *)sp_modify(world, entity, &sp_transform_component))->local;
}

/// Scales the model, and stands it on the middle of the floor.
static void place_subject(sp_viewer *viewer, sp_world *world, sp_rig *rig)
{
    const sp_mesh *mesh = sp_get(world, viewer->subject, &sp_mesh_component);
    sp_bounds bounds = rig->model->bounds;
    sp_cue cue;
    if (viewer->clip != NO_CLIP && sp_rig_find_cue(world, rig, mesh, mesh->playback.clip, &cue, NULL)) {
        bounds = sp_clip_bounds(rig->model, cue.motion->keys);
    }
    double size = sp_vec3_distance(bounds.min, bounds.max);
    double scale = size > 0 ? shown_size / size : 1;
    sp_vec3 foot = sp_bounds_centre(&bounds);
    foot.y = bounds.min.y;
    sp_pose *pose = pose_of(world, viewer->subject);
    pose->position = sp_vec3_scale(foot, -scale);
    pose->scale = (sp_vec3){scale, scale, scale};
    viewer->bounds = sp_bounds_posed(&bounds, pose);
}

static sp_quat camera_rotation(const sp_viewer *viewer)
{
    return sp_quat_mul(sp_quat_from_axis(SP_UP, viewer->yaw), sp_quat_from_axis((sp_vec3){1, 0, 0}, -viewer->pitch));
}

/// The least distance from which every corner of the bounds is well inside the picture.
static double framing_distance(const sp_viewer *viewer, double aspect)
{
    sp_quat rotation = camera_rotation(viewer);
    sp_vec3 right = sp_quat_rotate(rotation, (sp_vec3){1, 0, 0});
    sp_vec3 up = sp_quat_rotate(rotation, SP_UP);
    sp_vec3 back = sp_vec3_cross(right, up);
    sp_vec3 half = sp_bounds_half_size(&viewer->bounds);
    double slope = picture_share * tan(sp_radians(lens.fov_deg) / 2);
    double distance = shown_size / 2;
    for (int i = 0; i < 8; i++) {
        sp_vec3 corner = sp_vec3_mul(half, (sp_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        double reach = fmax(fabs(sp_vec3_dot(corner, right)) / aspect, fabs(sp_vec3_dot(corner, up)));
        distance = fmax(distance, sp_vec3_dot(corner, back) + reach / slope);
    }
    return distance;
}

static void place_camera(const sp_viewer *viewer, sp_world *world)
{
    sp_pose *pose = pose_of(world, viewer->camera);
    pose->rotation = camera_rotation(viewer);
    pose->position = sp_vec3_add(sp_bounds_centre(&viewer->bounds),
                                 sp_quat_rotate(pose->rotation, (sp_vec3){0, 0, viewer->distance}));
    bool is_below = pose->position.y < 0;
    if (is_below != (((const sp_mesh *)sp_get(world, viewer->floor, &sp_mesh_component))->color.a == 0)) {
        ((sp_mesh *)sp_modify(world, viewer->floor, &sp_mesh_component))->color.a = is_below ? 0 : 1;
    }
}

static void play_clip(const sp_viewer *viewer, sp_world *world, const sp_rig *rig)
{
    sp_playback *playback = &((sp_mesh *)sp_modify(world, viewer->subject, &sp_mesh_component))->playback;
    playback->is_playing = viewer->clip != NO_CLIP;
    if (playback->is_playing) {
        free(playback->clip);
        playback->clip = clip_reference(world, rig, viewer->clip);
        const sp_clip *clip = clip_at(world, rig, viewer->clip);
        sp_log_info("MAIN", "clip %d of %d: \"%s\", %.3g s", viewer->clip + 1, count_clips(world, rig), clip->name,
                    clip->seconds);
    }
}

static void build_stage(sp_viewer *viewer, sp_world *world)
{
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = viewer->path;
    viewer->subject = sp_node_spawn(world, "Model");
    sp_add(world, viewer->subject, &sp_mesh_component, &mesh);

    mesh.file_path = (char *)"builtin:plane";
    mesh.color = (sp_color){0.52, 0.54, 0.57, 1};
    mesh.specular = 0;
    mesh.cast_shadows = false;
    viewer->floor = sp_node_spawn(world, "Floor");
    sp_add(world, viewer->floor, &sp_mesh_component, &mesh);
    // A little low, so that a model that is flat does not flicker against it.
    *pose_of(world, viewer->floor) = (sp_pose){{0, -0.002 * shown_size, 0}, SP_QUAT_IDENTITY, {2000, 1, 2000}};

    viewer->camera = sp_node_spawn(world, "Camera");
    sp_add(world, viewer->camera, &sp_camera_component, &(sp_camera){.primary = true, .lens = lens});

    sp_sky *sky = sp_resource_modify(world, &sp_sky_resource);
    sky->sun_direction = (sp_vec3){0.3, -0.7, -0.65};
    sky->fog_density = 0.004;
    sky->shadow_distance = 78;
}

static double picture_aspect(const sp_game *game)
{
    const sp_screen_desc *screen = &game->screen_desc;
    const sp_defaults *defaults = &game->project->config.defaults;
    return screen->width > 0 ? (double)screen->width / screen->height
                             : (double)defaults->window_width / defaults->window_height;
}

static bool open_model(sp_viewer *viewer, sp_game *game, const char *clip, sp_error *err)
{
    // A missing texture fails the check too, but the model can still be shown.
    if (!sp_assets_check(game->assets, SP_ASSET_MODEL, viewer->path, err) &&
        sp_assets_model_is_missing(game->assets, sp_assets_request_model(game->assets, viewer->path))) {
        return false;
    }
    sp_rig *rig = sp_rig_of(game->world, viewer->path);
    const sp_model *model = rig->model;
    viewer->clip = first_real_clip(game->world, rig);
    if (clip && !find_clip(viewer, game->world, rig, clip, err)) {
        return false;
    }
    sp_vec3 size = sp_vec3_sub(model->bounds.max, model->bounds.min);
    if (model->parts.count == 0) {
        sp_log_warn("MAIN", "%s has nothing to draw", viewer->path);
    } else {
        sp_log_info("MAIN", "%s is %.3g m wide, %.3g m high and %.3g m long", viewer->path, size.x, size.y, size.z);
    }
    viewer->yaw = sp_radians(first_yaw_deg);
    viewer->pitch = sp_radians(first_pitch_deg);
    build_stage(viewer, game->world);
    play_clip(viewer, game->world, rig);
    place_subject(viewer, game->world, rig);
    viewer->distance = framing_distance(viewer, picture_aspect(game));
    place_camera(viewer, game->world);
    return true;
}

sp_game *sp_viewer_create_game(const sp_game_desc *desc, sp_screen_desc screen, const char *clip, sp_error *err)
{
    bool builtin = sp_builtin_name(desc->path) != NULL;
    size_t outer = sp_packed_outer_length(desc->path);
    char *file = sp_format("%.*s", (int)(outer > 0 ? outer : strlen(desc->path)), desc->path);
    char *folder = builtin ? sp_strdup(".") : sp_path_parent(file);
    const char *inside = desc->path + (sp_path_name(file) - file);
    free(file);
    sp_game *game = sp_game_open_bare(desc, folder);
    free(folder);
    game->screen_desc = screen;
    game->viewer = sp_new(sp_viewer);
    game->viewer->path = sp_strdup(builtin ? desc->path : inside);
    free(game->project->manifest.name);
    game->project->manifest.name = sp_strdup(game->viewer->path);
    if (!sp_game_load(game, NULL, NULL, NULL, err) || !open_model(game->viewer, game, clip, err)) {
        sp_game_destroy(game);
        return NULL;
    }
    sp_features_start(game->world);
    return game;
}

void sp_viewer_destroy(sp_viewer *viewer)
{
    if (viewer) {
        free(viewer->path);
        free(viewer);
    }
}

/// -1, 0 or 1.
static int clip_step(const sp_game *game)
{
    if (sp_input_pressed(&game->input, &game->previous_input, SP_ACTION_MOVE_X)) {
        return game->input.actions[SP_ACTION_MOVE_X] > 0 ? 1 : -1;
    }
    return sp_input_pressed(&game->input, &game->previous_input, SP_ACTION_JUMP);
}

void sp_viewer_drop_clip(const sp_viewer *viewer, sp_world *world)
{
    if (viewer) {
        ((sp_mesh *)sp_modify(world, viewer->subject, &sp_mesh_component))->playback.is_playing = false;
        sp_remove(world, viewer->subject, &sp_animator_component);
    }
}

static void choose_clip(sp_viewer *viewer, sp_game *game)
{
    sp_world *world = game->world;
    sp_rig *rig = sp_rig_of(world, viewer->path);
    int count = count_clips(world, rig);
    int step = count > 0 ? clip_step(game) : 0;
    if (sp_world_assets_changed(world, &viewer->revision)) {
        viewer->clip = viewer->clip != NO_CLIP && viewer->clip < count ? viewer->clip : first_real_clip(world, rig);
        play_clip(viewer, world, rig);
        place_subject(viewer, world, rig);
    }
    if (step != 0) {
        viewer->clip = viewer->clip == NO_CLIP ? 0 : (viewer->clip + count + step) % count;
        play_clip(viewer, world, rig);
    }
}

void sp_viewer_update(sp_viewer *viewer, sp_game *game)
{
    choose_clip(viewer, game);
    const sp_input *input = &game->input;
    double turn = radians_per_second * SP_TICK_SECONDS;
    viewer->yaw -= input->look_px.x * radians_per_pixel + input->actions[SP_ACTION_LOOK_X] * turn;
    viewer->pitch -= input->look_px.y * radians_per_pixel + input->actions[SP_ACTION_LOOK_Y] * turn;
    viewer->pitch = sp_clamp(viewer->pitch, -SP_PI / 2, SP_PI / 2);
    viewer->distance *= exp2(-input->actions[SP_ACTION_MOVE_Y] * zooms_per_second * SP_TICK_SECONDS);
    viewer->distance = sp_clamp(viewer->distance, shown_size / 20, shown_size * 40);
    place_camera(viewer, game->world);
}
