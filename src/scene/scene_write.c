#include "scene/scene_file.h"

#include "core/path.h"
#include "ecs/fields.h"
#include "ecs/list_section.h"
#include "ecs/schedule.h"
#include "ecs/worlds.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"
#include "scene/entity_state.h"
#include "scene/interiors.h"
#include "scene/kept.h"
#include "scene/node.h"
#include "scene/prefab_private.h"

static sp_value component_to_value(const sp_world *world, sp_entity entity, const sp_component *component,
                                   sp_scene_form form, sp_arena *arena)
{
    if (form == SP_SCENE_AUTHORED) {
        return sp_component_get_authored(world, entity, component, arena);
    }
    return sp_component_get(world, entity, component, arena);
}

static void merge_kept(const sp_world *world, sp_entity entity, sp_value *table, sp_arena *arena)
{
    // Unknown fields go with their component: once that is removed, they must not bring it back.
    const sp_kept *fields = sp_get(world, entity, &sp_kept_fields);
    for (uint32_t i = 0; fields && i < fields->values->count; i++) {
        sp_value *component = sp_value_find(table, fields->values->items[i].key);
        if (component) {
            sp_value_merge(arena, component, &fields->values->items[i]);
        }
    }
    const sp_kept *components = sp_get(world, entity, &sp_kept_components);
    sp_value_merge(arena, table, components ? components->values : NULL);
}

static sp_value node_to_value(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    const sp_node *node = sp_node_of(world, entity);
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(arena, &table, "id", sp_value_hex(arena, node->id));
    if (!sp_is_empty(node->tag)) {
        sp_value_append(arena, &table, "tag", sp_value_text(node->tag));
    }
    const sp_node *parent = sp_node_of(world, node->parent);
    if (parent && !parent->transient) {
        sp_value_append(arena, &table, "parent", sp_value_hex(arena, parent->id));
    }
    return table;
}

sp_value sp_scene_entity_to_value(const sp_world *world, sp_entity entity, sp_scene_form form, sp_arena *arena)
{
    sp_value table = node_to_value(world, entity, arena);
    SP_EACH (const sp_component *const, component, &sp_world_registry(world)->components) {
        sp_value fields = component_to_value(world, entity, *component, form, arena);
        if (fields.kind != SP_VALUE_NIL) {
            sp_value_append(arena, &table, (*component)->type.name, fields);
        }
    }
    merge_kept(world, entity, &table, arena);
    return table;
}

sp_value sp_entity_state(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    sp_value table = node_to_value(world, entity, arena);
    SP_EACH (const sp_component *const, component, &sp_world_registry(world)->components) {
        const sp_type *type = &(*component)->type;
        const void *object = sp_get(world, entity, *component);
        if (!object) {
            continue;
        }
        sp_value fields = SP_EMPTY_TABLE;
        for (size_t i = 0; i < type->field_count; i++) {
            const sp_field *field = &type->fields[i];
            if (field->kind != SP_KIND_ALIAS && !field->derive) {
                sp_value_append(arena, &fields, field->name, sp_field_get(field, object, arena));
            }
        }
        sp_value_append(arena, &table, type->name, fields);
    }
    merge_kept(world, entity, &table, arena);
    return table;
}

static sp_value section_to_value(const sp_world *world, const sp_resource *section, sp_scene_form form, sp_arena *arena)
{
    const void *object = sp_resource_get(world, section);
    if (form == SP_SCENE_SNAPSHOT) {
        return sp_object_get_stored(&section->type, object, arena);
    }
    return sp_object_get_authored(&section->type, object, NULL, sp_section_stated(world, section), arena);
}

sp_value sp_scene_entities_to_value(const sp_world *world, const sp_entities *entities, sp_scene_form form,
                                    sp_arena *arena)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, entity, entities) {
        sp_value_append(arena, &list, NULL, sp_scene_entity_to_value(world, *entity, form, arena));
    }
    bool has_instances = form == SP_SCENE_AUTHORED && sp_count(world, &sp_instance_component) > 0;
    return has_instances ? sp_prefab_collapse(world, entities, &list, arena) : list;
}

