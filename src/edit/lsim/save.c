#include "edit/lsim/save.h"

#include "core/file.h"
#include "edit/lsim/saver.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/open.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "terrain/terrain.h"

#include <string.h>

enum {
    LONGEST_VERSION = 32,
};

static bool is_version(const char *text)
{
    return text[0] == 'v' && text[1] >= '0' && text[1] <= '9' && strlen(text) <= LONGEST_VERSION;
}

static const char *version_for(const sp_world *world, const sp_config *config)
{
    const sp_lsim_settings *settings = sp_resource_get(world, &sp_lsim_resource);
    if (!sp_is_empty(settings->version)) {
        return settings->version;
    }
    // A game of ours has a version of its own there, such as v2.3.
    const char *configured = sp_or_empty(config->defaults.version);
    return strcmp(configured, "v1.0") == 0 || strcmp(configured, "v1.2") == 0 ? configured : "v1.1";
}

static void add_lamp(sp_lsim_saver *s, sp_entity entity, sp_lsim_lamp lamp, const sp_lsim_light *stored)
{
    static const sp_lsim_light usual = {
        .color = {1, 1, 1, 1}, .direction = {0, -1, 0}, .spot_angle = 0.5F, .attenuation_scale = 1, .intensity = 1};
    sp_pose pose = sp_transform_world_pose(s->world, entity);
    lamp.position = sp_pose_apply(&pose, lamp.spot.light.offset);
    lamp.direction = sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, -1});
    sp_lsim_light light = stored ? *stored : usual;
    sp_lsim_set_lamp(&light, &lamp, sp_lsim_has_objects(s->version));
    sp_array_push(&s->lights, light);
    if (lamp.is_spot && !sp_lsim_has_objects(s->version)) {
        sp_lsim_note_loss(s, entity, "the cone of a SpotLight");
    } else if (light.type == SP_LSIM_SPOT && lamp.spot.softness != sp_lsim_lamp_of(&light).spot.softness) {
        sp_lsim_note_loss(s, entity, "SpotLight.Softness");
    }
}

static void add_entity(sp_lsim_saver *s, sp_entity entity)
{
    sp_lsim_piece piece;
    if (!sp_lsim_piece_of(s->world, entity, &s->arena, &piece, s->err)) {
        s->failed = true;
        return;
    }
    if (sp_has(s->world, entity, &sp_mesh_component)) {
        sp_lsim_add_mesh(s, entity, &piece);
    }
    if (sp_has(s->world, entity, &sp_terrain_component)) {
        sp_lsim_add_terrain(s, entity);
    }
    const sp_point_light *point = sp_get(s->world, entity, &sp_point_light_component);
    const sp_spot_light *spot = sp_get(s->world, entity, &sp_spot_light_component);
    if (point) {
        add_lamp(s, entity, (sp_lsim_lamp){.spot.light = *point}, piece.light);
    }
    if (spot) {
        add_lamp(s, entity, (sp_lsim_lamp){.is_spot = true, .spot = *spot}, piece.light);
    }
    sp_lsim_note_entity_losses(s, entity);
}

static bool gather(sp_lsim_saver *s, const char *path)
{
    if (!is_version(s->version)) {
        return sp_fail(s->err, SP_ERR_RANGE, "%s: lsim.Version is \"%.40s\"; it must be like v1.0", path, s->version);
    }
    sp_entities entities = {0};
    sp_node_list(s->world, &entities);
    for (size_t i = 0; i < entities.count && !s->failed && s->rows.count <= SP_LSIM_NO_PARENT; i++) {
        add_entity(s, entities.items[i]);
    }
    sp_array_deinit(&entities);
    sp_lsim_note_scene_losses(s);
    return !s->failed &&
           (s->rows.count <= SP_LSIM_NO_PARENT ||
            sp_fail(s->err, SP_ERR_LIMIT, "%s: an .lsim file holds at most %d meshes", path, SP_LSIM_NO_PARENT));
}

static bool write_file(sp_lsim_saver *s, const char *path)
{
    sp_lsim file = {s->version, .lights = s->lights.items, .light_count = s->lights.count};
    sp_lsim_arrange(s, &file);
    sp_text bytes = {0};
    sp_lsim_write(&file, &bytes);
    bool ok = (bytes.length <= SP_LSIM_LARGEST_FILE ||
               sp_fail(s->err, SP_ERR_LIMIT, "%s: it would be over %d MiB, and could not be opened again", path,
                       SP_LSIM_LARGEST_FILE >> 20)) &&
              sp_file_write(path, bytes.chars, bytes.length, s->err);
    sp_text_deinit(&bytes);
    return ok;
}

bool sp_lsim_save(sp_world *world, const sp_config *config, const char *path, sp_problems *losses, sp_error *err)
{
    char *root = sp_lsim_project_of(path);
    sp_lsim_saver s = {world, version_for(world, config), root, .err = err};
    bool ok = gather(&s, path) && write_file(&s, path);
    if (ok) {
        sp_lsim_report_losses(&s, path, losses);
    }
    sp_array_deinit(&s.rows);
    sp_array_deinit(&s.lights);
    sp_array_deinit(&s.losses);
    sp_array_deinit(&s.names);
    sp_map_deinit(&s.name_places);
    sp_arena_deinit(&s.arena);
    free(root);
    return ok;
}
