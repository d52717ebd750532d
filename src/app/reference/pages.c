// The reference in Markdown.
#include "app/reference/describe.h"

#include "edit/command.h"
#include "reflect/json.h"
#include "remote/server.h"

#include <string.h>

#define NOTICE "<!-- Made from the engine's tables by `sprawl reference`. -->\n"
#define SPECIAL "|<"

static void append_kind(const sp_field *field, sp_text *text)
{
    static const char *const kinds[] = {
        [SP_KIND_BOOL] = "true or false", [SP_KIND_INT] = "whole number",
        [SP_KIND_NUMBER] = "number",      [SP_KIND_VEC2] = "2 numbers",
        [SP_KIND_VEC3] = "vector",        [SP_KIND_QUAT] = "quaternion",
        [SP_KIND_COLOR] = "colour",       [SP_KIND_ENUM] = "",
        [SP_KIND_BITS] = "16 hex digits", [SP_KIND_ENTITY] = "entity",
        [SP_KIND_TEXT] = "text",          [SP_KIND_ASSET] = "asset",
        [SP_KIND_ANY] = "any JSON",       [SP_KIND_STRUCT] = "",
        [SP_KIND_LIST] = "list of ",      [SP_KIND_MAP] = "names, each with ",
    };
    sp_text_append(text, kinds[field->kind]);
    if (field->item) {
        append_kind(field->item, text);
    }
    sp_text_append(text, field->type ? field->type->name : "");
    for (size_t i = 0; field->names && field->names[i]; i++) {
        sp_text_append(text, i > 0 ? ", " : "");
        sp_describe_line(field->names[i], SPECIAL, text);
    }
    char range[80];
    if (field->has_range) {
        sp_text_printf(text, ", %s", sp_field_describe_range(field, range, sizeof range));
    }
    if (field->step > 0) {
        sp_text_printf(text, ", in steps of %g", field->step);
    }
    if (field->unit) {
        sp_text_append(text, " (");
        sp_describe_line(field->unit, SPECIAL, text);
        sp_text_append(text, ")");
    }
}

static void append_default(const sp_type *type, const sp_field *field, sp_text *text)
{
    sp_arena arena = {0};
    sp_text json = {0};
    sp_value value = sp_describe_default(type, field, &arena);
    sp_json_append_line(&json, &value);
    if (field->flags & SP_FIELD_STATE) {
        sp_text_append(text, "run-time");
    } else if (field->kind != SP_KIND_ALIAS && field->kind != SP_KIND_STRUCT) {
        sp_describe_line(json.chars, SPECIAL, text);
    }
    sp_text_deinit(&json);
    sp_arena_deinit(&arena);
}

static void append_fields(const sp_type *type, bool with_defaults, sp_text *text)
{
    if (type->field_count > 0) {
        sp_text_append(text, with_defaults ? "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n"
                                           : "\n| Field | Type | Meaning |\n|---|---|---|\n");
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        const sp_field *real = sp_describe_real_field(field);
        sp_text_printf(text, "| `%s` | ", field->name);
        append_kind(real, text);
        sp_text_append(text, " | ");
        if (with_defaults) {
            append_default(type, field, text);
            sp_text_append(text, " | ");
        }
        if (field == real) {
            sp_describe_line(field->doc, SPECIAL, text);
        } else {
            sp_text_printf(text, "Another name for `%s.%s`.", field->owner->type.name, real->name);
        }
        sp_text_append(text, " |\n");
    }
}

static void append_heading(const sp_type *type, sp_text *text)
{
    sp_text_printf(text, "\n### %s\n\n", type->name);
    sp_describe_line(type->doc, SPECIAL, text);
}

