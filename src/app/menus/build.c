#include "app/menus/build.h"

#include "scene/node.h"

/// Beyond what a scene may state.
#define ABOVE_ALL 2000000

sp_entity sp_menu_add(sp_world *world, sp_entity parent, const char *tag, const sp_component *component,
                      const void *value)
{
    sp_entity entity = sp_node_spawn_transient(world, parent, tag);
    sp_add(world, entity, component, value);
    return entity;
}

sp_entity sp_menu_add_panel(sp_world *world, const char *tag, sp_vec2 size)
{
    sp_entity panel = sp_menu_add(world, SP_NO_ENTITY, tag, &sp_ui_panel_component,
                                  &(sp_ui_panel){.modal = true, .background = true, .dims = true});
    sp_menu_element(world, panel)->size = size;
    sp_menu_element(world, panel)->order = ABOVE_ALL;
    return panel;
}

sp_entity sp_menu_add_row(sp_world *world, sp_entity parent, double gap)
{
    return sp_menu_add(world, parent, "Row", &sp_ui_layout_component,
                       &(sp_ui_layout){.direction = SP_UI_ROW, .gap = gap, .align = SP_UI_MIDDLE});
}

sp_entity sp_menu_add_label(sp_world *world, sp_entity parent, const char *text, sp_ui_text_style style,
                            sp_alignment alignment)
{
    return sp_menu_add(world, parent, "Label", &sp_ui_label_component,
                       &(sp_ui_label){.text = (char *)text, .style = style, .alignment = alignment});
}

sp_entity sp_menu_add_button(sp_world *world, sp_entity parent, const char *text, double width)
{
    sp_entity button = sp_menu_add(world, parent, text, &sp_ui_button_component, &(sp_ui_button){.text = (char *)text});
    sp_menu_element(world, button)->size.x = width;
    return button;
}

void sp_menu_set_text(char **field, const char *text)
{
    free(*field);
    *field = sp_strdup(text);
}
