// Spray shops: a mended car of another colour, and the police none the wiser.
#include "game/wanted/wanted.h"

#include <sprawl/effects.h>
#include <sprawl/money.h>

#include "core/hash.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/stand_in/stand_in.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

#define FASTEST_KMH 5.0
#define NOTICE_SECONDS 4.0

static const sp_color paints[] = {
    {0.80, 0.20, 0.17, 1}, {0.20, 0.45, 0.80, 1}, {0.16, 0.58, 0.42, 1}, {0.93, 0.55, 0.18, 1},
    {0.52, 0.30, 0.68, 1}, {0.92, 0.92, 0.90, 1}, {0.14, 0.15, 0.18, 1},
};

static sp_color *paint_of(sp_world *world, sp_entity vehicle)
{
    sp_mesh *mesh = sp_modify(world, vehicle, &sp_mesh_component);
    if (!mesh) {
        return &((sp_stand_in *)sp_add(world, vehicle, &sp_stand_in_component, NULL))->color;
    }
    SP_EACH (sp_material_entry, entry, &mesh->materials) {
        if (sp_same_name(entry->key, "Paint")) {
            return &entry->change.color;
        }
    }
    sp_array_push(&mesh->materials, (sp_material_entry){sp_strdup("Paint"), sp_material_unchanged});
    return &mesh->materials.items[mesh->materials.count - 1].change.color;
}

static void respray(sp_world *world, sp_entity vehicle)
{
    sp_color *paint = paint_of(world, vehicle);
    size_t choice = sp_hash_mix((uint64_t)sp_simulation_of(world)->tick) % SP_COUNT(paints);
    *paint = paints[(choice + (paint->r == paints[choice].r)) % SP_COUNT(paints)];
    char *mist = sp_format("{\"StartColor\": [%.2f, %.2f, %.2f, 0.8], \"Area\": [1.2, 0.5, 1.2], \"Burst\": 40}",
                           paint->r, paint->g, paint->b);
    sp_modify(world, vehicle, &sp_stand_in_component);
    sp_effects_burst(world, SP_PARTICLES_SMOKE, sp_transform_world_position(world, vehicle), mist, NULL);
    free(mist);
    ((sp_vehicle *)sp_modify(world, vehicle, &sp_vehicle_component))->damage = 0;
}

/// Returns whether the shop has done with this visit.
static bool serve(sp_world *world, sp_entity player, sp_entity vehicle, int price)
{
    if (sp_wanted_is_seen(sp_wanted_of(world))) {
        sp_notice_post(world, SP_NOTICE_MESSAGE, "Not while the police are watching. Lose them first.", 1);
        return false;
    }
    bool has_paid = sp_money_spend(world, player, price);
    char *words = sp_format(has_paid ? "As good as new, for $%d." : "A respray costs $%d.", price);
    sp_notice_post(world, SP_NOTICE_MESSAGE, words, NOTICE_SECONDS);
    free(words);
    if (has_paid) {
        respray(world, vehicle);
        sp_wanted_pay_n_spray(world);
    }
    return true;
}

void sp_spray_shops_update(sp_world *world, sp_entity player)
{
    sp_entity driven = sp_seat_driven_by(world, player);
    sp_vec3 position = sp_transform_world_position(world, player);
    for (sp_query q = SP_QUERY(world, &sp_spray_shop_component); sp_query_next(&q);) {
        sp_spray_shop *shop = q.items[0];
        const sp_vehicle *vehicle = sp_get(world, driven, &sp_vehicle_component);
        if (sp_vec3_distance(sp_transform_world_position(world, q.entity), position) >
            shop->radius + shop->is_occupied) {
            shop->is_occupied = false;
        } else if (!shop->is_occupied && vehicle && fabs(vehicle->speed_kmh) < FASTEST_KMH) {
            shop->is_occupied = serve(world, player, driven, shop->price);
        }
    }
}
