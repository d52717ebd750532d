#include "ecs/fields.h"

#include "core/hash.h"
#include "ecs/list_section.h"
#include "ecs/world_private.h"

#include <assert.h>

/// The row's life has a number. A new row has no notes, which is how it is told from the one before. This takes the
/// place of the last field that could be noted as stated.
#define NOTE_NUMBERED (UINT64_C(1) << 62)
#define STATED_NOTES (NOTE_NUMBERED - 1)

uint64_t *sp_pool_notes(sp_pool *pool, sp_entity entity)
{
    if (!pool->notes) {
        pool->notes = sp_alloc((size_t)pool->capacity + 1, sizeof *pool->notes);
    }
    const sp_pool_entry *entry = sp_pool_find(pool, entity);
    assert(entry);
    return &pool->notes[entry->row];
}

static void note_stated(sp_world *world, sp_entity entity, const sp_component *component, sp_field_mask fields)
{
    uint64_t *notes = sp_pool_notes(sp_world_pool(world, component), entity);
    *notes = (*notes | (fields & STATED_NOTES)) & ~SP_NOTE_IMPLIED;
}

void sp_field_resolve(const sp_component **component, const sp_field **field)
{
    if ((*field)->kind == SP_KIND_ALIAS) {
        *component = (*field)->owner;
        *field = sp_type_field(&(*component)->type, (*field)->owner_field ? (*field)->owner_field : (*field)->name);
    }
}

bool sp_component_set_field(sp_world *world, sp_entity entity, const sp_component *component, const sp_field *field,
                            const sp_value *value, sp_error *err)
{
    sp_place named = {.key = component->type.name};
    sp_field_resolve(&component, &field);
    void *object = sp_modify(world, entity, component);
    if (!object) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity has no %s", component->type.name);
    }
    if (field->derive) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s.%s can only be read", component->type.name, field->name);
    }
    if (!sp_field_set(&component->type, object, field, value, &(sp_place){.parent = &named, .key = field->name}, err)) {
        return false;
    }
    note_stated(world, entity, component, sp_field_bit(&component->type, field));
    return true;
}

sp_value sp_component_get_field(const sp_world *world, sp_entity entity, const sp_component *component,
                                const sp_field *field, sp_arena *arena)
{
    const void *object = sp_get(world, entity, component);
    if (!object) {
        return SP_NIL;
    }
    return field->derive ? field->derive(world, entity, arena) : sp_field_get(field, object, arena);
}

sp_value sp_component_get(const sp_world *world, sp_entity entity, const sp_component *component, sp_arena *arena)
{
    const void *object = sp_get(world, entity, component);
    sp_value table = object ? sp_object_get_stored(&component->type, object, arena) : SP_NIL;
    for (size_t i = 0; object && i < component->type.field_count; i++) {
        const sp_field *field = &component->type.fields[i];
        if (field->derive) {
            sp_value *slot = sp_value_find(&table, field->name);
            *slot = field->derive(world, entity, arena);
            slot->key = field->name;
        }
    }
    return table;
}

/// A copy of the entity's component, or of what it would start as, to try changes on.
static void *create_trial(const sp_world *world, sp_entity entity, const sp_component *component)
{
    void *trial = sp_alloc(1, component->type.size);
    sp_object_init(&component->type, trial, sp_get(world, entity, component));
    return trial;
}

static void destroy_trial(const sp_component *component, void *trial)
{
    sp_object_deinit(&component->type, trial);
    free(trial);
}

static bool check_aliases(const sp_world *world, sp_entity entity, const sp_type *type, const sp_value *table,
                          const sp_place *place, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        const sp_value *value = field->kind == SP_KIND_ALIAS ? sp_value_find(table, field->name) : NULL;
        if (value) {
            const sp_component *owner = NULL;
            sp_place named = {.parent = place, .key = field->name};
            sp_field_resolve(&owner, &field);
            void *trial = create_trial(world, entity, owner);
            ok = sp_field_set(&owner->type, trial, field, value, &named, err);
            destroy_trial(owner, trial);
        }
    }
    return ok;
}

