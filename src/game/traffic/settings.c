// The fields of the traffic section, of a driver, and of an arrival.
#include "game/traffic/fleet.h"

#include "game/common/ambient.h"
#include "game/common/intent.h"
#include "game/sound/sound.h"
#include "game/vehicle/handling.h"
#include "scene/transform.h"

static const sp_field kind_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_car_kind, model, "Model", .asset = SP_ASSET_MODEL, .doc = "Its Mesh.FilePath."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_car_kind, handling, "Handling", .check_asset = sp_handling_check,
                .doc = "Its Vehicle.Handling."),
    SP_FIELD(sp_car_kind, share, "Share", .doc = "How common it is, against the others.", SP_RANGE(0, 1e6)),
    SP_FIELD(sp_car_kind, repaint, "Repaint", .doc = "Each gets a colour of its own, on the material Paint."),
};

static const sp_car_kind kind_defaults = {.share = 1, .repaint = true};
static const sp_type kind_type =
    SP_TYPE(sp_car_kind, "TrafficCar", kind_fields, .defaults = &kind_defaults, .doc = "A kind of car in the traffic.");
static const sp_field kind_item = SP_STRUCT_ITEM(sp_car_kind, &kind_type);

static const sp_field settings_fields[] = {
    SP_FIELD(sp_traffic_settings, density, "Density", SP_RANGE(0, 10),
             .doc = "Multiplies the number of cars. At 0, only those that you give a TrafficDriver drive."),
    SP_FIELD(sp_traffic_settings, follows_hour, "FollowsHour", .doc = "If false, it is always rush hour."),
    SP_FIELD(sp_traffic_settings, radius, "Radius", .doc = "How far from the player there are cars.", .unit = "m",
             SP_RANGE(20, 1e5)),
    SP_FIELD(sp_traffic_settings, show_distance, "ShowDistance", .unit = "m", SP_RANGE(0, 2000),
             .doc = "Within this a car is an entity; beyond it, only a record."),
    SP_FIELD(sp_traffic_settings, physical_distance, "PhysicalDistance", .unit = "m", SP_RANGE(0, 2000),
             .doc = "Within this it drives on its own wheels; beyond it, it rides its lane."),
    SP_FIELD(sp_traffic_settings, most_cars, "MostCars", .doc = "Records included.", SP_RANGE(0, 200000)),
    SP_LIST_FIELD(sp_traffic_settings, kinds, "Cars", .item = &kind_item, .max_count = 1000,
                  .doc = "What drives. With none, the starter kit's cars do."),
};

static const sp_traffic_settings settings_defaults = {
    .density = 1, .follows_hour = true, .radius = 380, .show_distance = 260, .physical_distance = 60, .most_cars = 400};

const sp_resource sp_traffic_settings_resource = {
    .type = SP_TYPE(sp_traffic_settings, "traffic", settings_fields, .defaults = &settings_defaults,
                    .doc = "The cars that come and go wherever there are roads or TrafficWaypoints."),
};

static const char *const state_names[] = {"JOINING", "DRIVING", "SHAKEN", "TURNING", NULL};

static const char *const holdup_names[] = {
    "NOTHING",  "CAR",   "LIGHT",   "JUNCTION", "FULL_EXIT", "PERSON",
    "OBSTACLE", "SIREN", "CLOSURE", "ARRIVAL",  "DEAD_END",  NULL,
};

#define STATE .flags = SP_FIELD_STATE
#define SECONDS STATE, .unit = "s", SP_RANGE(0, 1e9)

static const sp_field driver_fields[] = {
    SP_FIELD(sp_traffic_driver, haste, "Haste", .doc = "Multiplies the speed limit.", SP_RANGE(0.1, 3)),
    SP_FIELD(sp_traffic_driver, has_destination, "HasDestination", .doc = "If false, it roams."),
    SP_FIELD(sp_traffic_driver, destination, "Destination", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "It parks at the kerb that is nearest to this, and loses its TrafficDriver."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_traffic_driver, state, "State", .names = state_names, STATE,
                .doc = "Making for a lane, on one, standing after a crash, or turning back before a blocked road."),
    SP_FIELD(sp_traffic_driver, state_seconds, "StateTime", SECONDS, .doc = "For how long it has been off its lane."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_traffic_driver, holdup, "HeldBy", .names = holdup_names, STATE,
                .doc = "What it is slowing down or standing for."),
    SP_FIELD(sp_traffic_driver, is_riding, "IsRiding", STATE,
             .doc = "It is far enough off to ride its lane as a kinematic body."),
    SP_FIELD(sp_traffic_driver, has_chauffeur, "HasChauffeur", STATE,
             .doc = "Someone has been seen at its wheel, and it stops for good if they leave or die."),
    SP_FIELD(sp_traffic_driver, is_reversing, "IsReversing", STATE, .doc = "It is backing, to get at a lane."),
    SP_FIELD(sp_traffic_driver, stalled_seconds, "StalledTime", SECONDS,
             .doc = "For how long it has got nowhere in that direction."),
    SP_FIELD(sp_traffic_driver, horn_seconds, "HornTime", SECONDS, .doc = "For how much longer it honks."),
    SP_FIELD(sp_traffic_driver, fright_seconds, "FrightTime", SECONDS,
             .doc = "For how much longer it hurries away from a shot or a blast."),
    SP_FIELD(sp_traffic_driver, way_back, "WayBack", STATE, SP_RANGE(-2, 2),
             .doc = "While it is TURNING, the direction that it is turning to."),
};

static const sp_traffic_driver driver_defaults = {.haste = 1, .car = SP_NO_NUMBER};

/// What an ambient car that nobody drives any more may be left behind by, in metres.
#define ABANDONED_REACH 150.0

static void release(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_fleet *fleet = sp_fleet_of(world);
    sp_car *car = fleet ? sp_fleet_car_of(fleet, entity) : NULL;
    if (car) {
        sp_fleet_remove(fleet, car, SP_LIFT_STRANDED);
    }
    if (sp_world_is_deleting(world, entity)) {
        return;
    }
    sp_riding_end(world, entity);
    sp_drive_intent_set(world, entity, &sp_drive_intent_parked);
    sp_vehicle_sound *sound = sp_modify(world, entity, &sp_vehicle_sound_component);
    if (sound && ((const sp_traffic_driver *)sp_get(world, entity, component))->horn_seconds > 0) {
        sound->horn = false;
    }
    sp_ambient *ambient = sp_modify(world, entity, &sp_ambient_component);
    if (ambient) {
        ambient->reach = fmin(ambient->reach, ABANDONED_REACH);
    }
}

const sp_component sp_traffic_driver_component = {
    .type = SP_TYPE(sp_traffic_driver, "TrafficDriver", driver_fields, .defaults = &driver_defaults,
                    .doc = "Drives the vehicle along the nearest lanes, by the rules of the road."),
    .needs = (const sp_need[]){{&sp_vehicle_component, NULL}, {0}},
    .on_remove = release,
};

static const sp_field arrival_fields[] = {
    SP_FIELD(sp_traffic_arrival, vehicle, "Vehicle", .doc = "Which vehicle."),
    SP_FIELD(sp_traffic_arrival, gave_up, "GaveUp", .doc = "There was no way there, or it could not drive on."),
};

const sp_type sp_traffic_arrived_event = SP_TYPE(sp_traffic_arrival, "TrafficArrived", arrival_fields,
                                                 .doc = "A TrafficDriver's journey to its Destination has ended.");
