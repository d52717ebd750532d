#include "formats/renderware/uv_animation.h"

#include <string.h>

enum {
    ANIMATION_VERSION = 0x100,
    MATRIX_KEYS = 0x1C0,
    PARAMETER_KEYS = 0x1C1,
    KEY_SIZE = sizeof(sp_uv_key) + sizeof(int32_t),
    MOST_ANIMATIONS = 4096,
};

/// The keys of up to eight tracks are mingled. The first of each lead, and any other names the one before it.
static void read_keys(sp_bytes *body, size_t count, const uint32_t layers[SP_RW_UV_SLOTS],
                      sp_rw_uv_animation *animation)
{
    uint8_t *tracks = sp_bytes_allocate(body, count, 1);
    int owners[SP_TEXTURE_LAYER_COUNT] = {-1, -1};
    size_t track_count = 0;
    for (size_t i = 0; i < count; i++) {
        sp_uv_key key;
        sp_bytes_read(body, &key, sizeof key);
        uint32_t before = sp_bytes_u32(body);
        if (before < i) {
            tracks[i] = tracks[before];
        } else if (i == 0 || (i == track_count && i < SP_RW_UV_SLOTS && key.seconds <= 0)) {
            tracks[i] = (uint8_t)track_count++;
        } else {
            tracks[i] = tracks[i - 1];
        }
        uint32_t layer = layers[tracks[i]];
        if (layer < SP_TEXTURE_LAYER_COUNT && (owners[layer] < 0 || owners[layer] == tracks[i])) {
            owners[layer] = tracks[i];
            sp_array_push(&animation->layers[layer].keys, key);
        }
    }
}

static void read_animation(sp_bytes body, sp_rw_uv_animations *found)
{
    sp_bytes_u32(&body); // Its own version.
    uint32_t type = sp_bytes_u32(&body);
    if (type != MATRIX_KEYS && type != PARAMETER_KEYS) {
        return;
    }
    uint32_t count = sp_bytes_u32(&body);
    sp_bytes_u32(&body); // Flags.
    sp_uv_motion empty = {.seconds = sp_bytes_f32(&body), .is_matrix = type == MATRIX_KEYS};
    sp_bytes_u32(&body);
    sp_rw_uv_animation animation = {sp_bytes_name(&body, SP_RW_ANIMATION_NAME_SIZE), {empty, empty}};
    uint32_t layers[SP_RW_UV_SLOTS];
    sp_bytes_read(&body, layers, sizeof layers);
    read_keys(&body, sp_bytes_check_count(&body, count, KEY_SIZE, "keys"), layers, &animation);
    sp_array_push(found, animation);
}

static bool read_dictionary(const sp_rw_kept *dictionary, sp_arena *arena, sp_rw_uv_animations *found, sp_error *err)
{
    sp_byte_file file;
    sp_bytes rest = sp_bytes_open(&file, dictionary->bytes, dictionary->size, arena, err);
    for (sp_rw_chunk chunk; sp_rw_next(&rest, &chunk);) {
        if (chunk.id == SP_RW_ANIMATION && found->count == MOST_ANIMATIONS) {
            sp_bytes_refuse(&rest, "there are more than the limit of %d", MOST_ANIMATIONS);
        } else if (chunk.id == SP_RW_ANIMATION) {
            read_animation(chunk.body, found);
        }
    }
    return !file.failed;
}

bool sp_rw_read_uv_animations(const sp_rw_extras *chunks, sp_arena *arena, sp_rw_uv_animations *found, sp_error *err)
{
    bool ok = true;
    for (const sp_rw_kept *kept = chunks->first; ok && kept; kept = kept->next) {
        ok = kept->id != SP_RW_UV_DICTIONARY || kept->size == 0 || read_dictionary(kept, arena, found, err);
    }
    return ok;
}

size_t sp_rw_read_uv_names(const sp_rw_material *material, char names[SP_RW_UV_SLOTS][SP_RW_ANIMATION_NAME_SIZE + 1])
{
    const sp_rw_kept *kept = sp_rw_find_kept(&material->extras, SP_RW_UV_ANIMATION);
    size_t count = 0;
    // After a Struct's header and a mask, there is a name for each bit that is set.
    size_t at = SP_RW_HEADER_SIZE + sizeof(uint32_t);
    for (; kept && count < SP_RW_UV_SLOTS && at + SP_RW_ANIMATION_NAME_SIZE <= kept->size; count++) {
        memcpy(names[count], kept->bytes + at, SP_RW_ANIMATION_NAME_SIZE);
        names[count][SP_RW_ANIMATION_NAME_SIZE] = '\0';
        at += SP_RW_ANIMATION_NAME_SIZE;
    }
    return count;
}

static void put_animation(const sp_rw_writer *writer, const sp_rw_uv_animation *animation)
{
    uint32_t layer = animation->layers[SP_BASE_LAYER].keys.count > 0 ? SP_BASE_LAYER : SP_DUAL_LAYER;
    const sp_uv_motion *motion = &animation->layers[layer];
    size_t chunk = sp_rw_begin(writer, SP_RW_ANIMATION);
    const uint32_t header[] = {ANIMATION_VERSION, motion->is_matrix ? MATRIX_KEYS : PARAMETER_KEYS,
                               (uint32_t)motion->keys.count, 0};
    sp_put_bytes(writer->out, header, sizeof header);
    sp_put_f32(writer->out, motion->seconds);
    sp_put_u32(writer->out, 0);
    sp_put_name(writer->out, animation->name, SP_RW_ANIMATION_NAME_SIZE);
    sp_put_bytes(writer->out, (uint32_t[SP_RW_UV_SLOTS]){layer}, sizeof(uint32_t[SP_RW_UV_SLOTS]));
    for (uint32_t i = 0; i < motion->keys.count; i++) {
        sp_put_bytes(writer->out, &motion->keys.items[i], sizeof(sp_uv_key));
        sp_put_u32(writer->out, i - 1);
    }
    sp_rw_end(writer, chunk);
}

void sp_rw_put_uv_animations(const sp_rw_writer *writer, const sp_rw_uv_animation *animations, size_t count)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_UV_DICTIONARY);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, (uint32_t)count);
    sp_rw_end(writer, fields);
    for (size_t i = 0; i < count; i++) {
        put_animation(writer, &animations[i]);
    }
    sp_rw_end(writer, chunk);
}

void sp_rw_put_uv_names(const sp_rw_writer *writer, const char *const names[SP_TEXTURE_LAYER_COUNT])
{
    size_t chunk = sp_rw_begin(writer, SP_RW_UV_ANIMATION);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, (names[SP_BASE_LAYER] ? 1U : 0U) | (names[SP_DUAL_LAYER] ? 2U : 0U));
    for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
        if (names[layer]) {
            sp_put_name(writer->out, names[layer], SP_RW_ANIMATION_NAME_SIZE);
        }
    }
    sp_rw_end(writer, fields);
    sp_rw_end(writer, chunk);
}
