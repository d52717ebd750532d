#include "game/common/health.h"

#include "ecs/query.h"
#include "game/common/control.h"
#include "scene/node.h"
#include "scene/transform.h"

#define MOST_HEALTH 1e9

static const char *const life_names[] = {"NEW", "ALIVE", "OVER", NULL};

static const sp_field health_fields[] = {
    SP_FIELD(sp_health, health, "Health", .doc = "What it has left. It dies at 0.",
             SP_RANGE(-MOST_HEALTH, MOST_HEALTH)),
    SP_FIELD(sp_health, max_health, "MaxHealth", SP_RANGE(1e-3, MOST_HEALTH),
             .doc = "Health is held to this. If Health starts higher, this is raised to it."),
    SP_FIELD(sp_health, armor, "Armor", SP_RANGE(0, MOST_HEALTH),
             .doc = "Blows, shots and blasts use this up before they take any Health."),
    SP_FIELD(sp_health, max_armor, "MaxArmor", SP_RANGE(0, MOST_HEALTH),
             .doc = "Armor is held to this. If Armor starts higher, this is raised to it."),
    SP_FIELD(sp_health, is_dead, "IsDead", .doc = "True once it has died. Setting it kills."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_health, life, "Life", .names = life_names, .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
                .doc = "NEW until its first tick, and OVER once Died has been sent."),
};

static const sp_health health_defaults = {.health = 100, .max_health = 100, .max_armor = 100};

const sp_component sp_health_component = {
    .type = SP_TYPE(sp_health, "Health", health_fields, .defaults = &health_defaults,
                    .doc = "Lets a Harm event hurt and kill the entity."),
};

static const char *const kind_names[] = {"BLOW", "SHOT", "VEHICLE", "BLAST", "FALL", "OTHER", NULL};

static const sp_field harm_fields[] = {
    SP_FIELD(sp_harm, target, "Target", .doc = "Who is harmed."),
    SP_FIELD(sp_harm, source, "Source", .doc = "Who did it, if anyone."),
    SP_FIELD(sp_harm, amount, "Amount", .doc = "How much Health it takes.", SP_RANGE(0, MOST_HEALTH)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_harm, kind, "Kind", .names = kind_names, .doc = "What did it."),
    SP_FIELD(sp_harm, point, "Point", .doc = "Where it struck.", .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_harm, impulse, "Impulse", .doc = "How hard it struck, and which way.", .unit = "N·s",
             SP_RANGE(-1e9, 1e9)),
};

const sp_type sp_harm_event = SP_TYPE(sp_harm, "Harm", harm_fields, .doc = "Send it to take Health from an entity.");
const sp_type sp_hurt_event = SP_TYPE(sp_harm, "Hurt", harm_fields, .doc = "An entity has lost Health, and lives.");
const sp_type sp_died_event = SP_TYPE(sp_harm, "Died", harm_fields, .doc = "An entity has died.");

bool sp_is_dead(const sp_world *world, sp_entity entity)
{
    const sp_health *health = sp_get(world, entity, &sp_health_component);
    return health && (health->is_dead || health->health <= 0);
}

static void die(sp_world *world, sp_health *health, const sp_harm *cause)
{
    health->health = 0;
    health->is_dead = true;
    health->life = SP_LIFE_OVER;
    sp_event_emit(world, &sp_died_event, cause);
}

/// Scenes and scripts may have written anything.
static void take_stock(sp_world *world, sp_entity entity, sp_health *health)
{
    if (health->life == SP_LIFE_NEW) {
        health->max_health = fmax(health->max_health, health->health);
        health->max_armor = fmax(health->max_armor, health->armor);
    }
    health->armor = health->armor < health->max_armor ? health->armor : health->max_armor;
    health->health = sp_clamp(health->health, 0, health->max_health);
    if (!health->is_dead && health->health > 0) {
        health->life = SP_LIFE_ALIVE;
    } else if (health->life == SP_LIFE_OVER) {
        health->health = 0;
        health->is_dead = true;
    } else {
        die(world, health, &(sp_harm){.target = sp_node_id(world, entity), .kind = SP_HARM_OTHER});
    }
}

static void take_harm(sp_world *world, sp_harm harm)
{
    sp_health *health = sp_modify(world, sp_node_find(world, harm.target), &sp_health_component);
    if (!health || health->is_dead || !(harm.amount > 0)) {
        return;
    }
    bool meets_armor = harm.kind == SP_HARM_BLOW || harm.kind == SP_HARM_SHOT || harm.kind == SP_HARM_BLAST;
    double stopped = meets_armor ? fmin(harm.amount, health->armor) : 0;
    double wound = fmin(harm.amount - stopped, health->health);
    health->armor -= stopped;
    health->health -= wound;
    harm.amount = fmin(stopped + wound, MOST_HEALTH);
    if (health->health > 0) {
        sp_event_emit(world, &sp_hurt_event, &harm);
    } else {
        die(world, health, &harm);
    }
}

void sp_health_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_health_component); sp_query_next(&q);) {
        take_stock(world, q.entity, q.items[0]);
    }
    sp_event_reader reader = sp_events_read(world, &sp_harm_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&reader)) != NULL;) {
        if (!sp_control_shields(world, harm->target)) {
            take_harm(world, *harm);
        }
    }
}
