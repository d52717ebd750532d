// Adding, placing and nesting UI elements by where they are seen.
#include "edit/commands/commands.h"

#include "core/embedded.h"
#include "ecs/query.h"
#include "edit/ui_kinds.h"
#include "edit/ui_spots.h"
#include "game/hud/hud.h"
#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/table.h"

#include <string.h>

/// An sp_ui_anchor, or one of these.
typedef enum anchoring {
    KEEP = SP_UI_BOTTOM_RIGHT + 1,
    NEAREST,
} anchoring;

static const char *const anchor_names[] = {"TOP_LEFT",    "TOP",    "TOP_RIGHT",    "LEFT", "CENTER",  "RIGHT",
                                           "BOTTOM_LEFT", "BOTTOM", "BOTTOM_RIGHT", "KEEP", "NEAREST", NULL};

typedef struct laying {
    char *kind;
    sp_id entity, parent, before;
    sp_vec2 at, by, size, window;
    anchoring anchor;
} laying;

static const laying defaults = {.at = {640, 360}, .window = {1280, 720}, .anchor = KEEP};
static const laying add_defaults = {.at = {640, 360}, .window = {1280, 720}, .anchor = NEAREST};

static bool find_spot(sp_edit *edit, const laying *given, sp_id id, sp_ui_spot *spot)
{
    sp_ui_spots spots = {0};
    sp_ui_spots_list(edit->document, given->window, &spots);
    const sp_ui_spot *found = sp_ui_spots_find(&spots, id);
    bool is_shown = found != NULL;
    *spot = found ? *found : (sp_ui_spot){0};
    sp_array_deinit(&spots);
    return is_shown || sp_fail(edit->err, SP_ERR_NOT_FOUND, "\"%.60s\" is no UI element, or is hidden",
                               sp_node_tag(edit->world, sp_node_find(edit->world, id)));
}

static const sp_ui_element *element_of(const sp_edit *edit, sp_entity entity)
{
    return sp_get(edit->world, entity, &sp_ui_element_component);
}

static bool set_pair(sp_edit *edit, sp_entity entity, const char *path, sp_vec2 old, sp_vec2 fresh)
{
    const double whole[] = {round(fresh.x) + 0.0, round(fresh.y) + 0.0};
    return (whole[0] == old.x && whole[1] == old.y) ||
           sp_edit_set(edit, entity, path, sp_value_numbers(edit->arena, whole, 2));
}

/// Anchors it, and gives it the Offset that puts its corner there. In a row or a column, its parent decides.
static bool put(sp_edit *edit, const laying *given, sp_id id, sp_vec2 corner)
{
    sp_entity entity = sp_node_find(edit->world, id);
    sp_ui_spot spot;
    sp_ui_spot parent;
    if (!find_spot(edit, given, id, &spot) || !find_spot(edit, given, spot.parent, &parent)) {
        return false;
    }
    if (parent.direction != SP_UI_FREE) {
        return true;
    }
    sp_rect wanted = {corner.x, corner.y, spot.rect.width, spot.rect.height};
    unsigned anchor = given->anchor == NEAREST ? (anchoring)sp_ui_nearest_anchor(parent.room, wanted) : given->anchor;
    if (anchor != KEEP && anchor != element_of(edit, entity)->anchor &&
        !(sp_edit_set(edit, entity, "UIElement.Anchor", sp_value_text(anchor_names[anchor])) &&
          find_spot(edit, given, id, &spot))) {
        return false;
    }
    sp_vec2 offset = element_of(edit, entity)->offset;
    return set_pair(edit, entity, "UIElement.Offset", offset,
                    (sp_vec2){offset.x + corner.x - spot.rect.x, offset.y + corner.y - spot.rect.y});
}

static bool resize(sp_edit *edit, sp_entity entity, sp_vec2 size)
{
    sp_ui_element old = *element_of(edit, entity);
    return (size.x == 0 || !old.fills_width ||
            sp_edit_set(edit, entity, "UIElement.FillWidth", sp_value_bool(false))) &&
           (size.y == 0 || !old.fills_height ||
            sp_edit_set(edit, entity, "UIElement.FillHeight", sp_value_bool(false))) &&
           set_pair(edit, entity, "UIElement.Size", old.size,
                    (sp_vec2){size.x > 0 ? size.x : old.size.x, size.y > 0 ? size.y : old.size.y});
}

