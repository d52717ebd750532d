// Materials, with their textures and effects, read and written.
#include "formats/renderware/dff_parts.h"

#include <string.h>

static const char *read_string(sp_bytes *bytes)
{
    sp_bytes body = sp_rw_expect(bytes, SP_RW_STRING, "a texture's name", NULL).body;
    return sp_bytes_name(&body, sp_bytes_left(&body));
}

static sp_rw_texture *read_texture(sp_bytes *bytes, sp_rw_extras *skipped)
{
    sp_bytes body = sp_rw_expect(bytes, SP_RW_TEXTURE, "a texture", skipped).body;
    sp_rw_texture *texture = sp_bytes_allocate(bytes, 1, sizeof *texture);
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "a texture's fields", &texture->extras).body;
    texture->sampling = sp_bytes_u32(&fields);
    texture->name = read_string(&body);
    texture->mask = read_string(&body);
    sp_rw_read_extension(&body, NULL, NULL, &texture->extras);
    return texture;
}

static size_t texture_count_of(sp_rw_effect_type type)
{
    return type == SP_RW_BUMP ? 2 : type == SP_RW_ENVIRONMENT || type == SP_RW_DUAL;
}

static size_t option_count_of(sp_rw_effect_type type)
{
    return type == SP_RW_DUAL ? 2 : type == SP_RW_ENVIRONMENT;
}

static bool has_strength(sp_rw_effect_type type)
{
    return type == SP_RW_BUMP || type == SP_RW_ENVIRONMENT;
}

static void read_effect(sp_bytes *bytes, sp_rw_effect *effect)
{
    uint32_t type = sp_bytes_u32(bytes);
    if (type > SP_RW_UV_TRANSFORM || type == 3) {
        sp_bytes_fail(bytes, "a material effect has the unknown type %u", type);
        return;
    }
    effect->type = type;
    effect->strength = has_strength(effect->type) ? sp_bytes_f32(bytes) : 0;
    sp_bytes_read(bytes, effect->options, option_count_of(effect->type) * sizeof *effect->options);
    for (size_t i = 0; i < texture_count_of(effect->type); i++) {
        effect->textures[i] = sp_bytes_u32(bytes) ? read_texture(bytes, NULL) : NULL;
    }
}

static bool take_material_plugin(void *object, sp_rw_chunk *chunk)
{
    sp_rw_material *material = object;
    if (chunk->id != SP_RW_MATERIAL_EFFECTS) {
        return false;
    }
    material->effects = sp_bytes_allocate(&chunk->body, 1, sizeof *material->effects);
    material->effects->kind = sp_bytes_u32(&chunk->body);
    // Some exporters leave an empty second slot out.
    for (size_t i = 0; i < 2 && sp_bytes_left(&chunk->body) > 0; i++) {
        read_effect(&chunk->body, &material->effects->slots[i]);
    }
    return true;
}

static void read_material(sp_bytes *list, const sp_rw_geometry *geometry, sp_rw_material *material)
{
    sp_bytes body = sp_rw_expect(list, SP_RW_MATERIAL, "a material", NULL).body;
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "a material's fields", &material->extras).body;
    material->unused[0] = sp_bytes_u32(&fields);
    sp_bytes_read(&fields, &material->color, sizeof material->color);
    material->unused[1] = sp_bytes_u32(&fields);
    bool is_textured = sp_bytes_u32(&fields) != 0;
    bool has_surface = sp_bytes_left(&fields) > 0;
    material->ambient = has_surface ? sp_bytes_f32(&fields) : geometry->ambient;
    material->specular = has_surface ? sp_bytes_f32(&fields) : geometry->specular;
    material->diffuse = has_surface ? sp_bytes_f32(&fields) : geometry->diffuse;
    material->texture = is_textured ? read_texture(&body, &material->extras) : NULL;
    sp_rw_read_extension(&body, take_material_plugin, material, &material->extras);
}

