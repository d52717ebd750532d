#include "game/weather/timed.h"

#include "ecs/query.h"
#include "game/weather/weather.h"
#include "stream/cull.h"

static const sp_field timed_fields[] = {
    SP_FIELD(sp_timed, hour_on, "HourOn", SP_RANGE(0, 24), .doc = "When it appears."),
    SP_FIELD(sp_timed, hour_off, "HourOff", SP_RANGE(0, 24),
             .doc = "When it goes. If that is the earlier hour, it lasts through midnight."),
};

static const sp_timed timed_defaults = {.hour_on = 20, .hour_off = 6};

static void show_again(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    sp_cull_set(world, entity, SP_CULL_HOURS, false);
}

const sp_component sp_timed_component = {
    .type = SP_TYPE(sp_timed, "Timed", timed_fields, .defaults = &timed_defaults,
                    .doc = "It and its descendants are drawn only between two hours of the weather's clock. They "
                           "always collide."),
    .on_remove = show_again,
};

static bool is_on(const sp_timed *timed, double hour)
{
    bool has_begun = hour >= timed->hour_on;
    bool has_ended = hour >= timed->hour_off;
    return timed->hour_on <= timed->hour_off ? has_begun && !has_ended : has_begun || !has_ended;
}

void sp_timed_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    double hour = sp_weather_get_hour(world);
    for (sp_query q = SP_QUERY(world, &sp_timed_component); sp_query_next(&q);) {
        sp_cull_set(world, q.entity, SP_CULL_HOURS, !is_on(q.items[0], hour));
    }
}
