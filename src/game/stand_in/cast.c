#include "game/stand_in/cast.h"

#include "core/hash.h"
#include "game/character/character.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

static const char *const passers_by[] = {
    "builtin:pedestrian_1", "builtin:pedestrian_2", "builtin:pedestrian_3", "builtin:pedestrian_4",
    "builtin:pedestrian_5", "builtin:pedestrian_6", "builtin:pedestrian_7", "builtin:pedestrian_8",
};

/// From metres to the units of an entity, whatever its Scale.
static sp_vec3 unscaled(const sp_world *world, sp_entity entity, sp_vec3 metres)
{
    sp_pose scaling = SP_POSE_IDENTITY;
    scaling.scale = sp_transform_world_pose(world, entity).scale;
    return sp_pose_unapply(&scaling, metres);
}

/// The kit's people differ in height about that of a character of the usual Height.
static sp_casting cast_person(const sp_world *world, sp_entity entity, const sp_character *character)
{
    const char *passer_by = passers_by[sp_hash_mix(sp_node_id(world, entity)) % SP_COUNT(passers_by)];
    double size = character->height / 1.8;
    return (sp_casting){
        .path = sp_has(world, entity, &sp_player_component) ? "builtin:person" : passer_by,
        .scale = unscaled(world, entity, (sp_vec3){size, size, size}),
        .main_material = "Top",
        .accent_material = "Trousers",
    };
}

static const char *car_for(sp_vec3 half_size)
{
    double tallness = half_size.y / half_size.z;
    if (half_size.z >= 3.6 && half_size.y >= 0.8) {
        return "builtin:bus";
    }
    if (tallness >= 0.34) {
        return "builtin:van";
    }
    if (tallness >= 0.3) {
        return "builtin:compact";
    }
    return tallness < 0.22 ? "builtin:sports" : "builtin:sedan";
}

/// As long and as wide as its collider. It keeps its own proportion of height unless that is far out.
static sp_casting cast_car(const sp_world *world, sp_entity entity, const sp_box_collider *box)
{
    sp_casting casting = {.path = car_for(box->half_size), .main_material = "Paint"};
    sp_vec3 own = sp_bounds_half_size(&sp_world_model(world, casting.path)->bounds);
    sp_vec3 scale = {box->half_size.x / (SP_CAR_SOLID_WIDTH * own.x), 0, box->half_size.z / own.z};
    double natural = sqrt(scale.x * scale.z);
    double needed = 1.2 * box->half_size.y / own.y;
    scale.y = fabs(needed / natural - 1) < 0.25 ? natural : needed;
    casting.scale = unscaled(world, entity, scale);
    casting.position = unscaled(world, entity, sp_vec3_add_scaled(box->offset, SP_UP, -box->half_size.y));
    return casting;
}

bool sp_casting_of(const sp_world *world, sp_entity entity, sp_casting *casting)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    sp_chassis chassis;
    if (character) {
        *casting = cast_person(world, entity, character);
    } else if (sp_vehicle_chassis(world, entity, &chassis)) {
        *casting = cast_car(world, entity, &chassis.box);
    } else {
        return false;
    }
    return true;
}

static void paint(sp_mesh *mesh, const char *material, sp_color color)
{
    if (material) {
        sp_material_change change = sp_material_unchanged;
        change.color = color;
        sp_array_push(&mesh->materials, (sp_material_entry){sp_strdup(material), change});
    }
}

void sp_casting_update(sp_world *world, sp_entity child, const sp_casting *casting, const sp_stand_in *colors)
{
    sp_transform *transform = sp_modify(world, child, &sp_transform_component);
    transform->local.position = casting->position;
    transform->local.scale = casting->scale;
    sp_mesh *mesh = sp_modify(world, child, &sp_mesh_component);
    sp_field_deinit(sp_type_field(&sp_mesh_component.type, "Materials"), mesh);
    if (colors) {
        paint(mesh, casting->main_material, colors->color);
        paint(mesh, casting->accent_material, colors->accent_color);
    }
}

sp_entity sp_casting_build(sp_world *world, sp_entity entity, const sp_casting *casting, const sp_stand_in *colors)
{
    sp_entity child = sp_node_spawn_transient(world, entity, "Stand-in");
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)casting->path;
    sp_add(world, child, &sp_mesh_component, &mesh);
    sp_casting_update(world, child, casting, colors);
    return child;
}
