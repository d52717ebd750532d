#include "city/builder.h"

#include "core/rounding.h"
#include "ecs/fields.h"
#include "scene/node.h"

#define PYRAMID_HEIGHT 0.8

sp_value sp_build_vector(sp_builder *builder, sp_vec3 vector)
{
    return sp_value_vec3(&builder->arena, sp_vec3_round_to(vector, 1000));
}

sp_value sp_build_color(sp_builder *builder, sp_rgb color)
{
    sp_vec3 channels = sp_rgb_channels(color);
    return sp_value_color(&builder->arena, (sp_color){sp_round_to(channels.x, 100), sp_round_to(channels.y, 100),
                                                      sp_round_to(channels.z, 100), 1});
}

void sp_build_table(sp_builder *builder, sp_entity entity, const char *name, sp_value fields)
{
    if (builder->failed) {
        return;
    }
    const sp_component *component = sp_registry_require(sp_world_registry(builder->world), name, builder->err);
    builder->failed = !component || !sp_component_set(builder->world, entity, component, &fields,
                                                      &(sp_place){.key = name}, NULL, builder->err);
}

void sp_build_component(sp_builder *builder, sp_entity entity, const char *component)
{
    sp_build_table(builder, entity, component, SP_EMPTY_TABLE);
}

void sp_build_field(sp_builder *builder, sp_entity entity, const char *component, const char *field, sp_value value)
{
    SP_BUILD_FIELDS(builder, entity, component, {field, value});
}

static void set_transform(sp_builder *builder, sp_entity entity, const char *field, sp_vec3 value, double usual)
{
    if (sp_vec3_distance(value, (sp_vec3){usual, usual, usual}) > 1e-6) {
        sp_build_field(builder, entity, "Transform", field, sp_build_vector(builder, value));
    }
}

static sp_entity spawn(sp_builder *builder, sp_entity parent, const char *tag, sp_vec3 position, sp_vec3 turn_deg)
{
    sp_entity entity = sp_node_spawn(builder->world, tag);
    if (!sp_entity_is_null(parent)) {
        sp_node_link(builder->world, entity, parent);
    }
    set_transform(builder, entity, "Position", position, 0);
    set_transform(builder, entity, "Rotation", turn_deg, 0);
    return entity;
}

sp_entity sp_build_group(sp_builder *builder, sp_entity parent, const char *tag, sp_vec3 position, double yaw_deg)
{
    return spawn(builder, parent, tag, position, (sp_vec3){0, yaw_deg, 0});
}

void sp_build_collider(sp_builder *builder, sp_entity group, sp_vec3 size)
{
    sp_build_field(builder, group, "BoxCollider", "Size", sp_build_vector(builder, sp_vec3_scale(size, 0.5)));
    sp_build_field(builder, group, "BoxCollider", "Offset", sp_build_vector(builder, (sp_vec3){0, size.y / 2, 0}));
}

/// Frees `path`.
static void set_asset(sp_builder *builder, sp_entity entity, const char *field, char *path)
{
    sp_build_field(builder, entity, "Mesh", field, sp_value_text(path));
    free(path);
}

sp_entity sp_build_model(sp_builder *builder, sp_entity parent, const char *tag, const char *model, sp_vec3 foot,
                         double yaw_deg)
{
    sp_entity entity = sp_build_group(builder, parent, tag, foot, yaw_deg);
    set_asset(builder, entity, "FilePath", sp_format("builtin:%s", model));
    return entity;
}

void sp_build_recolor(sp_builder *builder, sp_entity entity, const char *const *materials, const char *field,
                      sp_rgb color)
{
    sp_value change = SP_EMPTY_TABLE;
    sp_value_append(&builder->arena, &change, field, sp_build_color(builder, color));
    sp_value changes = SP_EMPTY_TABLE;
    for (; *materials; materials++) {
        sp_value_append(&builder->arena, &changes, *materials, change);
    }
    sp_build_field(builder, entity, "Mesh", "Materials", changes);
}

