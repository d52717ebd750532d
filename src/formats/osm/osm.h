/// OpenStreetMap's XML, as plain data.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/error.h"

#include <stdint.h>

enum {
    SP_MAX_OSM_BYTES = 256 << 20,
    SP_MAX_OSM_DEPTH = 16,
    SP_MAX_OSM_TAGS = 5000, ///< Of one element.
};

/// Stands for a node or a way that the file names but lacks, as extracts do at their edges.
#define SP_OSM_MISSING UINT32_MAX

typedef struct sp_osm_tag {
    const char *key, *value;
} sp_osm_tag;

typedef struct sp_osm_tags {
    const sp_osm_tag *items;
    size_t count;
} sp_osm_tags;

typedef struct sp_osm_node {
    double latitude, longitude;
    sp_osm_tags tags;
} sp_osm_node;

/// A way's node, or a relation's way.
typedef struct sp_osm_member {
    int64_t id;
    uint32_t index; ///< In the map's list; or SP_OSM_MISSING.
    bool is_inner;
} sp_osm_member;

/// A way or a relation.
typedef struct sp_osm_group {
    int64_t id;
    sp_osm_member *members;
    size_t count;
    sp_osm_tags tags;
} sp_osm_group;

typedef struct sp_osm_box {
    double south, west, north, east;
} sp_osm_box;

/// What an editor has marked as deleted is left out.
typedef struct sp_osm_map {
    SP_ARRAY(sp_osm_node) nodes;
    SP_ARRAY(sp_osm_group) ways, relations;
    bool has_bounds;
    sp_osm_box bounds;
    sp_arena arena;
} sp_osm_map;

/// An error starts with the path, and the line if there is one. A file with a DOCTYPE is refused, and so no entity is
/// ever expanded or fetched.
bool sp_osm_load(const char *path, sp_osm_map *map, sp_error *err);
void sp_osm_deinit(sp_osm_map *map);

/// "" if there is none.
const char *sp_osm_get(sp_osm_tags tags, const char *key);

/// Whether the value is one of some words, with spaces between: "yes true 1".
bool sp_osm_is(sp_osm_tags tags, const char *key, const char *words);

/// Whether it is there, and is not "no".
bool sp_osm_has(sp_osm_tags tags, const char *key);

/// These read values as people write them: "2;3", "3,5", "12 m", "12'6\"", "30 mph". Of several, the first counts.
/// They give `otherwise` unless the value makes sense and is above 0.
double sp_osm_number(sp_osm_tags tags, const char *key, double otherwise);
double sp_osm_metres(sp_osm_tags tags, const char *key, double otherwise);
double sp_osm_metres_a_second(sp_osm_tags tags, const char *key, double otherwise);

/// Reads a plain decimal, whatever the locale, and moves `*text` past it. False if there is none.
bool sp_osm_read_decimal(const char **text, double *number);
