// Zones, gangs, and the tiles that those hold.
#include "edit/commands/commands.h"

#include "game/gang/gang.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/transform.h"

#include <stdio.h>

typedef struct mapping {
    char *name, *gang;
    sp_vec2 from, to;
    sp_value *fields;
    SP_ARRAY(sp_vec2) points;
} mapping;

static bool check_is_outside(sp_edit *edit)
{
    return edit->document->interior == 0 ||
           sp_fail(edit->err, SP_ERR_CONFLICT,
                   "zones and gangs belong to the exterior, and an interior is being edited");
}

static bool create_zone(sp_edit *edit, const void *arguments)
{
    const mapping *given = arguments;
    sp_arena *arena = edit->arena;
    if (given->from.x == given->to.x || given->from.y == given->to.y) {
        return sp_fail(edit->err, SP_ERR_RANGE, "a zone's corners must differ in both X and Z");
    }
    char spare[32] = "Zone";
    for (int number = 2; !sp_entity_is_null(sp_node_find_tag(edit->world, spare)); number++) {
        snprintf(spare, sizeof spare, "Zone %d", number);
    }
    const double least[] = {fmin(given->from.x, given->to.x), fmin(given->from.y, given->to.y)};
    const double most[] = {fmax(given->from.x, given->to.x), fmax(given->from.y, given->to.y)};
    sp_value zone =
        SP_TABLE(arena, {"MinXZ", sp_value_numbers(arena, least, 2)}, {"MaxXZ", sp_value_numbers(arena, most, 2)});
    sp_value creation = SP_TABLE(arena, {"tag", sp_value_text(sp_is_empty(given->name) ? spare : given->name)},
                                 {"components", SP_TABLE(arena, {"NamedZone", zone})});
    return check_is_outside(edit) && sp_edit_run(edit, "entity.create", &creation, &edit->result);
}

/// A copy of one of the section's lists, as authored.
static sp_value list_of(sp_edit *edit, const char *name)
{
    const sp_value *list = sp_value_find(sp_value_find(edit->document->sections, "gangs"), name);
    return list ? sp_value_copy(edit->arena, list) : SP_EMPTY_LIST;
}

static bool store(sp_edit *edit, const char *path, sp_value value)
{
    sp_value arguments = SP_TABLE(edit->arena, {"path", sp_value_text(path)});
    if (value.count > 0) {
        sp_value_append(edit->arena, &arguments, "value", value);
    }
    return check_is_outside(edit) && sp_edit_run(edit, "section.set", &arguments, NULL);
}

/// Its place in the list; or -1.
static ptrdiff_t find_gang(sp_edit *edit, const char *name)
{
    const sp_gangs *gangs = sp_gangs_of(edit->world);
    const sp_gang *gang = sp_gang_named(gangs, name);
    if (!gang) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "there is no gang called \"%.60s\"", sp_or_empty(name));
    }
    return gang ? gang - gangs->gangs.items : -1;
}

static bool check_name(sp_edit *edit, const char *name, ptrdiff_t own)
{
    const sp_gangs *gangs = sp_gangs_of(edit->world);
    const sp_gang *holder = sp_gang_named(gangs, name);
    if (sp_is_empty(name)) {
        return sp_fail(edit->err, SP_ERR_RANGE, "a gang needs a name");
    }
    return !holder || holder - gangs->gangs.items == own ||
           sp_fail(edit->err, SP_ERR_CONFLICT, "there is already a gang called \"%.60s\"", name);
}