/// Leaves out of each item the fields that have their defaults, but for the first, which tells what it is.
static void shorten_items(const sp_field *field, sp_value *list, sp_arena *arena)
{
    const sp_type *type = field->item->type;
    const void *defaults = type->defaults ? type->defaults : sp_arena_alloc(arena, type->size);
    for (sp_value *item = list->items; item && item < list->items + list->count; item++) {
        sp_value shorter = SP_EMPTY_TABLE;
        for (uint32_t i = 0; i < item->count; i++) {
            sp_value *value = &item->items[i];
            const sp_field *own = sp_type_field(type, value->key);
            if (own && own->kind == SP_KIND_LIST && own->item->kind == SP_KIND_STRUCT) {
                shorten_items(own, value, arena);
            }
            sp_value usual = own ? sp_field_get(own, defaults, arena) : SP_NIL;
            if (!own || own == type->fields || !sp_value_equal(value, &usual)) {
                sp_value_append(arena, &shorter, value->key, *value);
            }
        }
        *item = shorter;
    }
}

static void bare_lists(const sp_registry *registry, sp_value *root, sp_scene_form form, sp_arena *arena)
{
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        sp_value *fields = sp_section_is_list(*section) ? sp_value_find(root, (*section)->type.name) : NULL;
        if (fields && fields->count == 1 && sp_value_find(fields, SP_SECTION_LIST)) {
            *fields = fields->items[0];
            fields->key = (*section)->type.name;
            if (form == SP_SCENE_AUTHORED) {
                shorten_items((*section)->type.fields, fields, arena);
            }
        }
    }
}

sp_value sp_scene_part_to_value(const sp_world *world, const sp_entities *entities, sp_scene_form form, sp_arena *arena)
{
    sp_value root = SP_EMPTY_TABLE;
    sp_value_append(arena, &root, "version", sp_value_int(SP_SCENE_VERSION));
    const sp_kept *kept = sp_resource_get(world, &sp_kept_resource);
    SP_EACH (const sp_resource *const, section, &sp_world_registry(world)->sections) {
        if ((*section)->is_shared && sp_world_is_interior(world)) {
            continue;
        }
        sp_value fields = section_to_value(world, *section, form, arena);
        if (fields.count > 0 || sp_value_find(kept->values, (*section)->type.name)) {
            sp_value_append(arena, &root, (*section)->type.name, fields);
        }
    }
    sp_value_append(arena, &root, "entities", sp_scene_entities_to_value(world, entities, form, arena));
    sp_value_merge(arena, &root, kept->values);
    bare_lists(sp_world_registry(world), &root, form, arena);
    return root;
}

sp_value sp_scene_to_value(const sp_world *world, sp_scene_form form, sp_arena *arena)
{
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    sp_value root = sp_scene_part_to_value(world, &entities, form, arena);
    sp_array_deinit(&entities);
    if (form == SP_SCENE_SNAPSHOT) {
        sp_interiors_add_snapshots(world, &root, arena);
    }
    return root;
}

bool sp_scene_save_value(const sp_value *scene, const char *path, sp_error *err)
{
    sp_arena arena = {0};
    sp_value file = sp_path_has_extension(path, SP_STORMING_SCENE) ? sp_storming_scene_write(scene, &arena) : *scene;
    bool ok = sp_json_save(path, &file, err);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_scene_save(const sp_world *world, sp_scene_form form, const char *path, sp_error *err)
{
    sp_arena arena = {0};
    sp_value root = sp_scene_to_value(world, form, &arena);
    bool ok = sp_scene_save_value(&root, path, err);
    sp_arena_deinit(&arena);
    return ok;
}