static void apply_aliases(sp_world *world, sp_entity entity, const sp_component *component, const sp_value *table)
{
    for (size_t i = 0; i < component->type.field_count; i++) {
        const sp_field *field = &component->type.fields[i];
        const sp_value *value = field->kind == SP_KIND_ALIAS ? sp_value_find(table, field->name) : NULL;
        if (value) {
            sp_component_set_field(world, entity, component, field, value, NULL);
        }
    }
}

static bool add_from_table(sp_world *world, sp_entity entity, const sp_component *component, const sp_value *table,
                           const sp_place *place, sp_unknown_keys *unknown, sp_error *err)
{
    void *trial = create_trial(world, entity, component);
    bool ok = sp_object_set(&component->type, trial, table, place, unknown, err);
    if (ok) {
        sp_add(world, entity, component, trial);
    }
    destroy_trial(component, trial);
    return ok;
}

bool sp_component_set(sp_world *world, sp_entity entity, const sp_component *component, const sp_value *table,
                      const sp_place *place, sp_unknown_keys *unknown, sp_error *err)
{
    if (!sp_world_is_alive(world, entity)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
    }
    if (!check_aliases(world, entity, &component->type, table, place, err)) {
        return false;
    }
    void *object = sp_modify(world, entity, component);
    if (object ? !sp_object_set(&component->type, object, table, place, unknown, err)
               : !add_from_table(world, entity, component, table, place, unknown, err)) {
        return false;
    }
    note_stated(world, entity, component, sp_fields_named(&component->type, table));
    apply_aliases(world, entity, component, table);
    return true;
}

/// The first of the entity's components, in the registry's order, that needs `needed`; with a preset, if asked.
static const sp_need *find_need(const sp_world *world, sp_entity entity, const sp_component *needed, bool with_preset,
                                const sp_component **needer)
{
    SP_EACH (const sp_component *const, candidate, &world->registry->components) {
        for (const sp_need *need = (*candidate)->needs; need && need->component; need++) {
            if (need->component == needed && (need->preset || !with_preset) && sp_has(world, entity, *candidate)) {
                *needer = *candidate;
                return need;
            }
        }
    }
    return NULL;
}

bool sp_component_remove(sp_world *world, sp_entity entity, const sp_component *component, sp_error *err)
{
    if (!sp_world_is_alive(world, entity)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
    }
    if (component->permanent) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s cannot be removed: every entity has one", component->type.name);
    }
    const sp_component *needer = NULL;
    if (find_need(world, entity, component, false, &needer)) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s cannot be removed, because the entity's %s needs it",
                       component->type.name, needer->type.name);
    }
    sp_remove(world, entity, component);
    return true;
}

const void *sp_component_preset(const sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_component *needer = NULL;
    const sp_need *need = find_need(world, entity, component, true, &needer);
    const sp_component *giver = need ? needer : component;
    const void *inherited = giver->inherited ? giver->inherited(world, entity, component) : NULL;
    return inherited || !need ? inherited : need->preset;
}

static uint64_t notes_of(const sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    const sp_pool_entry *entry = pool ? sp_pool_find(pool, entity) : NULL;
    return entry && pool->notes ? pool->notes[entry->row] : 0;
}

sp_field_mask sp_component_stated(const sp_world *world, sp_entity entity, const sp_component *component)
{
    return notes_of(world, entity, component) & STATED_NOTES;
}

void sp_component_unstate_inherited(sp_world *world, sp_entity entity, const sp_component *component)
{
    const void *object = sp_get(world, entity, component);
    if (!object) {
        return;
    }
    sp_arena arena = {0};
    const sp_type *type = &component->type;
    sp_value own = sp_object_get_authored(type, object, sp_component_preset(world, entity, component), 0, &arena);
    *sp_pool_notes(sp_world_pool(world, component), entity) &= ~STATED_NOTES;
    note_stated(world, entity, component, sp_fields_named(type, &own));
    sp_arena_deinit(&arena);
}

