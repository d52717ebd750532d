#include "stream/detail.h"

#include "built/presence.h"
#include "ecs/changes.h"
#include "ecs/fields.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"
#include "stream/cull.h"
#include "stream/rest.h"
#include "stream/stream.h"

/// A level is kept until the eye is this much further off than its boundary, so that nothing flickers there.
#define LINGERING 1.1

enum {
    TICKS_TO_LOAD = 15, ///< A model; and as many again for its textures.
};

/// What one entity shows.
typedef struct showing {
    sp_asset_id model; ///< The last, while it is culled.
    sp_asset_id requested;
} showing;

typedef struct load {
    sp_asset_id model;
    uint64_t asked;
} load;

typedef struct details {
    sp_change_cursor changes;
    SP_ARRAY(load) loads; ///< In the order asked for.
    sp_map has_loaded;    ///< By model: 1 if it has, and 0 while it is on its way.
    uint64_t ticks, revision;
    sp_vec3 eye;
    sp_mesh_request_fn *callback;
    void *user;
} details;

static void deinit_details(void *resource)
{
    details *d = resource;
    sp_array_deinit(&d->loads);
    sp_map_deinit(&d->has_loaded);
}

static const sp_resource details_resource = {.type = {.size = sizeof(details)}, .deinit = deinit_details};
static const sp_component showing_component = {.type = {.name = "Showing", .size = sizeof(showing)}};

/// No data: a stand-in whose originals show.
static const sp_component relieved_component = {.type = {.name = "Relieved"}};

static sp_stream_level level_at(const sp_streaming *s, double distance, double lingering)
{
    double mid = s->mid_distance > 0 ? s->mid_distance : (s->near_distance + s->far_distance) / 2;
    const double ends[] = {fmin(s->near_distance, s->far_distance), fmin(mid, s->far_distance), s->far_distance};
    sp_stream_level level = SP_STREAM_HIGH;
    while (level < SP_STREAM_CULLED && distance >= ends[level] * (level >= s->level ? lingering : 1)) {
        level++;
    }
    return level;
}

/// A Mesh that nobody gave a FilePath is a cube, which comes last of all.
static const char *path_for(const sp_world *world, sp_entity entity, const sp_mesh *mesh, sp_stream_level level)
{
    const sp_streaming *s = sp_get(world, entity, &sp_streaming_component);
    const sp_type *type = &sp_mesh_component.type;
    bool has_own =
        strcmp(sp_or_empty(mesh->file_path), sp_mesh_defaults.file_path) != 0 ||
        (sp_component_stated(world, entity, &sp_mesh_component) & sp_field_bit(type, sp_type_field(type, "FilePath")));
    const char *own = has_own ? mesh->file_path : NULL;
    const char *const choices[][4] = {
        [SP_STREAM_HIGH] = {s->mesh_high, own, s->mesh_medium, s->mesh_low},
        [SP_STREAM_MEDIUM] = {s->mesh_medium, own, s->mesh_high, s->mesh_low},
        [SP_STREAM_LOW] = {s->mesh_low, s->mesh_medium, own, s->mesh_high},
    };
    for (size_t i = 0; i < SP_COUNT(choices[0]); i++) {
        if (!sp_is_empty(choices[level][i])) {
            return choices[level][i];
        }
    }
    return sp_or_empty(mesh->file_path);
}

static void set_culled(sp_world *world, sp_entity entity, bool is_culled, bool rests)
{
    if (!is_culled && !sp_cull_applies(world, entity, SP_CULL_FAR)) {
        return;
    }
    sp_cull_set(world, entity, SP_CULL_FAR, is_culled);
    for (sp_entity at = entity; !sp_entity_is_null(at); at = sp_node_next(world, entity, at)) {
        bool has_body = sp_has(world, at, &sp_rigid_body_component) || sp_has(world, at, &sp_walker_component);
        sp_rest_set(world, at, SP_REST_CULLED, is_culled && rests && has_body);
    }
}

static void adopt(sp_world *world, sp_entity entity, sp_asset_id model)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (mesh && mesh->adopted != model) {
        ((sp_mesh *)sp_modify(world, entity, &sp_mesh_component))->adopted = model;
    }
}

