// RegisterComponent: from a Lua table to a field table.
#include "script/components.h"

#include "core/encoding.h"
#include "reflect/scalar.h"
#include "script/meter.h"
#include "script/spec.h"
#include "script/values.h"

#include <float.h>
#include <string.h>

enum {
    MAX_COMPONENTS = 1000,
    MAX_ENUM_VALUES = 1000,
    DEFINITION_COST = 10000,
};

static const struct field_type {
    const char *name;
    sp_kind kind;
    size_t size;
} field_types[] = {
    {"float", SP_KIND_NUMBER, sizeof(double)},  {"int", SP_KIND_INT, sizeof(int)},
    {"bool", SP_KIND_BOOL, sizeof(bool)},       {"string", SP_KIND_TEXT, sizeof(char *)},
    {"vec2", SP_KIND_VEC2, sizeof(sp_vec2)},    {"vec3", SP_KIND_VEC3, sizeof(sp_vec3)},
    {"color", SP_KIND_COLOR, sizeof(sp_color)}, {"range", SP_KIND_NUMBER, sizeof(double)},
    {"enum", SP_KIND_ENUM, sizeof(int)},        {"entity", SP_KIND_ENTITY, sizeof(sp_id)},
};

static const sp_field enabled_field =
    SP_FIELD(sp_lua_instance, enabled, "Enabled", .doc = "While this is false, onUpdate is not called.");

static const struct field_type *read_type(const sp_spec *spec)
{
    const char *name = sp_or_empty(sp_spec_text(spec, "type"));
    for (size_t i = 0; i < SP_COUNT(field_types); i++) {
        if (sp_same_name(name, field_types[i].name)) {
            return &field_types[i];
        }
    }
    luaL_error(spec->lua,
               "%s: type is \"%s\"; it must be float, int, bool, string, vec2, vec3, color, range, enum or entity",
               spec->what, name);
    return &field_types[0];
}

static void read_range(const sp_spec *spec, sp_field *field, bool required)
{
    field->min = -DBL_MAX;
    field->max = DBL_MAX;
    int given = sp_spec_number(spec, "min", &field->min) + sp_spec_number(spec, "max", &field->max);
    field->has_range = given > 0;
    sp_spec_number(spec, "step", &field->step);
    if (required && given < 2) {
        luaL_error(spec->lua, "%s: a range needs both min and max", spec->what);
    }
    if (field->min > field->max || field->step < 0) {
        luaL_error(spec->lua, "%s: min must not be above max, nor step below 0", spec->what);
    }
    field->min = fmax(field->min, -DBL_MAX);
    field->max = fmin(field->max, DBL_MAX);
}

