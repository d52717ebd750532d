#include "scene/merging.h"

#include "core/hash.h"
#include "core/map.h"
#include "core/memory.h"
#include "reflect/id.h"
#include "reflect/json.h"

typedef enum side {
    BASE,
    OURS,
    THEIRS,
    SIDE_COUNT,
} side;

typedef struct merging {
    sp_arena *arena;
    sp_problems *conflicts;
} merging;

/// One value as each side has it; NULL where a side has none.
typedef struct versions {
    const sp_value *of[SIDE_COUNT];
} versions;

/// A table's children by their keys, or a list's entities by their ids.
typedef struct catalogue {
    const sp_value *parent;
    sp_map places;
} catalogue;

/// 0 for an entity that has no id.
static uint64_t key_of(const sp_value *parent, const sp_value *child)
{
    sp_id id = 0;
    if (parent->kind == SP_VALUE_TABLE) {
        return sp_hash_text(child->key);
    }
    return sp_id_read(sp_value_find(child, "id"), &id) ? id : 0;
}

/// Fails unless its children can be told apart.
static bool fill(catalogue *c, const sp_value *parent)
{
    c->parent = parent;
    for (uint32_t i = 0; i < parent->count; i++) {
        uint64_t key = key_of(parent, &parent->items[i]);
        if (key == 0 || sp_map_find(&c->places, key)) {
            return false;
        }
        sp_map_put(&c->places, key, i);
    }
    return true;
}

static const sp_value *look_up(const catalogue *c, uint64_t key)
{
    const uint64_t *place = sp_map_find(&c->places, key);
    return place ? &c->parent->items[*place] : NULL;
}

static bool keeps_order(const catalogue *base, const sp_value *parent)
{
    const sp_value *last = NULL;
    for (uint32_t i = 0; i < parent->count; i++) {
        const sp_value *old = look_up(base, key_of(parent, &parent->items[i]));
        if (old && last && old < last) {
            return false;
        }
        last = old ? old : last;
    }
    return true;
}

static bool same(const sp_value *a, const sp_value *b)
{
    return a && b ? sp_value_equal(a, b) : a == b;
}

static const sp_value *merge(const merging *m, const versions *v, const char *place);

static void merge_child(const merging *m, const catalogue *sides, const sp_value *child, const char *place,
                        sp_value *merged)
{
    uint64_t key = key_of(merged, child);
    versions v = {{look_up(&sides[BASE], key), look_up(&sides[OURS], key), look_up(&sides[THEIRS], key)}};
    const sp_value *tag = sp_value_find(child, "tag");
    char *inner = NULL;
    if (merged->kind == SP_VALUE_TABLE) {
        inner = sp_format("%s%s%s", place, place[0] ? "." : "", child->key);
    } else {
        inner = sp_format("%s \"%s\"", sp_value_hex(m->arena, key).text,
                          tag && tag->kind == SP_VALUE_TEXT ? tag->text : "");
    }
    const sp_value *result = merge(m, &v, inner);
    if (result) {
        sp_value_append(m->arena, merged, child->key, *result);
    }
    free(inner);
}

/// The order is that of a side that has changed it, and what only the other has comes last.
static sp_value *merge_catalogues(const merging *m, const catalogue *sides, const char *place)
{
    bool theirs_lead =
        keeps_order(&sides[BASE], sides[OURS].parent) && !keeps_order(&sides[BASE], sides[THEIRS].parent);
    const catalogue *first = &sides[theirs_lead ? THEIRS : OURS];
    const sp_value *second = sides[theirs_lead ? OURS : THEIRS].parent;
    sp_value *merged = sp_arena_alloc(m->arena, sizeof *merged);
    *merged = (sp_value){.kind = second->kind};
    for (uint32_t i = 0; i < first->parent->count; i++) {
        merge_child(m, sides, &first->parent->items[i], place, merged);
    }
    for (uint32_t i = 0; i < second->count; i++) {
        if (!look_up(first, key_of(second, &second->items[i]))) {
            merge_child(m, sides, &second->items[i], place, merged);
        }
    }
    return merged;
}

/// NULL if they have no children to merge. Any other list than that of the entities is one value, like a position.
static const sp_value *merge_children(const merging *m, const versions *v, const char *place)
{
    const sp_value empty = sp_same_name(place, "entities") ? SP_EMPTY_LIST : SP_EMPTY_TABLE;
    catalogue sides[SIDE_COUNT] = {0};
    bool ok = v->of[OURS] && v->of[THEIRS];
    for (side s = 0; ok && s < SIDE_COUNT; s++) {
        const sp_value *parent = v->of[s] ? v->of[s] : &empty;
        ok = parent->kind == empty.kind && fill(&sides[s], parent);
    }
    const sp_value *merged = ok ? merge_catalogues(m, sides, place) : NULL;
    for (side s = 0; s < SIDE_COUNT; s++) {
        sp_map_deinit(&sides[s].places);
    }
    return merged;
}

static void describe(const sp_value *value, sp_text *text)
{
    if (value) {
        sp_json_append_line(text, value);
    } else {
        sp_text_append(text, "removed");
    }
}

static const sp_value *merge(const merging *m, const versions *v, const char *place)
{
    if (same(v->of[BASE], v->of[THEIRS]) || same(v->of[OURS], v->of[THEIRS])) {
        return v->of[OURS];
    }
    if (same(v->of[BASE], v->of[OURS])) {
        return v->of[THEIRS];
    }
    const sp_value *merged = merge_children(m, v, place);
    if (merged) {
        return merged;
    }
    sp_text ours = {0};
    sp_text theirs = {0};
    describe(v->of[OURS], &ours);
    describe(v->of[THEIRS], &theirs);
    sp_problems_error(m->conflicts, "%s: ours is %.100s, and theirs is %.100s", place, ours.chars, theirs.chars);
    sp_text_deinit(&theirs);
    sp_text_deinit(&ours);
    return v->of[OURS] ? v->of[OURS] : v->of[THEIRS];
}

sp_value sp_scene_merge(sp_arena *arena, const sp_value *base, const sp_value *ours, const sp_value *theirs,
                        sp_problems *conflicts)
{
    const sp_value *merged = merge(&(merging){arena, conflicts}, &(versions){{base, ours, theirs}}, "");
    return merged ? *merged : SP_NIL;
}
