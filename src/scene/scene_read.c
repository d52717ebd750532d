#include "scene/scene_file.h"

#include "ecs/list_section.h"
#include "reflect/version.h"
#include "scene/interiors.h"
#include "scene/kept.h"
#include "scene/prefab_private.h"
#include "scene/scene_reader.h"

void sp_scene_reader_report(sp_scene_reader *reader)
{
    sp_error_in_file(&reader->fault, reader->name);
    sp_problems_error(reader->problems, "%s", reader->fault.message);
    if (!reader->failed && reader->first_fault) {
        *reader->first_fault = reader->fault;
    }
    reader->failed = true;
}

static void report_twice(sp_scene_reader *reader, const char *name, const sp_value *value, const sp_place *place)
{
    sp_error_set(&reader->fault, SP_ERR_CONFLICT, "%s is given twice, in different spellings", name);
    sp_error_at(&reader->fault, place, value);
    sp_scene_reader_report(reader);
}

static void keep_leftovers(sp_scene_reader *reader, const sp_type *type, const sp_value *fields, sp_value *kept)
{
    sp_value leftovers = sp_object_leftovers(type, fields, &reader->scratch);
    if (leftovers.kind != SP_VALUE_NIL) {
        sp_value_append(&reader->scratch, kept, type->name, leftovers);
    }
}

typedef struct listed_component {
    const sp_component *component;
    const sp_value *fields;
} listed_component;

/// Sorts an entity's keys into components and unknown ones. Returns how many components there are.
static size_t list_components(sp_scene_reader *reader, const sp_value *table, const sp_place *place,
                              listed_component *listed, sp_value *kept)
{
    const sp_registry *registry = sp_world_registry(reader->world);
    size_t count = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const sp_value *item = &table->items[i];
        if (sp_scene_is_node_key(item->key)) {
            continue;
        }
        const sp_component *component = sp_registry_find(registry, item->key);
        if (!component) {
            sp_value_append(&reader->scratch, kept, item->key, *item);
            continue;
        }
        size_t slot = 0;
        while (slot < count && listed[slot].component != component) {
            slot++;
        }
        if (slot < count) {
            report_twice(reader, component->type.name, item, place);
        } else {
            listed[count++] = (listed_component){component, item};
        }
    }
    return count;
}

/// Two names for one value may both be given only if they agree.
static void check_aliases(sp_scene_reader *reader, const listed_component *listed, size_t count, size_t index,
                          const sp_place *place)
{
    const sp_type *type = &listed[index].component->type;
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        const sp_value *value = field->kind == SP_KIND_ALIAS ? sp_value_find(listed[index].fields, field->name) : NULL;
        const sp_component *owner = NULL;
        sp_field_resolve(&owner, &field);
        for (size_t other = 0; value && other < count; other++) {
            const sp_value *own =
                listed[other].component == owner ? sp_value_find(listed[other].fields, field->name) : NULL;
            if (own && !sp_value_equal(own, value)) {
                sp_problems_warn(
                    reader->problems,
                    "%s:%u: entities[%zu]: %s.%s is another name for %s.%s, and they differ; the later wins",
                    reader->name, value->line, place->index, type->name, type->fields[i].name, owner->type.name,
                    field->name);
            }
        }
    }
}

