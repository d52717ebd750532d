#include "edit/ui_spots.h"

#include "game/hud/hud.h"
#include "game/ui/layout.h"
#include "scene/node.h"

sp_display sp_document_display_for(const sp_document *document, sp_vec2 window)
{
    const sp_project_settings *settings = &document->project->manifest.settings;
    sp_display display = *sp_display_of(document->world);
    display.window = window;
    display.canvas.x = settings->virtual_width > 0 ? settings->virtual_width : window.x;
    display.canvas.y = settings->virtual_height > 0 ? settings->virtual_height : window.y;
    return display;
}

sp_display sp_document_swap_display(const sp_document *document, sp_display display)
{
    sp_display *own = sp_resource_modify(document->world, &sp_display_resource);
    sp_display before = *own;
    *own = display;
    return before;
}

static sp_ui_spot spot_of(const sp_world *world, const sp_ui *ui, const sp_ui_box *box)
{
    sp_vec2 padding = box->layout ? box->layout->padding : (sp_vec2){0};
    bool is_leaf = box->label || box->image || box->bar || sp_ui_is_control(box);
    bool is_drawn = is_leaf || box->panel;
    bool has_children = box->end > (size_t)(box - ui->boxes.items) + 1;
    return (sp_ui_spot){
        .id = sp_node_id(world, box->entity),
        .parent = sp_node_id(world, ui->boxes.items[box->parent].entity),
        .rect = box->rect,
        .room = sp_ui_inset(box->rect, padding.x, padding.y),
        .direction = box->layout ? box->layout->direction : SP_UI_FREE,
        .is_container = !is_leaf && !sp_has(world, box->entity, &sp_hud_item_component),
        .is_blank = !is_drawn && !has_children,
        .is_sheet = !is_drawn && box->element->fills_width && box->element->fills_height,
    };
}

void sp_ui_spots_list(const sp_document *document, sp_vec2 window, sp_ui_spots *spots)
{
    sp_display usual = sp_document_swap_display(document, sp_document_display_for(document, window));
    sp_ui ui = {0};
    sp_ui_lay_out(document->world, &ui);
    spots->count = 0;
    SP_EACH (const sp_ui_box, box, &ui.boxes) {
        sp_array_push(spots, spot_of(document->world, &ui, box));
    }
    sp_array_deinit(&ui.boxes);
    sp_document_swap_display(document, usual);
}

const sp_ui_spot *sp_ui_spots_find(const sp_ui_spots *spots, sp_id id)
{
    SP_EACH (const sp_ui_spot, spot, spots) {
        if (spot->id == id) {
            return spot;
        }
    }
    return NULL;
}

static int third_of(double along, double length)
{
    return (along > length / 3) + (along > 2 * length / 3);
}

sp_ui_anchor sp_ui_nearest_anchor(sp_rect room, sp_rect rect)
{
    return (sp_ui_anchor)(3 * third_of(rect.y + rect.height / 2 - room.y, room.height) +
                          third_of(rect.x + rect.width / 2 - room.x, room.width));
}