static void set_texture(sp_builder *builder, sp_entity entity, sp_painting texture)
{
    const sp_painting_info *info = sp_painting_info_of(texture);
    set_asset(builder, entity, "Texture", sp_painting_path(texture, SP_EASEL_COLOR));
    if (info->has_relief) {
        set_asset(builder, entity, "SpecularMap", sp_painting_path(texture, SP_EASEL_SPECULAR));
        set_asset(builder, entity, "NormalMap", sp_painting_path(texture, SP_EASEL_NORMAL));
    }
    if (info->has_lights) {
        set_asset(builder, entity, "EmissiveMap", sp_painting_path(texture, SP_EASEL_LIGHTS));
        sp_build_field(builder, entity, "Mesh", "EmissiveStrength", sp_value_number(1.5));
        sp_build_field(builder, entity, "Mesh", "OnlyAtNight", sp_value_bool(true));
    }
    if (info->repeats) {
        double size[] = {info->size.x, info->size.y};
        sp_build_field(builder, entity, "Mesh", "TileSize", sp_value_numbers(&builder->arena, size, 2));
    }
}

static void set_mesh(sp_builder *builder, sp_entity entity, const sp_fixture *part)
{
    sp_build_component(builder, entity, "Mesh");
    if (part->shape != SP_PRIMITIVE_CUBE) {
        set_asset(builder, entity, "FilePath", sp_format("builtin:%s", sp_primitive_name(part->shape)));
    }
    if (part->color && part->color != SP_RGB_WHITE) {
        sp_build_field(builder, entity, "Mesh", "Color", sp_build_color(builder, part->color));
    }
    if (part->texture != SP_PAINTING_NONE) {
        set_texture(builder, entity, part->texture);
    }
    if (part->glossy || sp_painting_info_of(part->texture)->has_relief) {
        sp_build_field(builder, entity, "Mesh", "Roughness", sp_value_number(0.3));
        sp_build_field(builder, entity, "Mesh", "Specular", sp_value_number(0.7));
    }
    if (part->no_shadow || part->shape == SP_PRIMITIVE_PLANE) {
        sp_build_field(builder, entity, "Mesh", "CastShadows", sp_value_bool(false));
    }
}

static sp_vec3 scale_of(const sp_fixture *part)
{
    const sp_primitive_settings usual = {SP_DEFAULT_PRIMITIVE_VALUES};
    double torus_width = 2 * (usual.torus_ring_radius + usual.torus_tube_radius);
    sp_vec3 size = part->size;
    switch (part->shape) {
    case SP_PRIMITIVE_PLANE:
        return (sp_vec3){size.x, 1, size.z};
    case SP_PRIMITIVE_PYRAMID:
        return (sp_vec3){size.x, size.y / PYRAMID_HEIGHT, size.z};
    case SP_PRIMITIVE_TORUS:
        return (sp_vec3){size.x / torus_width, size.y / (2 * usual.torus_tube_radius), size.z / torus_width};
    default:
        return size;
    }
}

static void set_material(sp_builder *builder, sp_entity entity, sp_painting texture)
{
    if (texture == SP_PAINTING_GRASS || texture == SP_PAINTING_FOLIAGE) {
        sp_build_field(builder, entity, "Surface", "Material", sp_value_text("GRASS"));
    } else if (texture == SP_PAINTING_PLANKS || texture == SP_PAINTING_CRATE) {
        sp_build_field(builder, entity, "Surface", "Material", sp_value_text("WOOD"));
    }
}

sp_entity sp_build_part(sp_builder *builder, sp_entity parent, sp_fixture part)
{
    bool is_pyramid = part.shape == SP_PRIMITIVE_PYRAMID;
    sp_vec3 position = sp_vec3_add_scaled(part.foot, SP_UP, is_pyramid ? 0 : part.size.y / 2);
    sp_entity entity = spawn(builder, parent, part.tag, position, part.turn_deg);
    set_transform(builder, entity, "Scale", scale_of(&part), 1);
    set_mesh(builder, entity, &part);
    if (part.solid && is_pyramid) {
        sp_build_collider(builder, entity, (sp_vec3){1, PYRAMID_HEIGHT, 1});
    } else if (part.solid) {
        sp_build_component(builder, entity, "BoxCollider");
        set_material(builder, entity, part.texture);
    }
    return entity;
}

double sp_build_between(sp_builder *builder, double low, double high)
{
    return sp_round_to(sp_random_range(&builder->random, low, high), 10);
}

int sp_build_count(sp_builder *builder, int low, int high)
{
    return low + (int)sp_random_below(&builder->random, (uint64_t)high - (uint64_t)low + 1);
}

bool sp_build_chance(sp_builder *builder, double probability)
{
    return sp_random_unit(&builder->random) < probability;
}

sp_vec3 sp_build_turned(sp_vec3 point, double yaw_deg)
{
    return sp_quat_rotate(sp_quat_from_axis(SP_UP, sp_radians(yaw_deg)), point);
}