static bool create_gang(sp_edit *edit, const void *arguments)
{
    static const struct {
        const char *name;
        sp_color color;
    } usual[] = {{"Greens", {0.2, 0.7, 0.35, 1}},   {"Violets", {0.62, 0.35, 0.85, 1}},
                 {"Yellows", {0.95, 0.78, 0.2, 1}}, {"Blues", {0.25, 0.55, 0.95, 1}},
                 {"Reds", {0.9, 0.27, 0.25, 1}},    {"Teals", {0.2, 0.78, 0.78, 1}}};
    const mapping *given = arguments;
    char spare[32];
    size_t turn = 0;
    snprintf(spare, sizeof spare, "%s", usual[0].name);
    while (sp_gang_named(sp_gangs_of(edit->world), spare)) {
        if (++turn < SP_COUNT(usual)) {
            snprintf(spare, sizeof spare, "%s", usual[turn].name);
        } else {
            snprintf(spare, sizeof spare, "Gang %zu", turn + 1);
        }
    }
    const char *name = sp_arena_strdup(edit->arena, sp_is_empty(given->name) ? spare : given->name);
    sp_value list = list_of(edit, "Gangs");
    sp_color color = usual[list.count % SP_COUNT(usual)].color;
    sp_value_append(
        edit->arena, &list, NULL,
        SP_TABLE(edit->arena, {"Name", sp_value_text(name)}, {"Color", sp_value_color(edit->arena, color)}));
    sp_value_append(edit->arena, &edit->result, "name", sp_value_text(name));
    return check_name(edit, name, -1) && store(edit, "gangs.Gangs", list);
}

static void append_tile(sp_edit *edit, sp_value *tiles, sp_hex hex, const char *owner)
{
    if (!sp_is_empty(owner)) {
        sp_value_append(edit->arena, tiles, NULL,
                        SP_TABLE(edit->arena, {"Q", sp_value_int(hex.q)}, {"R", sp_value_int(hex.r)},
                                 {"Owner", sp_value_text(sp_arena_strdup(edit->arena, owner))}));
    }
}

/// Stores the gangs, and gives all that names one of them another name, or with "" none. The section is checked as a
/// whole, so these go together.
static bool hand_over(sp_edit *edit, sp_value list, const char *old, const char *name)
{
    const sp_gangs *gangs = sp_gangs_of(edit->world);
    bool is_players = sp_same_name(sp_or_empty(gangs->player_gang), old);
    sp_value tiles = SP_EMPTY_LIST;
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        append_tile(edit, &tiles, tile->hex, sp_same_name(sp_or_empty(tile->owner), old) ? name : tile->owner);
    }
    sp_value changes = SP_TABLE(edit->arena, {"Gangs", list}, {"Tiles", tiles});
    if (is_players) {
        sp_value_append(edit->arena, &changes, "PlayerGang", sp_value_text(name));
    }
    return store(edit, "gangs", changes);
}

static bool set_gang(sp_edit *edit, const void *arguments)
{
    const mapping *given = arguments;
    ptrdiff_t index = find_gang(edit, given->gang);
    const sp_value *fresh = sp_value_find(given->fields, "Name");
    const char *name = fresh && fresh->kind == SP_VALUE_TEXT ? fresh->text : "";
    if (index < 0 || (fresh && !check_name(edit, name, index))) {
        return false;
    }
    if (!given->fields || given->fields->kind != SP_VALUE_TABLE) {
        return sp_fail(edit->err, SP_ERR_TYPE, "fields must be an object");
    }
    sp_value list = list_of(edit, "Gangs");
    list.items[index] = sp_patch_apply(edit->arena, &list.items[index], given->fields);
    return fresh ? hand_over(edit, list, given->gang, name) : store(edit, "gangs.Gangs", list);
}

static bool delete_gang(sp_edit *edit, const void *arguments)
{
    const mapping *given = arguments;
    ptrdiff_t index = find_gang(edit, given->gang);
    sp_value all = list_of(edit, "Gangs");
    sp_value kept = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < all.count; i++) {
        if (i != index) {
            sp_value_append(edit->arena, &kept, NULL, all.items[i]);
        }
    }
    return index >= 0 && hand_over(edit, kept, given->gang, "");
}

static uint64_t key_of(sp_hex hex)
{
    const int64_t half = (int64_t)1 << 31;
    return (uint64_t)(hex.q + half) << 32 | (uint64_t)(hex.r + half);
}

