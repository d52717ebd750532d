#include "reflect/patch.h"

#include "core/text.h"

static uint32_t key_count(const sp_value *table)
{
    return table && table->kind == SP_VALUE_TABLE ? table->count : 0;
}

void sp_value_put(sp_arena *arena, sp_value *table, const char *key, sp_value child)
{
    sp_value *present = sp_value_find(table, key);
    if (present) {
        *present = child;
        present->key = key;
    } else {
        sp_value_append(arena, table, key, child);
    }
}

sp_value sp_value_without(sp_arena *arena, const sp_value *table, const char *key)
{
    sp_value rest = {.kind = SP_VALUE_TABLE, .line = table->line};
    for (uint32_t i = 0; i < key_count(table); i++) {
        if (!sp_same_name(table->items[i].key, key)) {
            sp_value_append(arena, &rest, table->items[i].key, table->items[i]);
        }
    }
    return rest;
}

sp_value sp_patch_apply(sp_arena *arena, const sp_value *base, const sp_value *patch)
{
    // A script's empty table may arrive as a list.
    if (patch->kind == SP_VALUE_LIST && patch->count == 0 && patch->line == 0 && base && key_count(base) > 0) {
        return *base;
    }
    if (patch->kind != SP_VALUE_TABLE) {
        return *patch;
    }
    sp_value result = {.kind = SP_VALUE_TABLE, .line = patch->line};
    for (uint32_t i = 0; base && i < key_count(base); i++) {
        const sp_value *old = &base->items[i];
        const sp_value *change = sp_value_find(patch, old->key);
        if (!change || change->kind != SP_VALUE_NIL) {
            sp_value_append(arena, &result, old->key, change ? sp_patch_apply(arena, old, change) : *old);
        }
    }
    for (uint32_t i = 0; i < patch->count; i++) {
        const sp_value *change = &patch->items[i];
        if (change->kind != SP_VALUE_NIL && !sp_value_find(base, change->key)) {
            sp_value_append(arena, &result, change->key, sp_patch_apply(arena, NULL, change));
        }
    }
    return result;
}

sp_value sp_patch_leading_to(sp_arena *arena, const sp_value *base, const sp_value *wanted, const sp_value *pinned)
{
    sp_value patch = SP_EMPTY_TABLE;
    for (uint32_t i = 0; i < wanted->count; i++) {
        const sp_value *now = &wanted->items[i];
        const sp_value *old = sp_value_find(base, now->key);
        const sp_value *pin = sp_value_find(pinned, now->key);
        if (now->kind == SP_VALUE_TABLE) {
            sp_value inner = sp_patch_leading_to(arena, old, now, pin);
            if (inner.count > 0 || pin || !old || old->kind != SP_VALUE_TABLE) {
                sp_value_append(arena, &patch, now->key, inner);
            }
        } else if (pin || !old || !sp_value_equal(old, now)) {
            sp_value_append(arena, &patch, now->key, *now);
        }
    }
    for (uint32_t i = 0; base && i < key_count(base); i++) {
        if (!sp_value_find(wanted, base->items[i].key)) {
            sp_value_append(arena, &patch, base->items[i].key, SP_NIL);
        }
    }
    for (uint32_t i = 0; i < key_count(pinned); i++) {
        const sp_value *pin = &pinned->items[i];
        if (pin->kind == SP_VALUE_NIL && !sp_value_find(wanted, pin->key) && !sp_value_find(base, pin->key)) {
            sp_value_append(arena, &patch, pin->key, SP_NIL);
        }
    }
    return patch;
}