/// Returns whether the model is there. The answer never depends on how far the workers have got.
static bool await_model(details *d, sp_asset_id model, bool at_once)
{
    const uint64_t *state = sp_map_find(&d->has_loaded, model);
    if (model == SP_NO_ASSET || (state && *state)) {
        return true;
    }
    if (!state) {
        sp_map_put(&d->has_loaded, model, 0);
        sp_array_push(&d->loads, (load){model, d->ticks});
    }
    return at_once;
}

/// Returns whether the level's model shows now.
static bool show_model(sp_world *world, details *d, sp_entity entity, sp_stream_level level, bool at_once)
{
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    if (!mesh) {
        return true;
    }
    const char *path = path_for(world, entity, mesh, level);
    sp_asset_id model = sp_assets_request_model(sp_world_assets(world), path);
    showing *shown = sp_modify(world, entity, &showing_component);
    if (model != shown->model && model != shown->requested) {
        sp_event_emit(world, &sp_mesh_requested_event,
                      &(sp_mesh_request){sp_node_id(world, entity), (char *)path, level});
    }
    shown->requested = model;
    if (model != shown->model && !await_model(d, model, at_once)) {
        return false;
    }
    shown->model = model;
    adopt(world, entity, path == mesh->file_path ? SP_NO_ASSET : model);
    return true;
}

static bool originals_show(const sp_world *world, const sp_streaming *s)
{
    SP_EACH (const sp_id, id, &s->stands_in_for) {
        sp_entity original = sp_node_find(world, *id);
        if (sp_entity_is_null(original) || sp_streaming_level(world, original) == SP_STREAM_CULLED) {
            return false;
        }
    }
    return s->stands_in_for.count > 0;
}

/// `s` is NULL for an entity that has lost the component.
static void give_way(sp_world *world, details *d, sp_entity entity, const sp_streaming *s, double distance)
{
    bool was_near = sp_cull_applies(world, entity, SP_CULL_NEAR);
    bool is_relieved = s && originals_show(world, s);
    bool is_near = is_relieved || (s && distance < s->min_distance * (was_near ? LINGERING : 1));
    sp_cull_set(world, entity, SP_CULL_NEAR, is_near);
    d->revision += is_near != was_near;
    if (is_relieved) {
        sp_add(world, entity, &relieved_component, NULL);
    } else if (was_near) {
        sp_remove(world, entity, &relieved_component);
    }
}

static double distance_from_eye(const sp_world *world, const details *d, sp_entity entity)
{
    return sp_vec3_distance(sp_transform_world_position(world, entity), d->eye);
}

static void choose_level(sp_world *world, details *d, sp_entity entity, bool has_changed, bool at_once)
{
    bool is_new = !sp_has(world, entity, &showing_component);
    sp_add(world, entity, &showing_component, NULL);
    sp_streaming *s = sp_pool_get(sp_world_pool(world, &sp_streaming_component), entity); // Its level is no change.
    double distance = distance_from_eye(world, d, entity);
    give_way(world, d, entity, s, distance);
    sp_stream_level level = level_at(s, distance, is_new && s->level == SP_STREAM_HIGH ? 1 : LINGERING);
    const showing *shown = sp_get(world, entity, &showing_component);
    if (level == s->level && !has_changed && shown->requested == shown->model) {
        return;
    }
    if (level == SP_STREAM_CULLED || show_model(world, d, entity, level, at_once || is_new)) {
        d->revision += s->level != level;
        s->level = level;
        set_culled(world, entity, level == SP_STREAM_CULLED, s->disables_physics);
    }
}

static void follow_changes(sp_world *world, details *d, bool at_once)
{
    for (sp_entity entity; sp_changes_next(world, &sp_streaming_component, &d->changes, &entity);) {
        if (sp_has(world, entity, &sp_streaming_component)) {
            choose_level(world, d, entity, true, at_once);
        } else if (sp_has(world, entity, &showing_component)) {
            sp_remove(world, entity, &showing_component);
            adopt(world, entity, SP_NO_ASSET);
            set_culled(world, entity, false, false);
            give_way(world, d, entity, NULL, 0);
        }
    }
}

