// Reading a clump: its frames, and the atomics, lights and cameras that hang on them.
#include "formats/renderware/dff_parts.h"

#include "core/array.h"

#include <string.h>

enum {
    FRAME_SIZE = 56,
    LEAST_OBJECT_SIZE = 2 * SP_RW_HEADER_SIZE, ///< A chunk with its Struct.
    OLDEST_VERSION = 0x30000,
    NEWEST_VERSION = 0x37FFF,
};

static void read_plugins(sp_bytes plugins, sp_rw_plugin_fn *take, void *object, sp_rw_extras *extras)
{
    for (sp_rw_chunk chunk; sp_rw_next(&plugins, &chunk);) {
        sp_rw_chunk whole = chunk;
        if (!take || !take(object, &chunk)) {
            sp_rw_keep(extras, &whole);
        }
    }
}

void sp_rw_read_extension(sp_bytes *rest, sp_rw_plugin_fn *take, void *object, sp_rw_extras *extras)
{
    for (sp_rw_chunk chunk; sp_rw_next(rest, &chunk);) {
        if (chunk.id == SP_RW_EXTENSION) {
            read_plugins(chunk.body, take, object, extras);
        } else {
            sp_rw_keep(extras, &chunk);
        }
    }
}

static bool take_frame_plugin(void *object, sp_rw_chunk *chunk)
{
    sp_rw_frame *frame = object;
    sp_bytes *body = &chunk->body;
    if (chunk->id == SP_RW_FRAME_NAME) {
        frame->name = sp_bytes_name(body, sp_bytes_left(body));
    } else if (chunk->id == SP_RW_HANIM) {
        sp_rw_hanim *hanim = frame->hanim = sp_bytes_allocate(body, 1, sizeof *hanim);
        sp_bytes_u32(body); // Its own version.
        hanim->bone_id = sp_bytes_i32(body);
        uint32_t count = sp_bytes_u32(body);
        hanim->flags = count > 0 ? sp_bytes_u32(body) : 0;
        hanim->key_size = count > 0 ? sp_bytes_u32(body) : 0;
        hanim->nodes = sp_bytes_copy(body, count, sizeof *hanim->nodes, "bones");
        hanim->node_count = hanim->nodes ? count : 0;
    }
    return chunk->id == SP_RW_FRAME_NAME || chunk->id == SP_RW_HANIM;
}

static void read_frames(sp_bytes list, sp_rw_clump *clump)
{
    sp_bytes fields = sp_rw_expect(&list, SP_RW_STRUCT, "the list of frames", NULL).body;
    clump->frame_count = sp_bytes_check_count(&fields, sp_bytes_u32(&fields), FRAME_SIZE, "frames");
    clump->frames = sp_bytes_allocate(&fields, clump->frame_count, sizeof *clump->frames);
    for (size_t i = 0; i < clump->frame_count; i++) {
        sp_rw_frame *frame = &clump->frames[i];
        sp_bytes_read(&fields, &frame->right, sizeof frame->right);
        sp_bytes_read(&fields, &frame->up, sizeof frame->up);
        sp_bytes_read(&fields, &frame->at, sizeof frame->at);
        sp_bytes_read(&fields, &frame->position, sizeof frame->position);
        frame->parent = sp_bytes_i32(&fields);
        frame->flags = sp_bytes_u32(&fields);
        if (frame->parent < -1 || frame->parent >= (int64_t)i) {
            sp_bytes_fail(&fields, "the parent of frame %zu is number %d, which does not come before it", i,
                          frame->parent);
        }
        sp_rw_chunk extension;
        if (sp_rw_next(&list, &extension) && extension.id == SP_RW_EXTENSION) {
            read_plugins(extension.body, take_frame_plugin, frame, &frame->extras);
        }
    }
}

