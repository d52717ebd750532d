#include "stream/trees.h"

#include "core/hash.h"
#include "ecs/fields.h"
#include "physics/body.h"
#include "stream/stream.h"

/// How far a body may settle, as a car does on its springs, and still count as where it was put.
#define SETTLING_ACROSS 0.1
#define SETTLING_DOWN 0.5
#define SETTLING_COSINE 0.9995 ///< Of half the angle: about 3.6 degrees.

static const sp_component resting_place_component = {.type = {.name = "RestingPlace", .size = sizeof(sp_pose)}};

sp_entity sp_tree_root_of(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) && !sp_entity_is_null(node->parent);) {
        entity = node->parent;
    }
    return entity;
}

bool sp_tree_is_streamed(const sp_world *world, sp_entity root)
{
    const sp_node *node = sp_has(world, root, &sp_streamed_component) ? sp_node_of(world, root) : NULL;
    return node && !node->transient && sp_entity_is_null(node->parent);
}

void sp_trees_list(const sp_world *world, sp_entities *roots)
{
    sp_entities marked = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_streamed_component, NULL}, &marked);
    SP_EACH (const sp_entity, entity, &marked) {
        if (sp_tree_is_streamed(world, *entity)) {
            sp_array_push(roots, *entity);
        }
    }
    sp_array_deinit(&marked);
}

void sp_tree_list(const sp_world *world, sp_entity root, sp_entities *entities)
{
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(world, root, at)) {
        const sp_node *node = sp_node_of(world, at);
        if (node && !node->transient) {
            sp_array_push(entities, at);
        }
    }
}

sp_value sp_tree_to_value(const sp_world *world, sp_entity root, sp_scene_form form, sp_arena *arena)
{
    sp_entities entities = {0};
    sp_tree_list(world, root, &entities);
    sp_value rows = sp_scene_entities_to_value(world, &entities, form, arena);
    sp_array_deinit(&entities);
    return rows;
}

void sp_tree_note_rest(sp_world *world, sp_entity root)
{
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(world, root, at)) {
        if (sp_body_can_fall(world, at)) {
            sp_pose pose = ((const sp_transform *)sp_get(world, at, &sp_transform_component))->local;
            sp_add(world, at, &resting_place_component, &pose);
        }
    }
}

static bool is_in_its_place(const sp_world *world, sp_entity entity)
{
    const sp_pose *put = sp_get(world, entity, &resting_place_component);
    if (!put) {
        return false;
    }
    const sp_pose *now = &((const sp_transform *)sp_get(world, entity, &sp_transform_component))->local;
    sp_vec3 moved = sp_vec3_sub(now->position, put->position);
    return hypot(moved.x, moved.z) < SETTLING_ACROSS && fabs(moved.y) < SETTLING_DOWN &&
           fabs(sp_quat_mul(sp_quat_inverse(put->rotation), now->rotation).w) > SETTLING_COSINE &&
           sp_vec3_equal(now->scale, put->scale);
}

static uint64_t hash_value(uint64_t hash, const sp_value *value)
{
    hash = sp_hash_combine(hash, value->key ? sp_hash_text(value->key) : 0);
    if (sp_value_is_number(value)) {
        return sp_hash_number(hash, sp_value_as_number(value) + 0.0);
    }
    if (value->kind == SP_VALUE_TEXT) {
        return sp_hash_combine(hash, sp_hash_text(value->text));
    }
    if (!sp_value_has_children(value)) {
        return sp_hash_combine(hash, value->kind == SP_VALUE_BOOL ? 1 + value->boolean : 0);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        hash = hash_value(hash, &value->items[i]);
    }
    return sp_hash_combine(hash, value->count);
}

/// State that is at its default adds nothing, so neither does a component that the engine has only just implied.
static uint64_t hash_state(uint64_t hash, const sp_type *type, const void *object, sp_arena *arena)
{
    const void *defaults = type->defaults ? type->defaults : sp_arena_alloc(arena, type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        bool lasts = (field->flags & SP_FIELD_STATE) && !(field->flags & SP_FIELD_FLEETING);
        if (!lasts || field->derive || field->kind == SP_KIND_ALIAS) {
            continue;
        }
        sp_value value = sp_field_get(field, object, arena);
        sp_value usual = sp_field_get(field, defaults, arena);
        if (!sp_value_equal(&value, &usual)) {
            value.key = field->name;
            hash = hash_value(hash, &value);
        }
    }
    return hash;
}

static uint64_t hash_played(uint64_t hash, const sp_world *world, sp_entity entity, sp_arena *arena)
{
    const sp_node *node = sp_node_of(world, entity);
    hash = sp_hash_combine(sp_hash_combine(hash, node->id), sp_node_id(world, node->parent));
    hash = sp_hash_combine(hash, sp_hash_text(sp_or_empty(node->tag)));
    SP_EACH (const sp_component *const, each, &sp_world_registry(world)->components) {
        const sp_component *component = *each;
        const void *object = sp_get(world, entity, component);
        if (!object) {
            continue;
        }
        if (component == &sp_transform_component) {
            const sp_pose *pose = &((const sp_transform *)object)->local;
            hash = is_in_its_place(world, entity) ? hash : sp_hash_bytes(hash, pose, sizeof *pose);
            continue;
        }
        sp_value authored = sp_component_get_authored(world, entity, component, arena);
        authored.key = component->type.name;
        hash = authored.kind == SP_VALUE_NIL ? hash : hash_value(hash, &authored);
        hash = hash_state(hash, &component->type, object, arena);
    }
    return hash;
}

uint64_t sp_tree_imprint(const sp_world *world, sp_entity root, sp_square square, bool is_played)
{
    sp_arena arena = {0};
    sp_entities entities = {0};
    sp_tree_list(world, root, &entities);
    uint64_t hash = sp_hash_mix(sp_square_key(square));
    SP_EACH (const sp_entity, entity, &entities) {
        if (is_played) {
            hash = hash_played(hash, world, *entity, &arena);
        } else {
            sp_value row = sp_scene_entity_to_value(world, *entity, SP_SCENE_AUTHORED, &arena);
            hash = hash_value(hash, &row);
        }
        sp_arena_reset(&arena);
    }
    sp_array_deinit(&entities);
    sp_arena_deinit(&arena);
    return hash | 1;
}
