// Storming's commands, each put in terms of the document's, so that it can be undone.
#include "remote/session.h"

#include "core/log.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

#include <string.h>

#define ID_FIELD SP_FIELD(given, id, "id", .doc = "A small id.", SP_RANGE(INT32_MIN, UINT32_MAX))
#define CHANNEL_FIELD(member) SP_FIELD(given, color.member, #member, .doc = "Of a colour.", SP_RANGE(0, 1))

typedef struct given {
    double id; ///< Its "none" is too large for an int.
    char *path, *name, *component, *field;
    double x, y;
    int index, width, height;
    sp_value *value;
    sp_color color;
    bool has_sprite;
} given;

static const given defaults = {.id = -1, .name = (char *)"New Entity", .index = -1, .color = {1, 1, 1, 1}};

static const sp_field id_fields[] = {ID_FIELD};
static const sp_field load_fields[] = {SP_FIELD(given, path, "path", .doc = "A scene of either engine.")};

static const sp_field translate_fields[] = {
    SP_FIELD(given, x, "dx", .doc = "Added to its x.", .unit = "m"),
    SP_FIELD(given, y, "dy", .doc = "Added to its y.", .unit = "m"),
};

static const sp_field rotate_fields[] = {SP_FIELD(given, x, "da", .doc = "Added to its roll.", .unit = "rad")};
static const sp_field scale_fields[] = {SP_FIELD(given, x, "ds", .doc = "Added to its scale in x and y.")};

static const sp_field update_fields[] = {
    ID_FIELD,
    SP_FIELD(given, component, "component", .doc = "transform, spriterenderer or script."),
    SP_FIELD(given, field, "field", .doc = "translation, rotation or scale; color or texture; path."),
    SP_FIELD(given, index, "index", .doc = "Of a transform: which axis, from 0 to 2."),
    SP_FIELD(given, value, "value", .doc = "Of a transform: the number. Angles are in radians."),
    CHANNEL_FIELD(r),
    CHANNEL_FIELD(g),
    CHANNEL_FIELD(b),
    CHANNEL_FIELD(a),
    SP_FIELD(given, path, "path", .doc = "Of a texture or a script."),
};

static const sp_field add_fields[] = {
    ID_FIELD,
    SP_FIELD(given, component, "component", .doc = "script or spriterenderer."),
};

static const sp_field create_fields[] = {
    SP_FIELD(given, name, "name", .doc = "An empty one becomes \"Entity\"."),
    SP_FIELD(given, has_sprite, "sprite", .doc = "It gets a white SpriteRenderer."),
};

static const sp_field picking_fields[] = {
    SP_FIELD(given, x, "x", .doc = "-1 is the picture's left edge, and 1 its right."),
    SP_FIELD(given, y, "y", .doc = "-1 is its bottom, and 1 its top."),
};

