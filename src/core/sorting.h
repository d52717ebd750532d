/// Orders for qsort, each from the least up.
#pragma once

#include <string.h>

static inline int sp_compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// For an array of pointers to text, in byte order.
static inline int sp_compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}
