// The definitions for LuaLS. A component's class has its name, so that Entity.Get(e, "Mesh") knows its fields.
#include "app/reference/describe.h"

#include "core/embedded.h"

#include <string.h>

static void append_comment(const char *doc, sp_text *text)
{
    sp_text_append(text, "\n---");
    sp_describe_line(doc, "", text);
    sp_text_append(text, "\n");
}

static void append_field_type(const sp_field *field, sp_text *text)
{
    static const char *const types[] = {
        [SP_KIND_BOOL] = "boolean",
        [SP_KIND_INT] = "integer",
        [SP_KIND_NUMBER] = "number",
        [SP_KIND_VEC2] = "Vector|number[]",
        [SP_KIND_VEC3] = "Vector|number[]",
        [SP_KIND_QUAT] = "table",
        [SP_KIND_COLOR] = "Color|number[]",
        [SP_KIND_ENUM] = "",
        [SP_KIND_BITS] = "string",
        [SP_KIND_ENTITY] = "EntityId?",
        [SP_KIND_TEXT] = "string",
        [SP_KIND_ASSET] = "string",
        [SP_KIND_ANY] = "any",
        [SP_KIND_STRUCT] = "",
        [SP_KIND_LIST] = "(",
        [SP_KIND_MAP] = "table<string, ",
    };
    sp_text_append(text, field->type ? field->type->name : types[field->kind]);
    for (size_t i = 0; field->names && field->names[i]; i++) {
        sp_text_append(text, i > 0 ? "|\"" : "\"");
        sp_describe_line(field->names[i], "\"\\", text);
        sp_text_append(text, "\"");
    }
    if (field->item) {
        append_field_type(field->item, text);
        sp_text_append(text, field->kind == SP_KIND_LIST ? ")[]" : ">");
    }
}

static void append_class(const sp_type *type, sp_text *text)
{
    append_comment(type->doc, text);
    sp_text_printf(text, "---@class %s\n", type->name);
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *real = sp_describe_real_field(&type->fields[i]);
        sp_text_printf(text, "---@field %s ", type->fields[i].name);
        append_field_type(real, text);
        sp_text_append(text, sp_is_empty(real->doc) ? "" : " # ");
        sp_describe_line(real->doc, "", text);
        sp_text_append(text, "\n");
    }
}

static void append_param(const sp_param *param, bool gives_view, sp_text *text)
{
    if (param->kind == SP_SLOT_XYZ) {
        sp_text_append(text, "---@param x number|Vector|number[]\n---@param y? number\n---@param z? number\n");
        return;
    }
    sp_text_printf(text, "---@param %s%s %s%s\n", param->kind == SP_SLOT_COMPONENTS ? "..." : param->name,
                   param->optional ? "?" : "",
                   gives_view && param->kind == SP_SLOT_COMPONENT ? "`T`" : sp_describe_param_type(param),
                   param->kind == SP_SLOT_VEC3 ? "|number[]" : "");
}

static void append_result(const sp_param *result, sp_text *text)
{
    if (result->kind == SP_SLOT_XYZ) {
        sp_text_append(text, "---@return number x\n---@return number y\n---@return number z\n");
        return;
    }
    // A script mostly knows that its own entities and components are there, and LuaLS would warn at every use.
    bool is_usually_there = result->kind == SP_SLOT_VIEW || result->kind == SP_SLOT_ENTITY;
    sp_text_printf(text, "---@return %s%s %s%s\n", result->kind == SP_SLOT_VIEW ? "T" : sp_describe_param_type(result),
                   result->optional && !is_usually_there ? "?" : "", result->name,
                   result->optional ? " # nil if there is none" : "");
}

static void append_function(const sp_function *function, sp_text *text)
{
    bool gives_view = function->results[0].name && function->results[0].kind == SP_SLOT_VIEW;
    append_comment(function->doc, text);
    sp_text_append(text, gives_view ? "---@generic T\n" : "");
    for (const sp_param *param = function->params; param->name; param++) {
        append_param(param, gives_view, text);
    }
    for (const sp_param *result = function->results; result->name; result++) {
        append_result(result, text);
    }
    sp_text_printf(text, "function %s(", function->name);
    sp_describe_param_names(function->params, "", text);
    sp_text_append(text, ") end\n");
}

static void append_functions(const sp_registry *registry, sp_text *text)
{
    sp_function_list functions = sp_describe_functions(registry);
    for (size_t i = 0; i < functions.count; i++) {
        const char *name = functions.items[i]->name;
        size_t length = sp_describe_module_length(functions.items[i]);
        bool is_engines = length > 0 && name[0] >= 'A' && name[0] <= 'Z'; // Lua's own modules are in lower case.
        if (is_engines && (i == 0 || strncmp(name, functions.items[i - 1]->name, length + 1) != 0)) {
            // Only in a class does LuaLS see a misspelt function. The prefix keeps it apart from a component's.
            sp_text_printf(text, "\n---@class module.%.*s\n%.*s = {}\n", (int)length, name, (int)length, name);
        }
        append_function(functions.items[i], text);
    }
    sp_array_deinit(&functions);
}

void sp_reference_definitions(const sp_registry *registry, sp_text *text)
{
    sp_text_append(text, sp_embedded_find("src/script/lua/types.d.lua")->bytes);
    SP_EACH (const sp_component *const, component, &registry->components) {
        append_class(&(*component)->type, text);
    }
    SP_EACH (const sp_type *const, event, &registry->events) {
        append_class(*event, text);
    }
    sp_type_list inner = sp_describe_inner_types(registry);
    SP_EACH (const sp_type *, type, &inner) {
        append_class(*type, text);
    }
    sp_array_deinit(&inner);
    append_functions(registry, text);
}
