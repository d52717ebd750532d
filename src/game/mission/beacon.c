#include "game/mission/beacon.h"

#include <sprawl/cutscene.h>

#include "core/hash.h"
#include "ecs/query.h"
#include "scene/camera.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#define SHOW_DISTANCE 300.0

enum {
    RING_SIDES = 48,
    ARROW_SIDES = 4,
};

/// A point of an outline that is swept round the Y axis.
typedef struct station {
    float radius, y, alpha;
} station;

/// A band on the ground, and a wall of light. That starts below the ground, for slopes.
static const station ring_outline[] = {
    {0, 0.04F, 0.08F}, {0.86F, 0.04F, 0.2F}, {0.88F, 0.04F, 0.9F}, {1, 0.04F, 0.9F}, {1, -0.3F, 0.7F},
    {1, 0.05F, 0.6F},  {1, 0.35F, 0.28F},    {1, 0.7F, 0.08F},     {1, 1, 0},
};

static const station arrow_outline[] = {{0, 0, 0.92F}, {0.3F, 0.5F, 0.92F}, {0, 0.62F, 0.92F}};

static void add_face(sp_geometry *geometry, const station *outline, int side, int sides, float shade)
{
    uint32_t first = (uint32_t)geometry->vertices.count;
    uint16_t grey = (uint16_t)(shade * UINT16_MAX);
    for (int corner = 0; corner < 4; corner++) {
        const station *at = &outline[corner / 2];
        double angle = 2 * SP_PI * (side + corner % 2) / sides;
        sp_vertex vertex = {
            .position = {at->radius * (float)sin(angle), at->y, at->radius * (float)cos(angle)},
            .normal = {0, 1, 0},
            .tangent = {1, 0, 0, 1},
            .color = {grey, grey, grey, (uint16_t)(at->alpha * UINT16_MAX)},
        };
        sp_array_push(&geometry->vertices, vertex);
    }
    static const uint32_t order[] = {0, 1, 3, 0, 3, 2};
    for (size_t i = 0; i < SP_COUNT(order); i++) {
        sp_array_push(&geometry->indices, first + order[i]);
    }
}

/// It is unlit, so an arrow's faces differ in shade by themselves.
static sp_model build_model(bool is_ring)
{
    const station *outline = is_ring ? ring_outline : arrow_outline;
    size_t count = is_ring ? SP_COUNT(ring_outline) : SP_COUNT(arrow_outline);
    int sides = is_ring ? RING_SIDES : ARROW_SIDES;
    sp_geometry geometry = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        for (int side = 0; side < sides; side++) {
            add_face(&geometry, &outline[i], side, sides, is_ring || side % 2 ? 1 : 0.6F);
        }
    }
    sp_geometry_end_level(&geometry, 0);
    geometry.sections.items[0].material = 0;
    sp_model model = sp_model_of_geometry(geometry);
    sp_material glow = SP_MATERIAL_DEFAULTS;
    glow.name = sp_strdup("Glow");
    glow.alpha_mode = SP_ALPHA_BLENDED;
    glow.unlit = true;
    glow.two_sided = is_ring;
    sp_array_push(&model.materials, glow);
    return model;
}

/// The arrow's and the ring's, once made. They go with the assets.
static const sp_resource models_resource = {.type = {.size = sizeof(sp_asset_id[2])}, .is_shared = true};

static sp_asset_id model_of(sp_world *world, bool is_ring)
{
    sp_asset_id *models = sp_resource_modify(world, &models_resource);
    if (models[is_ring] == SP_NO_ASSET) {
        models[is_ring] = sp_assets_adopt_model(sp_world_assets(world), build_model(is_ring));
    }
    return models[is_ring];
}

/// Whether it has been asked for in this tick.
static const sp_component beacon_component = {.type = {.name = "Beacon", .size = sizeof(bool)}};

static void dress(sp_world *world, sp_entity entity, const sp_beacon *beacon)
{
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = NULL;
    mesh.adopted = model_of(world, beacon->radius > 0);
    mesh.color = beacon->color;
    mesh.cast_shadows = false;
    const sp_mesh *worn = sp_get(world, entity, &sp_mesh_component);
    if (!worn || worn->adopted != mesh.adopted || worn->color.r != mesh.color.r || worn->color.g != mesh.color.g ||
        worn->color.b != mesh.color.b || worn->color.a != mesh.color.a) {
        sp_add(world, entity, &sp_mesh_component, &mesh);
    }
}

static sp_pose pose_of(const sp_beacon *beacon, double seconds)
{
    sp_pose pose = SP_POSE_IDENTITY;
    pose.position = beacon->position;
    if (beacon->radius > 0) {
        double height = sp_clamp(beacon->radius, 1.5, 3) * (1 + 0.12 * sin(3 * seconds));
        pose.scale = (sp_vec3){beacon->radius, height, beacon->radius};
    } else {
        pose.position.y += 0.1 * sin(4 * seconds);
        pose.rotation = sp_quat_from_axis(SP_UP, 2 * seconds);
    }
    return pose;
}

void sp_beacon_show(sp_world *world, sp_id owner, const char *purpose, const sp_beacon *beacon)
{
    double distance = sp_vec3_distance(sp_view_blend(world, 1).position, beacon->position);
    if (sp_cutscene_is_playing(world) || distance > SHOW_DISTANCE) {
        return;
    }
    sp_id id = sp_hash_combine(owner, sp_hash_text(purpose));
    sp_entity entity = sp_node_find(world, id);
    if (!sp_has(world, entity, &beacon_component)) {
        entity = sp_node_spawn_transient_as(world, SP_NO_ENTITY, "Beacon", id);
    }
    sp_add(world, entity, &beacon_component, &(bool){true});
    dress(world, entity, beacon);
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    transform->local = pose_of(beacon, sp_simulation_of(world)->seconds);
}

void sp_beacons_sweep(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_entities unwanted = {0};
    for (sp_query q = SP_QUERY(world, &beacon_component); sp_query_next(&q);) {
        bool *is_wanted = q.items[0];
        if (!*is_wanted) {
            sp_array_push(&unwanted, q.entity);
        }
        *is_wanted = false;
    }
    SP_EACH (const sp_entity, entity, &unwanted) {
        sp_world_delete_entity(world, *entity);
    }
    sp_array_deinit(&unwanted);
}
