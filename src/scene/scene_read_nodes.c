// The first half of reading a scene: which entities there are, and how they hang together.
#include "scene/scene_reader.h"

#include "core/hash.h"
#include "core/map.h"

#include <inttypes.h>

typedef struct header {
    sp_id id, parent;
    char *tag;
    bool faulty;
    size_t parent_row; ///< The parent's position in the list plus one.
    int depth;         ///< 0 until known.
} header;

enum {
    DEPTH_BEING_MEASURED = -1,
};

static const sp_field header_fields[] = {
    SP_FIELD(header, id, "id", .doc = "The persistent id."),
    SP_FIELD(header, tag, "tag", .doc = "A name to find it by."),
    SP_FIELD(header, parent, "parent", .doc = "The parent's id."),
};

static const sp_type header_type = SP_TYPE(header, "entity", header_fields, .doc = "What every entity may have.");

typedef struct node_reader {
    sp_scene_reader *reader;
    const sp_value *list;
    header *headers;
    sp_map rows; ///< From an id to a position in the list.
} node_reader;

bool sp_scene_is_node_key(const char *key)
{
    return sp_type_field(&header_type, key) != NULL;
}

sp_place sp_scene_entity_place(const sp_value *list, size_t index)
{
    static const sp_place entities = {.key = "entities"};
    const sp_value *tag = sp_value_find(&list->items[index], "tag");
    return (sp_place){
        .parent = &entities, .index = index, .label = tag && tag->kind == SP_VALUE_TEXT ? tag->text : NULL};
}

/// Reports `reader->fault` at one of an entity's keys.
static void report_at(node_reader *n, size_t row, const char *key)
{
    sp_place entity = sp_scene_entity_place(n->list, row);
    sp_error_at(&n->reader->fault, &(sp_place){.parent = &entity, .key = key},
                sp_value_find(&n->list->items[row], key));
    sp_scene_reader_report(n->reader);
}

static void read_header(node_reader *n, size_t row)
{
    header *h = &n->headers[row];
    sp_place place = sp_scene_entity_place(n->list, row);
    if (!sp_object_set(&header_type, h, &n->list->items[row], &place, &(sp_unknown_keys){0}, &n->reader->fault)) {
        h->faulty = true;
        sp_scene_reader_report(n->reader);
        return;
    }
    const sp_value *given = sp_value_find(&n->list->items[row], "id");
    if (given && given->kind != SP_VALUE_NIL && h->id == 0) {
        sp_error_set(&n->reader->fault, SP_ERR_RANGE, "0 stands for no entity; ids start at 1");
        report_at(n, row, "id");
    }
    const uint64_t *other = h->id ? sp_map_find(&n->rows, h->id) : NULL;
    if (other) {
        sp_error_set(&n->reader->fault, SP_ERR_CONFLICT,
                     "%016" PRIx64 " is a duplicate of the id of entities[%" PRIu64 "]; change it or leave it out",
                     h->id, *other);
        report_at(n, row, "id");
        h->id = 0;
    } else if (h->id) {
        sp_map_put(&n->rows, h->id, row);
    }
}

sp_id sp_scene_unstated_id(const char *tag, size_t row)
{
    return sp_hash_combine(sp_hash_text(sp_or_empty(tag)), row);
}

bool sp_scene_is_inner_reference(const sp_value *value)
{
    return value && value->kind == SP_VALUE_TEXT && strchr(value->text, '/');
}

static void derive_id(node_reader *n, size_t row)
{
    sp_id id = sp_scene_unstated_id(n->headers[row].tag, row);
    while (id == 0 || sp_map_find(&n->rows, id)) {
        id = sp_hash_combine(id, 0);
    }
    n->headers[row].id = id;
    sp_map_put(&n->rows, id, row);
}

