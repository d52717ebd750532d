#include "formats/models/gltf/reader.h"

#include "core/text.h"

#include <ctype.h>

enum {
    MAX_TABLE_NUMBERS = 64000000,
};

bool sp_gltf_check_index(sp_gltf_reader *r, int index, size_t count, const char *what)
{
    return sp_gltf_has(index, count) ||
           sp_fail(r->err, SP_ERR_RANGE, "it refers to %s %d, and has only %zu", what, index, count);
}

int sp_gltf_word(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

void sp_gltf_copy_numbers(float *out, size_t count, sp_gltf_numbers numbers)
{
    for (size_t i = 0; i < count && i < numbers.count; i++) {
        out[i] = (float)numbers.items[i];
    }
}

char *sp_gltf_decode_uri(const char *uri)
{
    char *decoded = sp_alloc(strlen(uri) + 1, 1);
    for (char *out = decoded; *uri; out++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *out = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *out = *uri++;
        }
    }
    return decoded;
}

bool sp_gltf_read_view(sp_gltf_reader *r, int view, sp_gltf_bytes *bytes)
{
    if (!sp_gltf_check_index(r, view, r->file->views.count, "buffer view")) {
        return false;
    }
    const sp_gltf_view *part = &r->file->views.items[view];
    if (!sp_gltf_check_index(r, part->buffer, r->file->buffers.count, "buffer")) {
        return false;
    }
    sp_gltf_bytes buffer = r->file->buffers.items[part->buffer];
    if (part->offset >= buffer.count || part->length > buffer.count - part->offset) {
        return sp_fail(r->err, SP_ERR_RANGE, "buffer view %d runs past the end of its buffer", view);
    }
    *bytes = (sp_gltf_bytes){buffer.items + part->offset, part->length};
    return true;
}

static size_t component_size(int type)
{
    switch (type) {
    case SP_GLTF_BYTE:
    case SP_GLTF_UNSIGNED_BYTE:
        return 1;
    case SP_GLTF_SHORT:
    case SP_GLTF_UNSIGNED_SHORT:
        return 2;
    case SP_GLTF_UNSIGNED_INT:
    case SP_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static double read_component(const uint8_t *bytes, int type, bool normalized)
{
    union {
        int8_t i8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } number = {0};
    memcpy(&number, bytes, component_size(type));
    switch (type) {
    case SP_GLTF_BYTE:
        return normalized ? fmax(number.i8 / (double)INT8_MAX, -1) : number.i8;
    case SP_GLTF_UNSIGNED_BYTE:
        return normalized ? *bytes / (double)UINT8_MAX : *bytes;
    case SP_GLTF_SHORT:
        return normalized ? fmax(number.i16 / (double)INT16_MAX, -1) : number.i16;
    case SP_GLTF_UNSIGNED_SHORT:
        return normalized ? number.u16 / (double)UINT16_MAX : number.u16;
    case SP_GLTF_UNSIGNED_INT:
        return number.u32;
    default:
        return number.f32;
    }
}

/// Fills a table whose count and width are set.
static bool read_run(sp_gltf_reader *r, const sp_gltf_run *run, bool normalized, sp_gltf_table *table)
{
    sp_gltf_bytes bytes = {0};
    if (!sp_gltf_read_view(r, run->view, &bytes)) {
        return false;
    }
    size_t size = component_size(run->component_type);
    size_t packed = size * table->width;
    size_t stride = r->file->views.items[run->view].stride ? r->file->views.items[run->view].stride : packed;
    if (size == 0) {
        return sp_fail(r->err, SP_ERR_SYNTAX, "%d is not a type of component", run->component_type);
    }
    if (table->count > 0 && (run->offset > bytes.count || stride > bytes.count + packed ||
                             (table->count - 1) * stride + packed > bytes.count - run->offset)) {
        return sp_fail(r->err, SP_ERR_RANGE, "an accessor runs past the end of buffer view %d", run->view);
    }
    table->numbers = sp_arena_alloc(&r->scratch, table->count * table->width * sizeof(double));
    for (size_t i = 0; i < table->count; i++) {
        const uint8_t *element = bytes.items + run->offset + i * stride;
        for (size_t j = 0; j < table->width; j++) {
            table->numbers[i * table->width + j] = read_component(element + j * size, run->component_type, normalized);
        }
    }
    return true;
}

static bool apply_sparse(sp_gltf_reader *r, const sp_gltf_accessor *accessor, const sp_gltf_table *table)
{
    sp_gltf_table places = {.count = accessor->sparse_count, .width = 1};
    sp_gltf_table values = {.count = accessor->sparse_count, .width = table->width};
    if (places.count > table->count) {
        return sp_fail(r->err, SP_ERR_RANGE, "a sparse accessor replaces more elements than it has");
    }
    if (!read_run(r, &accessor->sparse_indices, false, &places) ||
        !read_run(r, &accessor->sparse_values, accessor->normalized, &values)) {
        return false;
    }
    for (size_t i = 0; i < places.count; i++) {
        if (!(places.numbers[i] >= 0 && places.numbers[i] < (double)table->count)) {
            return sp_fail(r->err, SP_ERR_RANGE, "a sparse accessor replaces an element that it does not have");
        }
        memcpy(&table->numbers[(size_t)places.numbers[i] * table->width], &values.numbers[i * table->width],
               table->width * sizeof(double));
    }
    return true;
}

bool sp_gltf_read_table(sp_gltf_reader *r, int accessor, size_t least_width, sp_gltf_table *table)
{
    if (!sp_gltf_check_index(r, accessor, r->file->accessors.count, "accessor")) {
        return false;
    }
    const sp_gltf_accessor *from = &r->file->accessors.items[accessor];
    if (from->width < 1 || (size_t)from->width < least_width) {
        return sp_fail(r->err, SP_ERR_SYNTAX, "accessor %d has the wrong type for its use", accessor);
    }
    *table = (sp_gltf_table){.count = from->count, .width = (size_t)from->width};
    if (table->count > MAX_TABLE_NUMBERS / table->width) {
        return sp_fail(r->err, SP_ERR_LIMIT, "accessor %d has more numbers than the limit of %d", accessor,
                       MAX_TABLE_NUMBERS);
    }
    if (from->dense.view < 0) {
        table->numbers = sp_arena_alloc(&r->scratch, table->count * table->width * sizeof(double));
    } else if (!read_run(r, &from->dense, from->normalized, table)) {
        return false;
    }
    return from->sparse_count == 0 || apply_sparse(r, from, table);
}