static const char *const *read_enum_names(const sp_spec *spec)
{
    lua_State *lua = spec->lua;
    size_t count = lua_getfield(lua, spec->index, "values") == LUA_TTABLE ? lua_rawlen(lua, -1) : 0;
    if (count == 0 || count > MAX_ENUM_VALUES) {
        luaL_error(lua, "%s: an enum needs values: a list of 1 to %d names", spec->what, MAX_ENUM_VALUES);
    }
    const char **names = sp_arena_alloc(spec->arena, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        const char *name =
            lua_rawgeti(lua, -1, (lua_Integer)i + 1) == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : "";
        bool fits = length > 0 && length <= 200 && sp_utf8_valid_length(name, length) == length;
        for (size_t other = 0; fits && other < i; other++) {
            fits = !sp_same_name(names[other], name);
        }
        if (!fits) {
            luaL_error(lua, "%s: values[%d] must be a name unlike the others", spec->what, (int)i + 1);
        }
        names[i] = sp_arena_strdup(spec->arena, name);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return names;
}

/// With none given: white for a colour, and otherwise what the range allows that is nearest to 0.
static void read_default(const sp_spec *spec, const sp_field *field, void *defaults)
{
    sp_arena *scratch = &sp_scripts_of(spec->lua)->scratch;
    lua_getfield(spec->lua, spec->index, "default");
    sp_value value = sp_lua_to_value(spec->lua, -1);
    double zero = field->kind == SP_KIND_COLOR ? 1 : sp_clamp(0, field->min, field->max);
    if (value.kind == SP_VALUE_NIL && (field->kind == SP_KIND_NUMBER || field->kind == SP_KIND_INT)) {
        value = sp_value_number(zero);
    } else if (value.kind == SP_VALUE_NIL && field->size > sizeof(double)) {
        value = sp_value_numbers(scratch, (double[]){zero, zero, zero, zero}, field->size / sizeof(double));
    }
    sp_error err;
    if (value.kind != SP_VALUE_NIL &&
        !sp_scalar_parse(field, &value, sp_field_address(field, defaults), &(sp_place){.key = "default"}, &err)) {
        luaL_error(spec->lua, "%s: %s", spec->what, err.message);
    }
    lua_pop(spec->lua, 1);
}

/// Adds the field at the top of the stack to the type.
static void read_field(lua_State *lua, sp_lua_component *definition, sp_field *field)
{
    static const char *const keys[] = {"name", "type",   "default", "min",  "max",
                                       "step", "values", "tooltip", "unit", NULL};
    sp_type *type = &definition->component.type;
    sp_spec spec = {lua, lua_gettop(lua), NULL, &definition->arena};
    spec.what = lua_pushfstring(lua, "RegisterComponent: fields[%d]", (int)type->field_count);
    if (!lua_istable(lua, spec.index)) {
        luaL_error(lua, "%s must be a table with a name and a type", spec.what);
    }
    field->name = sp_spec_name(&spec);
    spec.what = lua_pushfstring(lua, "RegisterComponent: field %s", field->name);
    if (sp_type_field(type, field->name)) {
        luaL_error(lua, "%s: the component has one of that name already", spec.what);
    }
    sp_spec_check_keys(&spec, keys);
    const struct field_type *chosen = read_type(&spec);
    field->kind = chosen->kind;
    field->size = chosen->size;
    field->offset = type->size;
    field->doc = sp_spec_text(&spec, "tooltip");
    field->unit = sp_spec_text(&spec, "unit");
    field->names = chosen->kind == SP_KIND_ENUM ? read_enum_names(&spec) : NULL;
    read_range(&spec, field, strcmp(chosen->name, "range") == 0);
    type->size += (field->size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    type->field_count++;
    read_default(&spec, field, (void *)type->defaults);
    lua_settop(lua, spec.index - 1);
}

static void read_fields(lua_State *lua, sp_lua_component *definition)
{
    int kind = lua_getfield(lua, 1, "fields");
    size_t count = kind == LUA_TTABLE ? lua_rawlen(lua, -1) : 0;
    lua_pushnil(lua);
    bool is_list = kind == LUA_TNIL || (kind == LUA_TTABLE && (count > 0 || !lua_next(lua, -2)));
    if (!is_list || count >= SP_MAX_FIELDS) {
        luaL_error(lua, "RegisterComponent: fields must be a list of up to %d tables", SP_MAX_FIELDS - 1);
    }
    lua_settop(lua, 2);
    sp_field *fields = sp_arena_alloc(&definition->arena, (count + 1) * sizeof *fields);
    sp_lua_instance *defaults = sp_arena_alloc(&definition->arena, sizeof *defaults + count * sizeof(sp_color));
    fields[0] = enabled_field;
    defaults->enabled = true;
    sp_type *type = &definition->component.type;
    type->fields = fields;
    type->field_count = 1;
    type->size = sizeof *defaults;
    type->defaults = defaults;
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(lua, 2, (lua_Integer)i);
        read_field(lua, definition, &fields[i]);
    }
}

/// A script that is on trial may take over the names of the one that it replaces.
static void check_name_is_free(lua_State *lua, sp_script *script, const char *name)
{
    const sp_scripts *scripts = sp_scripts_of(lua);
    if (sp_same_name(name, "id") || sp_same_name(name, "tag") || sp_same_name(name, "parent")) {
        luaL_error(lua, "RegisterComponent: scene files use the name %s themselves", name);
    }
    SP_EACH (sp_lua_component *const, own, &script->components) {
        if (sp_same_name((*own)->component.type.name, name)) {
            luaL_error(lua, "RegisterComponent: this file has registered %s already", name);
        }
    }
    const sp_component *taken = sp_registry_find(scripts->desc.registry, name);
    if (!taken || !sp_same_name(taken->type.name, name)) {
        return;
    }
    const char *holder =
        taken->on_remove == sp_instance_remove ? ((const sp_lua_component *)taken)->script->name : "the engine";
    if (!script->on_trial || strcmp(holder, script->name) != 0) {
        script->clashed = true;
        luaL_error(lua, "RegisterComponent: %s has a component called %s already", holder, taken->type.name);
    }
}

static int register_component(lua_State *lua)
{
    static const char *const keys[] = {"name",  "displayName", "category", "description", "fields",
                                       "onAdd", "onUpdate",    "onRemove", NULL};
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    sp_meter_burn(lua, DEFINITION_COST);
    sp_scripts *scripts = sp_scripts_of(lua);
    sp_script *script = scripts->owner.script;
    if (scripts->components.count + script->components.count >= MAX_COMPONENTS) {
        return luaL_error(lua, "RegisterComponent: there are too many; the limit is %d", MAX_COMPONENTS);
    }
    // Listed at once, so that it is freed even if an error cuts this short.
    sp_lua_component *definition = sp_new(sp_lua_component);
    sp_array_push(&scripts->definitions, definition);
    definition->script = script;

    sp_spec spec = {lua, 1, "RegisterComponent", &definition->arena};
    sp_spec_check_keys(&spec, keys);
    sp_component *component = &definition->component;
    component->type.name = sp_spec_name(&spec);
    component->type.doc = sp_spec_text(&spec, "description");
    component->title = sp_spec_text(&spec, "displayName");
    component->category = sp_spec_text(&spec, "category");
    component->on_remove = sp_instance_remove;
    component->removed_first = true;
    read_fields(lua, definition);
    definition->on_add = sp_callback_take(lua, 1, "onAdd");
    definition->on_update = sp_callback_take(lua, 1, "onUpdate");
    definition->on_remove = sp_callback_take(lua, 1, "onRemove");

    check_name_is_free(lua, script, component->type.name);
    sp_array_push(&script->components, definition);
    if (!script->on_trial) {
        sp_components_add(scripts, definition);
    }
    return 0;
}

const sp_lua_function sp_definition_functions[] = {
    {{.name = "RegisterComponent",
      .doc = "Defines a component, which scenes, queries and views then treat as one of the engine's.",
      .params = {{"definition", SP_SLOT_SCRIPT, .type = "ComponentDefinition"}}},
     register_component},
    {{0}, NULL},
};