void sp_rw_read_materials(sp_bytes list, sp_rw_geometry *geometry)
{
    sp_bytes fields = sp_rw_expect(&list, SP_RW_STRUCT, "the list of materials", NULL).body;
    uint32_t count = sp_bytes_u32(&fields);
    if (count > UINT16_MAX) {
        sp_bytes_fail(&fields, "a geometry has %u materials; a triangle can name only %d", count, UINT16_MAX);
    }
    geometry->material_count = sp_bytes_check_count(&fields, count, sizeof(int32_t), "materials");
    geometry->materials = sp_bytes_allocate(&fields, geometry->material_count, sizeof *geometry->materials);
    for (size_t i = 0; i < geometry->material_count && sp_bytes_ok(&list); i++) {
        sp_rw_material *material = &geometry->materials[i];
        int32_t same_as = sp_bytes_i32(&fields);
        if (same_as < 0) {
            read_material(&list, geometry, material);
        } else if ((size_t)same_as < i) {
            *material = geometry->materials[same_as];
        } else {
            sp_bytes_fail(&fields, "material %zu is a copy of number %d, which does not come before it", i, same_as);
        }
        material->same_as = same_as < 0 ? -1 : same_as;
    }
}

static void put_string(const sp_rw_writer *writer, const char *text)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_STRING);
    sp_put_name(writer->out, text, (strlen(sp_or_empty(text)) + 4) / 4 * 4);
    sp_rw_end(writer, chunk);
}

static void put_texture(const sp_rw_writer *writer, const sp_rw_texture *texture)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_TEXTURE);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, texture->sampling);
    sp_rw_end(writer, fields);
    put_string(writer, texture->name);
    put_string(writer, texture->mask);
    sp_rw_put_extension(writer, &texture->extras);
    sp_rw_end(writer, chunk);
}

static void put_effects(const sp_rw_writer *writer, const sp_rw_effects *effects)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_MATERIAL_EFFECTS);
    sp_put_u32(writer->out, effects->kind);
    for (const sp_rw_effect *effect = effects->slots; effect < effects->slots + 2; effect++) {
        sp_put_u32(writer->out, effect->type);
        sp_put_bytes(writer->out, &effect->strength, has_strength(effect->type) ? sizeof effect->strength : 0);
        sp_put_bytes(writer->out, effect->options, option_count_of(effect->type) * sizeof *effect->options);
        for (size_t i = 0; i < texture_count_of(effect->type); i++) {
            sp_put_u32(writer->out, effect->textures[i] != NULL);
            if (effect->textures[i]) {
                put_texture(writer, effect->textures[i]);
            }
        }
    }
    sp_rw_end(writer, chunk);
}

static void put_material(const sp_rw_writer *writer, const sp_rw_material *material)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_MATERIAL);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, material->unused[0]);
    sp_put_bytes(writer->out, &material->color, sizeof material->color);
    sp_put_u32(writer->out, material->unused[1]);
    sp_put_u32(writer->out, material->texture != NULL);
    if (writer->version >= SP_RW_LISTS_GEOMETRY) {
        sp_put_f32(writer->out, material->ambient);
        sp_put_f32(writer->out, material->specular);
        sp_put_f32(writer->out, material->diffuse);
    }
    sp_rw_end(writer, fields);
    if (material->texture) {
        put_texture(writer, material->texture);
    }
    size_t extension = sp_rw_begin(writer, SP_RW_EXTENSION);
    if (material->effects) {
        put_effects(writer, material->effects);
    }
    sp_rw_put_extras(writer, &material->extras);
    sp_rw_end(writer, extension);
    sp_rw_end(writer, chunk);
}

void sp_rw_put_materials(const sp_rw_writer *writer, const sp_rw_geometry *geometry)
{
    size_t list = sp_rw_begin(writer, SP_RW_MATERIAL_LIST);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, (uint32_t)geometry->material_count);
    for (size_t i = 0; i < geometry->material_count; i++) {
        sp_put_u32(writer->out, (uint32_t)geometry->materials[i].same_as);
    }
    sp_rw_end(writer, fields);
    for (size_t i = 0; i < geometry->material_count; i++) {
        if (geometry->materials[i].same_as < 0) {
            put_material(writer, &geometry->materials[i]);
        }
    }
    sp_rw_end(writer, list);
}
