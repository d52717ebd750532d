#include "game/wanted/wanted.h"

#include "game/common/blip.h"
#include "scene/transform.h"

#define MOST_POINTS 1e9

#define CRIME(kind, name, what) SP_FIELD(sp_crime_points, points[kind], name, .doc = (what), SP_RANGE(0, MOST_POINTS))

static const sp_field crime_points_fields[] = {
    CRIME(SP_CRIME_GUNFIRE, "Gunfire", "Shooting, once in three seconds."),
    CRIME(SP_CRIME_ASSAULT, "Assault", "Each harm to someone who is not aggressive."),
    CRIME(SP_CRIME_MURDER, "Murder", "Killing them."),
    CRIME(SP_CRIME_CARJACKING, "Carjacking", "Pulling a driver out."),
    CRIME(SP_CRIME_EXPLOSION, "Explosion", "Setting one off."),
    CRIME(SP_CRIME_RAMMING_POLICE, "RammingPolice", "Driving into a police vehicle."),
    CRIME(SP_CRIME_HURTING_POLICE, "HurtingPolice", "Each harm to one of them."),
    CRIME(SP_CRIME_KILLING_POLICE, "KillingPolice", "Killing one."),
};

#define USUAL_POINTS 4, 5, 15, 10, 15, 10, 10, 35

static const sp_crime_points usual_points = {{USUAL_POINTS}};
static const sp_type crime_points_type =
    SP_TYPE(sp_crime_points, "CrimePoints", crime_points_fields, .defaults = &usual_points,
            .doc = "What each crime earns, if it is seen.");

#define UNITS(role, name, what) SP_FIELD(sp_wanted_tier, units[role], name, .doc = (what), SP_RANGE(0, 50))

static const sp_field tier_fields[] = {
    UNITS(SP_POLICE_OFFICER, "Officers", "On foot, with pistols."),
    UNITS(SP_POLICE_PATROL_CAR, "PatrolCars", "They pursue by road, and each brings an officer."),
    UNITS(SP_POLICE_HELICOPTER, "Helicopters", "With a searchlight and a gun."),
    UNITS(SP_POLICE_AGENT_CAR, "AgentCars", "Faster, and they shoot as they drive."),
    UNITS(SP_POLICE_ROADBLOCK, "Roadblocks", "Cars across the road ahead, with guards."),
    UNITS(SP_POLICE_AGENT, "Agents", "On foot, with machine guns."),
    UNITS(SP_POLICE_TANK, "Tanks", "They fire shells."),
    UNITS(SP_POLICE_JET, "Jets", "They strafe."),
    UNITS(SP_POLICE_SOLDIER, "Soldiers", "On foot, with rifles."),
    SP_FIELD(sp_wanted_tier, shoots, "Shoots",
             .doc = "If false, officers shoot only at someone who has just been violent."),
    SP_FIELD(sp_wanted_tier, search_radius, "SearchRadius", .unit = "m", SP_RANGE(0, 1e5),
             .doc = "Of the circle round where the player was last seen."),
    SP_FIELD(sp_wanted_tier, tracking_seconds, "TrackingTime", .unit = "s", SP_RANGE(0, 1e6),
             .doc = "For how long after a crime callers keep the police told of where the player is, out of doors."),
};

static const sp_wanted_tier tier_defaults = {.search_radius = 60};
static const sp_type tier_type = SP_TYPE(sp_wanted_tier, "WantedTier", tier_fields, .defaults = &tier_defaults,
                                         .doc = "What one number of stars brings out.");
static const sp_field tier_item = SP_STRUCT_ITEM(sp_wanted_tier, &tier_type);
static const sp_field threshold_item = SP_ITEM(double);

#define SECONDS .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e9)

