#include "project/config_reader.h"

#include "reflect/json.h"
#include "reflect/version.h"

enum {
    CONFIG_VERSION = 1,
};

static const struct section {
    const char *name;
    void (*read)(sp_config_reader *reader, const sp_value *section, const sp_place *place);
} sections[] = {
    {"shader-constants", sp_config_read_constants},
    {"defaults", sp_config_read_defaults},
    {"loggers", sp_config_read_loggers},
};

void sp_config_init(sp_config *config)
{
    *config = (sp_config){.other_defaults = SP_EMPTY_TABLE, .max_lights = -1};
    sp_object_init(&sp_defaults_type, &config->defaults, NULL);
}

void sp_config_deinit(sp_config *config)
{
    SP_EACH (sp_config_logger, logger, &config->loggers) {
        sp_object_deinit(&sp_config_logger_type, logger);
    }
    sp_array_deinit(&config->loggers);
    sp_array_deinit(&config->constants);
    sp_object_deinit(&sp_defaults_type, &config->defaults);
    sp_arena_deinit(&config->arena);
}

void sp_config_reader_report(sp_config_reader *reader)
{
    sp_error_in_file(&reader->fault, reader->path);
    sp_problems_error(reader->problems, "%s", reader->fault.message);
}

void sp_config_reader_warn_unknown(sp_config_reader *reader, const sp_place *place, const sp_value *value,
                                   const char *meant)
{
    sp_unknown_keys_add(&(sp_unknown_keys){.warnings = reader->problems, .file = reader->path}, place, value, meant);
}

static void read_section(sp_config_reader *reader, const sp_value *item)
{
    const char *meant = NULL;
    for (size_t i = 0; i < SP_COUNT(sections); i++) {
        sp_place place = {.key = sections[i].name};
        if (!sp_same_name(item->key, sections[i].name)) {
            meant = sp_is_misspelling(item->key, sections[i].name) ? sections[i].name : meant;
        } else if (item->kind == SP_VALUE_TABLE) {
            sections[i].read(reader, item, &place);
            return;
        } else {
            sp_error_refusal(&reader->fault, SP_ERR_TYPE, &place, item, "an object: { ... }");
            sp_config_reader_report(reader);
            return;
        }
    }
    if (!sp_same_name(item->key, "version") && item->key[0] != '$') {
        sp_config_reader_warn_unknown(reader, &(sp_place){.key = item->key}, item, meant);
    }
}

bool sp_config_load(sp_config *config, const char *path, sp_problems *problems, sp_error *err)
{
    sp_value root = SP_NIL;
    if (!sp_json_load(path, &config->arena, &root, err)) {
        return false;
    }
    if (root.kind != SP_VALUE_TABLE) {
        sp_error_refusal(err, SP_ERR_TYPE, NULL, &root, "an object such as {\"defaults\": {}}");
        return sp_error_in_file(err, path);
    }
    const sp_value *version = sp_value_find(&root, "version");
    if (version && sp_value_is_number(version) && !sp_check_format_version(&root, CONFIG_VERSION, err)) {
        return sp_error_in_file(err, path);
    }
    sp_config_reader reader = {.config = config, .path = path, .problems = problems};
    for (uint32_t i = 0; i < root.count; i++) {
        read_section(&reader, &root.items[i]);
    }
    return true;
}
