#include "editor/clips/preview.h"

#include "anim/animator.h"
#include "edit/picking.h"
#include "editor/ui/typing.h"
#include "reflect/json.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#include <string.h>

static const double fov_deg = 30;
static const double degrees_a_point = 0.5;

static const char stage[] = "{\"skybox\": {\"SkyColor\": [0.2, 0.22, 0.26], \"HorizonColor\": [0.2, 0.22, 0.26],"
                            "\"SunDirection\": [0.3, -0.7, -0.6], \"AmbientIntensity\": 7, \"FogDensity\": 0,"
                            "\"Bloom\": 0, \"ShadowDistance\": 0}, \"entities\": []}";

void sp_preview_close(const sp_editor *editor, sp_clip_preview *preview)
{
    if (preview->game) {
        editor->document->host.stop(preview->game);
        sp_gpu_layer_deinit(&preview->layer);
    }
    sp_clip_preview old = *preview;
    memset(preview, 0, sizeof *preview);
    preview->has_created_clips = old.has_created_clips;
    preview->frame = old.frame;
    free(old.clip);
    free(old.fault);
}

static bool open_game(sp_editor *editor, sp_clip_preview *preview)
{
    const sp_document *document = editor->document;
    if (preview->world_revision != document->world_revision) {
        sp_preview_close(editor, preview);
    }
    if (!preview->game && !preview->fault) {
        sp_value scene;
        sp_error err;
        sp_json_parse(stage, strlen(stage), &editor->arena, &scene, NULL);
        sp_game_start start = {document->project_path, &scene, "the preview", .editing = true};
        preview->game = document->host.start(document->host.context, &start, &err);
        preview->world = preview->game ? document->host.parts(preview->game).world : NULL;
        preview->fault = preview->game ? NULL : sp_strdup(err.message);
        preview->world_revision = document->world_revision;
    }
    return preview->game != NULL;
}

static void copy_figure(const sp_document *document, sp_clip_preview *preview, sp_entity holder)
{
    sp_world *world = preview->world;
    if (!sp_entity_is_null(preview->figure)) {
        sp_world_delete_entity(world, preview->figure);
    }
    sp_mesh mesh = *(const sp_mesh *)sp_get(document->world, holder, &sp_mesh_component);
    mesh.adopted = 0;
    mesh.only_at_night = false;
    mesh.playback = sp_mesh_defaults.playback;
    mesh.playback.is_playing = false;
    mesh.created_clips.count = preview->has_created_clips ? mesh.created_clips.count : 0;
    preview->figure = sp_node_spawn_transient(world, SP_NO_ENTITY, "Figure");
    sp_add(world, preview->figure, &sp_mesh_component, &mesh);
    sp_transform *transform = sp_modify(world, preview->figure, &sp_transform_component);
    transform->local.scale = sp_transform_world_pose(document->world, holder).scale;
    document->host.settle(preview->game);
    preview->bounds = sp_tree_bounds(world, preview->figure);
    if (sp_bounds_is_empty(&preview->bounds)) {
        preview->bounds = (sp_bounds){{-1, 0, -1}, {1, 2, 1}};
    }
    preview->holder = holder;
    preview->revision = document->revision;
}

static void pose(const sp_document *document, sp_clip_preview *preview)
{
    sp_world *world = preview->world;
    sp_animator *animator = sp_animator_of(world, preview->figure);
    sp_error err = {.message = "It shows no model."};
    sp_cue cue;
    free(preview->fault);
    preview->fault = NULL;
    if (!animator || !preview->clip[0] ||
        !sp_rig_find_cue(world, animator->rig, sp_get(world, preview->figure, &sp_mesh_component), preview->clip, &cue,
                         &err)) {
        preview->fault = preview->clip[0] ? sp_strdup(err.message) : NULL;
        preview->last_frame = preview->frame = 0;
    } else {
        SP_EACH (sp_track, old, &animator->tracks) {
            old->weight = old->goal = 0;
        }
        sp_animator_drop_faded(animator);
        preview->frame_rate = cue.motion->source->frame_rate;
        preview->last_frame = round(cue.seconds * preview->frame_rate);
        preview->frame = fmin(preview->frame, preview->last_frame);
        sp_track track = {.layer = SP_LAYER_BODY, .weight = 1, .goal = 1, .freeze = true};
        sp_animator_add_track(animator, track, preview->clip, &cue)->seconds =
            fmin(preview->frame / preview->frame_rate, cue.seconds);
    }
    document->host.settle(preview->game);
    preview->posed_frame = preview->frame;
    preview->is_stale = true;
}

bool sp_preview_show(sp_editor *editor, sp_clip_preview *preview, sp_entity holder, const char *clip)
{
    const sp_document *document = editor->document;
    if (!open_game(editor, preview)) {
        sp_gui_paragraph(SP_TONE_ERROR, preview->fault);
        return false;
    }
    bool is_new = !preview->clip || preview->revision != document->revision ||
                  memcmp(&holder, &preview->holder, sizeof holder) != 0;
    if (is_new) {
        copy_figure(document, preview, holder);
    }
    if (is_new || preview->frame != preview->posed_frame || strcmp(preview->clip, clip) != 0) {
        free(preview->clip);
        preview->clip = sp_strdup(clip);
        pose(document, preview);
    }
    return true;
}

