#include "scene/lsim/open.h"

#include "core/encoding.h"
#include "core/file.h"
#include "model/affine.h"
#include "reflect/table.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/meaning.h"
#include "scene/lsim/record.h"
#include "scene/lsim/shapes.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

#include <stdio.h>

typedef struct opener {
    const sp_lsim *file;
    const char *root, *pipeline;
    sp_arena *arena;
    SP_ARRAY(sp_lsim_mesh) meshes; ///< Of all objects.
    SP_ARRAY(sp_pose) poses;       ///< Each one's, in the world.
    SP_ARRAY(int) objects;         ///< Each one's, counting from 1; 0 if it is alone.
    sp_value entities;
} opener;

bool sp_lsim_load(const char *path, sp_arena *arena, sp_lsim *file, sp_error *err)
{
    sp_text bytes = {0};
    bool ok = sp_file_read(path, SP_LSIM_LARGEST_FILE, &bytes, err) &&
              (sp_lsim_read(sp_or_empty(bytes.chars), bytes.length, arena, file, err) || sp_error_in_file(err, path));
    sp_text_deinit(&bytes);
    return ok;
}

sp_value sp_lsim_sky(sp_arena *arena)
{
    sp_value background = sp_value_color(arena, (sp_color){0.07, 0.13, 0.17, 1});
    // L-SIM's shading takes no light from the sky. It is for meshes that are added in the editor.
    return SP_TABLE(arena, {"SkyColor", background}, {"HorizonColor", background}, {"SunIntensity", sp_value_int(0)},
                    {"AmbientIntensity", sp_value_int(10)}, {"FogDensity", sp_value_int(0)});
}

const char *sp_lsim_tag_of(const char *name, sp_arena *arena)
{
    char *mended = sp_utf8_mended(name);
    const char *tag = sp_arena_strdup(arena, mended);
    free(mended);
    return tag;
}

/// Without the noise in the last digits.
static sp_value tidy_vector(sp_vec3 v, sp_arena *arena)
{
    double numbers[] = {v.x, v.y, v.z};
    for (size_t i = 0; i < SP_COUNT(numbers); i++) {
        char text[32];
        snprintf(text, sizeof text, "%.12g", fabs(numbers[i]) < 1e-13 ? 0 : numbers[i]);
        numbers[i] = strtod(text, NULL);
    }
    return sp_value_numbers(arena, numbers, SP_COUNT(numbers));
}

/// Its id is its place in the list, counting from 1.
static sp_value *add_entity(opener *o, const char *tag, const sp_pose *pose)
{
    sp_arena *arena = o->arena;
    sp_vec3 degrees = sp_vec3_scale(sp_quat_to_euler(pose->rotation), sp_degrees(1));
    sp_value transform =
        SP_TABLE(arena, {"Position", tidy_vector(pose->position, arena)}, {"Rotation", tidy_vector(degrees, arena)},
                 {"Scale", tidy_vector(pose->scale, arena)});
    sp_value entity = SP_TABLE(arena, {"id", sp_value_hex(arena, o->entities.count + 1U)}, {"tag", sp_value_text(tag)},
                               {"Transform", transform});
    sp_value_append(arena, &o->entities, NULL, entity);
    return &o->entities.items[o->entities.count - 1];
}

static void add_record(opener *o, sp_value *entity, sp_lsim_piece piece, int object)
{
    sp_value record = SP_TABLE(o->arena, {"Data", sp_value_text(sp_lsim_piece_pack(&piece, o->arena))});
    if (object > 0) {
        sp_value_append(o->arena, &record, "Object", sp_value_int(object));
    }
    sp_value_append(o->arena, entity, sp_lsim_record_component.type.name, record);
}

static void add_map(opener *o, sp_value *fields, const char *key, const char *name)
{
    const char *path = sp_lsim_texture_path(o->root, name, o->arena);
    if (*path) {
        sp_value_append(o->arena, fields, key, sp_value_text(path));
    }
}

static sp_value mesh_fields(opener *o, const sp_lsim_mesh *mesh)
{
    sp_lsim_finish finish = sp_lsim_finish_of(mesh);
    sp_value fields =
        SP_TABLE(o->arena, {"FilePath", sp_value_text("")}, {"Color", sp_value_color(o->arena, finish.color)},
                 {"Roughness", sp_value_number(finish.roughness)}, {"Specular", sp_value_number(finish.specular)},
                 {"Metallic", sp_value_number(finish.metallic)}, {"Pipeline", sp_value_text(o->pipeline)});
    add_map(o, &fields, "Texture", mesh->uses_texture ? mesh->texture : "");
    add_map(o, &fields, "SpecularMap", mesh->specular_map);
    add_map(o, &fields, "NormalMap", mesh->uses_normal_map ? mesh->normal_map : "");
    return fields;
}

static void list_meshes(opener *o)
{
    for (size_t number = 0; number < o->file->object_count; number++) {
        const sp_lsim_object *object = &o->file->objects[number];
        bool is_group = sp_lsim_has_objects(o->file->version) && object->mesh_count > 1;
        for (size_t i = 0; i < object->mesh_count; i++) {
            sp_array_push(&o->meshes, object->meshes[i]);
            sp_array_push(&o->poses, sp_lsim_pose_of(&object->meshes[i], is_group ? object->meshes : NULL));
            sp_array_push(&o->objects, is_group ? (int)number + 1 : 0);
        }
    }
}

