#include "formats/osm/osm.h"

#include "core/file.h"
#include "core/map.h"
#include "core/memory.h"

#include <expat.h>

#include <math.h>
#include <string.h>

typedef enum element {
    NOTHING,
    NODE,
    WAY,
    RELATION,
} element;

typedef struct reader {
    XML_Parser parser;
    sp_osm_map *map;
    sp_error *err;
    bool failed;
    int depth;

    element open; ///< These are of the node, way or relation that is being read.
    int64_t id;
    sp_osm_node node;
    SP_ARRAY(sp_osm_tag) tags;
    SP_ARRAY(sp_osm_member) members;

    sp_map node_by_id, way_by_id;
} reader;

#define REFUSE(r, status, ...)                                                                                         \
    (sp_error_set((r)->err, status, __VA_ARGS__), (r)->failed = true, (void)XML_StopParser((r)->parser, XML_FALSE))

/// "" if there is none.
static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

/// Editors number new things from -1 down.
static uint64_t key_of(int64_t id)
{
    return (uint64_t)id << 1 | 1;
}

static int64_t read_id(reader *r, const char **attributes, const char *name)
{
    const char *text = attribute(attributes, name);
    char *end = NULL;
    int64_t id = strtoll(text, &end, 10);
    if (end == text || *end != '\0') {
        REFUSE(r, SP_ERR_TYPE, "%s is \"%.40s\"; it must be a whole number", name, text);
    }
    return id;
}

static double read_angle(reader *r, const char **attributes, const char *name, double limit)
{
    const char *text = attribute(attributes, name);
    const char *rest = text;
    double angle = 0;
    if (!r->failed && (!sp_osm_read_decimal(&rest, &angle) || *rest != '\0' || fabs(angle) > limit)) {
        REFUSE(r, SP_ERR_RANGE, "%s is \"%.40s\"; it must be a number from -%g to %g", name, text, limit, limit);
    }
    return angle;
}

/// An editor writes one for each download.
static void read_bounds(reader *r, const char **attributes)
{
    sp_osm_box box = {.south = read_angle(r, attributes, "minlat", 90)};
    box.west = read_angle(r, attributes, "minlon", 180);
    box.north = read_angle(r, attributes, "maxlat", 90);
    box.east = read_angle(r, attributes, "maxlon", 180);
    sp_osm_box known = r->map->has_bounds ? r->map->bounds : box;
    r->map->bounds = (sp_osm_box){fmin(box.south, known.south), fmin(box.west, known.west),
                                  fmax(box.north, known.north), fmax(box.east, known.east)};
    r->map->has_bounds = true;
}

static void open_element(reader *r, const char *name, const char **attributes)
{
    static const char *const names[] = {[NODE] = "node", [WAY] = "way", [RELATION] = "relation"};
    bool is_deleted = strcmp(attribute(attributes, "action"), "delete") == 0 ||
                      strcmp(attribute(attributes, "visible"), "false") == 0;
    r->tags.count = r->members.count = 0;
    for (element kind = NODE; kind <= RELATION && !is_deleted; kind++) {
        if (strcmp(name, names[kind]) == 0) {
            r->open = kind;
            r->id = read_id(r, attributes, "id");
        }
    }
    if (r->open == NODE) {
        r->node.latitude = read_angle(r, attributes, "lat", 90);
        r->node.longitude = read_angle(r, attributes, "lon", 180);
    } else if (strcmp(name, "bounds") == 0) {
        read_bounds(r, attributes);
    }
}

static void *copy_of(reader *r, const void *bytes, size_t size)
{
    return size > 0 ? memcpy(sp_arena_alloc(&r->map->arena, size), bytes, size) : NULL;
}

static const char *copy_attribute(reader *r, const char **attributes, const char *name)
{
    return copy_of(r, attribute(attributes, name), strlen(attribute(attributes, name)) + 1);
}

static void read_child(reader *r, const char *name, const char **attributes)
{
    bool is_member =
        r->open == RELATION && strcmp(name, "member") == 0 && strcmp(attribute(attributes, "type"), "way") == 0;
    if (is_member || (r->open == WAY && strcmp(name, "nd") == 0)) {
        sp_array_push(&r->members, (sp_osm_member){read_id(r, attributes, "ref"), SP_OSM_MISSING,
                                                   strcmp(attribute(attributes, "role"), "inner") == 0});
    } else if (strcmp(name, "tag") == 0 && r->tags.count == SP_MAX_OSM_TAGS) {
        REFUSE(r, SP_ERR_LIMIT, "an element has more than %d tags", SP_MAX_OSM_TAGS);
    } else if (strcmp(name, "tag") == 0) {
        sp_array_push(&r->tags, (sp_osm_tag){copy_attribute(r, attributes, "k"), copy_attribute(r, attributes, "v")});
    }
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes)
{
    reader *r = context;
    r->depth++;
    if (r->depth == 1 && strcmp(name, "osm") != 0) {
        REFUSE(r, SP_ERR_TYPE, "this is not an OpenStreetMap extract: it starts with <%.40s>, and not <osm>", name);
    } else if (r->depth > SP_MAX_OSM_DEPTH) {
        REFUSE(r, SP_ERR_LIMIT, "elements are nested more than %d deep", SP_MAX_OSM_DEPTH);
    } else if (r->depth == 2) {
        open_element(r, name, attributes);
    } else if (r->depth == 3 && r->open != NOTHING) {
        read_child(r, name, attributes);
    }
}

