#include "script/holdings.h"

#include "reflect/get.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "script/components.h"
#include "script/meter.h"

#include <string.h>

enum {
    ROW_OVERHEAD = 64, // A component's places in the world's tables and logs, and its charge here.
    BYTES_PER_FUEL = 64,
};

/// What one script has added to one component of an entity.
typedef struct sp_charge {
    const sp_component *component;
    sp_script *script;
    size_t bytes;
    struct sp_charge *next;
} charge;

typedef struct bill {
    charge *first; ///< They lie in the runtime's slabs.
} bill;

static void refund_all(sp_world *world, sp_entity entity, const sp_component *component)
{
    bill *b = sp_modify(world, entity, component);
    while (b->first) {
        charge *paid = b->first;
        b->first = paid->next;
        paid->script->holdings -= paid->bytes;
        sp_slabs_resize(&sp_scripts_of_world(world)->blocks, paid, sizeof *paid, 0);
    }
}

static const sp_component bill_component = {.type = {.name = "Bill", .size = sizeof(bill)}, .on_remove = refund_all};

static size_t size_with_needs(const sp_component *component)
{
    size_t size = component->type.size + ROW_OVERHEAD;
    for (const sp_need *need = component->needs; need && need->component; need++) {
        size += size_with_needs(need->component);
    }
    return size;
}

static size_t size_of_contents(const sp_value *value)
{
    if (value->kind == SP_VALUE_TEXT) {
        return strlen(value->text);
    }
    size_t size = 0;
    for (uint32_t i = 0; value->kind >= SP_VALUE_LIST && i < value->count; i++) {
        size += sizeof *value + strlen(sp_or_empty(value->items[i].key)) + size_of_contents(&value->items[i]);
    }
    return size;
}

/// An estimate, which is the same in every run.
static size_t measure(sp_scripts *scripts, const sp_world *world, sp_entity entity, const sp_component *component)
{
    const void *object = sp_get(world, entity, component);
    if (!object) {
        return 0;
    }
    size_t size = size_with_needs(component);
    if (component == &sp_node_component) {
        return size + size_with_needs(&sp_transform_component) + strlen(sp_node_tag(world, entity));
    }
    if (sp_type_owns_memory(&component->type)) {
        sp_value fields = sp_object_get(&component->type, object, &scripts->scratch);
        size += size_of_contents(&fields);
    }
    return size;
}

/// Refunds what is charged for the component beyond `size`, the latest payer first. Returns what no one has paid for.
static size_t reconcile(const bill *b, const sp_component *component, size_t size)
{
    size_t charged = 0;
    for (charge *c = b->first; c; c = c->next) {
        c->component = sp_component_after_reloads(c->component);
        charged += c->component == component ? c->bytes : 0;
    }
    for (charge *c = b->first; c && charged > size; c = c->next) {
        if (c->component == component) {
            size_t refund = c->bytes < charged - size ? c->bytes : charged - size;
            c->bytes -= refund;
            c->script->holdings -= refund;
            charged -= refund;
        }
    }
    return size - charged;
}

static void add_charge(sp_scripts *scripts, bill *b, const sp_component *component, size_t bytes)
{
    sp_script *script = scripts->owner.script;
    charge *c = b->first;
    while (c && (c->component != component || c->script != script)) {
        c = c->next;
    }
    if (!c) {
        c = sp_slabs_resize(&scripts->blocks, NULL, 0, sizeof *c);
        *c = (charge){.component = component, .script = script, .next = b->first};
        b->first = c;
    }
    c->bytes += bytes;
    script->holdings += bytes;
}

void sp_holdings_settle(lua_State *lua, sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    bill *b = sp_add(world, entity, &bill_component, NULL);
    if (!b) {
        return;
    }
    size_t size = measure(scripts, world, entity, component);
    size_t unpaid = reconcile(b, component, size);
    if (unpaid > 0) {
        add_charge(scripts, b, component, unpaid);
    }
    if (sp_holds_too_much(scripts->owner.script)) {
        sp_meter_cut_off(lua);
    }
    sp_meter_burn(lua, size / BYTES_PER_FUEL);
}

charge *sp_holdings_detach(sp_world *world, sp_entity entity)
{
    bill *b = sp_modify(world, entity, &bill_component);
    charge *first = b ? b->first : NULL;
    if (b) {
        b->first = NULL;
    }
    return first;
}

void sp_holdings_attach(sp_world *world, sp_entity entity, charge *charges)
{
    if (charges) {
        sp_add(world, entity, &bill_component, &(bill){charges});
    }
}
