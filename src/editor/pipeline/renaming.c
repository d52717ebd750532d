#include "editor/pipeline/renaming.h"

#include "editor/pipeline/definition.h"
#include "reflect/table.h"

#include <string.h>

static bool has_field(const sp_written *fields, const char *name)
{
    for (const sp_written *field = fields->first; field; field = field->next) {
        if (sp_same_name(sp_written_text(field, "name"), name)) {
            return true;
        }
    }
    return false;
}

static sp_value renamed_fields(sp_arena *arena, const sp_written *before, const sp_written *after)
{
    sp_value names = SP_EMPTY_TABLE;
    const sp_written *old = before ? before->first : NULL;
    for (const sp_written *now = after ? after->first : NULL; old && now; old = old->next, now = now->next) {
        const char *from = sp_written_text(old, "name");
        const char *to = sp_written_text(now, "name");
        if (from[0] && sp_is_identifier(to) && !has_field(after, from) && !has_field(before, to) &&
            strcmp(sp_written_text(old, "type"), sp_written_text(now, "type")) == 0) {
            sp_value_append(arena, &names, from, sp_value_text(to));
        }
    }
    return names;
}

static sp_value renames_between(sp_arena *arena, const sp_written *before, const sp_written *after)
{
    const char *from = sp_written_text(before, "name");
    const char *to = sp_written_text(after, "name");
    sp_value fields = renamed_fields(arena, sp_written_find(before, "fields"), sp_written_find(after, "fields"));
    if (!from[0] || !sp_is_identifier(to) || (sp_same_name(from, to) && fields.count == 0)) {
        return SP_NIL;
    }
    sp_value arguments =
        SP_TABLE(arena, {"component", sp_value_text(from)}, {"name", sp_value_text(to)}, {"fields", fields});
    return sp_value_copy(arena, &arguments);
}

static size_t count_components(const char *code)
{
    size_t count = 0;
    for (; (code = strstr(code, "RegisterComponent")) != NULL; code++) {
        count++;
    }
    return count;
}

sp_value sp_definition_renames(sp_arena *arena, const char *before, const sp_code_text *after)
{
    sp_code_text old_text;
    sp_code_init(&old_text, SP_CODE_LUA, before);
    sp_definition old = {0};
    sp_definition now = {0};
    sp_definition_read(&old, &old_text, false);
    sp_definition_read(&now, after, false);

    // Only the first is read, so one that has been put above it would pass for it under a new name.
    bool are_alike =
        !old.is_system && !now.is_system && count_components(before) == count_components(after->bytes.chars);
    sp_value renames = are_alike ? renames_between(arena, old.root, now.root) : SP_NIL;
    sp_definition_deinit(&now);
    sp_definition_deinit(&old);
    sp_code_deinit(&old_text);
    return renames;
}
