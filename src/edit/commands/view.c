// Looking at the scene: from where, what is there, and pictures of it.
#include "edit/commands/commands.h"

#include "core/path.h"
#include "edit/outlook.h"
#include "edit/picking.h"
#include "formats/images/image_file.h"
#include "scene/transform.h"

#define PLACE .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)
#define SIDE .unit = "px", SP_RANGE(0, SP_MAX_IMAGE_SIDE)

typedef struct looking {
    sp_vec3 position, target;
    double fov_deg;
    sp_ids entities;
    sp_vec2 point;
    bool selects;
    char *path;
    int width, height;
} looking;

static const sp_field set_fields[] = {
    SP_FIELD(looking, position, "position", .doc = "Of the eye.", PLACE),
    SP_FIELD(looking, target, "target", .doc = "What it looks at.", PLACE),
    SP_FIELD(looking, fov_deg, "fov", .doc = "From top to bottom.", .unit = "degrees", SP_RANGE(1, 170)),
};

static const sp_field frame_fields[] = {SP_TARGETS_FIELD(looking, entities)};

static const sp_field pick_fields[] = {
    SP_FIELD(looking, point.x, "x", .doc = "-1 is the picture's left edge, and 1 its right.", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(looking, point.y, "y", .doc = "-1 is its bottom, and 1 its top.", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(looking, selects, "select", .doc = "What is hit becomes the selection; a miss clears it."),
};

static const sp_field screenshot_fields[] = {
    SP_FIELD(looking, path, "path", .doc = "Ends in .png. From the project's folder, unless it is absolute."),
    SP_FIELD(looking, width, "width", .doc = "With 0, the view's.", SIDE),
    SP_FIELD(looking, height, "height", .doc = "With 0, the view's.", SIDE),
};

static const looking defaults = {.position = {6, 5, 10}, .fov_deg = 60};

static bool look_from(sp_edit *edit, const sp_view *view)
{
    sp_outlook outlook = edit->document->outlook;
    outlook.has_view = view != NULL;
    outlook.view = view ? *view : outlook.view;
    sp_document_set_outlook(edit->document, &outlook);
    return true;
}

static bool set(sp_edit *edit, const void *arguments)
{
    const looking *given = arguments;
    sp_vec3 ahead = sp_vec3_sub(given->target, given->position);
    if (sp_vec3_length(ahead) == 0) {
        return sp_fail(edit->err, SP_ERR_RANGE, "`target` must lie apart from `position`");
    }
    sp_view view = {given->position, sp_quat_look(sp_vec3_normalize(ahead)),
                    sp_view_lens_of(edit->world, SP_NO_ENTITY)};
    view.lens.fov_deg = given->fov_deg;
    return look_from(edit, &view);
}

static bool reset(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    return look_from(edit, NULL);
}

static bool frame(sp_edit *edit, const void *arguments)
{
    sp_ids targets;
    if (!sp_edit_targets(edit, &((const looking *)arguments)->entities, true, &targets)) {
        return false;
    }
    sp_view view = sp_document_view(edit->document);
    sp_document_settle(edit->document);
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_id, id, &targets) {
        sp_entity entity = sp_node_find(edit->world, *id);
        sp_bounds own = sp_tree_bounds(edit->world, entity);
        if (sp_bounds_is_empty(&own)) {
            own = sp_bounds_around(sp_transform_world_position(edit->world, entity), (sp_vec3){0.5, 0.5, 0.5});
        }
        bounds = sp_bounds_join(bounds, own);
    }
    double radius = fmax(sp_vec3_distance(bounds.min, bounds.max) / 2, 2 * view.lens.near_clip);
    sp_vec3 back = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, 1});
    view.position =
        sp_vec3_add_scaled(sp_bounds_centre(&bounds), back, radius / sin(sp_radians(view.lens.fov_deg) / 2));
    return look_from(edit, &view);
}