static sp_vec2 moved_corner(const sp_ui_spot *spot, sp_vec2 by)
{
    return (sp_vec2){spot->rect.x + by.x, spot->rect.y + by.y};
}

static bool place(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_entity entity;
    sp_ui_spot spot;
    return sp_edit_find(edit, given->entity, &entity) && find_spot(edit, given, given->entity, &spot) &&
           (sp_vec2_length(given->size) == 0 || resize(edit, entity, given->size)) &&
           put(edit, given, given->entity, moved_corner(&spot, given->by));
}

static bool adopt(sp_edit *edit, const laying *given, sp_id id)
{
    sp_arena *arena = edit->arena;
    sp_value one = SP_EMPTY_LIST;
    sp_value_append(arena, &one, NULL, sp_value_entity(arena, id));
    sp_value moving = SP_TABLE(arena, {"entities", one}, {"parent", sp_value_entity(arena, given->parent)},
                               {"before", sp_value_entity(arena, given->before)}, {"keepPlace", sp_value_bool(false)});
    sp_value resetting = SP_TABLE(arena, {"entities", one}, {"path", sp_value_text("UIElement.Offset")});
    sp_ui_spot parent;
    return find_spot(edit, given, given->parent, &parent) && sp_edit_run(edit, "entity.reparent", &moving, NULL) &&
           sp_edit_run(edit, "field.reset", &resetting, NULL);
}

static bool nest(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_entity entity;
    sp_ui_spot spot;
    return sp_edit_find(edit, given->entity, &entity) && find_spot(edit, given, given->entity, &spot) &&
           adopt(edit, given, given->entity) && put(edit, given, given->entity, moved_corner(&spot, given->by));
}

static sp_id id_in(const sp_value *row, const char *key)
{
    sp_id id = 0;
    const sp_value *value = sp_value_find(row, key);
    return value && sp_id_read(value, &id) ? id : 0;
}

typedef bool topic_test(const sp_edit *edit, const char *topic, const char *wanted);

/// Pastes the built-in items that pass the test, each with its parts; with `has_frames`, what holds them too.
static bool paste_built_in(sp_edit *edit, topic_test *test, const char *wanted, bool has_frames)
{
    const sp_embedded *file = sp_embedded_find(SP_BUILT_IN_HUD);
    sp_value scene = SP_NIL;
    if (!sp_json_parse(file->bytes, file->size, edit->arena, &scene, edit->err)) {
        return false;
    }
    const sp_value *rows = sp_value_find(&scene, "entities");
    sp_value kept = SP_EMPTY_LIST;
    sp_id item = 0; // Its parts follow it.
    bool keeps_item = false;
    bool has_any = false;
    for (const sp_value *row = rows->items; row < rows->items + rows->count; row++) {
        const sp_value *topic = sp_value_find(sp_value_find(row, "HudItem"), "Shows");
        if (topic) {
            item = id_in(row, "id");
            keeps_item = test(edit, topic->text, wanted);
            has_any = has_any || keeps_item;
        }
        if (topic || (item && id_in(row, "parent") == item) ? keeps_item : has_frames) {
            sp_value_append(edit->arena, &kept, NULL, *row);
        }
    }
    sp_value arguments = SP_TABLE(edit->arena, {"scene", SP_TABLE(edit->arena, {"entities", kept})});
    return (has_any || sp_fail(edit->err, SP_ERR_CONFLICT, "the scene already has each item of the HUD")) &&
           sp_edit_run(edit, "entity.paste", &arguments, NULL);
}

static bool is_wanted(const sp_edit *edit, const char *topic, const char *wanted)
{
    (void)edit;
    return sp_same_name(topic, wanted);
}

static bool is_lacking(const sp_edit *edit, const char *topic, const char *wanted)
{
    (void)wanted;
    const char *const *names = sp_type_field(&sp_hud_item_component.type, "Shows")->names;
    for (sp_query q = SP_QUERY(edit->world, &sp_hud_item_component); sp_query_next(&q);) {
        if (sp_same_name(names[((const sp_hud_item *)q.items[0])->topic], topic)) {
            return false;
        }
    }
    return true;
}

