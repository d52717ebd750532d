#include "game/ui/state.h"

#include <sprawl/audio.h>

#include "canvas/canvas.h"
#include "canvas/drawing.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/ui/focus.h"
#include "game/ui/layout.h"
#include "game/ui/paint.h"
#include "scene/node.h"

#define KNOB_SECONDS 0.1

#define SENDER                                                                                                         \
    SP_FIELD(sp_ui_event, entity, "Entity", .doc = "The element."), SP_FIELD(sp_ui_event, tag, "Tag", .doc = "Its tag.")

static const sp_field event_fields[] = {SENDER};

static const sp_field change_fields[] = {
    SENDER,
    SP_FIELD(sp_ui_event, value, "Value", .doc = "A slider's new value; 1 or 0 for a toggle."),
    SP_FIELD(sp_ui_event, on, "On", .doc = "Whether that is other than 0."),
};

const sp_type sp_ui_clicked_event =
    SP_TYPE(sp_ui_event, "UIClicked", event_fields, .doc = "The player has pressed a button, with any device.");
const sp_type sp_ui_changed_event =
    SP_TYPE(sp_ui_event, "UIChanged", change_fields, .doc = "The player has moved a slider or switched a toggle.");
const sp_type sp_ui_focused_event =
    SP_TYPE(sp_ui_event, "UIFocused", event_fields, .doc = "The focus has come to a control.");
const sp_type sp_ui_back_event =
    SP_TYPE(sp_ui_event, "UIBack", event_fields, .doc = "The player wants to leave the top modal panel.");

static void deinit_ui(void *resource)
{
    sp_ui *ui = resource;
    sp_array_deinit(&ui->boxes);
    sp_array_deinit(&ui->bookmarks);
    sp_array_deinit(&ui->happenings);
}

static const sp_ui no_ui = {0};

const sp_resource sp_ui_resource = {.type = {.size = sizeof(sp_ui), .defaults = &no_ui}, .deinit = deinit_ui};

sp_ui_box *sp_ui_box_of(const sp_ui *ui, sp_entity entity)
{
    for (size_t i = 1; i < ui->boxes.count; i++) {
        if (sp_entity_equal(ui->boxes.items[i].entity, entity)) {
            return &ui->boxes.items[i];
        }
    }
    return NULL;
}

void sp_ui_announce(sp_world *world, sp_ui *ui, const sp_type *type, const sp_ui_box *box)
{
    sp_array_push(&ui->happenings, (sp_ui_happening){type, box->entity});
    const sp_node *node = sp_node_of(world, box->entity);
    if (!node->transient) {
        double value = box->slider ? box->slider->value : box->toggle && box->toggle->on;
        sp_event_emit(world, type, &(sp_ui_event){node->id, node->tag, value, value != 0});
    }
}

void sp_ui_play(sp_world *world, const char *sound)
{
    if (sp_ui_theme_of(world)->sounds) {
        sp_audio_play_sound(world, sound, NULL, NULL);
    }
}

static void advance(sp_ui *ui)
{
    SP_EACH (sp_ui_box, box, &ui->boxes) {
        if (box->list) {
            box->list->scroll = box->scroll;
        }
        if (box->toggle) {
            box->toggle->slide = fmax(box->toggle->slide - SP_TICK_SECONDS / KNOB_SECONDS, 0);
        }
    }
}

/// The built-in menus do not count: opening one must not change how the scene is drawn.
static bool scene_has_ui(const sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_ui_element_component, &sp_node_component); sp_query_next(&q);) {
        if (!((const sp_node *)q.items[1])->transient) {
            return true;
        }
    }
    return false;
}

void sp_ui_update(sp_world *world, const sp_tick *tick)
{
    sp_display *display = sp_resource_modify(world, &sp_display_resource);
    display->has_ui = scene_has_ui(sp_worlds_shown(world));
    sp_ui *ui = sp_resource_modify(world, &sp_ui_resource);
    if (ui->boxes.count <= 1 && sp_entity_is_null(ui->focus) && sp_count(world, &sp_ui_element_component) == 0) {
        return;
    }
    sp_ui_lay_out(world, ui);
    if (tick) {
        sp_ui_settle_focus(world, ui);
        advance(ui);
    }
    sp_drawing_remove_from(world, SP_PASS_UI, SP_DRAWN_BY_UI);
    sp_drawing_set_source(world, SP_DRAWN_BY_UI);
    sp_ui_paint(world, ui);
    sp_drawing_set_source(world, SP_DRAWN_IN_PLAY);
}

bool sp_ui_wants_pointer(const sp_world *world)
{
    const sp_ui *ui = sp_resource_get(world, &sp_ui_resource);
    return ui->menu > 0 || !sp_entity_is_null(ui->focus) || sp_simulation_is_paused(world) ||
           sp_ui_theme_of(world)->frees_pointer || sp_canvas_is_flat(world);
}

bool sp_ui_blocks_game(const sp_world *world)
{
    return ((const sp_ui *)sp_resource_get(world, &sp_ui_resource))->menu > 0;
}
