#include "scene/storming_script.h"

typedef struct storming_script {
    char *path;
} storming_script;

static const sp_field fields[] = {SP_FIELD(storming_script, path, "Path", .doc = "Its file.")};

const sp_component sp_storming_script_component = {
    .type = SP_TYPE(storming_script, "StormingScript", fields,
                    .doc = "A script that Storming's editor has attached. It is kept for that editor, and never run."),
};