static const sp_field wanted_fields[] = {
    SP_FIELD(sp_wanted, enabled, "Enabled", .doc = "If false, crimes earn no points. Scripts can still give some."),
    SP_FIELD(sp_wanted, most_stars, "MostStars", .doc = "It rises no higher.", SP_RANGE(0, SP_MOST_STARS)),
    SP_LIST_FIELD(sp_wanted, thresholds, "StarThresholds", .item = &threshold_item, .max_count = SP_MOST_STARS,
                  .doc = "The points that earn each of the six stars."),
    SP_LIST_FIELD(sp_wanted, tiers, "Tiers", .item = &tier_item, .max_count = SP_MOST_STARS,
                  .doc = "From one star up. The last holds for any more."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_wanted, crimes, "Crimes", .type = &crime_points_type, .doc = "Their points."),
    SP_FIELD(sp_wanted, witness_range, "WitnessRange", .doc = "How far off a passer-by notices a crime.", .unit = "m",
             SP_RANGE(0, 1000)),
    SP_FIELD(sp_wanted, decay_delay, "DecayDelay", .unit = "s", SP_RANGE(0, 1e6),
             .doc = "How long the player must be unseen and outside the circle before the points fall."),
    SP_FIELD(sp_wanted, seconds_per_star, "SecondsPerStar", .doc = "How long each star then lasts.", .unit = "s",
             SP_RANGE(0.1, 1e6)),
    SP_FIELD(sp_wanted, points, "Points", .flags = SP_FIELD_STATE, .doc = "The player's.", SP_RANGE(0, MOST_POINTS)),
    SP_FIELD(sp_wanted, stars, "Stars", .flags = SP_FIELD_STATE, .doc = "They follow from the points.",
             SP_RANGE(0, SP_MOST_STARS)),
    SP_FIELD(sp_wanted, last_seen, "LastSeen", .flags = SP_FIELD_STATE, .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT), .doc = "The middle of the search circle."),
    SP_FIELD_AS(SP_KIND_BITS, sp_wanted, hideout, "Hideout", .flags = SP_FIELD_STATE,
                .doc = "The ID of the interior that the police believe the player is in, or 0."),
    SP_FIELD(sp_wanted, last_seen_inside, "LastSeenInside", .flags = SP_FIELD_STATE, .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT), .doc = "Where in it."),
    SP_FIELD(sp_wanted, tracked_seconds, "TrackedTime", SECONDS, .doc = "What is left of the tier's TrackingTime."),
    SP_FIELD(sp_wanted, unseen_seconds, "UnseenTime", SECONDS, .doc = "Since the police last saw the player."),
    SP_FIELD(sp_wanted, evaded_seconds, "EvadedTime", SECONDS, .doc = "Unseen, and outside the circle."),
    SP_FIELD(sp_wanted, peaceful_seconds, "PeacefulTime", SECONDS,
             .doc = "Since the player last shot, or fought them."),
    SP_FIELD(sp_wanted, gunfire_seconds, "GunfireTime", SECONDS, .doc = "Until shooting counts again."),
    SP_FIELD(sp_wanted, ramming_seconds, "RammingTime", SECONDS, .doc = "Until ramming counts again."),
};

static bool validate(const void *object, sp_error *err)
{
    const sp_wanted *wanted = object;
    if (wanted->thresholds.count != SP_MOST_STARS) {
        return sp_fail(err, SP_ERR_RANGE, "StarThresholds has %zu numbers; it must have six", wanted->thresholds.count);
    }
    for (size_t i = 0; i < SP_MOST_STARS; i++) {
        double threshold = wanted->thresholds.items[i];
        if (threshold <= (i > 0 ? wanted->thresholds.items[i - 1] : 0) || threshold > MOST_POINTS / 2) {
            return sp_fail(err, SP_ERR_RANGE, "StarThresholds[%zu] is %g; they must rise from above 0, up to %g", i,
                           threshold, MOST_POINTS / 2);
        }
    }
    return true;
}

// The defaults only lend these; nothing writes them.
static double usual_thresholds[] = {10, 25, 60, 120, 250, 500};