/// A tile keeps its place in the list, so that painting changes few lines of the file.
static bool paint(sp_edit *edit, const void *arguments)
{
    const mapping *given = arguments;
    const sp_gangs *gangs = sp_gangs_of(edit->world);
    ptrdiff_t index = sp_is_empty(given->gang) ? -1 : find_gang(edit, given->gang);
    if (index < 0 && !sp_is_empty(given->gang)) {
        return false;
    }
    const char *owner = index < 0 ? "" : gangs->gangs.items[index].name;
    sp_map is_due = {0};
    SP_EACH (const sp_vec2, point, &given->points) {
        sp_map_put(&is_due, key_of(sp_hex_at(gangs->tile_size, *point)), true);
    }
    sp_value tiles = SP_EMPTY_LIST;
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        const uint64_t *due = sp_map_find(&is_due, key_of(tile->hex));
        if (!due) {
            append_tile(edit, &tiles, tile->hex, tile->owner);
        } else if (*due) {
            append_tile(edit, &tiles, tile->hex, owner);
            sp_map_put(&is_due, key_of(tile->hex), false);
        }
    }
    SP_EACH (const sp_vec2, point, &given->points) {
        sp_hex hex = sp_hex_at(gangs->tile_size, *point);
        if (*sp_map_find(&is_due, key_of(hex))) {
            append_tile(edit, &tiles, hex, owner);
            sp_map_put(&is_due, key_of(hex), false);
        }
    }
    sp_map_deinit(&is_due);
    return store(edit, "gangs.Tiles", tiles);
}

#define IN_THE_WORLD .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)
#define NAME SP_FIELD(mapping, name, "name", .doc = "With none, a free one.")
#define GANG SP_FIELD(mapping, gang, "gang", .doc = "Its name.")

static const sp_field zone_fields[] = {
    NAME,
    SP_FIELD(mapping, from, "from", .doc = "X and Z of one corner.", IN_THE_WORLD),
    SP_FIELD(mapping, to, "to", .doc = "Of the opposite one.", IN_THE_WORLD),
};

static const sp_field create_fields[] = {NAME};
static const sp_field delete_fields[] = {GANG};
static const sp_field set_fields[] = {GANG, SP_FIELD(mapping, fields, "fields", .doc = "An object of some to set.")};
static const sp_field point_item = {.kind = SP_KIND_VEC2, .size = sizeof(sp_vec2), IN_THE_WORLD};

static const sp_field paint_fields[] = {
    SP_FIELD(mapping, gang, "gang", .doc = "Who gets them. With none, nobody holds them."),
    SP_LIST_FIELD(mapping, points, "points", .item = &point_item, .doc = "X and Z of a place on each tile."),
};

static const sp_edit_command zone_command = {
    SP_TYPE(mapping, "zone.create", zone_fields, .doc = "Makes an `entity` with a NamedZone."), create_zone,
    "Draw Zone"};

static const sp_edit_command create_command = {
    SP_TYPE(mapping, "gang.create", create_fields,
            .doc = "Adds a gang with a colour of its own, and gives its `name`."),
    create_gang, "Add Gang"};

static const sp_edit_command set_command = {
    SP_TYPE(mapping, "gang.set", set_fields, .doc = "Sets a gang's fields. Its tiles follow a new Name."), set_gang,
    "Change Gang"};

static const sp_edit_command delete_command = {
    SP_TYPE(mapping, "gang.delete", delete_fields, .doc = "Deletes a gang, and frees its tiles."), delete_gang,
    "Delete Gang"};

static const sp_edit_command paint_command = {
    SP_TYPE(mapping, "territory.paint", paint_fields, .doc = "Gives tiles of the map to a gang."), paint,
    "Paint Territory"};

const sp_edit_command *const sp_territory_commands[] = {
    &zone_command, &create_command, &set_command, &delete_command, &paint_command, NULL,
};
