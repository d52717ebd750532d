// The scene's list of interiors, and doors that lead to them.
#include "edit/commands/commands.h"

#include "building/building.h"
#include "city/rooms.h"
#include "ecs/query.h"
#include "edit/doorways.h"
#include "edit/fetching.h"
#include "edit/siting.h"
#include "edit/stages.h"
#include "edit/wide_renames.h"
#include "game/door/door.h"
#include "reflect/patch.h"
#include "scene/interiors.h"
#include "scene/scene_file.h"

#include <string.h>

typedef struct housing {
    char *interior, *name;
    sp_room_layout layout;
    sp_vec2 size;
    sp_vec3 position;
    double yaw_deg;
    sp_id building;
    bool has_house;
} housing;

static const char *const layout_names[] = {"BARE", "HOME", "SHOP", NULL};
static const housing defaults = {.size = {10, 10}};

#define INTERIOR_FIELD SP_FIELD(housing, interior, "interior", .doc = "Its name or its ID.")
#define NAME_FIELD SP_FIELD(housing, name, "name", .doc = "One that no other interior has.")

static const sp_field create_fields[] = {
    NAME_FIELD,
    SP_FIELD_AS(SP_KIND_ENUM, housing, layout, "layout", .names = layout_names, .doc = "How it is furnished."),
    SP_FIELD(housing, size, "size", .doc = "The width and depth of a BARE room.", .unit = "m", SP_RANGE(5, 200)),
};

static const sp_field rename_fields[] = {INTERIOR_FIELD, NAME_FIELD};
static const sp_field one_fields[] = {INTERIOR_FIELD};

static const sp_field door_fields[] = {
    INTERIOR_FIELD,
    SP_PLACE_FIELD(housing, position, "position", "On the floor; with `house`, the middle of that."),
    SP_FIELD(housing, yaw_deg, "yaw", .doc = "The way that it faces.", .unit = "degrees", SP_RANGE(-360, 360)),
    SP_FIELD(housing, building, "building", .doc = "A Building whose front door it is to be, in place of those two."),
    SP_FIELD(housing, has_house, "house", .doc = "A new house is built for it."),
};

static const sp_value *find_item(sp_edit *edit, const char *name)
{
    const sp_value *item = sp_stages_item_named(edit->document, name);
    if (!item) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "the scene has no interior \"%.60s\"", sp_or_empty(name));
    }
    return item;
}

static bool check_is_outside(sp_edit *edit)
{
    return !edit->document->interior ||
           sp_fail(edit->err, SP_ERR_CONFLICT, "the list of interiors is the scene's; go back to that first");
}

static bool check_name(sp_edit *edit, const char *name, const sp_value *own)
{
    if (sp_is_empty(name) || name[strspn(name, " \t\n")] == '\0') {
        return sp_fail(edit->err, SP_ERR_RANGE, "an interior needs a name");
    }
    const sp_value *other = sp_stages_item_named(edit->document, name);
    return !other || other == own || sp_fail(edit->err, SP_ERR_CONFLICT, "another interior is called \"%.60s\"", name);
}

/// With no `old` it adds, and with no `fresh` it removes.
static void replace_item(sp_edit *edit, const sp_value *old, const sp_value *fresh)
{
    const sp_value *items = sp_stages_list(edit->document);
    sp_value list = SP_EMPTY_LIST;
    for (uint32_t i = 0; i <= items->count; i++) {
        const sp_value *item = i < items->count ? &items->items[i] : NULL;
        item = item == old ? fresh : item;
        if (item) {
            sp_value_append(edit->arena, &list, NULL, *item);
        }
    }
    sp_edit_touch_sections(edit);
    sp_stages_set_list(edit->document, &list);
}

static bool create(sp_edit *edit, const void *arguments)
{
    const housing *given = arguments;
    if (!check_is_outside(edit) || !check_name(edit, given->name, NULL)) {
        return false;
    }
    if (sp_stages_list(edit->document)->count >= SP_MAX_INTERIORS) {
        return sp_fail(edit->err, SP_ERR_RANGE, "a scene has %d interiors at most", SP_MAX_INTERIORS);
    }
    sp_id id = sp_edit_new_id(edit) | 1;
    sp_world *room = sp_world_create(sp_world_registry(edit->world));
    bool ok = sp_room_build(room, given->layout, given->size, id, edit->err);
    if (ok) {
        sp_value scene = sp_scene_to_value(room, SP_SCENE_AUTHORED, edit->arena);
        sp_value item = sp_interior_item(id, given->name, &scene, edit->arena);
        replace_item(edit, NULL, &item);
        sp_value_append(edit->arena, &edit->result, "id", sp_value_hex(edit->arena, id));
    }
    sp_world_destroy(room);
    return ok;
}

static bool rename_interior(sp_edit *edit, const void *arguments)
{
    const housing *given = arguments;
    const sp_value *item = check_is_outside(edit) ? find_item(edit, given->interior) : NULL;
    if (!item || !check_name(edit, given->name, item)) {
        return false;
    }
    const char *old = sp_arena_strdup(edit->arena, sp_stages_name_of(item));
    sp_value fresh = sp_value_copy(edit->arena, item);
    sp_value_put(edit->arena, &fresh, "ID", sp_value_hex(edit->arena, sp_interior_id_of(item)));
    sp_value_put(edit->arena, &fresh, "Name", sp_value_text(given->name));
    replace_item(edit, item, &fresh);
    sp_edit_follow_interior(edit, old, given->name);
    return true;
}

