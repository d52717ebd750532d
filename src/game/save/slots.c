#include "game/save/slots.h"

#include "core/file.h"
#include "core/log.h"
#include "core/memory.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/version.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define LARGEST_WHOLE 9e18

static char *path_of(const char *folder, int slot, const char *ending)
{
    return sp_format("%s/slot_%d%s", folder, slot, ending);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const sp_value *)a)->key, ((const sp_value *)b)->key);
}

/// One spelling of a value, whatever its file's layout, order of keys or way of writing numbers.
static void spell(sp_text *text, const sp_value *value, sp_arena *arena)
{
    if (value->kind == SP_VALUE_NUMBER && value->number == floor(value->number) &&
        fabs(value->number) < LARGEST_WHOLE) {
        sp_text_printf(text, "%" PRId64 ",", (int64_t)value->number);
    } else if (value->kind == SP_VALUE_NUMBER) {
        uint64_t bits = 0;
        memcpy(&bits, &value->number, sizeof bits);
        sp_text_printf(text, "x%" PRIx64 ",", bits);
    } else if (value->kind == SP_VALUE_INT) {
        sp_text_printf(text, "%" PRId64 ",", value->integer);
    } else if (value->kind == SP_VALUE_TEXT) {
        sp_text_printf(text, "%zu:%s", strlen(value->text), value->text);
    } else if (!sp_value_has_children(value)) {
        sp_text_append(text, value->kind == SP_VALUE_NIL ? "n" : value->boolean ? "t" : "f");
    } else {
        bool has_keys = value->kind == SP_VALUE_TABLE;
        sp_value *items = value->items;
        if (has_keys && value->count > 1) {
            items = memcpy(sp_arena_alloc(arena, value->count * sizeof *items), items, value->count * sizeof *items);
            qsort(items, value->count, sizeof *items, compare_keys);
        }
        sp_text_append(text, has_keys ? "{" : "[");
        for (uint32_t i = 0; i < value->count; i++) {
            if (has_keys) {
                sp_text_printf(text, "%zu:%s", strlen(items[i].key), items[i].key);
            }
            spell(text, &items[i], arena);
        }
        sp_text_append(text, "]");
    }
}

/// Of all but its own key, as eight hex digits.
static const char *crc_of(const sp_value *save, sp_arena *arena)
{
    sp_value contents = sp_value_without(arena, save, "crc");
    sp_text text = {0};
    spell(&text, &contents, arena);
    unsigned long crc = crc32_z(0, (const unsigned char *)text.chars, text.length);
    sp_text_clear(&text);
    sp_text_printf(&text, "%08lx", crc);
    const char *digits = sp_arena_strdup(arena, text.chars);
    sp_text_deinit(&text);
    return digits;
}

static bool verify(const sp_value *save, sp_arena *arena, sp_error *err)
{
    const sp_value *crc = sp_value_find(save, "crc");
    if (!crc || crc->kind != SP_VALUE_TEXT) {
        return sp_fail(err, SP_ERR_SYNTAX, "the save is damaged: it has no CRC");
    }
    return sp_check_format_version(save, SP_SAVE_VERSION, err) &&
           (sp_same_name(crc->text, crc_of(save, arena)) ||
            sp_fail(err, SP_ERR_SYNTAX, "the save is damaged: its contents do not match its CRC"));
}

sp_slot_status sp_slot_read(const char *folder, int slot, sp_slot_copy copy, sp_arena *arena, sp_value *save,
                            sp_error *err)
{
    char *path = path_of(folder, slot, copy == SP_LATEST_COPY ? ".json" : ".previous.json");
    sp_slot_status status = SP_SAVE_DAMAGED;
    if (sp_file_kind_of(path) == SP_FILE_MISSING) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "slot %d %s", slot,
                     copy == SP_LATEST_COPY ? "is empty" : "has no previous copy");
        status = SP_SAVE_EMPTY;
    } else if (!sp_json_load(path, arena, save, err)) {
        sp_error_prefix(err, "the save is damaged: ");
    } else if (verify(save, arena, err)) {
        status = SP_SAVE_GOOD;
    } else {
        sp_error_in_file(err, path);
    }
    free(path);
    return status;
}

bool sp_slot_exists(const char *folder, int slot)
{
    char *path = path_of(folder, slot, ".json");
    bool exists = sp_file_kind_of(path) != SP_FILE_MISSING;
    free(path);
    return exists;
}

/// It is read back first, so that no good save gives way to one that would not load.
static bool compose(const sp_value *contents, sp_text *text, sp_arena *arena, sp_error *err)
{
    sp_value save = SP_EMPTY_TABLE;
    sp_value_append(arena, &save, "version", sp_value_int(SP_SAVE_VERSION));
    sp_value_append(arena, &save, "crc", SP_NIL);
    sp_value_merge(arena, &save, contents);
    sp_json_append_line(text, &save);
    if (!sp_json_parse(text->chars, text->length, arena, &save, err)) {
        return sp_error_prefix(err, "the game's state cannot be written: ");
    }
    sp_value_put(arena, &save, "crc", sp_value_text(crc_of(&save, arena)));
    sp_text_clear(text);
    sp_json_append_file(text, &save);
    return true;
}

static bool copy_file(const char *from, const char *to, sp_error *err)
{
    sp_text bytes = {0};
    bool ok = sp_file_read(from, SP_JSON_MAX_SIZE, &bytes, err) && sp_file_write(to, bytes.chars, bytes.length, err);
    sp_text_deinit(&bytes);
    return ok;
}

/// The slot is copied aside, replaced, and only then does that copy become the previous one. A damaged slot never does.
bool sp_slot_write(const char *folder, int slot, const sp_value *contents, sp_error *err)
{
    sp_arena arena = {0};
    sp_text text = {0};
    char *latest = path_of(folder, slot, ".json");
    char *aside = path_of(folder, slot, ".aside");
    char *previous = path_of(folder, slot, ".previous.json");
    bool keeps = sp_slot_read(folder, slot, SP_LATEST_COPY, &arena, &SP_NIL, NULL) == SP_SAVE_GOOD;
    bool is_ready = compose(contents, &text, &arena, err) && sp_folder_create(folder, err) &&
                    (!keeps || copy_file(latest, aside, err));
    bool ok = is_ready && sp_file_write(latest, text.chars, text.length, err);
    sp_error fault;
    if (ok && keeps && !sp_file_rename_over(aside, previous, &fault)) {
        sp_log_warn("SAVE", "the last save stays in %s: %s", aside, fault.message);
    } else if (!ok && is_ready && keeps) {
        sp_file_remove_tree(aside);
    }
    free(previous);
    free(aside);
    free(latest);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return ok;
}