static void read_geometries(sp_bytes list, sp_rw_clump *clump)
{
    sp_bytes fields = sp_rw_expect(&list, SP_RW_STRUCT, "the list of geometries", NULL).body;
    clump->geometry_count = sp_bytes_check_count(&list, sp_bytes_u32(&fields), LEAST_OBJECT_SIZE, "geometries");
    clump->geometries = sp_bytes_allocate(&list, clump->geometry_count, sizeof *clump->geometries);
    for (size_t i = 0; i < clump->geometry_count && sp_bytes_ok(&list); i++) {
        sp_rw_read_geometry(sp_rw_expect(&list, SP_RW_GEOMETRY, "a geometry", NULL), &clump->geometries[i]);
    }
}

static uint32_t read_index(sp_bytes *bytes, size_t count, const char *what)
{
    uint32_t index = sp_bytes_u32(bytes);
    if (index >= count) {
        sp_bytes_fail(bytes, "%s number %u is asked for, and there are only %zu", what, index, count);
    }
    return index;
}

/// In the oldest files each holds its own geometry, which is then added to the clump's.
static void read_atomic(sp_bytes body, bool holds_geometry, sp_rw_clump *clump)
{
    sp_rw_atomic *atomic = &clump->atomics[clump->atomic_count++];
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "an atomic's fields", &atomic->extras).body;
    atomic->frame = read_index(&fields, clump->frame_count, "frame");
    atomic->geometry =
        holds_geometry ? (uint32_t)clump->geometry_count++ : read_index(&fields, clump->geometry_count, "geometry");
    atomic->flags = sp_bytes_u32(&fields);
    atomic->unused = sp_bytes_u32(&fields);
    if (holds_geometry) {
        sp_rw_read_geometry(sp_rw_expect(&body, SP_RW_GEOMETRY, "an atomic's geometry", &atomic->extras),
                            &clump->geometries[atomic->geometry]);
    }
    sp_rw_read_extension(&body, NULL, NULL, &atomic->extras);
}

static void read_light(sp_bytes body, sp_rw_light *light)
{
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "a light's fields", &light->extras).body;
    light->radius = sp_bytes_f32(&fields);
    sp_bytes_read(&fields, light->color, sizeof light->color);
    light->cone = sp_bytes_f32(&fields);
    light->flags = sp_bytes_u16(&fields);
    light->type = sp_bytes_u16(&fields);
    sp_rw_read_extension(&body, NULL, NULL, &light->extras);
}

static void read_camera(sp_bytes body, sp_rw_camera *camera)
{
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "a camera's fields", &camera->extras).body;
    sp_bytes_read(&fields, camera->window, sizeof camera->window);
    sp_bytes_read(&fields, camera->offset, sizeof camera->offset);
    camera->near_clip = sp_bytes_f32(&fields);
    camera->far_clip = sp_bytes_f32(&fields);
    camera->fog = sp_bytes_f32(&fields);
    camera->projection = sp_bytes_u32(&fields);
    sp_rw_read_extension(&body, NULL, NULL, &camera->extras);
}

/// A clump's own counts are often wrong, so its chunks are counted.
static size_t count_chunks(sp_bytes bytes, sp_rw_id id)
{
    size_t count = 0;
    for (sp_rw_chunk chunk; sp_rw_next(&bytes, &chunk);) {
        count += chunk.id == id;
    }
    return count;
}

static void read_objects(sp_bytes body, bool has_geometry_list, sp_rw_clump *clump)
{
    sp_bytes frame_number = {body.file, body.at, body.at}; // The Struct that stands before a light or a camera.
    for (sp_rw_chunk chunk; sp_rw_next(&body, &chunk);) {
        if (chunk.id == SP_RW_ATOMIC) {
            read_atomic(chunk.body, !has_geometry_list, clump);
        } else if (chunk.id == SP_RW_STRUCT) {
            frame_number = chunk.body;
        } else if (chunk.id == SP_RW_LIGHT) {
            clump->lights[clump->light_count].frame = read_index(&frame_number, clump->frame_count, "frame");
            read_light(chunk.body, &clump->lights[clump->light_count++]);
        } else if (chunk.id == SP_RW_CAMERA) {
            clump->cameras[clump->camera_count].frame = read_index(&frame_number, clump->frame_count, "frame");
            read_camera(chunk.body, &clump->cameras[clump->camera_count++]);
        } else if (chunk.id == SP_RW_EXTENSION) {
            read_plugins(chunk.body, NULL, NULL, &clump->extras);
        } else {
            sp_rw_keep(&clump->extras, &chunk);
        }
    }
}

