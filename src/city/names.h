/// Names for streets and districts.
#pragma once

#include "city/district.h"

/// Each `number` of one seed gives another name, for the first few thousand. The caller frees it.
char *sp_street_name(uint64_t seed, int number, const char *ending);
char *sp_district_name(uint64_t seed, int number, sp_district_kind kind);