static void append_component(const sp_registry *registry, const sp_component *component, sp_text *text)
{
    append_heading(&component->type, text);
    const char *const labels[][2] = {{" It is shown as: ", component->title}, {" Its category: ", component->category}};
    for (size_t i = 0; i < SP_COUNT(labels); i++) {
        if (!sp_is_empty(labels[i][1])) {
            sp_text_append(text, labels[i][0]);
            sp_describe_line(labels[i][1], SPECIAL, text);
            sp_text_append(text, ".");
        }
    }
    size_t named = 0;
    for (const sp_need *need = component->needs; need && need->component; need++) {
        const char *name = sp_or_empty(need->component->type.name);
        if (sp_registry_find(registry, name) == need->component && !need->component->permanent) {
            sp_text_printf(text, "%s`%s`", named++ == 0 ? " It brings " : ", ", name);
        }
    }
    sp_text_append(text, named > 0 ? ".\n" : "\n");
    append_fields(&component->type, true, text);
}

static void append_type(const sp_type *type, bool with_defaults, sp_text *text)
{
    append_heading(type, text);
    sp_text_append(text, "\n");
    append_fields(type, with_defaults, text);
}

void sp_reference_components(const sp_registry *registry, sp_text *text)
{
    sp_text_append(text, NOTICE
                   "# Components\n\nA run-time field changes during play. Dumps hold it, and scenes need not.\n");
    sp_text_append(text, "\n## On entities\n");
    SP_EACH (const sp_component *const, component, &registry->components) {
        append_component(registry, *component, text);
    }
    sp_text_append(text, "\n## Sections of a scene\n");
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        append_type(&(*section)->type, true, text);
    }
    sp_text_append(text, "\n## Parts of the above\n");
    sp_type_list inner = sp_describe_inner_types(registry);
    SP_EACH (const sp_type *, type, &inner) {
        append_type(*type, true, text);
    }
    sp_array_deinit(&inner);
}

static void append_commands(const char *heading, sp_command_types *types, sp_text *text)
{
    sp_text_printf(text, "\n## %s\n", heading);
    SP_EACH (const sp_type *const, type, types) {
        append_type(*type, true, text);
    }
    types->count = 0;
}

void sp_reference_commands(const sp_registry *registry, sp_text *text)
{
    (void)registry;
    sp_text_append(text,
                   NOTICE "# Commands\n\nThe editor, its scripts and [the protocol](../protocol.md) share these.\n");
    sp_document document = {0};
    sp_document_add_own_commands(&document);
    sp_command_types types = {0};
    SP_EACH (const sp_edit_command *const, command, &document.commands) {
        sp_array_push(&types, &(*command)->type);
    }
    append_commands("On a scene", &types, text);
    sp_remote_list_own_commands(&types);
    append_commands("Only in the protocol", &types, text);
    sp_remote_list_storming_commands(&types);
    append_commands("Storming's, only in the protocol", &types, text);
    sp_array_deinit(&types);
    sp_array_deinit(&document.commands);
}

static void append_function(const sp_function *function, sp_text *text)
{
    sp_text_printf(text, "| `%s(", function->name);
    sp_describe_param_names(function->params, "?", text);
    sp_text_append(text, ")` | ");
    sp_describe_param_names(function->results, " or nil", text);
    sp_text_append(text, " | ");
    sp_describe_line(function->doc, SPECIAL, text);
    sp_text_append(text, " |\n");
}

void sp_reference_lua(const sp_registry *registry, sp_text *text)
{
    sp_text_append(text,
                   NOTICE "# Lua\n\nAn argument with `?` may be left out, and one vector may stand for `x, y, z`.\n"
                          "[Scripting](../scripting.md) explains definitions, views and vectors.\n");
    sp_function_list functions = sp_describe_functions(registry);
    for (size_t i = 0; i < functions.count; i++) {
        const sp_function *function = functions.items[i];
        size_t length = sp_describe_module_length(function);
        if (i == 0 || (length > 0 && strncmp(function->name, functions.items[i - 1]->name, length + 1) != 0)) {
            sp_text_printf(text, "\n## %.*s\n\n| Call | Gives | Does |\n|---|---|---|\n", length > 0 ? (int)length : -1,
                           length > 0 ? function->name : "Globals");
        }
        append_function(function, text);
    }
    sp_array_deinit(&functions);
    sp_text_append(text, "\n## The engine's events\n\n`Events.On` hears each, after the tick in which it happened.\n");
    SP_EACH (const sp_type *const, event, &registry->events) {
        append_type(*event, false, text);
    }
}