bool sp_component_is_implied(const sp_world *world, sp_entity entity, const sp_component *component)
{
    return (notes_of(world, entity, component) & SP_NOTE_IMPLIED) != 0;
}

void sp_component_imply(sp_world *world, sp_entity entity, const sp_component *component, const void *value)
{
    if (!sp_has(world, entity, component) && sp_add(world, entity, component, value)) {
        *sp_pool_notes(sp_world_pool(world, component), entity) = SP_NOTE_IMPLIED;
    }
}

sp_value sp_component_get_authored(const sp_world *world, sp_entity entity, const sp_component *component,
                                   sp_arena *arena)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    const sp_pool_entry *entry = pool ? sp_pool_find(pool, entity) : NULL;
    if (!entry) {
        return SP_NIL;
    }
    uint64_t notes = pool->notes ? pool->notes[entry->row] : 0;
    sp_value table = sp_object_get_authored(&component->type, sp_pool_row(pool, entry->row),
                                            sp_component_preset(world, entity, component), notes & STATED_NOTES, arena);
    return table.count == 0 && (notes & SP_NOTE_IMPLIED) ? SP_NIL : table;
}

typedef struct lives {
    sp_map numbers; ///< By life_key.
} lives;

static void deinit_lives(void *resource)
{
    sp_map_deinit(&((lives *)resource)->numbers);
}

static const sp_resource lives_resource = {.type = {.size = sizeof(lives)}, .deinit = deinit_lives};

/// Shared, since a life goes on when its entity moves to another world.
static const sp_resource life_count_resource = {.type = {.size = sizeof(uint64_t)}, .is_shared = true};

static uint64_t life_key(sp_entity entity, const sp_component *component)
{
    return sp_hash_combine((uintptr_t)component, entity.index) | 1;
}

void sp_component_resume_life(sp_world *world, sp_entity entity, const sp_component *component, uint64_t number)
{
    lives *all = sp_resource_modify(world, &lives_resource);
    sp_map_put(&all->numbers, life_key(entity, component), number);
    *sp_pool_notes(sp_world_pool(world, component), entity) |= NOTE_NUMBERED;
}

uint64_t sp_component_life(sp_world *world, sp_entity entity, const sp_component *component)
{
    lives *all = sp_resource_modify(world, &lives_resource);
    if (notes_of(world, entity, component) & NOTE_NUMBERED) {
        return *sp_map_find(&all->numbers, life_key(entity, component));
    }
    if (!sp_has(world, entity, component)) {
        return 0;
    }
    uint64_t *count = sp_resource_modify(world, &life_count_resource);
    sp_component_resume_life(world, entity, component, ++*count);
    return *count;
}

void sp_component_pass_life(sp_world *world, sp_entity entity, const sp_component *component, const sp_component *heir)
{
    sp_component_resume_life(world, entity, heir, sp_component_life(world, entity, component));
}

bool sp_section_set(sp_world *world, const sp_resource *section, const sp_value *table, sp_unknown_keys *unknown,
                    sp_error *err)
{
    const sp_type *type = &section->type;
    world = sp_resource_holder(world, section);
    sp_value room;
    const sp_value fields = sp_section_as_table(section, table, &room);
    table = &fields;
    if (!sp_object_set(type, sp_resource_modify(world, section), table, &(sp_place){.key = type->name}, unknown, err)) {
        return false;
    }
    world->resources.items[*sp_map_find(&world->positions, (uintptr_t)section)].stated |= sp_fields_named(type, table);
    return true;
}

sp_field_mask sp_section_stated(const sp_world *world, const sp_resource *section)
{
    world = sp_resource_holder(world, section);
    const uint64_t *position = sp_map_find(&world->positions, (uintptr_t)section);
    return position ? world->resources.items[*position].stated : 0;
}
