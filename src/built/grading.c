#include "built/grading.h"

static void deinit_grading(void *resource)
{
    sp_array_deinit(&((sp_grading *)resource)->grades);
}

static const sp_grading no_grading = {0};

const sp_resource sp_grading_resource = {
    .type = {.size = sizeof(sp_grading), .defaults = &no_grading},
    .deinit = deinit_grading,
};
