#include "game/mission/mission.h"

#include <sprawl/cutscene.h>
#include <sprawl/interior.h>
#include <sprawl/money.h>

#include "core/encoding.h"
#include "game/common/combat.h"
#include "game/common/control.h"
#include "game/common/notices.h"
#include "game/door/passage.h"

#include <string.h>

#define VERDICT_SECONDS 4.0
#define OFFER_SECONDS 10.0
#define LONGEST_TIMER 1e6

enum {
    LONGEST_ID = 100,
};

static sp_missions *modify(sp_world *world)
{
    return sp_resource_modify(world, &sp_missions_resource);
}

/// `text` may be the field's own. It is mended, since a save must be able to hold it.
static void set_text(char **field, const char *text)
{
    char *copy = sp_is_empty(text) ? NULL : sp_utf8_mended(text);
    free(*field);
    *field = copy;
}

/// The count if it is not there.
static size_t place_among(const sp_names *names, const char *name)
{
    size_t place = 0;
    while (place < names->count && strcmp(sp_or_empty(names->items[place]), sp_or_empty(name)) != 0) {
        place++;
    }
    return place;
}

static void set_listed(sp_names *names, const char *name, bool is_listed)
{
    size_t place = place_among(names, name);
    if (is_listed && place == names->count) {
        sp_array_push(names, sp_strdup(name));
    } else if (!is_listed && place < names->count) {
        free(names->items[place]);
        sp_array_erase(names, place, 1);
    }
}

const char *sp_mission_get_active(const sp_world *world)
{
    return sp_is_empty(sp_missions_of(world)->active) ? NULL : sp_missions_of(world)->active;
}

bool sp_mission_is_completed(const sp_world *world, const char *mission)
{
    return place_among(&sp_missions_of(world)->completed, mission) < sp_missions_of(world)->completed.count;
}

bool sp_mission_has_failed(const sp_world *world, const char *mission)
{
    return place_among(&sp_missions_of(world)->failed, mission) < sp_missions_of(world)->failed.count;
}

static void begin_attempt(sp_world *world, sp_missions *m)
{
    m->phase = SP_MISSION_READY;
    sp_event_emit(world, &sp_mission_started_event, &(sp_mission_news){m->active, m->checkpoint.name});
}

static void activate(sp_missions *m, const char *mission)
{
    set_text(&m->active, mission);
    set_text(&m->retry, NULL);
    m->offer_seconds = 0;
    m->awaits_respawn = false;
}

bool sp_mission_start(sp_world *world, const char *mission, sp_error *err)
{
    sp_missions *m = modify(world);
    if (sp_is_empty(mission) || strlen(mission) > LONGEST_ID) {
        return sp_fail(err, SP_ERR_RANGE, "a mission's ID must have from 1 to %d characters", LONGEST_ID);
    }
    if (sp_mission_get_active(world)) {
        return sp_fail(err, SP_ERR_CONFLICT, "\"%s\" cannot start while \"%.100s\" is active", mission, m->active);
    }
    activate(m, mission);
    sp_checkpoint_take(world, NULL, NULL);
    begin_attempt(world, m);
    return true;
}

bool sp_mission_retry(sp_world *world, sp_error *err)
{
    sp_missions *m = modify(world);
    if (sp_is_empty(m->retry)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "there is no failed mission to retry");
    }
    activate(m, m->retry);
    return true;
}

void sp_missions_enter_scene(sp_world *world)
{
    sp_missions *m = modify(world);
    set_text(&m->retry, NULL);
    m->offer_seconds = 0;
    sp_checkpoint_take(world, m->checkpoint.name, m->checkpoint.memory);
}

static void drop_attempt(sp_missions *m)
{
    set_text(&m->objective, NULL);
    set_text(&m->timer_reason, NULL);
    m->seconds_left = 0;
    m->phase = SP_MISSION_DORMANT;
}

/// Removal hooks may call back into this file, so the state is settled before anything is deleted.
static void end(sp_world *world, sp_missions *m)
{
    set_text(&m->active, NULL);
    drop_attempt(m);
    sp_control_set_locked(world, false);
    sp_mission_clear_away(world);
}

void sp_mission_pass(sp_world *world, int reward)
{
    sp_missions *m = modify(world);
    if (!sp_mission_get_active(world)) {
        return;
    }
    world = sp_worlds_shown(world);
    set_listed(&m->completed, m->active, true);
    set_listed(&m->failed, m->active, false);
    sp_notice_post(world, SP_NOTICE_TITLE, "Mission passed", VERDICT_SECONDS);
    if (reward > 0) {
        sp_money_add(world, sp_passage_player(world), reward);
        char *words = sp_format("Reward: $%d", reward);
        sp_notice_post(world, SP_NOTICE_MESSAGE, words, VERDICT_SECONDS);
        free(words);
    }
    sp_event_emit(world, &sp_mission_passed_event, &(sp_mission_news){m->active, .reward = reward > 0 ? reward : 0});
    sp_checkpoint spent = m->checkpoint;
    m->checkpoint = (sp_checkpoint){0};
    sp_object_deinit(sp_type_field(&sp_missions_resource.type, "Checkpoint")->type, &spent);
    end(world, m);
}

