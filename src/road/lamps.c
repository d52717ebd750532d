#include "road/lamps.h"

#include "ecs/query.h"
#include "road/waypoint.h"
#include "scene/light.h"
#include "scene/mesh.h"

void sp_furnish_street_lamp(sp_world *world, sp_entity entity, const sp_prop *prop)
{
    (void)prop;
    sp_mesh *mesh = sp_modify(world, entity, &sp_mesh_component);
    mesh->only_at_night = true;
    mesh->emissive_strength = 8;
    const sp_point_light light = {{1, 0.85, 0.63, 1}, .intensity = 1.2, .radius = 19, {0, 4, 0}, .only_at_night = true};
    sp_add(world, entity, &sp_point_light_component, &light);
}

typedef struct signal_head {
    double cycle_seconds, phase;
    sp_light_color shown;
} signal_head;

static const sp_component signal_head_component = {.type = {.name = "SignalHead", .size = sizeof(signal_head)}};

/// All three of the model's lamps glow, so the two that are off are overridden.
static void show(sp_world *world, sp_entity entity, sp_light_color color)
{
    static const char *const materials[] = {"Green", "Amber", "Red"};
    sp_mesh *mesh = sp_modify(world, entity, &sp_mesh_component);
    if (!mesh) {
        return;
    }
    sp_field_deinit(sp_type_field(&sp_mesh_component.type, "Materials"), mesh);
    mesh->materials.raw = (sp_array){0};
    for (sp_light_color lamp = SP_LIGHT_GREEN; lamp <= SP_LIGHT_RED; lamp++) {
        if (lamp != color) {
            sp_material_entry dark = {sp_strdup(materials[lamp]), sp_material_unchanged};
            dark.change.emissive = (sp_color){0, 0, 0, 1};
            sp_array_push(&mesh->materials, dark);
        }
    }
}

void sp_furnish_traffic_light(sp_world *world, sp_entity entity, const sp_prop *prop)
{
    signal_head head = {prop->numbers[0], prop->numbers[1],
                        sp_light_color_at(world, prop->numbers[0], prop->numbers[1])};
    sp_add(world, entity, &signal_head_component, &head);
    ((sp_mesh *)sp_modify(world, entity, &sp_mesh_component))->emissive_strength = 3;
    show(world, entity, head.shown);
}

void sp_traffic_lights_update(sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &signal_head_component); sp_query_next(&q);) {
        signal_head *head = q.items[0];
        sp_light_color color = sp_light_color_at(world, head->cycle_seconds, head->phase);
        if (color != head->shown) {
            head->shown = color;
            show(world, q.entity, color);
        }
    }
}