static void add_mesh(opener *o, size_t index, int parent)
{
    sp_lsim_mesh *mesh = &o->meshes.items[index];
    const sp_pose *world = &o->poses.items[index];
    bool is_child = parent != SP_LSIM_TOP_LEVEL && sp_lsim_can_hang(&o->poses.items[parent], world);
    sp_pose local = is_child ? sp_lsim_pose_under(&o->poses.items[parent], world) : *world;
    sp_value *entity = add_entity(o, sp_lsim_tag_of(mesh->name, o->arena), &local);
    if (is_child) {
        sp_value_append(o->arena, entity, "parent", sp_value_hex(o->arena, (uint64_t)parent + 1));
    }
    sp_value_append(o->arena, entity, "Mesh", mesh_fields(o, mesh));
    add_record(o, entity, (sp_lsim_piece){o->file->version, .mesh = mesh}, o->objects.items[index]);
}

static void add_light(opener *o, size_t index)
{
    static const char *const kinds[] = {"Light", "Directional light", "Spot light"};
    sp_lsim_light *light = &o->file->lights[index];
    sp_lsim_lamp lamp = sp_lsim_lamp_of(light);
    char tag[64];
    snprintf(tag, sizeof tag, "%s %zu", kinds[light->type], index + 1);
    sp_pose pose = {lamp.position, lamp.is_spot ? sp_quat_look(lamp.direction) : SP_QUAT_IDENTITY, {1, 1, 1}};
    sp_value *entity = add_entity(o, sp_arena_strdup(o->arena, tag), &pose);
    const sp_point_light *shine = &lamp.spot.light;
    sp_value fields =
        SP_TABLE(o->arena, {"Color", sp_value_color(o->arena, shine->color)},
                 {"Intensity", sp_value_number(shine->intensity)}, {"Radius", sp_value_number(shine->radius)});
    if (lamp.is_spot) {
        sp_value_append(o->arena, &fields, "Angle", sp_value_number(lamp.spot.angle_deg));
        sp_value_append(o->arena, &fields, "Softness", sp_value_number(lamp.spot.softness));
    }
    sp_value_append(o->arena, entity, lamp.is_spot ? "SpotLight" : "PointLight", fields);
    add_record(o, entity, (sp_lsim_piece){o->file->version, .light = light}, 0);
}

static sp_bounds bounds_of_meshes(const opener *o)
{
    sp_bounds all = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < o->meshes.count; i++) {
        sp_bounds own = sp_lsim_bounds_of(&o->meshes.items[i], o->file->version);
        all = sp_bounds_is_empty(&own) ? all : sp_bounds_join(all, sp_bounds_posed(&own, &o->poses.items[i]));
    }
    return sp_bounds_is_empty(&all) ? (sp_bounds){0} : all;
}

/// The file has no camera, so one starts where it sees every mesh, and flies at a pace that suits the scene's size.
static void add_camera(opener *o)
{
    sp_bounds bounds = bounds_of_meshes(o);
    double size = sp_clamp(sp_vec3_distance(bounds.min, bounds.max), 2.5, 4000);
    sp_vec3 forward = sp_vec3_normalize((sp_vec3){-0.5, -0.5, -1});
    sp_vec3 eye = sp_vec3_limit(sp_vec3_add_scaled(sp_bounds_centre(&bounds), forward, -size), SP_WORLD_LIMIT);
    sp_value *entity = add_entity(o, "Camera", &(sp_pose){eye, sp_quat_look(forward), {1, 1, 1}});
    sp_value speed = sp_value_number(round(sp_clamp(size / 4, 3, 100)));
    sp_value_append(o->arena, entity, "FlyCamera", SP_TABLE(o->arena, {"Speed", speed}));
}

static const char *pipeline_for(const char *version, const char *root)
{
    if (sp_lsim_has_own_shaders(root)) {
        return "";
    }
    return sp_lsim_has_objects(version) ? "lsim11" : "lsim";
}

bool sp_lsim_open(const char *path, sp_arena *arena, sp_value *scene, sp_error *err)
{
    sp_lsim file;
    if (!sp_lsim_load(path, arena, &file, err)) {
        return false;
    }
    char *root = sp_lsim_project_of(path);
    opener o = {&file, root, pipeline_for(file.version, root), arena, .entities = SP_EMPTY_LIST};
    list_meshes(&o);
    const int *parents = sp_lsim_find_parents(o.meshes.items, o.meshes.count, arena);
    for (size_t i = 0; i < o.meshes.count; i++) {
        add_mesh(&o, i, parents[i]);
    }
    for (size_t i = 0; i < file.light_count; i++) {
        add_light(&o, i);
    }
    add_camera(&o);
    sp_value settings = SP_TABLE(arena, {"Version", sp_value_text(sp_lsim_tag_of(file.version, arena))});
    *scene = SP_TABLE(arena, {"version", sp_value_int(SP_SCENE_VERSION)}, {"skybox", sp_lsim_sky(arena)},
                      {sp_lsim_resource.type.name, settings}, {"entities", o.entities});
    sp_array_deinit(&o.meshes);
    sp_array_deinit(&o.poses);
    sp_array_deinit(&o.objects);
    free(root);
    return true;
}
