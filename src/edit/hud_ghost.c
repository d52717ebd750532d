#include "edit/hud_ghost.h"

#include "canvas/layering.h"
#include "ecs/query.h"
#include "game/hud/reading.h"
#include "game/minimap/minimap.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "scene/node.h"
#include "scene/placement.h"

static const double ghost_opacity = 0.55;

static void dress(sp_world *world, sp_entity item, sp_hud_topic topic)
{
    if (topic == SP_HUD_RADAR) {
        double size = 2 * sp_minimap_of(world)->radius;
        ((sp_ui_element *)sp_modify(world, item, &sp_ui_element_component))->size = (sp_vec2){size, size};
        sp_add(world, item, &sp_ui_painter_component, &(sp_ui_painter){sp_minimap_paint_radar});
    } else if (topic == SP_HUD_CROSSHAIR) {
        sp_add(world, item, &sp_ui_painter_component, &(sp_ui_painter){sp_crosshair_paint});
    }
}

sp_entity sp_hud_ghost_create(sp_world *world)
{
    if (!sp_hud_of(world)->has_built_in || sp_count(world, &sp_player_component) == 0) {
        return SP_NO_ENTITY;
    }
    bool is_replaced[SP_HUD_TOPIC_COUNT] = {0};
    for (sp_query q = SP_QUERY(world, &sp_hud_item_component); sp_query_next(&q);) {
        is_replaced[((const sp_hud_item *)q.items[0])->topic] = true;
    }
    sp_entity root = sp_hud_create_built_in(world);
    sp_add(world, root, &sp_opacity_component, &(sp_opacity){ghost_opacity});
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(world, root, at)) {
        const sp_hud_item *item = sp_get(world, at, &sp_hud_item_component);
        if (item && is_replaced[item->topic]) {
            sp_add(world, at, &sp_hidden_component, NULL);
        } else if (item) {
            dress(world, at, item->topic);
        }
    }
    return root;
}