static sp_wanted_tier usual_tiers[] = {
    {{2}, false, 60, 3},
    {{4, 1}, false, 90, 7},
    {{4, 2, 1}, true, 120, 14},
    {{4, 2, 1, 2, 1}, true, 150, 16},
    {{2, 1, 1, 2, 1, 4, 1}, true, 180, 20},
    {{0, 1, 1, 2, 1, 2, 2, 2, 4}, true, 220, 24},
};

static const sp_wanted wanted_defaults = {
    .enabled = true,
    .most_stars = SP_MOST_STARS,
    .thresholds = {.items = usual_thresholds, .count = SP_COUNT(usual_thresholds)},
    .tiers = {.items = usual_tiers, .count = SP_COUNT(usual_tiers)},
    .crimes = {{USUAL_POINTS}},
    .witness_range = 40,
    .decay_delay = 5,
    .seconds_per_star = 6,
    .peaceful_seconds = 1e6,
};

const sp_resource sp_wanted_resource = {
    .type = SP_TYPE(sp_wanted, "wanted", wanted_fields, .defaults = &wanted_defaults, .validate = validate,
                    .doc = "The player's wanted level, and how the police answer it."),
    .is_shared = true,
};

const char *const sp_police_role_names[] = {"OFFICER", "PATROL_CAR", "HELICOPTER", "AGENT_CAR", "ROADBLOCK", "AGENT",
                                            "TANK",    "JET",        "SOLDIER",    "GUARD",     NULL};

static const sp_field police_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_police, role, "Role", .names = sp_police_role_names,
                .doc = "How it hunts. Those on foot need an NPC, and those that drive a Vehicle."),
    SP_FIELD(sp_police, sight_range, "SightRange", .doc = "How far it sees, all round.", .unit = "m", SP_RANGE(0, 1e4)),
};

static const sp_police police_defaults = {.sight_range = 50};

const sp_component sp_police_component = {
    .type = SP_TYPE(sp_police, "Police", police_fields, .defaults = &police_defaults,
                    .doc = "It witnesses crimes, and hunts the player while they are wanted."),
};

static const sp_field shop_fields[] = {
    SP_FIELD(sp_spray_shop, radius, "Radius", .doc = "How near a car must stop.", .unit = "m", SP_RANGE(0.1, 1000)),
    SP_FIELD(sp_spray_shop, price, "Price", .doc = "Taken from the player's Money.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_spray_shop, is_occupied, "IsOccupied", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .doc = "The car that it has served is still there."),
};

static const sp_spray_shop shop_defaults = {.radius = 4, .price = 100};
static const sp_blip shop_blip = {.kind = SP_BLIP_SHOP, .is_visible = true, .label = (char *)"Spray shop"};

const sp_component sp_spray_shop_component = {
    .type = SP_TYPE(sp_spray_shop, "SprayShop", shop_fields, .defaults = &shop_defaults,
                    .doc = "A car that stops here unseen is mended and repainted, and the police lose its driver."),
    .needs = (const sp_need[]){{&sp_blip_component, &shop_blip}, {0}},
};

static const char *const crime_names[] = {"GUNFIRE",        "ASSAULT",        "MURDER",
                                          "CARJACKING",     "EXPLOSION",      "RAMMING_POLICE",
                                          "HURTING_POLICE", "KILLING_POLICE", NULL};

static const sp_field crime_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_crime, kind, "Kind", .names = crime_names, .doc = "What the player did."),
    SP_FIELD(sp_crime, victim, "Victim", .doc = "To whom, if anyone."),
    SP_FIELD(sp_crime, points, "Points", .doc = "What it earned."),
};

const sp_type sp_crime_event =
    SP_TYPE(sp_crime, "Crime", crime_fields, .doc = "A crime of the player's has been seen.");

static const sp_field change_fields[] = {
    SP_FIELD(sp_wanted_change, stars, "Stars", .doc = "Now."),
    SP_FIELD(sp_wanted_change, previous, "Previous", .doc = "Before."),
};

const sp_type sp_wanted_changed_event =
    SP_TYPE(sp_wanted_change, "WantedChanged", change_fields, .doc = "The player has gained or lost stars.");