/// Those of the exterior.
static void list_doors(sp_edit *edit, const sp_value *item, sp_entities *doors)
{
    sp_edit_fetch_naming(edit, "Door", "Interior", sp_stages_name_of(item));
    for (sp_query q = SP_QUERY(edit->world, &sp_door_component); sp_query_next(&q);) {
        const sp_door *door = q.items[0];
        if (sp_stages_item_named(edit->document, door->interior) == item &&
            !sp_node_of(edit->world, q.entity)->transient) {
            sp_array_push(doors, q.entity);
        }
    }
}

static bool delete_interior(sp_edit *edit, const void *arguments)
{
    const sp_value *item = check_is_outside(edit) ? find_item(edit, ((const housing *)arguments)->interior) : NULL;
    if (!item) {
        return false;
    }
    sp_entities doors = {0};
    list_doors(edit, item, &doors);
    sp_value ids = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, door, &doors) {
        sp_value_append(edit->arena, &ids, NULL, sp_value_entity(edit->arena, sp_node_id(edit->world, *door)));
    }
    sp_array_deinit(&doors);
    replace_item(edit, item, NULL);
    sp_value removal = SP_TABLE(edit->arena, {"entities", ids}, {"component", sp_value_text("Door")});
    return ids.count == 0 || sp_edit_run(edit, "component.remove", &removal, NULL);
}

static bool open_interior(sp_edit *edit, const void *arguments)
{
    const char *name = ((const housing *)arguments)->interior;
    if (sp_is_empty(name)) {
        return sp_stages_enter(edit->document, 0, edit->err);
    }
    const sp_value *item = find_item(edit, name);
    sp_id id = item ? sp_interior_id_of(item) : 0;
    if (item && !id) {
        return sp_fail(edit->err, SP_ERR_TYPE, "the ID or the Path of \"%.60s\" is faulty", name);
    }
    return item && sp_stages_enter(edit->document, id, edit->err);
}

/// For a door that no building draws.
static bool add_leaf(sp_edit *edit, sp_id door)
{
    sp_arena *arena = edit->arena;
    sp_value transform = SP_TABLE(arena, {"Position", sp_value_vec3(arena, (sp_vec3){0, 1.15, 0.05})},
                                  {"Scale", sp_value_vec3(arena, (sp_vec3){1.2, 2.3, 0.1})});
    sp_value mesh = SP_TABLE(arena, {"FilePath", sp_value_text("builtin:cube")},
                             {"Color", sp_value_color(arena, (sp_color){0.16, 0.49, 0.46, 1})});
    sp_value creation = SP_TABLE(arena, {"tag", sp_value_text("Leaf")}, {"parent", sp_value_entity(arena, door)},
                                 {"components", SP_TABLE(arena, {"Transform", transform}, {"Mesh", mesh})},
                                 {"select", sp_value_bool(false)});
    return sp_edit_run(edit, "entity.create", &creation, NULL);
}

static bool add_door(sp_edit *edit, const void *arguments)
{
    const housing *given = arguments;
    sp_arena *arena = edit->arena;
    const sp_value *item = find_item(edit, given->interior);
    if (!item) {
        return false;
    }
    sp_value fields = SP_TABLE(arena, {"Interior", sp_value_text(sp_arena_strdup(arena, sp_stages_name_of(item)))},
                               {"Reach", sp_value_int(2)}, {"Arrival", sp_value_vec3(arena, (sp_vec3){0, 0, 2.4})});
    sp_siting door = {sp_edit_numbered_tag(edit, &sp_door_component, "Door"), given->position, given->yaw_deg,
                      given->building, SP_TABLE(arena, {"Door", fields})};
    if (given->has_house) {
        door.parent = sp_edit_site(edit, &(sp_siting){sp_edit_numbered_tag(edit, &sp_building_component, "House"),
                                                      given->position, given->yaw_deg,
                                                      .components = SP_TABLE(arena, {"Building", SP_EMPTY_TABLE})});
    }
    if (door.parent &&
        !sp_doorway_of(edit->world, sp_node_find(edit->world, door.parent), &door.position, &door.yaw_deg)) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "`building` is no Building with a front door");
    }
    sp_id id = sp_edit_site(edit, &door);
    return id && (door.parent || add_leaf(edit, id));
}

#define COMMAND(name, fields, text) SP_TYPE(housing, name, fields, .defaults = &defaults, .doc = (text))

static const sp_edit_command create_command = {
    COMMAND("interior.create", create_fields, "Adds a room with a way out to the scene's list, and gives its `id`."),
    create, "Create Interior"};

static const sp_edit_command rename_command = {
    COMMAND("interior.rename", rename_fields, "Renames an interior; doors follow."), rename_interior,
    "Rename Interior"};

static const sp_edit_command delete_command = {
    COMMAND("interior.delete", one_fields,
            "Takes it off the list, and the Door from each entity outside that leads there. No file is deleted."),
    delete_interior, "Delete Interior"};

static const sp_edit_command open_command = {
    COMMAND("interior.open", one_fields,
            "Makes it the world that commands work in; with none, the exterior. The history goes on."),
    open_interior, "Open Interior", .stands_alone = true};

static const sp_edit_command door_command = {
    COMMAND("interior.addDoor", door_fields, "Places a door that leads there, and selects and gives the `entity`."),
    add_door, "Add Door"};

const sp_edit_command *const sp_interior_commands[] = {
    &create_command, &rename_command, &delete_command, &open_command, &door_command, NULL,
};
