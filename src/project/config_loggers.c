// The "loggers" section.
#include "project/config_reader.h"

#include "core/log.h"

static bool validate_logger(const void *object, sp_error *err)
{
    return sp_log_check_colour(((const sp_config_logger *)object)->colour, err);
}

static const sp_field logger_fields[] = {
    SP_FIELD(sp_config_logger, colour, "colour", .doc = "A name such as BRIGHT_GREEN, or a code such as 38;5;208m."),
    SP_FIELD(sp_config_logger, has_time_stamp, "hasTimeStamp", .doc = "Starts each line with the local time."),
    SP_FIELD(sp_config_logger, module, "module", .doc = "Shown in place of the part of the engine that logs."),
    SP_LIST_FIELD(sp_config_logger, submodules, "sub-modules", .doc = "Labels that follow the module.",
                  .item = &(const sp_field)SP_ITEM(char *)),
    SP_FIELD(sp_config_logger, type, "type", .doc = "The last label, such as INFO."),
    SP_FIELD(sp_config_logger, level, "level", .doc = "0 for information, 1 for a warning, 2 for an error.",
             SP_RANGE(SP_LOG_INFO, SP_LOG_ERROR)),
};

const sp_type sp_config_logger_type =
    SP_TYPE(sp_config_logger, "logger", logger_fields, .validate = validate_logger, .doc = "How lines are labelled.");

/// A standard logger starts from how it is built in, so that a config need only say what differs.
static sp_config_logger starting_logger(const char *name)
{
    const sp_logger_desc *standard = sp_logger_standard(name);
    if (!standard) {
        return (sp_config_logger){.name = name};
    }
    return (sp_config_logger){
        .name = name,
        .colour = sp_strdup(standard->colour),
        .type = sp_strdup(standard->type),
        .has_time_stamp = standard->has_time_stamp,
        .level = (int)standard->level,
    };
}

static const sp_field *find_field(const char *key)
{
    if (sp_same_name(key, "color")) {
        key = "colour";
    } else if (sp_same_name(key, "submodules")) {
        key = "sub-modules";
    }
    return sp_type_field(&sp_config_logger_type, key);
}

static void warn_of_slip(sp_config_reader *reader, const sp_value *table)
{
    static const char *const standard[] = {"stdInfo", "stdWarn", "stdError"};
    for (size_t i = 0; i < SP_COUNT(standard) && !sp_logger_standard(table->key); i++) {
        if (sp_is_misspelling(table->key, standard[i])) {
            sp_problems_warn(reader->problems, "%s:%u: loggers.%s adds a logger; did you mean %s?", reader->path,
                             table->line, table->key, standard[i]);
        }
    }
}

static void read_logger(sp_config_reader *reader, const sp_value *table, const sp_place *place)
{
    warn_of_slip(reader, table);
    sp_config_logger logger = starting_logger(table->key);
    for (uint32_t i = 0; i < table->count; i++) {
        const sp_value *value = &table->items[i];
        const sp_field *field = find_field(value->key);
        sp_place here = {.parent = place, .key = value->key};
        if (!field) {
            const sp_field *similar = sp_type_similar_field(&sp_config_logger_type, value->key);
            sp_config_reader_warn_unknown(reader, &here, value, similar ? similar->name : NULL);
        } else if (!sp_field_set(&sp_config_logger_type, &logger, field, value, &here, &reader->fault)) {
            sp_config_reader_report(reader);
        }
    }
    sp_array_push(&reader->config->loggers, logger);
}

void sp_config_read_loggers(sp_config_reader *reader, const sp_value *section, const sp_place *place)
{
    for (uint32_t i = 0; i < section->count; i++) {
        const sp_value *table = &section->items[i];
        sp_place here = {.parent = place, .key = table->key};
        if (table->kind == SP_VALUE_TABLE) {
            read_logger(reader, table, &here);
        } else {
            sp_error_refusal(&reader->fault, SP_ERR_TYPE, &here, table, "an object: { ... }");
            sp_config_reader_report(reader);
        }
    }
}

void sp_config_define_loggers(const sp_config *config)
{
    SP_EACH (const sp_config_logger, logger, &config->loggers) {
        sp_logger_desc desc = SP_LOGGER_DESC_INIT;
        desc.colour = logger->colour;
        desc.has_time_stamp = logger->has_time_stamp;
        desc.module = logger->module;
        desc.submodules = (const char *const *)logger->submodules.items;
        desc.submodule_count = logger->submodules.count;
        desc.type = logger->type;
        desc.level = (sp_log_level)logger->level;
        sp_logger_define(logger->name, &desc, NULL);
    }
}
