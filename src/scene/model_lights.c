#include "scene/model_lights.h"

#include "core/text.h"
#include "ecs/changes.h"
#include "formats/models/formats.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/posture.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

enum {
    DELAY_TICKS = 30,
};

static const double widest_cone_deg = 89;
static const double longest_reach = 1000;

typedef struct waiting {
    sp_entity entity;
    uint64_t due;
} waiting;

typedef struct follower {
    sp_change_cursor meshes, postures;
    uint64_t ticks;
    SP_ARRAY(waiting) queue;
} follower;

static void deinit_follower(void *resource)
{
    sp_array_deinit(&((follower *)resource)->queue);
}

static const sp_resource follower_resource = {.type = {.size = sizeof(follower)}, .deinit = deinit_follower};

typedef struct lamps {
    sp_asset_id model;
    uint32_t revision;
    sp_entity holder; ///< Their parent.
} lamps;

static void put_out(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_world_delete_entity(world, ((const lamps *)sp_get(world, entity, component))->holder);
}

static const sp_component lamps_component = {.type = {.name = "ModelLights", .size = sizeof(lamps)},
                                             .on_remove = put_out};

const sp_component sp_wide_light_component = {.type = {.name = "WideLight", .size = sizeof(sp_wide_light)}};

static void place_lamp(sp_world *world, sp_entity lamp, const sp_affine *frames, const sp_model_light *from)
{
    const sp_affine *frame = &frames[from->frame];
    sp_pose *pose = &((sp_transform *)sp_modify(world, lamp, &sp_transform_component))->local;
    pose->position = sp_affine_apply(frame, sp_vec3_of_floats(from->position));
    if (from->cone > 0 || from->kind == SP_MODEL_DIRECTIONAL) {
        pose->rotation = sp_quat_look(sp_affine_column(frame, 2));
    }
}

static void add_lamp(sp_world *world, const lamps *all, const sp_affine *frames, const sp_model_light *from)
{
    sp_entity entity = sp_node_spawn_transient(world, all->holder, "Model light");
    place_lamp(world, entity, frames, from);
    sp_point_light light = {
        .color = {sp_clamp(from->color[0], 0, 1), sp_clamp(from->color[1], 0, 1), sp_clamp(from->color[2], 0, 1), 1},
        .intensity = 1,
        .radius = fmin(from->radius, longest_reach),
        .only_at_night = from->only_at_night,
    };
    if (from->kind != SP_MODEL_LAMP) {
        sp_add(world, entity, &sp_wide_light_component,
               &(sp_wide_light){light.color, from->kind == SP_MODEL_DIRECTIONAL, all->model, all->holder});
    } else if (from->cone <= 0) {
        sp_add(world, entity, &sp_point_light_component, &light);
    } else {
        sp_add(world, entity, &sp_spot_light_component,
               &(sp_spot_light){light, fmin(sp_degrees(from->cone), widest_cone_deg), sp_clamp(from->softness, 0, 1)});
    }
}

static bool may_have_lights(const sp_mesh *mesh)
{
    return mesh && !sp_is_empty(mesh->file_path) && sp_path_has_extension(mesh->file_path, ".dff");
}

static void follow(sp_world *world, sp_entity entity)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    const lamps *known = sp_get(world, entity, &lamps_component);
    const sp_model *model = may_have_lights(mesh) ? sp_mesh_model(world, mesh) : NULL;
    lamps fresh = {model ? sp_mesh_model_id(world, mesh) : SP_NO_ASSET, sp_assets_revision(sp_world_assets(world))};
    if (known && known->model == fresh.model && known->revision == fresh.revision) {
        return;
    }
    sp_remove(world, entity, &lamps_component);
    if (!model || model->lights.count == 0) {
        return;
    }
    fresh.holder = sp_node_spawn_transient(world, entity, "Model lights");
    SP_EACH (const sp_model_light, light, &model->lights) {
        add_lamp(world, &fresh, sp_posture_frames(world, entity, model), light);
    }
    sp_add(world, entity, &lamps_component, &fresh);
}

/// The holder's children are the model's lights, in order.
static void follow_posture(sp_world *world, sp_entity entity)
{
    const lamps *known = sp_get(world, entity, &lamps_component);
    const sp_node *holder = known ? sp_node_of(world, known->holder) : NULL;
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (!holder || !mesh || known->model != sp_mesh_model_id(world, mesh) ||
        known->revision != sp_assets_revision(sp_world_assets(world))) {
        return;
    }
    const sp_model *model = sp_mesh_model(world, mesh);
    const sp_affine *frames = sp_posture_frames(world, entity, model);
    sp_entity lamp = holder->first_child;
    for (size_t i = 0; i < model->lights.count && !sp_entity_is_null(lamp); i++) {
        place_lamp(world, lamp, frames, &model->lights.items[i]);
        lamp = sp_node_of(world, lamp)->next_sibling;
    }
}

void sp_model_lights_update(sp_world *world, const sp_tick *tick)
{
    follower *f = sp_resource_modify(world, &follower_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_mesh_component, &f->meshes, &entity);) {
        if (may_have_lights(sp_get(world, entity, &sp_mesh_component)) || sp_has(world, entity, &lamps_component)) {
            sp_array_push(&f->queue, (waiting){entity, f->ticks + DELAY_TICKS});
        }
    }
    size_t done = 0;
    for (; done < f->queue.count && (!tick || f->queue.items[done].due <= f->ticks); done++) {
        follow(world, f->queue.items[done].entity);
    }
    if (done > 0) {
        sp_array_erase(&f->queue, 0, done);
    }
    bool any = sp_count(world, &lamps_component) > 0;
    for (sp_entity entity; any && sp_changes_next(world, &sp_posture_component, &f->postures, &entity);) {
        follow_posture(world, entity);
    }
    sp_changes_skip(world, &sp_posture_component, &f->postures);
    f->ticks += tick != NULL;
}
