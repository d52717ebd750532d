#include "stream/detail.h"

#include "scene/mesh.h"

#define FURTHEST 1e6

static const char *const level_names[] = {"HIGH", "MEDIUM", "LOW", "CULLED", NULL};

static const sp_field entity_item = {.kind = SP_KIND_ENTITY, .size = sizeof(sp_id)};

static const sp_field streaming_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_streaming, mesh_high, "MeshHigh", .asset = SP_ASSET_MODEL,
                .doc = "The model from near by. With none, the Mesh's own."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_streaming, mesh_medium, "MeshMedium", .asset = SP_ASSET_MODEL,
                .doc =
                    "The model beyond StreamNearDist. With none, the Mesh's own if that is stated, or else MeshHigh."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_streaming, mesh_low, "MeshLow", .asset = SP_ASSET_MODEL,
                .doc = "The model beyond StreamMidDist. With none, the medium one."),
    SP_FIELD(sp_streaming, near_distance, "StreamNearDist", .unit = "m", SP_RANGE(0, FURTHEST),
             .doc = "Nearer to the view than this, the level is HIGH."),
    SP_FIELD(sp_streaming, mid_distance, "StreamMidDist", .unit = "m", SP_RANGE(0, FURTHEST),
             .doc = "Where MEDIUM ends and LOW begins. With 0, halfway between the other two."),
    SP_FIELD(sp_streaming, far_distance, "StreamFarDist", .unit = "m", SP_RANGE(0, FURTHEST),
             .doc = "Beyond this, it and its descendants are not drawn."),
    SP_FIELD(sp_streaming, min_distance, "StreamMinDist", .unit = "m", SP_RANGE(0, FURTHEST),
             .doc = "Nearer than this, it and its descendants are not drawn either."),
    SP_LIST_FIELD(sp_streaming, stands_in_for, "StandsInFor", .item = &entity_item,
                  .doc = "It is not drawn while all of these are loaded and within their own StreamFarDist."),
    SP_FIELD(sp_streaming, disables_physics, "DisablePhysicsWhenCulled",
             .doc = "While it is culled, its rigid bodies stand still and touch nothing."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_streaming, level, "Level", .names = level_names,
                .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, .doc = "The one that shows. Only for reading."),
};

static const sp_streaming streaming_defaults = {.near_distance = 60, .far_distance = 300, .disables_physics = true};

const sp_component sp_streaming_component = {
    .type = SP_TYPE(sp_streaming, "Streaming", streaming_fields, .defaults = &streaming_defaults,
                    .doc = "Shows simpler models as the view draws away, and at last none."),
    .needs = (const sp_need[]){{&sp_mesh_component, NULL}, {0}},
    .tracked = true,
};

static const sp_field request_fields[] = {
    SP_FIELD(sp_mesh_request, entity, "Entity", .doc = "The one with the Streaming component."),
    SP_FIELD(sp_mesh_request, path, "Path", .doc = "The model that it is to show."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_mesh_request, level, "Level", .names = level_names, .doc = "The level that needs it."),
};

const sp_type sp_mesh_requested_event =
    SP_TYPE(sp_mesh_request, "MeshRequested", request_fields,
            .doc = "A Streaming component needs another model. The old one shows until that has loaded.");
