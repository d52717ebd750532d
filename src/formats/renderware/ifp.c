#include "formats/renderware/ifp.h"

#include <string.h>

enum {
    SECTION_HEADER_SIZE = 8,
    OLD_NAME_SIZE = 28,
    WITH_BONE_ID_SIZE = 44,
    NAME_SIZE = 24,
    TRACK_HEADER_SIZE = NAME_SIZE + 12,
};

/// A section of an ANPK. Some files have zeroed tags, so the order says which it is.
static sp_bytes take_section(sp_bytes *bytes, const char *what)
{
    sp_bytes_u32(bytes);
    uint32_t size = sp_bytes_u32(bytes);
    sp_bytes body = sp_bytes_take(bytes, size, what);
    size_t padding = (4 - size % 4) % 4;
    sp_bytes_take(bytes, padding <= sp_bytes_left(bytes) ? padding : 0, what);
    return body;
}

static void allocate_keys(const sp_bytes *bytes, uint32_t count, size_t size, sp_ifp_track *track)
{
    track->key_count = sp_bytes_check_count(bytes, count, size, "keys");
    track->keys = sp_bytes_allocate(bytes, track->key_count, sizeof *track->keys);
}

/// Their size tells what they hold.
static void read_old_keys(sp_bytes keys, uint32_t count, sp_ifp_track *track)
{
    size_t size = sp_bytes_left(&keys) / count;
    track->has_position = size >= 32;
    track->has_scale = size >= 44;
    allocate_keys(&keys, count, 20, track);
    for (sp_ifp_key *key = track->keys; key < track->keys + track->key_count; key++) {
        sp_bytes_read(&keys, key->rotation, sizeof key->rotation);
        for (size_t axis = 0; axis < 3; axis++) {
            key->rotation[axis] = -key->rotation[axis]; // It is stored conjugated.
        }
        sp_bytes_read(&keys, &key->position, track->has_position ? sizeof key->position : 0);
        sp_bytes_read(&keys, &key->scale, track->has_scale ? sizeof key->scale : 0);
        key->seconds = sp_bytes_f32(&keys);
    }
}

static void read_old_track(sp_bytes body, sp_ifp_track *track)
{
    sp_bytes fields = take_section(&body, "a track's fields");
    bool has_id = sp_bytes_left(&fields) == WITH_BONE_ID_SIZE;
    track->name = sp_bytes_name(&fields, OLD_NAME_SIZE);
    uint32_t count = sp_bytes_u32(&fields);
    sp_bytes_take(&fields, has_id ? 8 : 0, "a track's fields");
    track->bone_id = has_id ? sp_bytes_i32(&fields) : -1;
    if (count > 0) {
        read_old_keys(take_section(&body, "a track's keys"), count, track);
    }
}

static void read_anpk(sp_bytes bytes, sp_ifp *ifp)
{
    sp_bytes info = take_section(&bytes, "the file's fields");
    ifp->count = sp_bytes_check_count(&bytes, sp_bytes_u32(&info), (size_t)2 * SECTION_HEADER_SIZE, "animations");
    ifp->name = sp_bytes_name(&info, sp_bytes_left(&info));
    ifp->animations = sp_bytes_allocate(&bytes, ifp->count, sizeof *ifp->animations);
    for (sp_ifp_animation *animation = ifp->animations; animation < ifp->animations + ifp->count; animation++) {
        sp_bytes name = take_section(&bytes, "an animation's name");
        animation->name = sp_bytes_name(&name, sp_bytes_left(&name));
        sp_bytes body = take_section(&bytes, "an animation");
        sp_bytes fields = take_section(&body, "an animation's fields");
        animation->track_count =
            sp_bytes_check_count(&body, sp_bytes_u32(&fields), (size_t)2 * SECTION_HEADER_SIZE, "tracks");
        animation->tracks = sp_bytes_allocate(&body, animation->track_count, sizeof *animation->tracks);
        for (size_t i = 0; i < animation->track_count; i++) {
            read_old_track(take_section(&body, "a track"), &animation->tracks[i]);
        }
    }
}

static float read_number(sp_bytes *bytes, bool is_packed, float steps)
{
    return is_packed ? (float)sp_bytes_i16(bytes) / steps : sp_bytes_f32(bytes);
}

static void read_track(sp_bytes *bytes, sp_ifp_track *track)
{
    track->name = sp_bytes_name(bytes, NAME_SIZE);
    uint32_t type = sp_bytes_u32(bytes);
    uint32_t count = sp_bytes_u32(bytes);
    track->bone_id = sp_bytes_i32(bytes);
    if (type < 1 || type > 4) {
        sp_bytes_fail(bytes, "the track \"%s\" has keys of the unknown type %u", track->name, type);
    }
    bool is_packed = type >= 3;
    track->has_position = type % 2 == 0;
    allocate_keys(bytes, count, (track->has_position ? 8 : 5) * (is_packed ? sizeof(int16_t) : sizeof(float)), track);
    for (sp_ifp_key *key = track->keys; key < track->keys + track->key_count; key++) {
        for (size_t i = 0; i < 4; i++) {
            key->rotation[i] = read_number(bytes, is_packed, 4096);
        }
        key->seconds = read_number(bytes, is_packed, 60);
        if (track->has_position) {
            key->position.x = read_number(bytes, is_packed, 1024);
            key->position.y = read_number(bytes, is_packed, 1024);
            key->position.z = read_number(bytes, is_packed, 1024);
        }
    }
}

static void read_anp3(sp_bytes bytes, bool has_sizes, sp_ifp *ifp)
{
    ifp->name = sp_bytes_name(&bytes, NAME_SIZE);
    ifp->count = sp_bytes_check_count(&bytes, sp_bytes_u32(&bytes), NAME_SIZE + sizeof(uint32_t), "animations");
    ifp->animations = sp_bytes_allocate(&bytes, ifp->count, sizeof *ifp->animations);
    for (sp_ifp_animation *animation = ifp->animations; animation < ifp->animations + ifp->count; animation++) {
        animation->name = sp_bytes_name(&bytes, NAME_SIZE);
        uint32_t count = sp_bytes_u32(&bytes);
        sp_bytes_take(&bytes, has_sizes ? 8 : 0, "an animation's fields");
        animation->track_count = sp_bytes_check_count(&bytes, count, TRACK_HEADER_SIZE, "tracks");
        animation->tracks = sp_bytes_allocate(&bytes, animation->track_count, sizeof *animation->tracks);
        for (size_t i = 0; i < animation->track_count; i++) {
            read_track(&bytes, &animation->tracks[i]);
        }
    }
}

bool sp_ifp_read(const void *bytes, size_t size, sp_arena *arena, sp_ifp *ifp, sp_error *err)
{
    sp_byte_file file;
    sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    *ifp = (sp_ifp){0};
    sp_bytes_read(&all, ifp->magic, 4);
    sp_bytes_u32(&all); // Its size, which exporters count in different ways.
    if (strcmp(ifp->magic, "ANPK") == 0) {
        read_anpk(all, ifp);
    } else if (strcmp(ifp->magic, "ANP3") == 0 || strcmp(ifp->magic, "ANP2") == 0) {
        read_anp3(all, ifp->magic[3] == '3', ifp);
    } else {
        sp_bytes_fail(&all, "it does not begin as an IFP does");
    }
    return !file.failed;
}
