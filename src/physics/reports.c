#include "physics/reports.h"

#include <sprawl/physics.h>

#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "ecs/events.h"
#include "physics/physics.h"
#include "scene/node.h"

#include <inttypes.h>

typedef SP_ARRAY(sp_physics_event) event_list;

typedef struct reports {
    event_list pending, published;
    sp_map logged;
} reports;

static void deinit_reports(void *resource)
{
    reports *r = resource;
    sp_array_deinit(&r->pending);
    sp_array_deinit(&r->published);
    sp_map_deinit(&r->logged);
}

static const reports no_reports = {0};

static const sp_resource reports_resource = {
    .type = {.size = sizeof(reports), .defaults = &no_reports},
    .deinit = deinit_reports,
};

static void list(sp_world *world, sp_physics_event event)
{
    reports *r = sp_resource_modify(world, &reports_resource);
    sp_array_push(&r->pending, event);
}

void sp_report_contact(sp_world *world, const sp_contact *contact)
{
    sp_event_emit(world, &sp_contact_event, contact);
    list(world, (sp_physics_event){SP_PHYSICS_CONTACT, contact->first, contact->second, contact->point, contact->normal,
                                   contact->impulse, 0});
}

void sp_report_crossing(sp_world *world, sp_crossing crossing, bool entered)
{
    sp_event_emit(world, entered ? &sp_trigger_enter_event : &sp_trigger_exit_event, &crossing);
    sp_physics_event_kind kind = entered ? SP_PHYSICS_TRIGGER_ENTER : SP_PHYSICS_TRIGGER_EXIT;
    list(world, (sp_physics_event){.kind = kind, .first = crossing.trigger, .second = crossing.other});
}

void sp_report_break(sp_world *world, sp_joint_break broken)
{
    sp_event_emit(world, &sp_joint_broken_event, &broken);
    list(world,
         (sp_physics_event){.kind = SP_PHYSICS_JOINT_BROKEN, .first = broken.entity, .second = broken.connected_body});
}

void sp_physics_report_explosion(sp_world *world, sp_id entity, sp_vec3 position, double radius, double force)
{
    list(world,
         (sp_physics_event){
             .kind = SP_PHYSICS_EXPLOSION, .first = entity, .point = position, .impulse = force, .radius = radius});
}

void sp_reports_publish(sp_world *world)
{
    reports *r = sp_resource_modify(world, &reports_resource);
    event_list spare = r->published;
    r->published = r->pending;
    r->pending = spare;
    r->pending.count = 0;
}

const sp_physics_event *sp_physics_get_event(const sp_world *world, size_t index)
{
    const reports *r = sp_resource_get(world, &reports_resource);
    return index < r->published.count ? &r->published.items[index] : NULL;
}

void sp_report_fault(sp_world *world, sp_entity entity, const sp_component *component, const char *cause)
{
    reports *r = sp_resource_modify(world, &reports_resource);
    sp_id id = sp_node_id(world, entity);
    uint64_t key = (id + sp_hash_text(component->type.name) * sp_hash_text(cause)) << 1 | 1;
    if (!sp_map_find(&r->logged, key)) {
        sp_map_put(&r->logged, key, 1);
        sp_log_warn("PHYSICS", "the %s of \"%s\" (%016" PRIx64 ") does nothing: %s", component->type.name,
                    sp_node_tag(world, entity), id, cause);
    }
}
