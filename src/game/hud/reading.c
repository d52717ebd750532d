#include "game/hud/reading.h"

#include <sprawl/money.h>
#include <sprawl/weapon.h>

#include "core/text.h"
#include "ecs/worlds.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/minimap/minimap.h"
#include "game/player/player.h"
#include "game/ui/ui.h"
#include "game/vehicle/vehicle.h"
#include "game/wanted/wanted.h"
#include "game/weapon/weapon.h"
#include "game/weather/weather.h"
#include "game/zone/zone.h"

#include <stdio.h>

#define FADE_SECONDS 0.3
#define ZONE_SECONDS 5.0
#define HURT_SECONDS 0.5
#define KMH_IN_A_MPH 1.609344

/// What the nitro's bar holds, unless there is more.
#define FULL_NITRO_SECONDS 10.0

#define SAY(reading, ...) snprintf((reading)->buffer, sizeof(reading)->buffer, __VA_ARGS__)

static double fade(double age, double left)
{
    return sp_clamp(fmin(age, left) / FADE_SECONDS, 0, 1);
}

static void give_amount(sp_reading *r, bool shows, double value, double max)
{
    r->opacity = shows;
    r->value = value;
    r->max = max;
    SAY(r, "%.0f", ceil(value));
}

/// In a scene that is only for walking about, a full bar would say nothing.
static void read_health(const sp_world *world, sp_entity player, sp_hud_topic topic, sp_reading *r)
{
    const sp_health *health = sp_get(world, player, &sp_health_component);
    if (health && topic == SP_HUD_ARMOR) {
        give_amount(r, health->armor > 0, health->armor, health->max_armor);
    } else if (health) {
        bool matters = health->health < health->max_health || health->armor > 0 || sp_minimap_has_content(world) ||
                       sp_weapon_get_status(world, player).is_gun;
        give_amount(r, matters, health->health, health->max_health);
    }
}

static void read_money(const sp_world *world, sp_entity player, sp_reading *r)
{
    int money = sp_money_get(world, player);
    give_amount(r, money > 0, money, SP_MOST_MONEY);
    if (money >= 1000000) {
        SAY(r, "$%d,%03d,%03d", money / 1000000, money / 1000 % 1000, money % 1000);
    } else if (money >= 1000) {
        SAY(r, "$%d,%03d", money / 1000, money % 1000);
    } else {
        SAY(r, "$%d", money);
    }
}

/// They blink while the police have lost sight of the player.
static void read_stars(const sp_world *world, sp_reading *r)
{
    const sp_wanted *wanted = sp_wanted_of(world);
    give_amount(r, wanted->stars > 0, wanted->stars, wanted->most_stars);
    size_t length = 0;
    for (int star = wanted->most_stars; star > 0; star--) {
        length +=
            (size_t)snprintf(r->buffer + length, sizeof r->buffer - length, "%s", star > wanted->stars ? "☆" : "★");
    }
    bool is_dim = !sp_wanted_is_seen(wanted) && fmod(wanted->unseen_seconds, 0.8) > 0.4;
    r->opacity *= is_dim ? 0.4 : 1;
}

/// In a vehicle there is no Aim, so the crosshair also shows while the player looks round with a gun that suits.
static bool looks_for_target(const sp_world *world, sp_entity player)
{
    const sp_follow_camera *camera = sp_get(world, player, &sp_player_component);
    sp_weapon weapon = sp_weapon_held(world, sp_get(world, player, &sp_inventory_component));
    return camera && camera->look_hold_seconds > 0 && sp_has(world, player, &sp_seated_component) &&
           sp_weapon_suits_seat(&weapon);
}

static void read_weapon(const sp_world *world, sp_entity player, sp_hud_topic topic, sp_reading *r)
{
    sp_weapon_status weapon = sp_weapon_get_status(world, player);
    bool aims = weapon.is_aiming || looks_for_target(world, player);
    if (!weapon.is_gun || (sp_has(world, player, &sp_seated_component) && !aims)) {
        return;
    }
    r->opacity = topic != SP_HUD_CROSSHAIR || aims;
    r->value = weapon.is_reloading ? weapon.reload_progress : 1;
    if (topic == SP_HUD_WEAPON) {
        r->text = weapon.name;
    } else if (topic == SP_HUD_AMMO && weapon.is_reloading) {
        r->text = "Reloading";
    } else if (topic == SP_HUD_AMMO && weapon.reserve != SP_ENDLESS_AMMO && weapon.clip != SP_ENDLESS_AMMO) {
        SAY(r, "%d / %d", weapon.clip, weapon.reserve);
    } else if (topic == SP_HUD_AMMO) {
        int rounds = weapon.clip != SP_ENDLESS_AMMO ? weapon.clip : weapon.reserve;
        SAY(r, rounds == SP_ENDLESS_AMMO ? "∞" : "%d", rounds);
    }
}

