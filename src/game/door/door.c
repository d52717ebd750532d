#include "game/door/door.h"

#include "core/text.h"
#include "game/common/heading.h"
#include "scene/interiors.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "stream/stream.h"

#include <inttypes.h>

static const char *const opening_names[] = {"INTERACT", "WALK_IN", NULL};

static const sp_field door_fields[] = {
    SP_FIELD(sp_door, interior, "Interior",
             .doc =
                 "The Name or ID of the interior that it leads to. With neither this nor a Target, it leads back out."),
    SP_FIELD(sp_door, target, "Target",
             .doc = "Another door, or any entity, to arrive at, in any of the scene's worlds. It wins over Interior."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_door, opening, "Opens", .names = opening_names,
                .doc = "On Interact, with a prompt; or as soon as the player comes within Reach."),
    SP_FIELD(sp_door, reach, "Reach", .doc = "How near the player must be.", .unit = "m", SP_RANGE(0, 1000)),
    SP_FIELD(sp_door, prompt, "Prompt", .flags = SP_FIELD_MENDS,
             .doc = "What the prompt offers. If empty, it says where the door leads."),
    SP_FIELD(sp_door, locked, "Locked", .doc = "The player cannot pass, and trying sends DoorLocked."),
    SP_FIELD(sp_door, takes_vehicles, "Vehicles", .doc = "The player can use it from a vehicle, which comes along."),
    SP_FIELD(sp_door, is_refuge, "Refuge", .doc = "The police do not follow the player in by it."),
    SP_FIELD(sp_door, fade_seconds, "FadeTime", .doc = "To black and back.", .unit = "s",
             SP_RANGE(0, SP_LONGEST_FADE_SECONDS)),
    SP_FIELD(sp_door, arrival, "Arrival", .unit = "m", SP_RANGE(-1e4, 1e4),
             .doc = "Where those who arrive by this door stand, along its axes. Its scale does not count."),
    SP_FIELD(sp_door, arrival_yaw_deg, "ArrivalYaw", .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "How they are turned from its +Z."),
    SP_FIELD(sp_door, is_occupied, "IsOccupied", .doc = "The player is within Reach.", .flags = SP_FIELD_STATE),
};

static const sp_door door_defaults = {.reach = 1.5, .fade_seconds = SP_USUAL_FADE_SECONDS, .arrival = {0, 0, 2}};

const sp_component sp_door_component = {
    .type = SP_TYPE(sp_door, "Door", door_fields, .defaults = &door_defaults,
                    .doc = "Takes the player into an interior, back out, or to another door. It stands on the floor, "
                           "with +Z pointing away from its wall."),
};

const sp_component sp_stays_behind_component = {
    .type = {.name = "StaysBehind", .doc = "UI that has it stays in its world when the player goes through a door."},
};

static const sp_field event_fields[] = {
    SP_FIELD(sp_door_event, door, "Door", .doc = "The door."),
    SP_FIELD(sp_door_event, entity, "Entity", .doc = "Who is at it."),
};

const sp_type sp_door_used_event =
    SP_TYPE(sp_door_event, "DoorUsed", event_fields, .doc = "Someone has set off through a door.");
const sp_type sp_door_locked_event =
    SP_TYPE(sp_door_event, "DoorLocked", event_fields, .doc = "The player has tried a door that is locked.");

sp_spot sp_spot_of(const sp_world *world, sp_entity entity)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_spot spot = {sp_interior_of(world)->id, pose.position, sp_degrees(sp_heading_of(pose.rotation))};
    const sp_door *door = sp_get(world, entity, &sp_door_component);
    if (door) {
        spot.position = sp_vec3_add(spot.position, sp_quat_rotate(pose.rotation, door->arrival));
        spot.yaw_deg = remainder(spot.yaw_deg + door->arrival_yaw_deg, 360);
    }
    spot.position = sp_vec3_limit(spot.position, SP_WORLD_LIMIT);
    return spot;
}

static sp_entities list_doors(const sp_world *world)
{
    sp_entities doors = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_door_component, NULL}, &doors);
    return doors;
}

sp_spot sp_spot_of_entry(const sp_world *to, const sp_world *from)
{
    sp_entities doors = list_doors(to);
    sp_entity entry = doors.count > 0 && sp_world_is_interior(to) ? doors.items[0] : SP_NO_ENTITY;
    SP_EACH (const sp_entity, door, &doors) {
        if (sp_door_destination(to, sp_get(to, *door, &sp_door_component), NULL) == from) {
            entry = *door;
            break;
        }
    }
    sp_array_deinit(&doors);
    return sp_spot_of(to, entry);
}

void sp_door_fetch_target(sp_world *world, sp_entity entity)
{
    const sp_door *door = sp_get(world, entity, &sp_door_component);
    if (door && door->target != 0) {
        sp_stream_fetch(sp_worlds_exterior(world), door->target);
    }
}

sp_world *sp_door_destination(const sp_world *world, const sp_door *door, sp_error *err)
{
    sp_world *found = sp_worlds_exterior(world);
    if (door->target != 0 && sp_entity_is_null(sp_node_find_anywhere(&found, door->target))) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "its Target is %016" PRIx64 ", and no entity has that id", door->target);
        return NULL;
    }
    if (door->target == 0 && sp_is_empty(door->interior) && world == found) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "it leads nowhere: outside an interior it needs an Interior or a Target");
        return NULL;
    }
    return door->target != 0 ? found : sp_interior_find(world, door->interior, err);
}

void sp_doors_check(const sp_world *world, const char *name, sp_problems *problems)
{
    sp_entities doors = list_doors(world);
    SP_EACH (const sp_entity, entity, &doors) {
        const sp_door *door = sp_get(world, *entity, &sp_door_component);
        sp_error err;
        // A missing Target is found with every other broken reference.
        if (door->target == 0 && !sp_door_destination(world, door, &err)) {
            // With no Interior, this may be an interior's own file, checked by itself.
            (sp_is_empty(door->interior) ? sp_problems_warn : sp_problems_error)(
                problems, "%s: the Door of \"%s\": %s", name, sp_node_tag(world, *entity), err.message);
        }
    }
    sp_array_deinit(&doors);
}