static void fail(sp_world *world, const char *reason, bool is_player_down)
{
    sp_missions *m = modify(world);
    if (!sp_mission_get_active(world)) {
        return;
    }
    set_listed(&m->failed, m->active, !sp_mission_is_completed(world, m->active));
    // A downfall has a title of its own.
    sp_notice_post(world, is_player_down ? SP_NOTICE_MESSAGE : SP_NOTICE_TITLE, "Mission failed", VERDICT_SECONDS);
    sp_notice_post(world, SP_NOTICE_SUBTITLE, reason, VERDICT_SECONDS);
    sp_event_emit(world, &sp_mission_failed_event, &(sp_mission_news){m->active, (char *)reason});
    set_text(&m->retry, m->active);
    m->offer_seconds = OFFER_SECONDS;
    m->awaits_respawn = is_player_down;
    sp_cutscene_stop(world); // One that loops or is paused would keep the controls for ever.
    end(world, m);
}

void sp_mission_fail(sp_world *world, const char *reason)
{
    fail(world, reason, false);
}

void sp_mission_set_objective(sp_world *world, const char *text)
{
    if (sp_mission_get_active(world)) {
        set_text(&modify(world)->objective, text);
    }
}

void sp_mission_set_timer(sp_world *world, double seconds, const char *reason)
{
    if (sp_mission_get_active(world)) {
        modify(world)->seconds_left = seconds > 0 ? fmin(seconds, LONGEST_TIMER) : 0;
        set_text(&modify(world)->timer_reason, reason);
    }
}

double sp_mission_get_time_left(const sp_world *world)
{
    return sp_missions_of(world)->seconds_left;
}

static void hear_of_player(sp_world *world, sp_missions *m, const sp_tick *tick)
{
    sp_event_reader downs = sp_events_read(world, &sp_player_down_event, tick->events);
    for (const sp_downfall *down; (down = sp_event_next(&downs)) != NULL;) {
        fail(world, down->is_arrest ? "You were arrested." : "You died.", true);
        m->awaits_respawn = !sp_is_empty(m->retry);
    }
    sp_event_reader returns = sp_events_read(world, &sp_respawned_event, tick->events);
    m->awaits_respawn = m->awaits_respawn && !sp_event_next(&returns);
}

static void count_down(sp_world *world, sp_missions *m, double dt)
{
    m->seconds_left -= dt;
    if (m->seconds_left < 1e-9) {
        sp_mission_fail(world, sp_is_empty(m->timer_reason) ? "You ran out of time." : m->timer_reason);
        return;
    }
    int whole = (int)ceil(m->seconds_left - 1e-9);
    char *words = sp_format("%d:%02d", whole / 60, whole % 60);
    sp_notice_post(world, SP_NOTICE_TIMER, words, 0);
    free(words);
}

static void offer_retry(sp_world *world, sp_missions *m, const sp_tick *tick)
{
    m->offer_seconds = fmax(m->offer_seconds - tick->dt, 0);
    if (sp_tick_pressed(tick, SP_ACTION_INTERACT)) {
        sp_mission_retry(world, NULL);
    } else {
        sp_notice_post(world, SP_NOTICE_PROMPT, "Retry the mission", 0);
    }
}

static void go_back(sp_world *world, sp_missions *m)
{
    if (m->phase == SP_MISSION_DORMANT) {
        drop_attempt(m);
        m->phase = SP_MISSION_RETURNING;
        sp_checkpoint_return(world);
    } else if (m->phase == SP_MISSION_RETURNING && sp_passage_of(world)->moves.count == 0) {
        sp_checkpoint_seat_player(world);
        sp_checkpoint_equip_player(world);
        begin_attempt(world, m);
    }
}

void sp_missions_update(sp_world *world, const sp_tick *tick)
{
    sp_missions *m = modify(world);
    sp_missions_call_back(world, tick);
    hear_of_player(world, m, tick);
    if (world != sp_worlds_shown(world)) {
        return;
    }
    bool has_control = !sp_control_is_locked(world) && !sp_interior_is_fading(world);
    if (has_control && m->offer_seconds > 0 && !m->awaits_respawn) {
        offer_retry(world, m, tick);
    }
    if (!sp_mission_get_active(world)) {
        return;
    }
    go_back(world, m);
    sp_necessities_hold(world);
    if (has_control && !sp_is_empty(m->objective)) {
        sp_notice_post(world, SP_NOTICE_OBJECTIVE, m->objective, 0);
    }
    if (has_control && m->seconds_left > 0) {
        count_down(world, m, tick->dt);
    }
}
