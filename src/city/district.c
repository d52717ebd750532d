#include "city/district.h"

#include "ecs/query.h"
#include "scene/transform.h"

const char *const sp_district_kind_names[] = {"HOUSING",  "MIDTOWN", "DOWNTOWN", "SEAFRONT",
                                              "INDUSTRY", "PARK",    "BEACH",    NULL};

static const sp_field corner_item = {
    .kind = SP_KIND_VEC2, .size = sizeof(sp_vec2), SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)};

static const sp_field district_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_district, kind, "Kind", .names = sp_district_kind_names,
                .doc = "What it is used for, for scripts to go by."),
    SP_LIST_FIELD(sp_district, outline, "Outline", .item = &corner_item, .max_count = 10000,
                  .doc = "Its corners as X and Z, in the entity's space."),
};

const sp_component sp_district_component = {
    .type = SP_TYPE(sp_district, "District", district_fields, .doc = "A part of the map. Its tag is its name."),
};

sp_entity sp_district_at(const sp_world *world, sp_vec3 point)
{
    sp_entity found = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_district_component); sp_query_next(&q);) {
        sp_ring *outline = &((sp_district *)q.items[0])->outline;
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        double area = fabs(sp_ring_area(outline->items, outline->count));
        if (area > 0 && area < least &&
            sp_region_contains(&(sp_region){.raw = {outline, 1, 0}}, sp_on_plan(sp_pose_unapply(&pose, point)))) {
            least = area;
            found = q.entity;
        }
    }
    return found;
}

SP_FUNCTION(district_at, out[0].entity = sp_district_at(call->world, in[0].vec3), .name = "District.At", .cost = 200,
            .doc = "The smallest district that holds a point.", .params = {{"position", SP_SLOT_VEC3}},
            .results = {{"district", SP_SLOT_ENTITY, .optional = true}});

const sp_function *const sp_district_functions[] = {&district_at, NULL};