static void find_parent(node_reader *n, size_t row)
{
    header *h = &n->headers[row];
    const uint64_t *parent_row = sp_map_find(&n->rows, h->parent);
    if (parent_row) {
        h->parent_row = *parent_row + 1;
    } else if (!sp_scene_is_inner_reference(sp_value_find(&n->list->items[row], "parent"))) {
        sp_error_set(&n->reader->fault, SP_ERR_NOT_FOUND, "no entity has the id %016" PRIx64, h->parent);
        report_at(n, row, "parent");
    }
}

static header *parent_of(const node_reader *n, const header *h)
{
    return h->parent_row ? &n->headers[h->parent_row - 1] : NULL;
}

/// Gives depths to an entity and its ancestors, visiting each entity twice at most however long the chain is.
static void measure_depth(node_reader *n, size_t row)
{
    int unknown = 0;
    header *above = &n->headers[row];
    for (; above && above->depth == 0; above = parent_of(n, above), unknown++) {
        above->depth = DEPTH_BEING_MEASURED;
    }
    bool cycle = above && above->depth == DEPTH_BEING_MEASURED;
    if (cycle) {
        sp_error_set(&n->reader->fault, SP_ERR_CONFLICT, "the parents form a cycle: this entity is its own ancestor");
        report_at(n, (size_t)(above - n->headers), "parent");
    }
    int depth = unknown + (above && !cycle ? above->depth : 0);
    for (header *h = &n->headers[row]; unknown > 0; h = parent_of(n, h), unknown--) {
        h->depth = depth--;
        if (h->depth == SP_MAX_HIERARCHY_DEPTH + 1 && !cycle) {
            sp_error_set(&n->reader->fault, SP_ERR_LIMIT, "the hierarchy is too deep; the limit is %d levels",
                         SP_MAX_HIERARCHY_DEPTH);
            report_at(n, (size_t)(h - n->headers), "parent");
        }
    }
}

static sp_entity spawn_row(node_reader *n, size_t row)
{
    const header *h = &n->headers[row];
    sp_world *holder = n->reader->world;
    sp_entity present = sp_node_find_anywhere(&holder, h->id);
    if (h->faulty || sp_entity_is_null(present)) {
        return h->faulty ? SP_NO_ENTITY : sp_node_spawn_with_id(n->reader->world, h->id, h->tag);
    }
    if (holder != n->reader->world) {
        sp_error_set(&n->reader->fault, SP_ERR_CONFLICT,
                     "\"%.60s\" has the id %016" PRIx64 " already; a scene and its interiors cannot repeat an id",
                     sp_node_tag(holder, present), h->id);
        report_at(n, row, "id");
        return SP_NO_ENTITY;
    }
    if (sp_entity_equal(present, n->reader->adopted)) {
        sp_node_set_tag(n->reader->world, present, h->tag);
        return present;
    }
    sp_error_set(&n->reader->fault, SP_ERR_CONFLICT, "an entity has the id %016" PRIx64 " already", h->id);
    report_at(n, row, "id");
    return SP_NO_ENTITY;
}

void sp_scene_read_nodes(sp_scene_reader *reader, const sp_value *list, sp_entities *entities)
{
    node_reader n = {.reader = reader, .list = list, .headers = sp_alloc(list->count, sizeof(header))};
    for (size_t row = 0; row < list->count; row++) {
        read_header(&n, row);
    }
    for (size_t row = 0; row < list->count; row++) {
        if (n.headers[row].parent) {
            find_parent(&n, row);
        }
    }
    for (size_t row = 0; row < list->count; row++) {
        header *h = &n.headers[row];
        measure_depth(&n, row);
        if (!h->id) {
            derive_id(&n, row);
        }
        sp_array_push(entities, spawn_row(&n, row));
        sp_object_deinit(&header_type, h);
    }
    for (size_t row = 0; !reader->failed && row < list->count; row++) {
        if (n.headers[row].parent_row) {
            sp_node_link(reader->world, entities->items[row], entities->items[n.headers[row].parent_row - 1]);
        }
    }
    sp_map_deinit(&n.rows);
    free(n.headers);
}
