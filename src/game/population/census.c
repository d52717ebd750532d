#include "game/population/census.h"

#include "game/population/population.h"
#include "stream/square.h"

#define QUARTER_SIZE 128.0 // m
#define OWN_QUARTER_PULL 2.0
#define LONGEST_PATH 40.0 // m, from a door to the sidewalk.

enum {
    NEIGHBOURHOOD = 9, ///< Quarters: one, and those round it.
};

static uint64_t key_of(const sp_address *address)
{
    return sp_square_key(sp_square_at(address->door, QUARTER_SIZE));
}

static int compare_keys(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_addresses(const void *first, const void *second)
{
    const sp_address *a = first;
    const sp_address *b = second;
    int by_quarter = compare_keys(key_of(a), key_of(b));
    return by_quarter != 0 ? by_quarter : compare_keys(a->building, b->building);
}

static void add_up_room(sp_census *census, sp_use use)
{
    double total = 0;
    sp_array_push(&census->totals[use], 0);
    SP_EACH (const sp_address, address, &census->addresses) {
        total += address->room[use];
        sp_array_push(&census->totals[use], total);
    }
}

void sp_census_index(sp_census *census)
{
    sp_addresses *addresses = &census->addresses;
    if (addresses->count > 0) {
        qsort(addresses->items, addresses->count, sizeof *addresses->items, compare_addresses);
    }
    for (int first = 0, end = 0; first < (int)addresses->count; first = end) {
        uint64_t key = key_of(&addresses->items[first]);
        while (end < (int)addresses->count && key_of(&addresses->items[end]) == key) {
            end++;
        }
        sp_map_put(&census->quarter_places, key, census->quarters.count);
        sp_array_push(&census->quarters, (sp_quarter){first, end});
    }
    for (sp_use use = 0; use < SP_USE_COUNT; use++) {
        add_up_room(census, use);
    }
}

void sp_census_deinit(sp_census *census)
{
    for (sp_use use = 0; use < SP_USE_COUNT; use++) {
        sp_array_deinit(&census->totals[use]);
    }
    sp_array_deinit(&census->addresses);
    sp_array_deinit(&census->quarters);
    sp_map_deinit(&census->quarter_places);
    *census = (sp_census){0};
}

static sp_quarter whole(const sp_census *census)
{
    return (sp_quarter){0, (int)census->addresses.count};
}

static double room_in(const sp_census *census, sp_use use, sp_quarter quarter)
{
    return census->totals[use].items[quarter.end] - census->totals[use].items[quarter.first];
}

void sp_census_house(sp_census *census, int residents)
{
    double room = room_in(census, SP_USE_HOME, whole(census));
    census->residents = residents > 0 && room > 0 ? residents : (int)fmin(room, SP_MAX_RESIDENTS);
}

/// The address that holds the room at that depth in the totals, which must lie in the quarter.
static int address_at(const sp_census *census, sp_use use, sp_quarter quarter, double depth)
{
    const double *totals = census->totals[use].items;
    while (quarter.end - quarter.first > 1) {
        int middle = quarter.first + (quarter.end - quarter.first) / 2;
        if (totals[middle] <= depth) {
            quarter.first = middle;
        } else {
            quarter.end = middle;
        }
    }
    return quarter.first;
}

int sp_census_draw(const sp_census *census, sp_use use, double chance)
{
    double room = room_in(census, use, whole(census));
    return room > 0 ? address_at(census, use, whole(census), chance * room) : -1;
}

int sp_census_home_of(const sp_census *census, int resident)
{
    return sp_census_draw(census, SP_USE_HOME, (resident - 0.5) / census->residents);
}

static sp_quarter quarter_at(const sp_census *census, sp_square square)
{
    const uint64_t *place = sp_map_find(&census->quarter_places, sp_square_key(square));
    return place ? census->quarters.items[*place] : (sp_quarter){0, 0};
}

/// A depth in the totals that lies in the point's neighbourhood; below 0 if that has no room.
static double draw_depth_near(const sp_census *census, sp_use use, sp_vec3 point, double chance, sp_quarter *drawn)
{
    sp_square middle = sp_square_at(point, QUARTER_SIZE);
    sp_quarter quarters[NEIGHBOURHOOD];
    double pulls[NEIGHBOURHOOD];
    double left = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        quarters[i] = quarter_at(census, (sp_square){middle.x + i / 3 - 1, middle.z + i % 3 - 1});
        pulls[i] = room_in(census, use, quarters[i]) * (i == NEIGHBOURHOOD / 2 ? OWN_QUARTER_PULL : 1);
        left += pulls[i];
    }
    left *= chance;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (left < pulls[i]) {
            *drawn = quarters[i];
            return census->totals[use].items[drawn->first] + floor(left / pulls[i] * room_in(census, use, *drawn));
        }
        left -= pulls[i];
    }
    return -1;
}

int sp_census_draw_near(const sp_census *census, sp_use use, sp_vec3 point, double chance)
{
    sp_quarter quarter = {0};
    double depth = draw_depth_near(census, use, point, chance, &quarter);
    return depth < 0 ? -1 : address_at(census, use, quarter, depth);
}

int sp_census_draw_neighbour(const sp_census *census, sp_vec3 point, double chance)
{
    sp_quarter quarter = {0};
    double depth = draw_depth_near(census, SP_USE_HOME, point, chance, &quarter);
    if (depth < 0) {
        return 0;
    }
    depth += fmod(chance * 1e6, 1); // Many may share one person's room, if the scene asks for more than it holds.
    double share = depth / room_in(census, SP_USE_HOME, whole(census));
    return (int)fmin(share * census->residents + 1, census->residents);
}

double sp_census_room_within(const sp_census *census, sp_vec3 point, double radius)
{
    sp_square low = sp_square_at(sp_vec3_sub(point, (sp_vec3){radius, 0, radius}), QUARTER_SIZE);
    sp_square high = sp_square_at(sp_vec3_add(point, (sp_vec3){radius, 0, radius}), QUARTER_SIZE);
    double room = 0;
    for (sp_square square = low; square.x <= high.x; square.x++) {
        for (square.z = low.z; square.z <= high.z; square.z++) {
            sp_quarter quarter = quarter_at(census, square);
            for (int i = quarter.first; i < quarter.end; i++) {
                bool is_within =
                    sp_vec2_distance(sp_on_plan(census->addresses.items[i].door), sp_on_plan(point)) < radius;
                for (sp_use use = 0; is_within && use < SP_USE_COUNT; use++) {
                    room += census->addresses.items[i].room[use];
                }
            }
        }
    }
    return room;
}

bool sp_census_spot(sp_census *census, const sp_walkways *walkways, int address, sp_walk_spot *spot)
{
    sp_address *own = &census->addresses.items[address];
    if (own->spot_version != walkways->version + 1) {
        own->spot_version = walkways->version + 1;
        own->has_spot = sp_walkways_nearest(walkways, sp_address_doorstep(own), LONGEST_PATH, &own->spot);
    }
    *spot = own->spot;
    return own->has_spot;
}
