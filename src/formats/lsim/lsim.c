#include "formats/lsim/lsim.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_MESH_SIZE = 146,
    LEAST_LIGHT_SIZE = 32,
    LONGEST_VERSION = 32,
};

bool sp_lsim_has_objects(const char *version)
{
    char *rest = NULL;
    long major = version[0] ? strtol(version + 1, &rest, 10) : 0;
    return major > 1 || (major == 1 && *rest == '.' && strtol(rest + 1, NULL, 10) >= 1);
}

static const char *read_text(sp_bytes *bytes, size_t longest, const char *what)
{
    uint32_t length = sp_bytes_u32(bytes);
    if (length > longest) {
        sp_bytes_fail(bytes, "%s is %u bytes long; the most is %zu", what, length, longest);
    }
    const char *text = sp_bytes_name(bytes, length);
    if (strlen(text) != length) {
        sp_bytes_fail(bytes, "%s holds a NUL", what);
    }
    return text;
}

static void read_shape(sp_bytes *bytes, size_t stride, sp_lsim_mesh *mesh)
{
    uint32_t float_count = sp_bytes_u32(bytes);
    mesh->floats = sp_bytes_copy(bytes, float_count, sizeof *mesh->floats, "numbers");
    mesh->vertex_count = mesh->floats ? float_count / stride : 0;
    if (float_count % stride != 0) {
        sp_bytes_fail(bytes, "\"%s\" has %u numbers, which is no whole count of vertices of %zu", mesh->name,
                      float_count, stride);
    }
    uint32_t index_count = sp_bytes_u32(bytes);
    mesh->indices = sp_bytes_copy(bytes, index_count, sizeof *mesh->indices, "indices");
    mesh->index_count = mesh->indices ? index_count : 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            sp_bytes_fail(bytes, "\"%s\" has vertex %u, and there are only %zu", mesh->name, mesh->indices[i],
                          mesh->vertex_count);
        }
    }
}

static void read_mesh(sp_bytes *bytes, const char *version, sp_lsim_mesh *mesh)
{
    mesh->name = read_text(bytes, SP_LSIM_LONGEST_NAME, "a mesh's name");
    read_shape(bytes, sp_lsim_floats_a_vertex(version), mesh);
    mesh->uses_texture = sp_bytes_u8(bytes);
    mesh->uses_normal_map = sp_bytes_u8(bytes);
    mesh->texture = read_text(bytes, SP_LSIM_LONGEST_NAME, "a texture's name");
    mesh->specular_map = read_text(bytes, SP_LSIM_LONGEST_NAME, "a texture's name");
    mesh->normal_map = read_text(bytes, SP_LSIM_LONGEST_NAME, "a texture's name");
    sp_bytes_read(bytes, mesh->color, sizeof mesh->color);
    mesh->roughness = sp_lsim_has_objects(version) ? sp_bytes_f32(bytes) : 0.5F;
    mesh->f0 = sp_lsim_has_objects(version) ? sp_bytes_f32(bytes) : 0.03F;
    mesh->id = sp_bytes_u16(bytes);
    mesh->parent = sp_bytes_u16(bytes);
    sp_bytes_read(bytes, mesh->position, sizeof mesh->position);
    sp_bytes_read(bytes, mesh->rotation_deg, sizeof mesh->rotation_deg);
    sp_bytes_read(bytes, mesh->scale, sizeof mesh->scale);
    sp_bytes_read(bytes, mesh->matrix, sizeof mesh->matrix);
}

static void read_light(sp_bytes *bytes, bool is_whole, sp_lsim_light *light)
{
    uint32_t type = is_whole ? sp_bytes_u32(bytes) : SP_LSIM_POINT;
    if (type > SP_LSIM_SPOT) {
        sp_bytes_fail(bytes, "a light has the unknown type %u", type);
        return;
    }
    *light = (sp_lsim_light){type, .direction = {0, -1, 0}, .spot_angle = 0.5F};
    sp_bytes_read(bytes, light->position, sizeof light->position);
    sp_bytes_read(bytes, light->color, sizeof light->color);
    sp_bytes_read(bytes, light->direction, is_whole ? sizeof light->direction : 0);
    sp_bytes_read(bytes, &light->spot_angle, is_whole ? sizeof light->spot_angle : 0);
    light->attenuation_scale = sp_bytes_f32(bytes);
    light->intensity = is_whole ? sp_bytes_f32(bytes) : 1;
}

static bool begins_with_version(sp_bytes bytes)
{
    uint8_t start[6] = {0};
    sp_bytes_read(&bytes, start, sp_bytes_left(&bytes) < sizeof start ? 0 : sizeof start);
    return start[0] <= LONGEST_VERSION && memcmp(start + 1, "\0\0\0v", 4) == 0 && start[5] >= '0' && start[5] <= '9';
}

