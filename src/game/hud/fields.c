#include "game/hud/reading.h"

#include "canvas/layering.h"
#include "core/text.h"
#include "game/common/notices.h"
#include "game/ui/elements.h"

#include <string.h>

static const char *const topic_names[] = {"HEALTH",  "ARMOR", "MONEY",    "STARS",     "WEAPON", "AMMO",  "CROSSHAIR",
                                          "HURT",    "CLOCK", "SPEED",    "NITRO",     "ZONE",   "RADAR", "KEY",
                                          "MESSAGE", "TITLE", "SUBTITLE", "OBJECTIVE", "PROMPT", "TIMER", NULL};

_Static_assert(SP_HUD_TOPIC_COUNT - SP_HUD_MESSAGE == SP_NOTICE_KIND_COUNT, "each kind of notice is a topic");

static const sp_field item_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_hud_item, topic, "Shows", .names = topic_names,
                .doc = "It takes the place of the built-in item that shows the same."),
    SP_FIELD(sp_hud_item, format, "Format", .flags = SP_FIELD_MENDS,
             .doc = "Words for its labels, in which {} stands for the usual text and {value} for the bare number."),
};

const sp_component sp_hud_item_component = {
    .type = SP_TYPE(sp_hud_item, "HudItem", item_fields,
                    .doc = "Keeps the first UILabel and UIBar on it or under it up to date, and hides it while it has "
                           "nothing to show."),
    .needs = (const sp_need[]){{&sp_ui_element_component, NULL}, {&sp_opacity_component, NULL}, {0}},
};

static const sp_field hud_fields[] = {
    SP_FIELD(sp_hud, has_built_in, "BuiltIn", .doc = "If false, there are only the scene's own HudItems."),
    SP_FIELD(sp_hud, is_visible, "Visible", .doc = "If false, only subtitles and titles show."),
    SP_FIELD(sp_hud, has_map, "Map", .doc = "The Map action opens the full map."),
    SP_FIELD(sp_hud, uses_miles, "Miles", .doc = "The speed is in miles an hour."),
    SP_FIELD(sp_hud, hurt_seconds, "HurtTime", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, SP_LONGEST_HURT),
             .doc = "Since the player was last hurt."),
};

static const sp_hud hud_defaults = {
    .has_built_in = true, .is_visible = true, .has_map = true, .hurt_seconds = SP_LONGEST_HURT};

const sp_resource sp_hud_resource = {
    .type = SP_TYPE(sp_hud, "hud", hud_fields, .defaults = &hud_defaults, .doc = "What the screen tells the player."),
    .is_shared = true,
};

void sp_hud_show_message(sp_world *world, const char *text, double seconds)
{
    sp_notice_post(world, SP_NOTICE_MESSAGE, text, seconds >= 0 ? seconds : 0);
}

void sp_hud_set_visible(sp_world *world, bool is_visible)
{
    ((sp_hud *)sp_resource_modify(world, &sp_hud_resource))->is_visible = is_visible;
}

static bool find_topic(sp_call *call, sp_hud_topic first, sp_hud_topic *topic)
{
    for (*topic = first; *topic < SP_HUD_TOPIC_COUNT; ++*topic) {
        if (sp_same_name(topic_names[*topic], call->in[0].text)) {
            return true;
        }
    }
    return sp_fail(call->err, SP_ERR_RANGE, "\"%s\" is none of the topics from %s to TIMER", call->in[0].text,
                   topic_names[first]);
}

static void show_notice(sp_call *call)
{
    sp_hud_topic topic;
    if (find_topic(call, SP_HUD_MESSAGE, &topic)) {
        sp_notice_post(call->world, (sp_notice_kind)(topic - SP_HUD_MESSAGE), call->in[1].text,
                       fmax(call->in[2].number, 0));
    }
}

static void read_topic(sp_call *call)
{
    sp_hud_topic topic;
    if (find_topic(call, SP_HUD_HEALTH, &topic)) {
        sp_reading reading;
        sp_hud_read(call->world, topic, &reading);
        const char *text = reading.opacity > 0 ? reading.text : "";
        call->out[0].text = sp_arena_strndup(call->arena, text, strlen(text));
        call->out[1].boolean = reading.opacity > 0;
    }
}

SP_FUNCTION(show_message, sp_hud_show_message(call->world, in[0].text, in[1].number), .name = "Hud.ShowMessage",
            .doc = "In the corner, in place of the last.",
            .params = {{"text", SP_SLOT_TEXT}, {"seconds", SP_SLOT_NUMBER}});

SP_FUNCTION(
    show, show_notice(call), .name = "Hud.Show",
    .doc = "The same for a MESSAGE, TITLE, SUBTITLE, OBJECTIVE, PROMPT or TIMER. With 0 seconds it lasts a tick.",
    .params = {{"topic", SP_SLOT_TEXT}, {"text", SP_SLOT_TEXT}, {"seconds", SP_SLOT_NUMBER}});

SP_FUNCTION(read_one, read_topic(call), .name = "Hud.Read", .doc = "What an item that Shows that topic would say now.",
            .params = {{"topic", SP_SLOT_TEXT}}, .results = {{"text", SP_SLOT_TEXT}, {"shows", SP_SLOT_BOOL}});

SP_FUNCTION(set_visible, sp_hud_set_visible(call->world, in[0].boolean), .name = "Hud.SetVisible",
            .doc = "If false, only subtitles and titles show.", .params = {{"visible", SP_SLOT_BOOL}});

const sp_function *const sp_hud_functions[] = {&show_message, &show, &read_one, &set_visible, NULL};
