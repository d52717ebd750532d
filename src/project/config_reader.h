/// What the readers of the config's three sections share. Use project/config.h.
#pragma once

#include "project/config.h"
#include "reflect/set.h"

typedef struct sp_config_reader {
    sp_config *config;
    const char *path;
    sp_problems *problems;
    sp_error fault;
} sp_config_reader;

/// Lists `reader->fault` as a wrong key.
void sp_config_reader_report(sp_config_reader *reader);

void sp_config_reader_warn_unknown(sp_config_reader *reader, const sp_place *place, const sp_value *value,
                                   const char *meant);

/// Each takes a table.
void sp_config_read_constants(sp_config_reader *reader, const sp_value *section, const sp_place *place);
void sp_config_read_defaults(sp_config_reader *reader, const sp_value *section, const sp_place *place);
void sp_config_read_loggers(sp_config_reader *reader, const sp_value *section, const sp_place *place);