static void keep_element(reader *r)
{
    sp_osm_map *map = r->map;
    sp_osm_tags tags = {copy_of(r, r->tags.items, r->tags.count * sizeof(sp_osm_tag)), r->tags.count};
    sp_osm_group group = {r->id, copy_of(r, r->members.items, r->members.count * sizeof(sp_osm_member)),
                          r->members.count, tags};
    if (r->open == RELATION) {
        sp_array_push(&map->relations, group);
        return;
    }
    // A query may give an element twice, and once without its tags.
    sp_map *by_id = r->open == NODE ? &r->node_by_id : &r->way_by_id;
    const uint64_t *known = sp_map_find(by_id, key_of(r->id));
    if (known) {
        sp_osm_tags *own = r->open == NODE ? &map->nodes.items[*known].tags : &map->ways.items[*known].tags;
        *own = tags.count > 0 ? tags : *own;
    } else if (r->open == NODE) {
        sp_map_put(by_id, key_of(r->id), map->nodes.count);
        sp_array_push(&map->nodes, (sp_osm_node){r->node.latitude, r->node.longitude, tags});
    } else {
        sp_map_put(by_id, key_of(r->id), map->ways.count);
        sp_array_push(&map->ways, group);
    }
}

static void XMLCALL on_end(void *context, const char *name)
{
    (void)name;
    reader *r = context;
    if (r->depth-- == 2 && r->open != NOTHING) {
        keep_element(r);
        r->open = NOTHING;
    }
}

static void XMLCALL on_doctype(void *context, const char *name, const char *system, const char *public_id,
                               int has_subset)
{
    (void)name, (void)system, (void)public_id, (void)has_subset;
    REFUSE((reader *)context, SP_ERR_TYPE, "it has a DOCTYPE, which no OpenStreetMap extract has");
}

static void resolve(sp_osm_group *groups, size_t count, const sp_map *by_id)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < groups[i].count; k++) {
            const uint64_t *index = sp_map_find(by_id, key_of(groups[i].members[k].id));
            groups[i].members[k].index = index ? (uint32_t)*index : SP_OSM_MISSING;
        }
    }
}

/// What to tell of a file that is plainly something else; or NULL.
static const char *other_format(const sp_text *file)
{
    const char *start = file->length > 0 ? file->chars + strspn(file->chars, " \t\r\n") : "";
    if (file->length == 0 || start == file->chars + file->length) {
        return "the file is empty";
    }
    if (file->length > 16 && memcmp(file->chars + 6, "OSMHeader", 9) == 0) {
        return "this is the binary PBF format; convert it to XML, as with 'osmium cat map.osm.pbf -o map.osm'";
    }
    if (strncmp(start, "\x1f\x8b", 2) == 0 || strncmp(start, "BZh", 3) == 0 || strncmp(start, "PK", 2) == 0) {
        return "the file is compressed; unpack it first";
    }
    return *start == '{' ? "this is JSON; export the map as OpenStreetMap's XML" : NULL;
}

static bool parse(const char *path, const sp_text *file, sp_osm_map *map, sp_error *err)
{
    reader r = {.parser = XML_ParserCreate(NULL), .map = map, .err = err};
    if (!r.parser) {
        return sp_fail(err, SP_ERR_IO, "%s: there is no memory to read it in", path);
    }
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    bool ok = XML_Parse(r.parser, file->chars, (int)file->length, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !r.failed) {
        sp_error_set(err, SP_ERR_SYNTAX, "the XML is broken: %s", XML_ErrorString(XML_GetErrorCode(r.parser)));
    }
    if (!ok) {
        sp_error_prefix(err, "%s:%lu: ", path, (unsigned long)XML_GetCurrentLineNumber(r.parser));
    }
    resolve(map->ways.items, map->ways.count, &r.node_by_id);
    resolve(map->relations.items, map->relations.count, &r.way_by_id);
    XML_ParserFree(r.parser);
    sp_array_deinit(&r.tags);
    sp_array_deinit(&r.members);
    sp_map_deinit(&r.node_by_id);
    sp_map_deinit(&r.way_by_id);
    return ok;
}

bool sp_osm_load(const char *path, sp_osm_map *map, sp_error *err)
{
    *map = (sp_osm_map){0};
    sp_text file = {0};
    bool ok = sp_file_read(path, SP_MAX_OSM_BYTES, &file, err);
    const char *fault = ok ? other_format(&file) : NULL;
    ok = ok && (fault ? sp_fail(err, SP_ERR_TYPE, "%s: %s", path, fault) : parse(path, &file, map, err));
    sp_text_deinit(&file);
    if (!ok) {
        sp_osm_deinit(map);
    }
    return ok;
}

void sp_osm_deinit(sp_osm_map *map)
{
    sp_array_deinit(&map->nodes);
    sp_array_deinit(&map->ways);
    sp_array_deinit(&map->relations);
    sp_arena_deinit(&map->arena);
    *map = (sp_osm_map){0};
}
