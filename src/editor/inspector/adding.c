#include "editor/inspector/adding.h"

#include "ecs/fields.h"
#include "editor/inspector/form.h"

#include <string.h>

typedef struct offer {
    const sp_component *component;
    const char *title, *category;
    bool is_lua;
} offer;

/// The engine's own come first, and then the scripts' by category.
static int compare_offers(const void *first, const void *second)
{
    const offer *a = first;
    const offer *b = second;
    int by_category = a->is_lua != b->is_lua ? a->is_lua - b->is_lua : strcmp(a->category, b->category);
    return by_category != 0 ? by_category : strcmp(a->title, b->title);
}

static size_t gather(sp_editor *editor, const char *query, offer *offers)
{
    size_t count = 0;
    SP_EACH (const sp_component *const, each, &sp_world_registry(editor->document->world)->components) {
        const sp_component *component = *each;
        offer o = {component,
                   sp_is_empty(component->title) ? sp_form_words(editor, component->type.name) : component->title, "",
                   sp_scripts_file_of(component) != NULL};
        if (o.is_lua) {
            o.category =
                sp_editor_format(editor, "Lua: %s", sp_is_empty(component->category) ? "General" : component->category);
        }
        const char *words = sp_editor_format(editor, "%s %s %s", component->type.name, o.title, o.category);
        if (!component->permanent && sp_type_is_authored(&component->type) && sp_search_matches(query, words)) {
            offers[count++] = o;
        }
    }
    qsort(offers, count, sizeof *offers, compare_offers);
    return count;
}

static bool draw_offer(sp_editor *editor, sp_chooser *chooser, const offer *o, sp_entity entity)
{
    const sp_document *document = editor->document;
    bool is_there = document->selection.count == 1 && sp_has(document->world, entity, o->component) &&
                    !sp_component_is_implied(document->world, entity, o->component);
    bool is_chosen = false;
    sp_gui_push_disabled(is_there);
    if (is_there) {
        sp_gui_choice(o->title, SP_ICON_CHECK, false);
    } else if (sp_chooser_offer(chooser, o->title, NULL)) {
        sp_editor_ask(editor, "component.add",
                      SP_TABLE(&editor->arena, {"component", sp_value_text(o->component->type.name)}), 0);
        is_chosen = true;
    }
    sp_gui_pop_disabled();
    sp_gui_tooltip(o->component->type.doc);
    return is_chosen;
}

const sp_component *sp_adding_draw(sp_editor *editor, sp_chooser *chooser, sp_entity entity)
{
    if (sp_gui_button(SP_ICON_ADD " Add Component##Add Component", SP_BUTTON_PLAIN, -1)) {
        sp_gui_open_popup("add component");
    }
    if (!sp_gui_begin_popup("add component", 280)) {
        return NULL;
    }
    const sp_component *chosen = NULL;
    sp_chooser_begin(chooser, SP_ICON_SEARCH " Search");
    offer *offers =
        sp_arena_alloc(&editor->arena, sp_world_registry(editor->document->world)->components.count * sizeof *offers);
    size_t count = gather(editor, chooser->query, offers);
    if (sp_gui_begin_area("offers", (sp_vec2){0, 300}, 0)) {
        for (size_t i = 0; i < count; i++) {
            if (offers[i].is_lua && (i == 0 || strcmp(offers[i].category, offers[i - 1].category) != 0)) {
                sp_gui_text(SP_TONE_ACCENT, offers[i].category);
            }
            chosen = draw_offer(editor, chooser, &offers[i], entity) ? offers[i].component : chosen;
        }
        sp_gui_end_area();
    }
    sp_gui_end_popup();
    return chosen;
}
