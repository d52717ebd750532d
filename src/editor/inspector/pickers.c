// Fields that name an asset or an entity: a list to search, and a place to drop on.
#include "editor/inspector/form.h"

#include "asset/kinds.h"
#include "core/path.h"
#include "editor/entity_icon.h"
#include "reflect/id.h"

#include <string.h>

enum {
    MOST_OFFERED = 300,
};

/// Returns what was dropped on the last widget, and outlines that while it is held there.
static const void *take_drop(const char *kind, const sp_field *field)
{
    bool is_dropped = false;
    const void *dragged = sp_gui_drop_target(kind, &is_dropped);
    bool fits = dragged && (field->kind == SP_KIND_ENTITY || sp_asset_fits(field->asset, dragged));
    if (dragged) {
        sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(fits ? SP_TONE_ACCENT : SP_TONE_ERROR), 4, 1.5);
    }
    return fits && is_dropped ? dragged : NULL;
}

static void offer_assets(const sp_form *form, const sp_form_part *part)
{
    sp_form_memory *memory = form->memory;
    sp_chooser *chooser = &memory->chooser;
    if (sp_gui_popup_is_new()) {
        sp_names_deinit(&memory->files);
        sp_assets_list(form->editor->document->project->root, part->field->asset, &memory->files);
    }
    sp_chooser_begin(chooser, SP_ICON_SEARCH " Search, or type a path");
    if (sp_is_empty(chooser->query) && sp_chooser_offer(chooser, "None", NULL)) {
        sp_form_set(form, part, sp_value_text(""));
    }
    if (sp_is_empty(chooser->query)) {
        sp_form_offer_fetching(form, part);
    }
    SP_EACH (char *, path, &memory->files) {
        if (chooser->count < MOST_OFFERED && sp_search_matches(chooser->query, *path) &&
            sp_chooser_offer(chooser, *path, NULL)) {
            sp_form_set(form, part, sp_value_text(*path));
        }
    }
    if (chooser->count == 0 && sp_chooser_offer(chooser, chooser->query, "as typed")) {
        sp_form_set(form, part, sp_value_text(chooser->query));
    }
}

void sp_form_pick_asset(const sp_form *form, const sp_form_part *part, double width)
{
    const char *path = part->value->kind == SP_VALUE_TEXT ? part->value->text : "";
    sp_form_take_fetched(form, part);
    sp_gui_next_width(width);
    if (sp_gui_begin_combo(sp_form_label(form, part), path[0] ? sp_path_name(path) : "None")) {
        offer_assets(form, part);
        sp_gui_end_combo();
        return;
    }
    sp_gui_tooltip(path);
    const char *dropped = take_drop(SP_DRAG_ASSET, part->field);
    if (dropped) {
        sp_form_set(form, part, sp_value_text(dropped));
    }
}

static void offer_entities(const sp_form *form, const sp_form_part *part)
{
    sp_editor *editor = form->editor;
    const sp_world *world = editor->document->world;
    sp_chooser *chooser = &form->memory->chooser;
    sp_chooser_begin(chooser, SP_ICON_SEARCH " Search");
    if (sp_is_empty(chooser->query) && sp_chooser_offer(chooser, "None", NULL)) {
        sp_form_set(form, part, SP_NIL);
    }
    sp_entities all = {0};
    sp_node_list(world, &all);
    for (size_t i = 0; i < all.count && chooser->count < MOST_OFFERED; i++) {
        const sp_node *node = sp_node_of(world, all.items[i]);
        if (sp_search_matches(chooser->query, node->tag) &&
            sp_chooser_offer(chooser, sp_entity_title(world, all.items[i]), sp_node_tag(world, node->parent))) {
            sp_form_set(form, part, sp_value_entity(&editor->arena, node->id));
        }
    }
    sp_array_deinit(&all);
}

void sp_form_pick_entity(const sp_form *form, const sp_form_part *part, double width)
{
    sp_editor *editor = form->editor;
    const sp_world *world = editor->document->world;
    sp_id id = 0;
    sp_id_read(part->value, &id);
    sp_entity entity = sp_node_find(world, id);
    const char *text = id == 0 ? "None" : SP_ICON_WARNING " Missing";
    if (!sp_entity_is_null(entity)) {
        text = sp_editor_format(editor, "%s %s", sp_entity_icon(world, entity), sp_entity_title(world, entity));
    }
    sp_gui_next_width(width);
    if (sp_gui_begin_combo(sp_form_label(form, part), text)) {
        offer_entities(form, part);
        sp_gui_end_combo();
        return;
    }
    const sp_id *dropped = take_drop(SP_DRAG_ENTITY, part->field);
    if (dropped) {
        sp_form_set(form, part, sp_value_entity(&editor->arena, *dropped));
    }
}
