#include "game/ui/gather.h"

#include "canvas/layering.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/placement.h"

typedef struct sibling {
    sp_entity entity;
    int rank;
    uint64_t position;
} sibling;

typedef SP_ARRAY(sibling) siblings;

static int compare_siblings(const void *first, const void *second)
{
    const sibling *a = first;
    const sibling *b = second;
    return a->rank != b->rank ? a->rank - b->rank : (a->position > b->position) - (a->position < b->position);
}

/// Of two with the same Order, a modal panel lies on top.
static void note_sibling(const sp_world *world, sp_entity entity, uint64_t position, siblings *found)
{
    const sp_ui_element *element = sp_get(world, entity, &sp_ui_element_component);
    if (element && !sp_has(world, entity, &sp_hidden_component)) {
        const sp_ui_panel *panel = sp_get(world, entity, &sp_ui_panel_component);
        sp_array_push(found, (sibling){entity, 2 * element->order + (panel && panel->modal), position});
    }
}

static bool is_hidden(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        if (sp_has(world, entity, &sp_hidden_component)) {
            return true;
        }
    }
    return false;
}

static sp_ui_box box_of(sp_world *world, sp_entity entity, const sp_ui_box *parent)
{
    const sp_ui_element *element = sp_get(world, entity, &sp_ui_element_component);
    const sp_opacity *opacity = sp_get(world, entity, &sp_opacity_component);
    double faded = parent->opacity * (opacity ? opacity->value : 1);
    return (sp_ui_box){
        .entity = entity,
        .element = element,
        .layout = sp_get(world, entity, &sp_ui_layout_component),
        .panel = sp_get(world, entity, &sp_ui_panel_component),
        .label = sp_get(world, entity, &sp_ui_label_component),
        .image = sp_get(world, entity, &sp_ui_image_component),
        .bar = sp_get(world, entity, &sp_ui_bar_component),
        .button = sp_get(world, entity, &sp_ui_button_component),
        .slider = sp_modify(world, entity, &sp_ui_slider_component),
        .toggle = sp_modify(world, entity, &sp_ui_toggle_component),
        .list = sp_modify(world, entity, &sp_ui_list_component),
        .opacity = sp_entity_is_null(parent->entity) ? sp_layering_of(world, entity).opacity : faded,
        .disabled = parent->disabled || element->disabled,
        .focusable = parent->focusable && element->focusable,
    };
}

/// Adds them, each followed by its descendants, as the children of the last box. It frees the list.
static void add_children(sp_world *world, sp_ui *ui, siblings *children)
{
    size_t parent = ui->boxes.count - 1;
    if (children->count > 1) {
        qsort(children->items, children->count, sizeof *children->items, compare_siblings);
    }
    SP_EACH (const sibling, child, children) {
        sp_ui_box box = box_of(world, child->entity, &ui->boxes.items[parent]);
        box.parent = parent;
        ui->menu = box.panel && box.panel->modal ? ui->boxes.count : ui->menu;
        sp_array_push(&ui->boxes, box);
        siblings next = {0};
        for (sp_entity e = sp_node_of(world, child->entity)->first_child; !sp_entity_is_null(e);
             e = sp_node_of(world, e)->next_sibling) {
            note_sibling(world, e, next.count, &next);
        }
        add_children(world, ui, &next);
    }
    ui->boxes.items[parent].end = ui->boxes.count;
    sp_array_deinit(children);
}

void sp_ui_gather(sp_world *world, sp_ui *ui)
{
    static const sp_ui_element screen = {0};
    ui->boxes.count = ui->menu = 0;
    sp_array_push(&ui->boxes, (sp_ui_box){.element = &screen, .opacity = 1, .focusable = true});
    siblings roots = {0};
    for (sp_query q = SP_QUERY(world, &sp_ui_element_component, &sp_node_component); sp_query_next(&q);) {
        const sp_node *node = q.items[1];
        if (!sp_has(world, node->parent, &sp_ui_element_component) && !is_hidden(world, node->parent)) {
            note_sibling(world, q.entity, node->order, &roots);
        }
    }
    add_children(world, ui, &roots);
}