static void read_clump(sp_rw_chunk chunk, sp_rw_clump *clump)
{
    sp_bytes body = chunk.body;
    clump->version = chunk.version;
    if (chunk.version < OLDEST_VERSION || chunk.version > NEWEST_VERSION) {
        sp_bytes_refuse(&body, "its version is %x.%x, and only those from 3.0 to 3.7 can be read", chunk.version >> 16,
                        chunk.version >> 12 & 0xF);
    }
    sp_rw_expect(&body, SP_RW_STRUCT, "a clump's fields", &clump->extras);
    read_frames(sp_rw_expect(&body, SP_RW_FRAME_LIST, "the list of frames", &clump->extras).body, clump);
    size_t atomics = sp_bytes_check_count(&body, count_chunks(body, SP_RW_ATOMIC), LEAST_OBJECT_SIZE, "atomics");
    bool has_geometry_list =
        chunk.version >= SP_RW_LISTS_GEOMETRY && (atomics > 0 || count_chunks(body, SP_RW_GEOMETRY_LIST) > 0);
    if (has_geometry_list) {
        read_geometries(sp_rw_expect(&body, SP_RW_GEOMETRY_LIST, "the list of geometries", &clump->extras).body, clump);
    } else {
        clump->geometries = sp_bytes_allocate(&body, atomics, sizeof *clump->geometries);
    }
    clump->atomics = sp_bytes_allocate(&body, atomics, sizeof *clump->atomics);
    clump->lights = sp_bytes_allocate(&body, count_chunks(body, SP_RW_LIGHT), sizeof *clump->lights);
    clump->cameras = sp_bytes_allocate(&body, count_chunks(body, SP_RW_CAMERA), sizeof *clump->cameras);
    read_objects(body, has_geometry_list, clump);
}

/// Whatever an archive has left after the last clump need not be chunks.
static bool has_whole_chunk(sp_bytes bytes)
{
    uint32_t header[3] = {0};
    sp_bytes_read(&bytes, header, sp_bytes_left(&bytes) < sizeof header ? 0 : sizeof header);
    return header[0] == SP_RW_CLUMP || (header[0] != 0 && header[1] <= sp_bytes_left(&bytes));
}

bool sp_dff_read(const void *bytes, size_t size, sp_arena *arena, sp_dff *dff, sp_error *err)
{
    sp_byte_file file;
    sp_bytes rest = sp_bytes_open(&file, bytes, size, arena, err);
    SP_ARRAY(sp_rw_clump) clumps = {0};
    sp_rw_extras between = {0};
    for (sp_rw_chunk chunk; has_whole_chunk(rest) && sp_rw_next(&rest, &chunk);) {
        if (chunk.id == SP_RW_CLUMP) {
            sp_array_push(&clumps, (sp_rw_clump){.before = between});
            read_clump(chunk, &clumps.items[clumps.count - 1]);
            between = (sp_rw_extras){0};
        } else {
            sp_rw_keep(&between, &chunk);
        }
    }
    *dff = (sp_dff){sp_bytes_allocate(&rest, clumps.count, sizeof *dff->clumps), clumps.count, between};
    if (clumps.count > 0) {
        memcpy(dff->clumps, clumps.items, clumps.count * sizeof *dff->clumps);
    } else {
        sp_bytes_fail(&rest, "there is no clump, so it is not a DFF");
    }
    sp_array_deinit(&clumps);
    return !file.failed;
}
