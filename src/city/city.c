#include "city/city.h"

#include "city/osm/atlas.h"
#include "city/plan.h"
#include "core/text.h"

static void set_sections(sp_town *town)
{
    // A city's bare colliders stand for shapes that are drawn in finer detail.
    sp_town_set_section(town, "standins", "Colliders", sp_value_bool(false));
    // An afternoon sun shines across the gardens on to the shops, and sets within a few minutes of play.
    sp_town_set_section(town, "weather", "State", sp_value_text("SUNNY"));
    sp_town_set_section(town, "weather", "Hour", sp_value_int(15));
}

bool sp_city_build(sp_world *world, const sp_city_desc *desc, const char *root, sp_error *err)
{
    sp_town town = {.desc = desc, .root = root, .builder = {.world = world, .err = err}};
    (sp_is_empty(desc->osm_file) ? sp_plan_city : sp_atlas_town)(&town);
    if (!town.builder.failed) {
        sp_town_step(&town, "Parking cars", 0.6);
        sp_town_add_cast(&town);
        set_sections(&town);
        sp_town_step(&town, "Writing the terrain", 0.65);
        sp_ground_build(&town.ground, &town.builder, root, desc->seed);
    }
    bool ok = !town.builder.failed;
    sp_town_deinit(&town);
    return ok;
}