bool sp_lsim_read(const void *bytes, size_t size, sp_arena *arena, sp_lsim *scene, sp_error *err)
{
    sp_byte_file file;
    sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    if (!begins_with_version(all)) {
        sp_bytes_fail(&all, "it does not begin with a version such as v1.0, as an L-SIM scene does");
    }
    *scene = (sp_lsim){read_text(&all, LONGEST_VERSION, "the version")};
    bool has_objects = sp_lsim_has_objects(scene->version);
    scene->object_count = has_objects ? sp_bytes_check_count(&all, sp_bytes_u32(&all), sizeof(uint32_t), "objects") : 1;
    scene->objects = sp_bytes_allocate(&all, scene->object_count, sizeof *scene->objects);
    for (sp_lsim_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        object->mesh_count = sp_bytes_check_count(&all, sp_bytes_u32(&all), LEAST_MESH_SIZE, "meshes");
        object->meshes =
            object->mesh_count > 0 ? sp_bytes_allocate(&all, object->mesh_count, sizeof *object->meshes) : NULL;
        for (size_t i = 0; i < object->mesh_count; i++) {
            read_mesh(&all, scene->version, &object->meshes[i]);
        }
    }
    scene->light_count = sp_bytes_check_count(&all, sp_bytes_u32(&all), LEAST_LIGHT_SIZE, "lights");
    scene->lights = sp_bytes_allocate(&all, scene->light_count, sizeof *scene->lights);
    for (size_t i = 0; i < scene->light_count; i++) {
        read_light(&all, has_objects, &scene->lights[i]);
    }
    if (sp_bytes_left(&all) > 0) {
        sp_bytes_fail(&all, "%zu bytes follow the last light, so this is not laid out as %s is", sp_bytes_left(&all),
                      scene->version);
    }
    return !file.failed;
}

static void put_counted(sp_text *out, const void *items, size_t count, size_t size)
{
    sp_put_u32(out, (uint32_t)count);
    sp_put_bytes(out, items, count * size);
}

static void put_text(sp_text *out, const char *text)
{
    put_counted(out, sp_or_empty(text), strlen(sp_or_empty(text)), 1);
}

static void put_mesh(sp_text *out, const char *version, const sp_lsim_mesh *mesh)
{
    put_text(out, mesh->name);
    put_counted(out, mesh->floats, mesh->vertex_count * sp_lsim_floats_a_vertex(version), sizeof *mesh->floats);
    put_counted(out, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    sp_put_u8(out, mesh->uses_texture);
    sp_put_u8(out, mesh->uses_normal_map);
    put_text(out, mesh->texture);
    put_text(out, mesh->specular_map);
    put_text(out, mesh->normal_map);
    sp_put_bytes(out, mesh->color, sizeof mesh->color);
    if (sp_lsim_has_objects(version)) {
        sp_put_f32(out, mesh->roughness);
        sp_put_f32(out, mesh->f0);
    }
    sp_put_u16(out, mesh->id);
    sp_put_u16(out, mesh->parent);
    sp_put_bytes(out, mesh->position, sizeof mesh->position);
    sp_put_bytes(out, mesh->rotation_deg, sizeof mesh->rotation_deg);
    sp_put_bytes(out, mesh->scale, sizeof mesh->scale);
    sp_put_bytes(out, mesh->matrix, sizeof mesh->matrix);
}

static void put_light(sp_text *out, bool is_whole, const sp_lsim_light *light)
{
    if (is_whole) {
        sp_put_u32(out, light->type);
    }
    sp_put_bytes(out, light->position, sizeof light->position);
    sp_put_bytes(out, light->color, sizeof light->color);
    if (is_whole) {
        sp_put_bytes(out, light->direction, sizeof light->direction);
        sp_put_f32(out, light->spot_angle);
    }
    sp_put_f32(out, light->attenuation_scale);
    if (is_whole) {
        sp_put_f32(out, light->intensity);
    }
}

void sp_lsim_write(const sp_lsim *scene, sp_text *out)
{
    bool has_objects = sp_lsim_has_objects(scene->version);
    size_t total = 0;
    for (size_t i = 0; i < scene->object_count; i++) {
        total += scene->objects[i].mesh_count;
    }
    put_text(out, scene->version);
    sp_put_u32(out, (uint32_t)(has_objects ? scene->object_count : total));
    for (const sp_lsim_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (has_objects) {
            sp_put_u32(out, (uint32_t)object->mesh_count);
        }
        for (size_t i = 0; i < object->mesh_count; i++) {
            put_mesh(out, scene->version, &object->meshes[i]);
        }
    }
    sp_put_u32(out, (uint32_t)scene->light_count);
    for (size_t i = 0; i < scene->light_count; i++) {
        put_light(out, has_objects, &scene->lights[i]);
    }
}
