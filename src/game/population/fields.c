#include "game/population/people.h"

const char *const sp_resident_state_names[] = {"INDOORS", "WALKING", "RIDING", "DEAD", NULL};
const char *const sp_trip_purpose_names[] = {"HOME", "WORK", "LUNCH", "SHOPPING", "LEISURE", "ERRAND", NULL};
static const char *const doorway_names[] = {"NONE", "LEAVING", "ENTERING", NULL};

static const sp_field model_item = {.kind = SP_KIND_ASSET, .asset = SP_ASSET_MODEL, .size = sizeof(char *)};
static const sp_field number_item = {.kind = SP_KIND_INT, .size = sizeof(int), SP_RANGE(1, SP_MAX_RESIDENTS)};

static const sp_field population_fields[] = {
    SP_FIELD(sp_population, enabled, "Enabled", .doc = "If not, no one appears in the street."),
    SP_FIELD(sp_population, density, "Density", .doc = "Multiplies the number of passers-by.", SP_RANGE(0, 10)),
    SP_FIELD(sp_population, radius, "Radius", .unit = "m", SP_RANGE(10, 500),
             .doc = "People are entities this near to the player."),
    SP_FIELD(sp_population, most_alive, "MostAlive", SP_RANGE(0, 2000),
             .doc = "The most passers-by that are entities at once."),
    SP_FIELD(sp_population, far_radius, "FarRadius", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "Out to here, people on their way are followed step by step, as records."),
    SP_FIELD(sp_population, most_walking, "MostWalking", .doc = "The most of those records.", SP_RANGE(0, 1e6)),
    SP_FIELD(sp_population, residents, "Residents", SP_RANGE(0, SP_MAX_RESIDENTS),
             .doc = "How many live in the scene; 0 for as many as its buildings hold."),
    SP_LIST_FIELD(sp_population, models, "Models", .item = &model_item, .max_count = 1000,
                  .doc = "What they look like; with none, the starter kit's pedestrians."),
    SP_LIST_FIELD(sp_population, watched, "Watched", .item = &number_item, .max_count = SP_MAX_WATCHED,
                  .doc = "Residents who are entities whenever they are outdoors nearby, however full the street is."),
    SP_LIST_FIELD(sp_population, met, "Met", .item = &number_item, .max_count = SP_MAX_MET, .flags = SP_FIELD_STATE,
                  .doc = "The last residents whom the player has stayed close to. They count as watched."),
    SP_LIST_FIELD(sp_population, dead, "Dead", .item = &number_item, .flags = SP_FIELD_STATE,
                  .doc = "The residents who have been killed."),
};

static const sp_population population_defaults = {
    .enabled = true,
    .density = 1,
    .radius = 100,
    .most_alive = 80,
    .far_radius = 300,
    .most_walking = 1500,
};

const sp_resource sp_population_resource = {
    .type = SP_TYPE(sp_population, "population", population_fields, .defaults = &population_defaults,
                    .doc = "The people who live in the scene's buildings, and walk its sidewalks."),
};

static const sp_field resident_fields[] = {
    SP_FIELD(sp_resident, number, "Number", SP_RANGE(0, SP_MAX_RESIDENTS),
             .doc = "Which resident it is; 0 for a nameless passer-by."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_resident, purpose, "Purpose", .names = sp_trip_purpose_names, .flags = SP_FIELD_STATE,
                .doc = "Why they are on their way."),
    SP_FIELD(sp_resident, from, "From", .flags = SP_FIELD_STATE, SP_RANGE(-1, INT32_MAX),
             .doc = "The building that they left, by its place in the census."),
    SP_FIELD(sp_resident, to, "To", .flags = SP_FIELD_STATE, SP_RANGE(-1, INT32_MAX),
             .doc = "The one that they are going to."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_resident, doorway, "Doorway", .names = doorway_names, .flags = SP_FIELD_STATE,
                .doc = "Whether they are passing through the door of one of the two."),
};

static const sp_resident resident_defaults = {.from = -1, .to = -1};

/// Someone may be killed and deleted before the population has looked.
static void note_leaving(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    sp_people_note_death(world, entity);
}

const sp_component sp_resident_component = {
    .type = SP_TYPE(sp_resident, "Resident", resident_fields, .defaults = &resident_defaults,
                    .doc = "The entity is one of the population. With Ambient as well, it goes about its day."),
    .on_remove = note_leaving,
    .removed_first = true,
};