static sp_view view_of(const sp_clip_preview *preview, sp_vec2 size)
{
    sp_quat rotation = sp_quat_mul(sp_quat_from_axis(SP_UP, sp_radians(preview->yaw_deg - 50)),
                                   sp_quat_from_axis((sp_vec3){1, 0, 0}, sp_radians(preview->pitch_deg - 12)));
    double radius = fmax(sp_vec3_length(sp_bounds_half_size(&preview->bounds)), 1e-3) * (preview->has_focus ? 0.4 : 1);
    double distance = radius / tan(sp_radians(fov_deg) / 2) * fmax(size.y / size.x, 1) * exp(-preview->nearness);
    sp_vec3 focus = preview->has_focus ? preview->focus : sp_bounds_centre(&preview->bounds);
    return (sp_view){sp_vec3_add_scaled(focus, sp_quat_rotate(rotation, (sp_vec3){0, 0, 1}), distance),
                     rotation,
                     {fov_deg, distance / 20, 20 * (distance + radius)}};
}

void sp_preview_draw_picture(sp_clip_preview *preview, bool left_turns)
{
    sp_vec2 size = {fmax(sp_gui_room().x, 1), fmax(sp_gui_room().y - SP_TIMELINE_HEIGHT, 1)};
    sp_gui_hot_spot("Preview", size);
    if (sp_gui_item_is_active() && (sp_gui_mouse_dragged(1) || (left_turns && sp_gui_mouse_dragged(0)))) {
        preview->yaw_deg -= degrees_a_point * sp_gui_mouse_motion().x;
        preview->pitch_deg = sp_clamp(preview->pitch_deg - degrees_a_point * sp_gui_mouse_motion().y, -75, 100);
    }
    preview->nearness = sp_clamp(preview->nearness + (sp_gui_item_is_hovered() ? 0.15 * sp_gui_wheel() : 0), -2, 3);
    sp_view view = view_of(preview, size);
    int width = (int)ceil(size.x * sp_gui_scale());
    int height = (int)ceil(size.y * sp_gui_scale());
    preview->is_stale = preview->is_stale || !sp_vec3_equal(view.position, preview->sight.view.position) ||
                        width != preview->layer.width || height != preview->layer.height;
    preview->sight = (sp_sight){sp_gui_item_box(), .view = view};
    sp_gpu_layer_fit(&preview->layer, width, height, SP_GPU_BYTES);
    sp_gui_box box = preview->sight.box;
    sp_gui_draw_image(box, preview->layer.texture, true);
    sp_gui_tooltip("Drag to turn the view, and scroll to zoom");
    if (preview->fault) {
        sp_gui_draw_paragraph((sp_gui_box){{box.min.x + 8, box.min.y + 6}, box.max}, sp_gui_color(SP_TONE_ERROR),
                              preview->fault);
    }
}

void sp_preview_render(sp_editor *editor, sp_clip_preview *preview)
{
    if (!preview->game || !preview->is_stale || preview->layer.width == 0) {
        return;
    }
    preview->is_stale = false;
    sp_game_easel easel;
    sp_error err;
    sp_mapping canvas = SP_MAPPING_IDENTITY;
    if (editor->document->host.easel(preview->game, &easel, &err) &&
        sp_renderer_draw_part(easel.renderer, preview->world, &preview->sight.view, &canvas, preview->layer.width,
                              preview->layer.height, &err)) {
        sp_renderer_copy(easel.renderer, &preview->layer);
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
}

static void add_clips(sp_arena *arena, const sp_model *model, sp_value *names)
{
    for (size_t i = 0; model && i < model->clips.count; i++) {
        const char *name = sp_or_empty(model->clips.items[i].name);
        bool is_known = name[0] == '\0';
        for (uint32_t k = 0; k < names->count; k++) {
            is_known = is_known || sp_same_name(names->items[k].text, name);
        }
        if (!is_known) {
            sp_value_append(arena, names, NULL, sp_value_text(sp_arena_strdup(arena, name)));
        }
    }
}

sp_value sp_preview_list_clips(sp_editor *editor, const sp_clip_preview *preview)
{
    sp_value names = SP_EMPTY_LIST;
    const sp_mesh *mesh = sp_get(preview->world, preview->figure, &sp_mesh_component);
    sp_rig *rig = sp_rig_of(preview->world, mesh->file_path);
    sp_cue cue;
    sp_error err;
    add_clips(&editor->arena, rig ? rig->model : NULL, &names);
    if (rig && sp_rig_find_cue(preview->world, rig, mesh, SP_KIT_MOVES "#idle", &cue, &err)) {
        add_clips(&editor->arena, sp_world_model(preview->world, SP_KIT_MOVES), &names);
    }
    return names;
}
