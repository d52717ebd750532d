// Who holds which tile, for the engine and for scripts.
#include "game/gang/turf.h"

#include "core/text.h"
#include "scene/transform.h"

const sp_gang *sp_gang_named(const sp_gangs *gangs, const char *name)
{
    SP_EACH (const sp_gang, gang, &gangs->gangs) {
        if (!sp_is_empty(name) && sp_same_name(sp_or_empty(gang->name), name)) {
            return gang;
        }
    }
    return NULL;
}

static sp_gang_tile *tile_at(const sp_gangs *gangs, sp_hex hex)
{
    SP_EACH (sp_gang_tile, tile, &gangs->tiles) {
        if (sp_hex_equal(tile->hex, hex)) {
            return tile;
        }
    }
    return NULL;
}

const sp_gang *sp_gang_holding(const sp_gangs *gangs, sp_hex hex)
{
    const sp_gang_tile *tile = tile_at(gangs, hex);
    return tile ? sp_gang_named(gangs, tile->owner) : NULL;
}

const sp_gang *sp_gang_of_player(const sp_gangs *gangs)
{
    if (sp_is_empty(gangs->player_gang)) {
        return gangs->gangs.count > 0 ? gangs->gangs.items : NULL;
    }
    return sp_gang_named(gangs, gangs->player_gang);
}

bool sp_gang_is_rival(const sp_gangs *gangs, const sp_gang *gang)
{
    return gang && gang != sp_gang_of_player(gangs);
}

void sp_tile_give(sp_world *world, sp_hex hex, const sp_gang *gang)
{
    sp_gangs *gangs = sp_resource_modify(world, &sp_gangs_resource);
    const sp_gang *previous = sp_gang_holding(gangs, hex);
    if (gang == previous) {
        return;
    }
    if (!tile_at(gangs, hex)) {
        sp_array_push(&gangs->tiles, (sp_gang_tile){hex});
    }
    sp_gang_tile *tile = tile_at(gangs, hex);
    free(tile->owner);
    tile->owner = gang ? sp_strdup(gang->name) : NULL;
    sp_tile_change change = {tile->owner, previous ? previous->name : NULL,
                             sp_at_height(sp_hex_centre(gangs->tile_size, hex), 0)};
    sp_event_emit(world, &sp_territory_changed_event, &change);
}

static bool find_hex(const sp_world *world, sp_vec3 point, sp_hex *hex)
{
    bool is_in_world = fabs(point.x) <= SP_WORLD_LIMIT && fabs(point.z) <= SP_WORLD_LIMIT;
    *hex = is_in_world ? sp_hex_at(sp_gangs_of(world)->tile_size, sp_on_plan(point)) : (sp_hex){0};
    return is_in_world;
}

const char *sp_gang_get_owner(const sp_world *world, sp_vec3 point)
{
    sp_hex hex;
    const sp_gang *gang = find_hex(world, point, &hex) ? sp_gang_holding(sp_gangs_of(world), hex) : NULL;
    return gang ? gang->name : "";
}

bool sp_gang_set_owner(sp_world *world, sp_vec3 point, const char *gang, sp_error *err)
{
    const sp_gangs *gangs = sp_resource_modify(world, &sp_gangs_resource);
    const sp_gang *owner = sp_gang_named(gangs, gang);
    sp_hex hex;
    if (!find_hex(world, point, &hex)) {
        return sp_fail(err, SP_ERR_RANGE, "the point must be within %g m of the origin", SP_WORLD_LIMIT);
    }
    if (!owner && !sp_is_empty(gang)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "there is no gang named \"%s\"", gang);
    }
    if (gangs->tiles.count >= SP_MOST_GANG_TILES && !tile_at(gangs, hex)) {
        return sp_fail(err, SP_ERR_RANGE, "there are %d tiles already, which is the most", SP_MOST_GANG_TILES);
    }
    if (gangs->war.stage != SP_WAR_NONE && sp_hex_equal(gangs->war.hex, hex)) {
        sp_gang_stop_war(world);
    }
    sp_tile_give(world, hex, owner);
    return true;
}

int sp_gang_count_tiles(const sp_world *world, const char *gang)
{
    int count = 0;
    SP_EACH (const sp_gang_tile, tile, &sp_gangs_of(world)->tiles) {
        count += !sp_is_empty(tile->owner) && sp_same_name(tile->owner, sp_or_empty(gang));
    }
    return count;
}

bool sp_gang_start_war(sp_world *world, sp_vec3 point)
{
    const sp_gangs *gangs = sp_resource_modify(world, &sp_gangs_resource);
    sp_war_yield_to_mission(world);
    sp_hex hex;
    if (!find_hex(world, point, &hex) || !sp_gang_is_rival(gangs, sp_gang_holding(gangs, hex)) ||
        gangs->war.stage != SP_WAR_NONE) {
        return false;
    }
    sp_war_begin(world, SP_WAR_LULL, hex, sp_gang_holding(gangs, hex));
    return true;
}

int sp_gang_get_wave(const sp_world *world)
{
    return sp_gangs_of(world)->war.wave;
}

SP_FUNCTION(get_owner, out[0].text = sp_gang_get_owner(call->world, in[0].vec3), .name = "Gang.GetOwner", .cost = 100,
            .doc = "Who holds the tile that a point is in; \"\" if nobody does.",
            .params = {{"position", SP_SLOT_VEC3}}, .results = {{"gang", SP_SLOT_TEXT}});

SP_FUNCTION(set_owner, sp_gang_set_owner(call->world, in[0].vec3, in[1].text, call->err), .name = "Gang.SetOwner",
            .cost = 300, .doc = "Gives that tile to a gang; \"\" for nobody.",
            .params = {{"position", SP_SLOT_VEC3}, {"gang", SP_SLOT_TEXT}});

SP_FUNCTION(count_tiles, out[0].integer = sp_gang_count_tiles(call->world, in[0].text), .name = "Gang.CountTiles",
            .cost = 300, .doc = "How many it holds.", .params = {{"gang", SP_SLOT_TEXT}},
            .results = {{"tiles", SP_SLOT_INT}});

SP_FUNCTION(start_war, out[0].boolean = sp_gang_start_war(call->world, in[0].vec3), .name = "Gang.StartWar",
            .cost = 300,
            .doc = "For that tile, whatever the player's reputation. False if no rival holds it, or a war is on.",
            .params = {{"position", SP_SLOT_VEC3}}, .results = {{"started", SP_SLOT_BOOL}});

SP_FUNCTION(stop_war, sp_gang_stop_war(call->world), .name = "Gang.StopWar",
            .doc = "Calls it off, and the tile stays with its owner.");

SP_FUNCTION(get_wave, out[0].integer = sp_gang_get_wave(call->world), .name = "Gang.GetWave",
            .doc = "Of the war that is on, from 1; 0 in peace.", .results = {{"wave", SP_SLOT_INT}});

const sp_function *const sp_gang_functions[] = {&get_owner, &set_owner, &count_tiles, &start_war,
                                                &stop_war,  &get_wave,  NULL};
