#include "scene/kept.h"

static const sp_field kept_fields[] = {
    SP_FIELD(sp_kept, values, "Values", .doc = "Unknown keys, as they were read."),
};

static const sp_kept nothing_kept = {0};

const sp_component sp_kept_component = {.type = SP_TYPE(sp_kept, "Kept", kept_fields, .defaults = &nothing_kept)};
const sp_resource sp_kept_resource = {.type = SP_TYPE(sp_kept, "Kept", kept_fields, .defaults = &nothing_kept)};