static void read_clock(const sp_world *world, sp_reading *r)
{
    const sp_weather *weather = sp_resource_get(sp_worlds_exterior(world), &sp_weather_resource);
    int minutes = (int)(weather->hour * 60 + 1e-6);
    give_amount(r, weather->enabled && sp_minimap_has_content(sp_worlds_exterior(world)), weather->hour, 24);
    SAY(r, "%02d:%02d", minutes / 60 % 24, minutes % 60);
}

static void read_vehicle(const sp_world *world, sp_entity player, sp_hud_topic topic, sp_reading *r)
{
    const sp_vehicle *vehicle = sp_get(world, sp_seat_vehicle_of(world, player), &sp_vehicle_component);
    if (vehicle && topic == SP_HUD_NITRO) {
        give_amount(r, vehicle->nitro_seconds > 0, vehicle->nitro_seconds,
                    fmax(vehicle->nitro_seconds, FULL_NITRO_SECONDS));
    } else if (vehicle) {
        bool in_miles = sp_hud_of(world)->uses_miles;
        give_amount(r, true, fabs(vehicle->speed_kmh), vehicle->top_speed_kmh);
        SAY(r, "%.0f %s", r->value / (in_miles ? KMH_IN_A_MPH : 1), in_miles ? "mph" : "km/h");
    }
}

static void read_notice(const sp_world *world, sp_notice_kind kind, sp_reading *r)
{
    r->text = sp_notice_text(world, kind);
    // The others are posted afresh in each tick, or follow each other closely.
    bool fades = kind == SP_NOTICE_MESSAGE || kind == SP_NOTICE_TITLE;
    double left = sp_notice_time_left(world, kind);
    r->opacity = sp_is_empty(r->text)                                 ? 0
                 : fades && sp_notice_age(world, kind) > FADE_SECONDS ? fade(INFINITY, left)
                                                                      : 1;
}

void sp_reading_take(const sp_world *world, sp_entity player, sp_hud_topic topic, sp_reading *reading)
{
    *reading = (sp_reading){.max = 1, .text = reading->buffer};
    if ((topic == SP_HUD_KEY || topic == SP_HUD_MESSAGE + SP_NOTICE_PROMPT) && sp_ui_blocks_game(world)) {
        return;
    }
    if (topic >= SP_HUD_MESSAGE) {
        read_notice(world, (sp_notice_kind)(topic - SP_HUD_MESSAGE), reading);
        return;
    }
    if (topic == SP_HUD_KEY) {
        reading->opacity = !sp_is_empty(sp_notice_text(world, SP_NOTICE_PROMPT));
        return;
    }
    double zone_seconds = sp_whereabouts_of(world)->seconds;
    switch (sp_entity_is_null(player) ? SP_HUD_TOPIC_COUNT : topic) {
    case SP_HUD_HEALTH:
    case SP_HUD_ARMOR:
        read_health(world, player, topic, reading);
        break;
    case SP_HUD_MONEY:
        read_money(world, player, reading);
        break;
    case SP_HUD_STARS:
        read_stars(world, reading);
        break;
    case SP_HUD_WEAPON:
    case SP_HUD_AMMO:
    case SP_HUD_CROSSHAIR:
        read_weapon(world, player, topic, reading);
        break;
    case SP_HUD_HURT:
        reading->opacity = fmax(1 - sp_hud_of(world)->hurt_seconds / HURT_SECONDS, 0);
        break;
    case SP_HUD_CLOCK:
        read_clock(world, reading);
        break;
    case SP_HUD_SPEED:
    case SP_HUD_NITRO:
        read_vehicle(world, player, topic, reading);
        break;
    case SP_HUD_ZONE:
        reading->text = sp_zone_get_name(world, sp_zone_current(world));
        reading->opacity = sp_is_empty(reading->text) ? 0 : fade(zone_seconds, ZONE_SECONDS - zone_seconds);
        break;
    case SP_HUD_RADAR:
        reading->opacity = sp_minimap_has_content(world);
        break;
    default:
        break;
    }
}