/// Gives the `point` of a hit in three dimensions.
static sp_id pick_shown(sp_edit *edit, sp_vec2 point)
{
    sp_document *document = edit->document;
    sp_document_fit_display(document);
    const sp_world *world = sp_document_shown(document).world;
    sp_vec2 size = {document->outlook.width, document->outlook.height};
    sp_fit fit = sp_canvas_fit(world, size);
    sp_vec2 pixel = {(1 + point.x) * size.x / 2, (1 - point.y) * size.y / 2};
    sp_id id = sp_pick_flat(world, NULL, sp_fit_from_window(&fit, pixel));
    if (id || sp_canvas_is_flat(world)) {
        return id;
    }
    sp_view view = sp_document_view(document);
    sp_pick_ray ray = sp_pick_ray_through(&view, size.x / size.y, point);
    double distance = 0;
    id = sp_pick(world, &ray, &distance);
    if (id) {
        sp_vec3 hit = sp_vec3_add_scaled(ray.origin, ray.direction, distance);
        sp_value_append(edit->arena, &edit->result, "point", sp_value_vec3(edit->arena, hit));
    }
    return id;
}

static bool pick(sp_edit *edit, const void *arguments)
{
    const looking *given = arguments;
    sp_id id = pick_shown(edit, given->point);
    id = sp_scene_id_of(edit->world, sp_node_find(edit->world, id)); // A game may have spawned it.
    if (given->selects) {
        sp_selection_replace(edit->document, &id, id != 0);
    }
    sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, id));
    return true;
}

static bool save_picture(sp_document *document, const char *path, sp_error *err)
{
    sp_game_easel easel;
    if (!sp_document_easel(document, &easel, err) || !sp_document_draw(document, &easel, err)) {
        return false;
    }
    sp_image picture = sp_renderer_read(easel.renderer);
    bool ok = sp_image_save_png(path, &picture, err);
    sp_image_deinit(&picture);
    return ok;
}

static bool screenshot(sp_edit *edit, const void *arguments)
{
    const looking *given = arguments;
    if (!sp_path_has_extension(sp_or_empty(given->path), ".png")) {
        return sp_fail(edit->err, SP_ERR_RANGE, "a screenshot is a PNG, so its `path` must end in .png");
    }
    sp_document *document = edit->document;
    sp_world *world = sp_document_shown(document).world;
    sp_display display = *sp_display_of(world);
    sp_outlook outlook = document->outlook;
    document->outlook.width = given->width > 0 ? given->width : outlook.width;
    document->outlook.height = given->height > 0 ? given->height : outlook.height;
    const char *path = sp_edit_whole_path(edit, given->path);
    bool ok = save_picture(document, path, edit->err);
    *(sp_display *)sp_resource_modify(world, &sp_display_resource) = display;
    sp_document_set_outlook(document, &outlook);
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    return ok;
}

static const sp_edit_command set_command = {
    SP_TYPE(looking, "view.set", set_fields, .defaults = &defaults,
            .doc = "Looks at a 3D scene from a place of your own, whenever it is not playing."),
    set, "Set View"};

static const sp_edit_command frame_command = {
    SP_TYPE(looking, "view.frame", frame_fields, .doc = "Moves that view so that entities fill it."), frame, "Frame"};

static const sp_edit_command reset_command = {
    SP_NO_ARGUMENTS("view.reset", .doc = "Goes back to the scene's own camera."), reset, "Reset View"};

static const sp_edit_command screenshot_command = {
    SP_TYPE(looking, "view.screenshot", screenshot_fields,
            .doc = "Saves a picture of the scene or the game, with no grid or box, and gives its `path`."),
    screenshot, "Screenshot"};

static const sp_edit_command pick_command = {
    SP_TYPE(looking, "entity.pick", pick_fields,
            .doc = "Gives the `entity` that is drawn at a point of the view, or null; in 3D, the `point` hit too."),
    pick, "Pick"};

const sp_edit_command *const sp_view_commands[] = {
    &set_command, &frame_command, &reset_command, &screenshot_command, &pick_command, NULL,
};
