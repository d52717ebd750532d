// Rows, and the fields that hold others.
#include "editor/inspector/form.h"

#include "core/hash.h"
#include "reflect/get.h"

#include <string.h>

enum {
    MOST_ITEMS_SHOWN = 200,
};

static const double nesting = 10;

void sp_form_memory_deinit(sp_form_memory *memory)
{
    free(memory->chooser.query);
    free(memory->typed);
    free(memory->new_key);
    sp_fetching_deinit(&memory->fetching);
    sp_names_deinit(&memory->files);
}

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

const char *sp_form_words(sp_editor *editor, const char *name)
{
    char *words = sp_arena_alloc(&editor->arena, 2 * strlen(name) + 1);
    size_t length = 0;
    for (const char *at = name; *at; at++) {
        bool starts_word = at > name && ((is_lower(at[-1]) && !is_lower(*at) && *at != ' ') ||
                                         (is_upper(at[-1]) && is_upper(*at) && is_lower(at[1])));
        if (starts_word) {
            words[length++] = ' ';
        }
        words[length++] = (char)(at == name && is_lower(*at) ? *at - 'a' + 'A' : *at);
    }
    return words;
}

uint64_t sp_form_gesture(const sp_form *form, const char *path)
{
    return sp_hash_combine(form->editor->gesture, sp_hash_text(path));
}

const char *sp_form_label(const sp_form *form, const sp_form_part *part)
{
    return sp_editor_format(form->editor, "##%s", part->path);
}

/// A copy of `tree` with `fresh` in the place of `old`, which is one of its own values.
static sp_value with_part(sp_arena *arena, const sp_value *tree, const sp_value *old, const sp_value *fresh)
{
    sp_value copy = tree == old ? *fresh : *tree;
    if (tree != old && sp_value_has_children(tree)) {
        copy = (sp_value){tree->kind};
        for (uint32_t i = 0; i < tree->count; i++) {
            sp_value_append(arena, &copy, tree->items[i].key, with_part(arena, &tree->items[i], old, fresh));
        }
    }
    return copy;
}

void sp_form_set(const sp_form *form, const sp_form_part *part, sp_value value)
{
    // One axis of a vector goes by itself, so that several entities each keep their other two.
    bool is_axis = part->field->kind == SP_KIND_NUMBER && form->top_value->kind == SP_VALUE_LIST &&
                   part->value >= form->top_value->items &&
                   part->value < form->top_value->items + form->top_value->count;
    if (is_axis && form->changes_parts) {
        form->change(form, part->path, &value);
        return;
    }
    sp_value whole = with_part(&form->editor->arena, form->top_value, part->value, &value);
    form->change(form, form->top_path, &whole);
}

static double label_width(const sp_field *field)
{
    bool is_wide = field->kind == SP_KIND_VEC3 || field->kind == SP_KIND_QUAT;
    return sp_clamp((is_wide ? 0.3 : 0.44) * sp_gui_room().x, 60, 190);
}

static const char *help_for(const sp_form *form, const sp_field *field)
{
    char range[80] = "";
    if (field->has_range && field->max - field->min < 1e6) {
        sp_field_describe_range(field, range, sizeof range);
    }
    return sp_editor_format(form->editor, "%s%s%s%s%s%s%s%s", sp_or_empty(field->name), field->doc ? "\n" : "",
                            sp_or_empty(field->doc), range[0] || field->unit ? "\n" : "", range,
                            range[0] && field->unit ? " " : "", !range[0] && field->unit ? "in " : "",
                            sp_or_empty(field->unit));
}

static void draw_part(const sp_form *form, const sp_form_part *part, const char *title, sp_gui_tone tone, double spare);

static void draw_members(const sp_form *form, const sp_form_part *part)
{
    const sp_type *type = part->field->type;
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        sp_form_part member = {field, sp_editor_format(form->editor, "%s.%s", part->path, field->name),
                               sp_value_find(part->value, field->name)};
        if (member.value && !(field->flags & SP_FIELD_STATE)) {
            draw_part(form, &member, sp_form_words(form->editor, field->name), SP_TONE_DIM, 0);
        }
    }
}

/// What a new item of a list or a map starts as: a copy of the last, or else the defaults.
static sp_value new_item(const sp_form *form, const sp_form_part *part)
{
    sp_arena *arena = &form->editor->arena;
    const sp_field *item = part->field->item;
    if (part->value->count > 0) {
        return part->value->items[part->value->count - 1];
    }
    if (item->kind == SP_KIND_STRUCT) {
        return SP_EMPTY_TABLE;
    }
    sp_value zero = sp_field_get(item, sp_arena_alloc(arena, part->field->item_size), arena);
    return sp_value_is_number(&zero) && item->has_range ? sp_value_number(sp_clamp(0, item->min, item->max)) : zero;
}

/// Leaves one item out, and then adds one; either may be NULL.
static void change_items(const sp_form *form, const sp_form_part *part, const sp_value *removed, const sp_value *added)
{
    sp_arena *arena = &form->editor->arena;
    sp_value items = {part->field->kind == SP_KIND_MAP ? SP_VALUE_TABLE : SP_VALUE_LIST};
    for (uint32_t i = 0; i < part->value->count; i++) {
        if (&part->value->items[i] != removed) {
            sp_value_append(arena, &items, part->value->items[i].key, part->value->items[i]);
        }
    }
    if (added) {
        sp_value_append(arena, &items, added->key, *added);
    }
    sp_form_set(form, part, items);
}

