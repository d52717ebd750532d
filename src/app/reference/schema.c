// The JSON Schema. It describes the canonical spelling, and allows unknown keys, as the engine does.
#include "app/reference/describe.h"

#include "ecs/list_section.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/interiors.h"
#include "scene/scene_file.h"

#include <float.h>

/// Adds to the table at hand; `arena` is the function's own.
#define PUT(table, key, value) sp_value_append(arena, table, key, value)

static sp_value typed(const char *type, sp_arena *arena)
{
    sp_value schema = SP_EMPTY_TABLE;
    PUT(&schema, "type", sp_value_text(type));
    return schema;
}

static void put_text(sp_value *schema, const char *key, const char *text, sp_arena *arena)
{
    if (!sp_is_empty(text)) {
        PUT(schema, key, sp_value_text(text));
    }
}

static sp_value number_schema(const sp_field *field, sp_arena *arena)
{
    sp_value schema = typed(field->kind == SP_KIND_INT ? "integer" : "number", arena);
    bool is_color = field->kind == SP_KIND_COLOR;
    if (is_color || (field->has_range && field->min > -DBL_MAX)) {
        PUT(&schema, "minimum", sp_value_number(is_color ? 0 : field->min));
    }
    if (is_color || (field->has_range && field->max < DBL_MAX)) {
        PUT(&schema, "maximum", sp_value_number(is_color ? 1 : field->max));
    }
    return schema;
}

static sp_value array_schema(sp_value items, size_t min_count, size_t max_count, sp_arena *arena)
{
    sp_value schema = typed("array", arena);
    PUT(&schema, "items", items);
    if (min_count > 0) {
        PUT(&schema, "minItems", sp_value_int((int64_t)min_count));
    }
    if (max_count > 0) {
        PUT(&schema, "maxItems", sp_value_int((int64_t)max_count));
    }
    return schema;
}

static sp_value hex_schema(bool nullable, sp_arena *arena)
{
    sp_value types = SP_EMPTY_LIST;
    PUT(&types, NULL, sp_value_text("string"));
    PUT(&types, NULL, sp_value_text("integer"));
    if (nullable) {
        PUT(&types, NULL, sp_value_text("null"));
    }
    sp_value schema = SP_EMPTY_TABLE;
    PUT(&schema, "type", types);
    PUT(&schema, "pattern", sp_value_text("^[0-9a-fA-F]{1,16}$"));
    return schema;
}

static sp_value enum_schema(const sp_field *field, sp_arena *arena)
{
    sp_value names = SP_EMPTY_LIST;
    for (size_t i = 0; field->names[i]; i++) {
        PUT(&names, NULL, sp_value_text(field->names[i]));
    }
    sp_value schema = SP_EMPTY_TABLE;
    PUT(&schema, "enum", names);
    return schema;
}

static sp_value object_schema(const sp_type *type, sp_arena *arena);

static sp_value field_schema(const sp_field *field, sp_arena *arena)
{
    size_t count = field->size / sizeof(double);
    sp_value map = typed("object", arena);
    switch (field->kind) {
    case SP_KIND_BOOL:
        return typed("boolean", arena);
    case SP_KIND_INT:
    case SP_KIND_NUMBER:
        return number_schema(field, arena);
    case SP_KIND_VEC2:
    case SP_KIND_VEC3:
    case SP_KIND_QUAT:
    case SP_KIND_COLOR:
        return array_schema(number_schema(field, arena), field->kind == SP_KIND_COLOR ? 3 : count, count, arena);
    case SP_KIND_ENUM:
        return enum_schema(field, arena);
    case SP_KIND_BITS:
    case SP_KIND_ENTITY:
        return hex_schema(field->kind == SP_KIND_ENTITY, arena);
    case SP_KIND_TEXT:
    case SP_KIND_ASSET:
        return typed("string", arena);
    case SP_KIND_STRUCT:
        return object_schema(field->type, arena);
    case SP_KIND_LIST:
        return array_schema(field_schema(field->item, arena), 0, field->max_count, arena);
    case SP_KIND_MAP:
        PUT(&map, "additionalProperties", field_schema(field->item, arena));
        return map;
    default:
        return SP_EMPTY_TABLE;
    }
}

static sp_value object_schema(const sp_type *type, sp_arena *arena)
{
    sp_value properties = SP_EMPTY_TABLE;
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        const sp_field *real = sp_describe_real_field(field);
        sp_value schema = field_schema(real, arena);
        put_text(&schema, "description", real->doc, arena);
        if (field == real && field->kind != SP_KIND_STRUCT) {
            PUT(&schema, "default", sp_describe_default(type, field, arena));
        }
        PUT(&properties, field->name, schema);
    }
    sp_value schema = type->takes_list ? SP_EMPTY_TABLE : typed("object", arena);
    PUT(&schema, "properties", properties);
    return schema;
}

sp_value sp_reference_object_schema(const sp_type *type, sp_arena *arena)
{
    return object_schema(type, arena);
}

static sp_value described_schema(const sp_type *type, const char *title, sp_arena *arena)
{
    sp_value schema = object_schema(type, arena);
    put_text(&schema, "title", title, arena);
    put_text(&schema, "description", type->doc, arena);
    return schema;
}

static sp_value entity_schema(const sp_registry *registry, sp_arena *arena)
{
    sp_value properties = SP_EMPTY_TABLE;
    PUT(&properties, "id", hex_schema(true, arena));
    PUT(&properties, "tag", typed("string", arena));
    PUT(&properties, "parent", hex_schema(true, arena));
    SP_EACH (const sp_component *const, component, &registry->components) {
        PUT(&properties, (*component)->type.name, described_schema(&(*component)->type, (*component)->title, arena));
    }
    sp_value schema = typed("object", arena);
    PUT(&schema, "properties", properties);
    return schema;
}

/// An embedded one has a scene's keys as well.
static sp_value interior_schema(sp_arena *arena)
{
    sp_value described = described_schema(&sp_interior_type, NULL, arena);
    return sp_value_without(arena, &described, "additionalProperties");
}

static sp_value scene_schema(const sp_registry *registry, sp_arena *arena)
{
    sp_value properties = SP_EMPTY_TABLE;
    PUT(&properties, "version", number_schema(&(sp_field){.kind = SP_KIND_INT, SP_RANGE(1, SP_SCENE_VERSION)}, arena));
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        const sp_type *type = &(*section)->type;
        PUT(&properties, type->name,
            sp_section_is_list(*section) ? field_schema(type->fields, arena) : described_schema(type, NULL, arena));
    }
    PUT(&properties, "entities", array_schema(entity_schema(registry, arena), 0, 0, arena));
    PUT(&properties, SP_INTERIORS_KEY, array_schema(interior_schema(arena), 0, SP_MAX_INTERIORS, arena));
    sp_value required = SP_EMPTY_LIST;
    PUT(&required, NULL, sp_value_text("entities"));

    sp_value schema = SP_EMPTY_TABLE;
    PUT(&schema, "$schema", sp_value_text("http://json-schema.org/draft-07/schema#"));
    PUT(&schema, "title", sp_value_text("A Sprawl scene"));
    PUT(&schema, "type", sp_value_text("object"));
    PUT(&schema, "required", required);
    PUT(&schema, "properties", properties);
    return schema;
}

void sp_reference_schema(const sp_registry *registry, sp_text *text)
{
    sp_arena arena = {0};
    sp_value schema = scene_schema(registry, &arena);
    sp_json_append_file(text, &schema);
    sp_arena_deinit(&arena);
}