static sp_id give_selected(sp_edit *edit)
{
    sp_id id = sp_node_id(edit->world, sp_document_active(edit->document));
    sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, id));
    return id;
}

static bool copy_hud(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    return paste_built_in(edit, is_lacking, NULL, true) && give_selected(edit) != 0;
}

static bool create(sp_edit *edit, const char *name)
{
    const sp_ui_kind *kind = sp_ui_kinds;
    while (kind->name && !sp_same_name(kind->name, name)) {
        kind++;
    }
    if (!kind->name) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "\"%.60s\" is no kind of element, such as Label, Bar or Health",
                       name);
    }
    if (!kind->components) {
        return paste_built_in(edit, is_wanted, name, false);
    }
    sp_value components = SP_NIL;
    sp_json_parse(kind->components, strlen(kind->components), edit->arena, &components, NULL);
    sp_value arguments = SP_TABLE(edit->arena, {"tag", sp_value_text(kind->name)}, {"components", components});
    return sp_edit_run(edit, "entity.create", &arguments, NULL);
}

static bool add(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    if (!create(edit, sp_or_empty(given->kind))) {
        return false;
    }
    sp_id id = give_selected(edit);
    sp_ui_spot spot;
    return adopt(edit, given, id) && find_spot(edit, given, id, &spot) &&
           put(edit, given, id, (sp_vec2){given->at.x - spot.rect.width / 2, given->at.y - spot.rect.height / 2});
}

#define ON_THE_SCREEN SP_RANGE(-1e6, 1e6)
#define ENTITY SP_FIELD(laying, entity, "entity", .doc = "A UI element that is shown.")
#define BY SP_FIELD(laying, by, "by", .doc = "How far its top left corner moves on the screen.", ON_THE_SCREEN)
#define PARENT                                                                                                         \
    SP_FIELD(laying, parent, "parent", .doc = "The element that is to hold it; with none, the screen."),               \
        SP_FIELD(laying, before, "before",                                                                             \
                 .doc = "The child of that which it goes in front of; with none, it goes last.")
#define VIEWING                                                                                                        \
    SP_FIELD_AS(SP_KIND_ENUM, laying, anchor, "anchor", .names = anchor_names,                                         \
                .doc = "Its Anchor, which does not move it. NEAREST goes by where it ends up."),                       \
        SP_FIELD(laying, window, "window", .doc = "The size of the window that it is seen in.", SP_RANGE(16, 16384))

static const sp_field add_fields[] = {
    SP_FIELD(laying, kind, "kind", .doc = "As in the UI editor's palette: Label, Bar, Panel, Health and so on."),
    SP_FIELD(laying, at, "at", .doc = "Its middle, in the UI's units.", ON_THE_SCREEN),
    PARENT,
    VIEWING,
};

static const sp_field place_fields[] = {
    ENTITY,
    BY,
    SP_FIELD(laying, size, "size", .doc = "A side that is 0 is left as it is.", SP_RANGE(0, 1e6)),
    VIEWING,
};

static const sp_field nest_fields[] = {ENTITY, PARENT, BY, VIEWING};

static const sp_edit_command add_command = {
    SP_TYPE(laying, "ui.add", add_fields, .defaults = &add_defaults, .doc = "Makes an `entity` that is a UI element."),
    add, "Add UI Element"};

static const sp_edit_command place_command = {SP_TYPE(laying, "ui.place", place_fields, .defaults = &defaults,
                                                      .doc = "Moves, resizes or anchors an element. A row or a column "
                                                             "goes on placing its own children."),
                                              place, "Place UI Element"};

static const sp_edit_command nest_command = {SP_TYPE(laying, "ui.nest", nest_fields, .defaults = &defaults,
                                                     .doc = "Puts an element into another, and keeps its place on the "
                                                            "screen unless that is a row or a column."),
                                             nest, "Nest UI Element"};

static const sp_edit_command hud_command = {
    SP_NO_ARGUMENTS("hud.copyBuiltIn", .doc = "Copies the built-in HUD into the scene as an `entity`, less the items "
                                              "that the scene has already."),
    copy_hud, "Copy the Built-in HUD"};

const sp_edit_command *const sp_interface_commands[] = {&add_command, &place_command, &nest_command, &hud_command,
                                                        NULL};