static void draw_adder(const sp_form *form, const sp_form_part *part)
{
    sp_form_memory *memory = form->memory;
    bool is_map = part->field->kind == SP_KIND_MAP;
    const char *label = sp_editor_format(form->editor, SP_ICON_ADD " Add##Add to %s", part->path);
    bool adds = sp_gui_button(label, SP_BUTTON_PLAIN, 0);
    if (adds && is_map) {
        sp_gui_open_popup("key");
        adds = false;
    }
    if (sp_gui_begin_popup("key", 220)) {
        if (sp_gui_popup_is_new()) {
            sp_gui_focus_next();
        }
        sp_gui_next_width(-1);
        adds = sp_gui_text_field("##New key", &memory->new_key, "Its name, and then Enter", 1) == SP_TYPING_ENTERED &&
               !sp_is_empty(memory->new_key) && !sp_value_find(part->value, memory->new_key);
        if (adds) {
            sp_gui_close_popup();
        }
        sp_gui_end_popup();
    }
    if (adds) {
        sp_value item = new_item(form, part);
        item.key = is_map ? memory->new_key : NULL;
        change_items(form, part, NULL, &item);
    }
}

static void draw_items(const sp_form *form, const sp_form_part *part)
{
    sp_editor *editor = form->editor;
    for (uint32_t i = 0; i < part->value->count && i < MOST_ITEMS_SHOWN; i++) {
        const sp_value *value = &part->value->items[i];
        sp_form_part item = {part->field->item, sp_editor_format(editor, "%s[%u]", part->path, i), value};
        sp_vec2 corner = {sp_gui_pen().x + sp_gui_room().x - sp_gui_row_height(), sp_gui_pen().y};
        sp_gui_push_number(i);
        draw_part(form, &item, value->key ? value->key : sp_editor_format(editor, "%u", i), SP_TONE_DIM,
                  sp_gui_row_height() + 2);
        sp_vec2 below = sp_gui_pen();
        sp_gui_set_pen(corner);
        if (sp_gui_tool(SP_ICON_CLOSE, sp_editor_format(editor, "Remove %s", item.path), false)) {
            change_items(form, part, value, NULL);
        }
        sp_gui_set_pen(below);
        sp_gui_pop_id();
    }
    if (part->value->count > MOST_ITEMS_SHOWN) {
        sp_gui_text(SP_TONE_DIM, sp_editor_format(editor, "and %u more", part->value->count - MOST_ITEMS_SHOWN));
    }
    draw_adder(form, part);
}

static void explain_label(const sp_form *form, const sp_form_part *part)
{
    sp_gui_name_item(sp_editor_format(form->editor, "%s label", part->path));
    if (sp_gui_item_is_hovered()) {
        sp_gui_tooltip(help_for(form, part->field));
    }
    if (part->value == form->top_value && sp_gui_begin_context_menu("field menu")) {
        if (sp_gui_menu_item("Reset to Default", NULL, false, true)) {
            form->change(form, form->top_path, NULL);
        }
        sp_gui_end_popup();
    }
}

/// `spare` is the width to leave free at the right of its first row.
static void draw_part(const sp_form *form, const sp_form_part *part, const char *title, sp_gui_tone tone, double spare)
{
    sp_kind kind = part->field->kind;
    sp_gui_push_id(part->path);
    if (kind != SP_KIND_STRUCT && kind != SP_KIND_LIST && kind != SP_KIND_MAP) {
        sp_gui_caption(tone, title, spare > 0 && strlen(title) < 4 ? 24 : label_width(part->field));
        explain_label(form, part);
        sp_gui_same_line();
        sp_form_scalar(form, part, fmax(sp_gui_room().x - spare, 30));
        sp_gui_pop_id();
        return;
    }
    bool is_open = sp_gui_fold(title, sp_gui_room().x - spare);
    explain_label(form, part);
    if (kind != SP_KIND_STRUCT) {
        const char *count = sp_editor_format(form->editor, "%u", part->value->count);
        sp_gui_box box = sp_gui_item_box();
        sp_gui_draw_text((sp_vec2){box.max.x - sp_gui_text_width(count) - 8, box.min.y + 4}, sp_gui_color(SP_TONE_DIM),
                         count, 0);
    }
    if (is_open) {
        sp_gui_indent(nesting);
        (kind == SP_KIND_STRUCT ? draw_members : draw_items)(form, part);
        sp_gui_indent(-nesting);
    }
    sp_gui_pop_id();
}

void sp_form_field(sp_form *form, const char *prefix, const sp_field *field, const sp_value *value, bool is_stated)
{
    const char *title = sp_form_words(form->editor, field->name);
    if (!sp_search_matches(form->query, title) && !sp_search_matches(form->query, field->name)) {
        return;
    }
    form->top_path = sp_editor_format(form->editor, "%s.%s", prefix, field->name);
    form->top_value = value;
    sp_gui_tone tone = is_stated ? SP_TONE_TEXT : SP_TONE_DIM;
    draw_part(form, &(sp_form_part){field, form->top_path, value}, title, form->mixed ? SP_TONE_ACCENT : tone, 0);
}

void sp_form_fields(sp_form *form, const char *prefix, const sp_type *type, const sp_value *values,
                    const sp_value *stated)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        const sp_value *value = sp_value_find(values, field->name);
        if (value && !(field->flags & SP_FIELD_STATE)) {
            sp_form_field(form, prefix, field, value, sp_value_find(stated, field->name) != NULL);
        }
    }
}