static sp_entity owner_of(const sp_pool *pool, uint32_t row)
{
    return (sp_entity){pool->owners[row], sp_pool_owner_entry(pool, pool->owners[row])->generation};
}

/// A stand-in comes back in the very tick in which an original goes, so that no frame has neither.
static void recall_stand_ins(sp_world *world, details *d, bool at_once)
{
    const sp_pool *pool = sp_world_pool(world, at_once ? &sp_streaming_component : &relieved_component);
    for (uint32_t row = pool->count; row-- > 0;) {
        sp_entity entity = owner_of(pool, row);
        give_way(world, d, entity, sp_get(world, entity, &sp_streaming_component), distance_from_eye(world, d, entity));
    }
}

/// Each tick takes its share, so that every entity has a turn once an interval.
static void take_turns(sp_world *world, details *d, bool at_once)
{
    const sp_pool *pool = sp_world_pool(world, &sp_streaming_component);
    uint32_t turns =
        at_once ? 1 : (uint32_t)fmax(round(sp_stream_settings_of(world)->interval * SP_TICKS_PER_SECOND), 1);
    for (uint32_t row = (uint32_t)(d->ticks % turns); row < pool->count; row += turns) {
        choose_level(world, d, owner_of(pool, row), false, at_once);
    }
}

static void request_textures(sp_assets *assets, sp_asset_id model, bool waits)
{
    for (int i = 0; i < (int)sp_assets_model(assets, model)->textures.count; i++) {
        sp_asset_id image = sp_assets_request_texture(assets, model, i);
        if (waits && image != SP_NO_ASSET) {
            sp_assets_image(assets, image);
        }
    }
}

static void finish_loads(const sp_world *world, details *d)
{
    size_t done = 0;
    SP_EACH (const load, l, &d->loads) {
        uint64_t age = d->ticks - l->asked;
        bool is_due = age >= 2 * (uint64_t)TICKS_TO_LOAD;
        if (age == TICKS_TO_LOAD || is_due) {
            request_textures(sp_world_assets(world), l->model, is_due);
        }
        if (is_due) {
            sp_map_put(&d->has_loaded, l->model, 1);
            done++;
        }
    }
    if (done > 0) {
        sp_array_erase(&d->loads, 0, done);
    }
}

static void call_back(sp_world *world, const details *d, sp_event_span span)
{
    sp_event_reader reader = sp_events_read(world, &sp_mesh_requested_event, span);
    for (const sp_mesh_request *request; d->callback && (request = sp_event_next(&reader)) != NULL;) {
        sp_entity entity = sp_node_find(world, request->entity);
        if (!sp_entity_is_null(entity)) {
            d->callback(world, entity, sp_or_empty(request->path), request->level, d->user);
        }
    }
}

void sp_streaming_update(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_streaming_component) + sp_count(world, &showing_component) == 0) {
        return;
    }
    details *d = sp_resource_modify(world, &details_resource);
    sp_vec3 eye = sp_presence_eye(world);
    bool at_once = !tick || sp_vec3_distance(eye, d->eye) > SP_LEAST_JUMP;
    d->eye = eye;
    d->ticks += tick != NULL;
    uint64_t first_event = sp_events_next_number(world);
    finish_loads(world, d);
    follow_changes(world, d, at_once);
    take_turns(world, d, at_once);
    recall_stand_ins(world, d, at_once);
    call_back(world, d, (sp_event_span){first_event, sp_events_next_number(world)});
    sp_placement_update(world, tick);
}

void sp_streaming_on_mesh_request(sp_world *world, sp_mesh_request_fn *callback, void *user)
{
    details *d = sp_resource_modify(world, &details_resource);
    d->callback = callback;
    d->user = user;
}

uint64_t sp_streaming_revision(const sp_world *world)
{
    const details *d = sp_resource_get(world, &details_resource);
    return d ? d->revision : 0;
}

sp_stream_level sp_streaming_level(const sp_world *world, sp_entity entity)
{
    const sp_streaming *s = sp_get(world, entity, &sp_streaming_component);
    return s ? s->level : SP_STREAM_HIGH;
}
