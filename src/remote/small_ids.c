#include "remote/small_ids.h"

#include "edit/command.h"

#include <inttypes.h>

void sp_small_ids_reset(sp_small_ids *ids, const sp_world *world)
{
    sp_small_ids_deinit(ids);
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_small_id_of(ids, sp_node_id(world, *entity));
    }
    sp_array_deinit(&entities);
}

void sp_small_ids_deinit(sp_small_ids *ids)
{
    sp_array_deinit(&ids->persistent);
    sp_map_deinit(&ids->small);
}

int64_t sp_small_id_of(sp_small_ids *ids, sp_id id)
{
    const uint64_t *known = sp_map_find(&ids->small, id);
    if (known) {
        return (int64_t)*known;
    }
    sp_map_put(&ids->small, id, ids->persistent.count);
    sp_array_push(&ids->persistent, id);
    return (int64_t)ids->persistent.count - 1;
}

sp_id sp_small_id_find(const sp_small_ids *ids, int64_t small)
{
    return small >= 0 && (uint64_t)small < ids->persistent.count ? ids->persistent.items[small] : 0;
}

static bool expand_value(const sp_small_ids *ids, const sp_field *field, sp_value *value, sp_arena *arena,
                         sp_error *err)
{
    if (field->kind == SP_KIND_ENTITY && value->kind == SP_VALUE_INT) {
        sp_id id = sp_small_id_find(ids, value->integer);
        if (id == 0) {
            return sp_fail(err, SP_ERR_NOT_FOUND, "the scene has no entity with the small id %" PRId64, value->integer);
        }
        const char *key = value->key;
        *value = sp_value_hex(arena, id);
        value->key = key;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && field->kind == SP_KIND_LIST && value->kind == SP_VALUE_LIST && i < value->count; i++) {
        ok = expand_value(ids, field->item, &value->items[i], arena, err);
    }
    return ok;
}

static bool expand_batch(const sp_small_ids *ids, const sp_document *document, const sp_value *commands,
                         sp_arena *arena, sp_error *err)
{
    bool ok = true;
    for (uint32_t i = 0; ok && commands && commands->kind == SP_VALUE_LIST && i < commands->count; i++) {
        const sp_value *name = sp_value_find(&commands->items[i], "command");
        sp_value *arguments = sp_value_find(&commands->items[i], "arguments");
        if (name && name->kind == SP_VALUE_TEXT) {
            ok = sp_small_ids_expand(ids, document, name->text, arguments, arena, err);
        }
    }
    return ok;
}

bool sp_small_ids_expand(const sp_small_ids *ids, const sp_document *document, const char *command, sp_value *arguments,
                         sp_arena *arena, sp_error *err)
{
    if (sp_same_name(command, "edit.batch")) {
        return expand_batch(ids, document, sp_value_find(arguments, "commands"), arena, err);
    }
    const sp_edit_command *found = sp_document_find_command(document, command, NULL);
    bool ok = true;
    for (size_t i = 0; ok && found && i < found->type.field_count; i++) {
        sp_value *value = sp_value_find(arguments, found->type.fields[i].name);
        ok = !value || expand_value(ids, &found->type.fields[i], value, arena, err);
    }
    return ok;
}