static void read_components(sp_scene_reader *reader, sp_entity entity, const sp_value *table, const sp_place *place)
{
    sp_world *world = reader->world;
    sp_value unknown_components = SP_EMPTY_TABLE;
    sp_value unknown_fields = SP_EMPTY_TABLE;
    listed_component *listed = sp_arena_alloc(&reader->scratch, table->count * sizeof *listed);
    size_t count = list_components(reader, table, place, listed, &unknown_components);
    const sp_value *parent = sp_value_find(table, "parent");
    if (sp_scene_is_inner_reference(parent) && sp_entity_is_null(sp_node_of(world, entity)->parent)) {
        sp_value_append(&reader->scratch, &unknown_components, "parent", *parent); // Its prefab may yet be mended.
    }

    // All are added before any is filled in, so that presets do not depend on the order of the keys.
    for (size_t i = 0; i < count; i++) {
        sp_add(world, entity, listed[i].component, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        sp_add(world, entity, listed[i].component, sp_component_preset(world, entity, listed[i].component));
    }
    for (size_t i = 0; i < count; i++) {
        const sp_component *component = listed[i].component;
        sp_place here = {.parent = place, .key = component->type.name};
        check_aliases(reader, listed, count, i, place);
        size_t unknown_before = reader->unknown.count;
        if (!sp_component_set(world, entity, component, listed[i].fields, &here, &reader->unknown, &reader->fault)) {
            sp_scene_reader_report(reader);
        } else if (reader->unknown.count > unknown_before) {
            keep_leftovers(reader, &component->type, listed[i].fields, &unknown_fields);
        }
    }
    if (unknown_components.count > 0) {
        sp_add(world, entity, &sp_kept_components, &(sp_kept){&unknown_components});
    }
    if (unknown_fields.count > 0) {
        sp_add(world, entity, &sp_kept_fields, &(sp_kept){&unknown_fields});
    }
}

void sp_scene_read_entities(sp_scene_reader *reader, const sp_value *list)
{
    sp_entities entities = {0};
    sp_scene_read_nodes(reader, list, &entities);
    for (size_t i = 0; i < entities.count; i++) {
        if (!sp_entity_is_null(entities.items[i])) {
            sp_place place = sp_scene_entity_place(list, i);
            read_components(reader, entities.items[i], &list->items[i], &place);
            sp_arena_reset(&reader->scratch);
        }
    }
    for (size_t i = 0; reader->failed && i < entities.count; i++) {
        if (!sp_entity_equal(entities.items[i], reader->adopted)) {
            sp_world_delete_entity(reader->world, entities.items[i]);
        }
    }
    sp_array_deinit(&entities);
}

bool sp_scene_add_entities(sp_world *world, const sp_value *list, const char *name, sp_error *err)
{
    sp_scene_reader reader = {.world = world, .name = name, .unknown = {.file = name}, .first_fault = err};
    sp_templates_refresh(world);
    sp_prefab_read_list(&reader, list);
    sp_arena_deinit(&reader.scratch);
    return !reader.failed;
}

static void read_sections(sp_scene_reader *reader, const sp_value *root)
{
    sp_value kept = SP_EMPTY_TABLE;
    for (uint32_t i = 0; i < root->count; i++) {
        const sp_value *item = &root->items[i];
        const sp_resource *section = sp_registry_find_section(sp_world_registry(reader->world), item->key);
        sp_place place = {.key = section ? section->type.name : item->key};
        if (!section && !sp_same_name(item->key, "version") && !sp_same_name(item->key, "entities")) {
            // "$schema" and its like are meant for editors, and a game reads the interiors from what is kept.
            if (item->key[0] != '$' && !sp_same_name(item->key, SP_INTERIORS_KEY)) {
                sp_unknown_keys_add(&reader->unknown, &place, item, NULL);
            }
            sp_value_append(&reader->scratch, &kept, item->key, *item);
        } else if (sp_value_find(root, item->key) != item) {
            report_twice(reader, place.key, item, NULL);
        } else if (section && !sp_section_set(reader->world, section, item, &reader->unknown, &reader->fault)) {
            sp_scene_reader_report(reader);
        } else if (section) {
            sp_value room;
            sp_value fields = sp_section_as_table(section, item, &room);
            keep_leftovers(reader, &section->type, &fields, &kept);
        }
    }
    sp_resource_reset(reader->world, &sp_kept_resource);
    sp_kept *resource = sp_resource_modify(reader->world, &sp_kept_resource);
    resource->values = sp_value_clone(&kept);
}

const sp_value *sp_scene_find_entities(const sp_value *root, sp_error *err)
{
    if (root->kind != SP_VALUE_TABLE) {
        sp_error_refusal(err, SP_ERR_TYPE, NULL, root, "an object such as {\"entities\": []}");
        return NULL;
    }
    if (!sp_check_format_version(root, SP_SCENE_VERSION, err)) {
        return NULL;
    }
    const sp_value *list = sp_value_find(root, "entities");
    if (!list) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "this is not a scene: the top level has no \"entities\" list");
        sp_error_at(err, NULL, root);
    } else if (list->kind != SP_VALUE_LIST) {
        sp_error_refusal(err, SP_ERR_TYPE, &(sp_place){.key = "entities"}, list, "a list: [ ... ]");
        return NULL;
    }
    return list;
}

bool sp_scene_read_into(sp_world *world, const sp_value *root, const char *name, sp_problems *problems, sp_error *err)
{
    sp_scene_reader reader = {
        .world = world,
        .name = name,
        .problems = problems,
        .unknown = {.warnings = problems, .file = name},
        .first_fault = err,
    };
    const sp_value *list = sp_scene_find_entities(root, &reader.fault);
    if (list) {
        read_sections(&reader, root);
        sp_prefab_read_list(&reader, list);
    } else {
        sp_scene_reader_report(&reader);
    }
    sp_arena_deinit(&reader.scratch);
    return !reader.failed;
}

sp_world *sp_scene_from_value_in(const sp_registry *registry, const sp_value *root, const char *name,
                                 const char *project, sp_problems *problems, sp_error *err)
{
    sp_world *world = sp_world_create(registry);
    sp_prefabs_set_root(world, project);
    if (!sp_scene_read_into(world, root, name, problems, err)) {
        sp_world_destroy(world);
        return NULL;
    }
    return world;
}

sp_world *sp_scene_from_value(const sp_registry *registry, const sp_value *root, const char *name,
                              sp_problems *problems, sp_error *err)
{
    return sp_scene_from_value_in(registry, root, name, ".", problems, err);
}
