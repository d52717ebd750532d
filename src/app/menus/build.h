/// Making the menus' transient elements.
#pragma once

#include "game/ui/ui.h"

/// A child of `parent` with one UI component, whose value may be NULL.
sp_entity sp_menu_add(sp_world *world, sp_entity parent, const char *tag, const sp_component *component,
                      const void *value);

/// A modal panel over all of the game's own UI.
sp_entity sp_menu_add_panel(sp_world *world, const char *tag, sp_vec2 size);

sp_entity sp_menu_add_row(sp_world *world, sp_entity parent, double gap);
sp_entity sp_menu_add_label(sp_world *world, sp_entity parent, const char *text, sp_ui_text_style style,
                            sp_alignment alignment);

/// Its tag is its text. A width of 0 fits.
sp_entity sp_menu_add_button(sp_world *world, sp_entity parent, const char *text, double width);

static inline sp_ui_element *sp_menu_element(sp_world *world, sp_entity entity)
{
    return sp_modify(world, entity, &sp_ui_element_component);
}

/// Replaces the text of a component.
void sp_menu_set_text(char **field, const char *text);
