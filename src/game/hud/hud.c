// Writing each topic's reading to the items that show it.
#include "game/hud/reading.h"

#include "canvas/layering.h"
#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/health.h"
#include "game/cutscene/playback.h"
#include "game/minimap/minimap.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "scene/node.h"
#include "scene/placement.h"

#include <string.h>

/// Holds the root of the world's built-in HUD.
static const sp_resource built_in_resource = {.type = {.size = sizeof(sp_entity)}};

void sp_hud_read(const sp_world *world, sp_hud_topic topic, sp_reading *reading)
{
    sp_reading_take(world, sp_player_find(world), topic, reading);
    bool is_cleared = !sp_hud_of(world)->is_visible || sp_cutscene_bar_height(world) > 0;
    if (is_cleared && topic != SP_HUD_SUBTITLE && topic != SP_HUD_TITLE) {
        reading->opacity = 0;
    }
}

/// On the entity, or else on the first of its descendants that has it and belongs to no other item.
static void *find_part(sp_world *world, sp_entity entity, const sp_component *component)
{
    void *part = sp_modify(world, entity, component);
    for (sp_entity child = sp_node_of(world, entity)->first_child; !part && !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        part = sp_has(world, child, &sp_hud_item_component) ? NULL : find_part(world, child, component);
    }
    return part;
}

static char *format_text(const char *format, const sp_reading *reading)
{
    sp_text text = {0};
    for (const char *at = sp_is_empty(format) ? "{}" : format; *at; at++) {
        if (strncmp(at, "{}", 2) == 0) {
            sp_text_append(&text, reading->text);
            at += 1;
        } else if (strncmp(at, "{value}", 7) == 0) {
            sp_text_printf(&text, "%.0f", reading->value);
            at += 6;
        } else {
            sp_text_printf(&text, "%c", *at);
        }
    }
    return text.chars;
}

static void set_hidden(sp_world *world, sp_entity entity, bool is_hidden)
{
    if (is_hidden && !sp_has(world, entity, &sp_hidden_component)) {
        sp_add(world, entity, &sp_hidden_component, NULL);
    } else if (!is_hidden) {
        sp_remove(world, entity, &sp_hidden_component);
    }
}

static void give_painter(sp_world *world, sp_entity entity, sp_hud_topic topic)
{
    static const sp_ui_painter painters[SP_HUD_TOPIC_COUNT] = {
        [SP_HUD_CROSSHAIR] = {sp_crosshair_paint},
        [SP_HUD_HURT] = {sp_hurt_paint},
        [SP_HUD_KEY] = {sp_key_paint},
        [SP_HUD_RADAR] = {sp_minimap_paint_radar},
    };
    bool has_picture = find_part(world, entity, &sp_ui_image_component) != NULL;
    sp_ui_painter painter = has_picture && topic != SP_HUD_RADAR ? (sp_ui_painter){0} : painters[topic];
    sp_ui_painter *now = sp_modify(world, entity, &sp_ui_painter_component);
    if (now) {
        *now = painter;
    } else if (painter.paint) {
        sp_add(world, entity, &sp_ui_painter_component, &painter);
    }
}

static void show(sp_world *world, sp_entity entity, const sp_hud_item *item, const sp_reading *reading)
{
    sp_opacity *opacity = sp_modify(world, entity, &sp_opacity_component);
    sp_ui_bar *bar = find_part(world, entity, &sp_ui_bar_component);
    sp_ui_label *label = find_part(world, entity, &sp_ui_label_component);
    opacity->value = reading->opacity;
    if (bar) {
        bar->value = reading->value;
        bar->max = reading->max;
    }
    if (label) {
        free(label->text);
        label->text = format_text(item->format, reading);
    }
    give_painter(world, entity, item->topic);
}

static void note_hurts(sp_world *world, const sp_tick *tick)
{
    double seconds = fmin(sp_hud_of(world)->hurt_seconds + tick->dt, SP_LONGEST_HURT);
    sp_id player = sp_node_id(world, sp_player_find(world));
    sp_event_reader hurts = sp_events_read(world, &sp_hurt_event, tick->events);
    for (const sp_harm *harm; player && (harm = sp_event_next(&hurts)) != NULL;) {
        seconds = harm->target == player ? 0 : seconds;
    }
    if (seconds != sp_hud_of(world)->hurt_seconds) {
        ((sp_hud *)sp_resource_modify(world, &sp_hud_resource))->hurt_seconds = seconds;
    }
}

/// It is made when it first has something to show.
static void keep_built_in(sp_world *world, bool is_needed)
{
    sp_entity *root = sp_resource_modify(world, &built_in_resource);
    if (!sp_hud_of(world)->has_built_in) {
        sp_world_delete_entity(world, *root);
    } else if (is_needed && !sp_world_is_alive(world, *root)) {
        *root = sp_hud_create_built_in(world);
    }
}

static void update_item(sp_world *world, sp_entity entity, const sp_reading *readings, const bool *is_replaced)
{
    const sp_hud_item *item = sp_get(world, entity, &sp_hud_item_component);
    bool is_built_in = sp_node_of(world, entity)->transient;
    bool shows = readings[item->topic].opacity > 0 && !(is_built_in && is_replaced[item->topic]);
    if (shows) {
        show(world, entity, item, &readings[item->topic]);
    }
    if (is_built_in && item->topic == SP_HUD_RADAR) {
        double size = 2 * sp_minimap_of(world)->radius;
        ((sp_ui_element *)sp_modify(world, entity, &sp_ui_element_component))->size = (sp_vec2){size, size};
    }
    set_hidden(world, entity, !shows);
}

void sp_hud_update(sp_world *world, const sp_tick *tick)
{
    if (!tick || sp_worlds_shown(world) != world) {
        return;
    }
    note_hurts(world, tick);
    sp_reading readings[SP_HUD_TOPIC_COUNT];
    bool is_needed = false;
    for (sp_hud_topic topic = 0; topic < SP_HUD_TOPIC_COUNT; topic++) {
        sp_hud_read(world, topic, &readings[topic]);
        is_needed = is_needed || readings[topic].opacity > 0;
    }
    keep_built_in(world, is_needed);

    bool is_replaced[SP_HUD_TOPIC_COUNT] = {0};
    sp_entities items = {0};
    for (sp_query q = SP_QUERY(world, &sp_hud_item_component, &sp_node_component); sp_query_next(&q);) {
        is_replaced[((const sp_hud_item *)q.items[0])->topic] |= !((const sp_node *)q.items[1])->transient;
        sp_array_push(&items, q.entity);
    }
    SP_EACH (const sp_entity, item, &items) {
        update_item(world, *item, readings, is_replaced);
    }
    sp_array_deinit(&items);
}
