// Slow motion for a while. It multiplies the time scale, and puts that back unless a script has changed it meanwhile.
#include "game/pickup/parts.h"

#include "ecs/worlds.h"
#include "game/common/combat.h"

#define LONGEST_RUSH 1e9 // s

typedef struct adrenaline {
    double seconds;
    double scale_before, scale_set;
} adrenaline;

static const sp_field adrenaline_fields[] = {
    SP_FIELD(adrenaline, seconds, "TimeLeft", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, LONGEST_RUSH),
             .doc = "In real seconds."),
    SP_FIELD(adrenaline, scale_before, "ScaleBefore", .flags = SP_FIELD_STATE, SP_RANGE(0, SP_MOST_TIME_SCALE),
             .doc = "The time scale to go back to."),
    SP_FIELD(adrenaline, scale_set, "ScaleSet", .flags = SP_FIELD_STATE, SP_RANGE(0, SP_MOST_TIME_SCALE),
             .doc = "The one that it has set."),
};

static const adrenaline calm = {0};

const sp_resource sp_adrenaline_resource = {
    .type = SP_TYPE(adrenaline, "adrenaline", adrenaline_fields, .defaults = &calm,
                    .doc = "The slow motion that is under way. Only snapshots and dumps have it."),
    .is_shared = true,
};

double sp_pickup_get_adrenaline(const sp_world *world)
{
    return ((const adrenaline *)sp_resource_get(world, &sp_adrenaline_resource))->seconds;
}

void sp_pickup_set_adrenaline(sp_world *world, double seconds)
{
    adrenaline *rush = sp_resource_modify(world, &sp_adrenaline_resource);
    sp_simulation *simulation = sp_resource_modify(world, &sp_simulation_resource);
    if (!(seconds > 0)) {
        bool is_ours = rush->seconds > 0 && simulation->time_scale == rush->scale_set;
        simulation->time_scale = is_ours ? rush->scale_before : simulation->time_scale;
        *rush = calm;
        return;
    }
    if (rush->seconds == 0) {
        rush->scale_before = simulation->time_scale;
        rush->scale_set = simulation->time_scale *= sp_pickup_settings_of(world)->adrenaline_scale;
    }
    rush->seconds = fmin(seconds, LONGEST_RUSH);
}

void sp_adrenaline_update(sp_world *world, const sp_tick *tick)
{
    double left = sp_pickup_get_adrenaline(world);
    if (left > 0 && tick->dt > 0 && world == sp_worlds_shown(world)) {
        sp_pickup_set_adrenaline(world, sp_count(world, &sp_down_component) > 0 ? 0 : left - SP_TICK_SECONDS);
    }
}