static const sp_field resize_fields[] = {
    SP_FIELD(given, width, "width", .doc = "Of the picture.", .unit = "px", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_FIELD(given, height, "height", .doc = "Of the picture.", .unit = "px", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
};

/// 0 if the scene has none of that number now.
static sp_id entity_numbered(const sp_session *session, double number)
{
    sp_id id = number == floor(number) ? sp_small_id_find(&session->ids, (int64_t)number) : 0;
    return id && !sp_entity_is_null(sp_node_find(session->document->world, id)) ? id : 0;
}

static bool require_entity(sp_session *session, double number, sp_id *id)
{
    *id = entity_numbered(session, number);
    return *id || sp_fail(&session->err, SP_ERR_NOT_FOUND, "the scene has no entity with the small id %.10g", number);
}

static sp_value table_of(sp_session *session, const char *key, sp_value value)
{
    sp_value table = SP_EMPTY_TABLE;
    sp_session_put(session, &table, key, value);
    return table;
}

/// Arguments whose `entities` are that one; or none, with 0.
static sp_value aimed_at(sp_session *session, sp_id id)
{
    sp_value list = SP_EMPTY_LIST;
    if (id) {
        sp_session_put(session, &list, NULL, sp_value_hex(&session->arena, id));
    }
    return table_of(session, "entities", list);
}

static bool set_field(sp_session *session, sp_id id, const char *path, sp_value value)
{
    sp_value arguments = aimed_at(session, id);
    sp_session_put(session, &arguments, "path", sp_value_text(path));
    sp_session_put(session, &arguments, "value", value);
    return sp_session_run(session, "field.set", &arguments);
}

/// Nothing is sent for 0.
static bool send_details(sp_session *session, sp_id id)
{
    if (id) {
        const sp_world *world = session->document->world;
        sp_entity entity = sp_node_find(world, id);
        sp_value row = sp_scene_entity_to_value(world, entity, SP_SCENE_AUTHORED, &session->arena);
        row = sp_value_without(&session->arena, &row, "Prefab"); // The row is whole, with what it has from that.
        sp_value message = sp_message(session, "entity_details");
        sp_session_put(session, &message, "id", sp_value_int(sp_small_id_of(&session->ids, id)));
        sp_session_put(session, &message, "tag", sp_value_text(sp_node_tag(world, entity)));
        sp_session_put(session, &message, "components", sp_storming_components(&row, &session->arena));
        sp_send(session, &message);
    }
    return true;
}

static bool load_scene(sp_session *session, const void *arguments)
{
    sp_value opening = table_of(session, "path", sp_value_text(((const given *)arguments)->path));
    sp_session_put(session, &opening, "discard", sp_value_bool(true));
    if (!sp_session_run(session, "scene.open", &opening)) {
        return false;
    }
    if (session->news.owes_tree) {
        sp_send_tree(session);
    }
    session->follows_edits = session->desc.is_for_storming && !session->desc.shows_guides;
    session->played_revision = session->document->revision;
    return !session->follows_edits || sp_session_run(session, "play.start", NULL);
}

void sp_session_follow_edits(sp_session *session)
{
    sp_document *document = session->document;
    session->follows_edits = session->follows_edits && document->play;
    if (session->follows_edits && session->played_revision != document->revision) {
        session->played_revision = document->revision;
        sp_error err;
        if (!sp_document_run(document, &(sp_request){"play.stop"}, &err) ||
            !sp_document_run(document, &(sp_request){"play.start"}, &err)) {
            sp_log_error("REMOTE", "%s", err.message);
        }
    }
}

static bool request_tree(sp_session *session, const void *arguments)
{
    (void)arguments;
    sp_send_tree(session);
    return true;
}

static bool select_entity(sp_session *session, const void *arguments)
{
    sp_id id = entity_numbered(session, ((const given *)arguments)->id);
    sp_value selecting = aimed_at(session, id);
    session->drag_gesture = 0;
    return sp_session_run(session, "selection.set", &selecting) && send_details(session, id);
}

static bool request_picking(sp_session *session, const void *arguments)
{
    const given *point = arguments;
    sp_value picking = table_of(session, "select", sp_value_bool(true));
    sp_session_put(session, &picking, "x", sp_value_number(point->x));
    sp_session_put(session, &picking, "y", sp_value_number(point->y));
    session->drag_gesture = 0;
    const sp_document *document = session->document;
    return sp_session_run(session, "entity.pick", &picking) &&
           send_details(session, sp_node_id(document->world, sp_document_active(document)));
}

/// `path` is "Transform." and a field's name.
static sp_value vector_at(sp_session *session, sp_id id, const char *path)
{
    const sp_world *world = session->document->world;
    const sp_field *field = sp_type_field(&sp_transform_component.type, strchr(path, '.') + 1);
    return sp_field_get(field, sp_get(world, sp_node_find(world, id), &sp_transform_component), &session->arena);
}

static bool drag(sp_session *session, const char *path, sp_vec3 by)
{
    sp_document *document = session->document;
    if (session->gesture == 0) {
        session->drag_gesture = session->drag_gesture ? session->drag_gesture : sp_document_new_gesture(document);
        session->gesture = session->drag_gesture;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < document->selection.count; i++) {
        sp_id id = document->selection.items[i];
        const sp_value *old = vector_at(session, id, path).items;
        sp_vec3 from = {sp_value_as_number(&old[0]), sp_value_as_number(&old[1]), sp_value_as_number(&old[2])};
        ok = set_field(session, id, path, sp_value_vec3(&session->arena, sp_vec3_add(from, by)));
    }
    return ok;
}

static bool translate(sp_session *session, const void *arguments)
{
    const given *by = arguments;
    return drag(session, "Transform.Position", (sp_vec3){by->x, by->y, 0});
}

static bool rotate(sp_session *session, const void *arguments)
{
    return drag(session, "Transform.Rotation", (sp_vec3){0, 0, sp_degrees(((const given *)arguments)->x)});
}

static bool scale(sp_session *session, const void *arguments)
{
    const given *by = arguments;
    return drag(session, "Transform.Scale", (sp_vec3){by->x, by->x, 0});
}

static bool update_axis(sp_session *session, sp_id id, const char *path, const given *update)
{
    if (update->index < 0 || update->index > 2 || !update->value || !sp_value_is_number(update->value)) {
        return sp_fail(&session->err, SP_ERR_RANGE,
                       "a transform needs an `index` from 0 to 2, and a number as `value`");
    }
    double number = sp_value_as_number(update->value);
    sp_value vector = vector_at(session, id, path);
    vector.items[update->index] =
        sp_value_number(sp_same_name(update->field, "rotation") ? sp_degrees(number) : number);
    return set_field(session, id, path, vector);
}

static bool update_color(sp_session *session, sp_id id, const char *path, const given *update)
{
    return set_field(session, id, path, sp_value_color(&session->arena, update->color));
}

static bool update_path(sp_session *session, sp_id id, const char *path, const given *update)
{
    return set_field(session, id, path, sp_value_text(update->path));
}

static const struct updatable {
    const char *component, *field, *path;
    bool (*update)(sp_session *session, sp_id id, const char *path, const given *update);
} updatables[] = {
    {"transform", "translation", "Transform.Position", update_axis},
    {"transform", "rotation", "Transform.Rotation", update_axis},
    {"transform", "scale", "Transform.Scale", update_axis},
    {"spriterenderer", "color", "SpriteRenderer.Color", update_color},
    {"spriterenderer", "texture", "SpriteRenderer.Texture", update_path},
    {"script", "path", "StormingScript.Path", update_path},
};

static bool update_component(sp_session *session, const void *arguments)
{
    const given *update = arguments;
    const char *component = sp_or_empty(update->component);
    const char *field = sp_or_empty(update->field);
    for (const struct updatable *each = updatables; each < updatables + SP_COUNT(updatables); each++) {
        if (sp_same_name(each->component, component) && sp_same_name(each->field, field)) {
            sp_id id = 0;
            return require_entity(session, update->id, &id) && each->update(session, id, each->path, update);
        }
    }
    return sp_fail(&session->err, SP_ERR_NOT_FOUND,
                   "Storming has no field \"%.60s\" in \"%.60s\"; field.set sets any of ours", field, component);
}

static bool add_component(sp_session *session, const void *arguments)
{
    const given *addition = arguments;
    sp_id id = 0;
    if (!require_entity(session, addition->id, &id)) {
        return false;
    }
    const char *name = sp_or_empty(addition->component);
    sp_value adding = aimed_at(session, id);
    sp_session_put(session, &adding, "component",
                   sp_value_text(sp_same_name(name, "script") ? "StormingScript" : name));
    return sp_session_run(session, "component.add", &adding) && send_details(session, id);
}

static bool create_entity(sp_session *session, const void *arguments)
{
    const given *entity = arguments;
    sp_value creating = table_of(session, "tag", sp_value_text(sp_is_empty(entity->name) ? "Entity" : entity->name));
    sp_session_put(session, &creating, "select", sp_value_bool(false));
    if (entity->has_sprite) {
        sp_session_put(session, &creating, "components", table_of(session, "SpriteRenderer", SP_EMPTY_TABLE));
    }
    return sp_session_run(session, "entity.create", &creating);
}

static bool delete_entity(sp_session *session, const void *arguments)
{
    sp_id id = entity_numbered(session, ((const given *)arguments)->id);
    sp_value deleting = aimed_at(session, id);
    session->news.owes_tree |= session->subscription.tree; // A client that names one that has gone is out of date.
    return !id || sp_session_run(session, "entity.delete", &deleting);
}

static void double_indents(const char *json, sp_text *doubled)
{
    while (*json) {
        size_t length = strcspn(json, "\n") + 1;
        sp_text_append_bytes(doubled, json, strspn(json, " "));
        sp_text_append_bytes(doubled, json, length);
        json += length;
    }
}

static bool request_save(sp_session *session, const void *arguments)
{
    (void)arguments;
    sp_document *document = session->document;
    sp_value file = sp_document_to_value(document, &session->arena);
    // The client writes it over the file that it loaded, which must stay in its own format.
    if (!document->path || !sp_path_has_extension(document->path, ".json")) {
        file = sp_storming_scene_write(&file, &session->arena);
    }
    sp_text json = {0};
    sp_text data = {0};
    sp_json_append_file(&json, &file);
    double_indents(json.chars, &data);
    sp_value message = sp_message(session, "scene_data_dump");
    sp_session_put(session, &message, "data", sp_value_text(data.chars));
    sp_send(session, &message);
    sp_text_deinit(&json);
    sp_text_deinit(&data);
    return true;
}

static bool resize(sp_session *session, const void *arguments)
{
    const given *size = arguments;
    if (size->width == session->document->outlook.width && size->height == session->document->outlook.height) {
        return true;
    }
    if (!sp_frames_resize(session, size->width, size->height, &session->err)) {
        return false;
    }
    sp_value message = sp_message(session, "event");
    sp_session_put(session, &message, "action", sp_value_text("viewport_resized"));
    sp_session_put(session, &message, "width", sp_value_int(size->width));
    sp_session_put(session, &message, "height", sp_value_int(size->height));
    sp_send(session, &message);
    return true;
}

#define COMMAND(name, fields, help, ...)                                                                               \
    &(const sp_remote_command)                                                                                         \
    {                                                                                                                  \
        SP_TYPE(given, name, fields, .defaults = &defaults, .doc = (help)), __VA_ARGS__                                \
    }

// clang-format off
const sp_remote_command *const sp_storming_commands[] = {
    COMMAND("load_scene", load_fields, "Replaces the scene, saved or not, and sends `scene_tree`.",
            load_scene, {"path"}),
    &(const sp_remote_command){SP_NO_ARGUMENTS("request_scene_tree", .doc = "Sends `scene_tree`."), request_tree},
    COMMAND("select_entity", id_fields, "Selects it and sends `entity_details`; with no such entity, selects nothing.",
            select_entity, {"id"}),
    COMMAND("translate_selected", translate_fields, "Moves what is selected.", translate),
    COMMAND("rotate_selected", rotate_fields, "Turns what is selected.", rotate, {"da"}),
    COMMAND("scale_selected", scale_fields, "Scales what is selected.", scale, {"ds"}),
    COMMAND("update_component", update_fields, "Sets one field.", update_component, {"id", "component", "field"}),
    COMMAND("add_component", add_fields, "Adds it, and sends `entity_details`.", add_component, {"id", "component"}),
    COMMAND("create_entity", create_fields, "Makes an entity, and leaves the selection alone.", create_entity),
    COMMAND("delete_entity", id_fields, "Deletes it, if it is there.", delete_entity, {"id"}),
    &(const sp_remote_command){SP_NO_ARGUMENTS("request_save", .doc = "Sends `scene_data_dump`, and writes no file."),
                               request_save},
    COMMAND("request_picking", picking_fields, "Selects what is drawn there and sends `entity_details`, or selects "
            "nothing.", request_picking, {"x", "y"}),
    COMMAND("resize", resize_fields, "Resizes the picture and the shared memory, and sends `event`.",
            resize, {"width", "height"}),
    NULL,
};
// clang-format on
