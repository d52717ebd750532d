// Wars for a rival's tile, and rivals' raids on the player's.
#include "game/gang/turf.h"

#include <sprawl/money.h>

#include "core/text.h"
#include "game/common/combat.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/mission/mission.h"

#define TRESPASS_SECONDS 2.0
#define LULL_SECONDS 4.0
#define LONGEST_AWAY 15.0
#define TITLE_SECONDS 4.0

/// The player has left the fight when they are this many tile sizes from its middle.
#define FIELD_SIZES 1.6

static void announce(sp_world *world, sp_notice_kind kind, char *words, double seconds)
{
    sp_notice_post(world, kind, words, seconds);
    free(words);
}

static sp_war_news news_of(const sp_gangs *gangs)
{
    return (sp_war_news){gangs->war.rival, sp_at_height(sp_hex_centre(gangs->tile_size, gangs->war.hex), 0),
                         gangs->war.wave};
}

void sp_war_begin(sp_world *world, sp_war_stage stage, sp_hex hex, const sp_gang *rival)
{
    sp_gangs *gangs = sp_resource_modify(world, &sp_gangs_resource);
    bool is_raid = stage == SP_WAR_RAID;
    free(gangs->war.rival);
    gangs->war = (sp_war){stage, hex, sp_strdup(rival->name), !is_raid, is_raid ? 1 : gangs->waves};
    gangs->war.is_for_mission = sp_mission_get_active(world) != NULL;
    if (is_raid) {
        announce(world, SP_NOTICE_MESSAGE,
                 sp_format("The %s are raiding your territory. Get there and hold it.", rival->name), 8);
    } else {
        sp_notice_post(world, SP_NOTICE_TITLE, "Gang war", TITLE_SECONDS);
    }
}

static void make_peace(sp_world *world)
{
    sp_gangs *gangs = sp_resource_modify(world, &sp_gangs_resource);
    sp_members_disband(world);
    free(gangs->war.rival);
    gangs->war = (sp_war){0};
    gangs->peace_seconds = gangs->trespass_seconds = 0;
}

static void end_war(sp_world *world, bool is_won)
{
    sp_war_news news = news_of(sp_gangs_of(world));
    news.is_won = is_won;
    sp_event_emit(world, &sp_gang_war_ended_event, &news);
    make_peace(world);
}

void sp_war_yield_to_mission(sp_world *world)
{
    const sp_war *war = &sp_gangs_of(world)->war;
    bool is_attempt_on = sp_missions_of(world)->phase >= SP_MISSION_READY;
    if (war->stage != SP_WAR_NONE && war->is_for_mission != is_attempt_on) {
        make_peace(world);
    }
}

void sp_gang_stop_war(sp_world *world)
{
    if (sp_gangs_of(world)->war.stage != SP_WAR_NONE) {
        end_war(world, false);
    }
}

static void win(const sp_turf *turf)
{
    sp_gangs *gangs = turf->gangs;
    bool was_raid = sp_gang_holding(gangs, gangs->war.hex) == sp_gang_of_player(gangs);
    sp_tile_give(turf->world, gangs->war.hex, sp_gang_of_player(gangs));
    sp_money_add(turf->world, turf->player, gangs->reward);
    sp_notice_post(turf->world, SP_NOTICE_TITLE, was_raid ? "Territory held" : "Territory taken", TITLE_SECONDS);
    end_war(turf->world, true);
}

static void lose(const sp_turf *turf)
{
    sp_gangs *gangs = turf->gangs;
    sp_tile_give(turf->world, gangs->war.hex, sp_gang_named(gangs, gangs->war.rival));
    announce(turf->world, SP_NOTICE_MESSAGE, sp_format("The %s have won the territory.", gangs->war.rival), 6);
    end_war(turf->world, false);
}

/// The nearest tile of the player's that borders on a rival's.
static void begin_raid(const sp_turf *turf)
{
    const sp_gangs *gangs = turf->gangs;
    const sp_gang *raider = NULL;
    sp_hex target = {0};
    double least = INFINITY;
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        double distance = sp_vec2_distance(sp_hex_centre(gangs->tile_size, tile->hex), sp_on_plan(turf->position));
        bool is_candidate = distance < least && sp_gang_named(gangs, tile->owner) == sp_gang_of_player(gangs);
        for (int side = 0; is_candidate && side < 6; side++) {
            const sp_gang *neighbour = sp_gang_holding(gangs, sp_hex_neighbour(tile->hex, side));
            if (sp_gang_is_rival(gangs, neighbour)) {
                raider = neighbour;
                target = tile->hex;
                least = distance;
            }
        }
    }
    if (raider) {
        sp_war_begin(turf->world, SP_WAR_RAID, target, raider);
    }
}

static void keep_peace(const sp_turf *turf)
{
    sp_gangs *gangs = turf->gangs;
    sp_hex hex = sp_hex_at(gangs->tile_size, sp_on_plan(turf->position));
    const sp_gang *owner = sp_gang_holding(gangs, hex);
    bool trespasses = sp_gang_is_rival(gangs, owner) && !sp_has(turf->world, turf->player, &sp_seated_component);
    gangs->trespass_seconds = trespasses ? gangs->trespass_seconds + turf->tick->dt : 0;
    gangs->peace_seconds += turf->tick->dt;
    if (gangs->trespass_seconds > TRESPASS_SECONDS && gangs->reputation >= gangs->war_reputation) {
        gangs->reputation -= gangs->war_reputation;
        sp_war_begin(turf->world, SP_WAR_LULL, hex, owner);
    } else if (gangs->raid_interval > 0 && gangs->peace_seconds > gangs->raid_interval) {
        gangs->peace_seconds = 0;
        begin_raid(turf);
    }
}

static void enter_stage(sp_war *war, sp_war_stage stage, int wave)
{
    war->stage = stage;
    war->wave = wave;
    war->seconds = 0;
}

static void fight(const sp_turf *turf, bool is_present)
{
    sp_war *war = &turf->gangs->war;
    war->away_seconds = is_present ? 0 : war->away_seconds + turf->tick->dt;
    char *tally = !is_present ? sp_format("Get back to the fight: %.0f s", ceil(LONGEST_AWAY - war->away_seconds))
                  : war->stage == SP_WAR_LULL ? sp_format("Wave %d of %d is coming", war->wave, war->waves)
                                              : sp_format("Wave %d of %d: %d left", war->wave, war->waves, war->left);
    bool is_timer_taken = sp_mission_get_time_left(turf->world) > 0;
    announce(turf->world, is_timer_taken ? SP_NOTICE_MESSAGE : SP_NOTICE_TIMER, tally, is_timer_taken);
    if (war->away_seconds > LONGEST_AWAY) {
        lose(turf);
    } else if (war->stage == SP_WAR_LULL && war->seconds > LULL_SECONDS) {
        enter_stage(war, SP_WAR_WAVE, war->wave);
        war->left = turf->gangs->wave_size + war->wave - 1;
        sp_war_news news = news_of(turf->gangs);
        sp_event_emit(turf->world, &sp_gang_wave_event, &news);
    } else if (war->stage == SP_WAR_WAVE && war->left == 0 && war->wave < war->waves) {
        enter_stage(war, SP_WAR_LULL, war->wave + 1);
    } else if (war->stage == SP_WAR_WAVE && war->left == 0) {
        win(turf);
    }
}

void sp_war_count_kill(sp_gangs *gangs)
{
    gangs->war.left -= gangs->war.left > 0;
}

void sp_war_update(sp_turf *turf)
{
    sp_gangs *gangs = turf->gangs;
    sp_war *war = &gangs->war;
    if (war->stage == SP_WAR_NONE) {
        if (!sp_mission_get_active(turf->world)) {
            keep_peace(turf);
        }
        return;
    }
    war->seconds += turf->tick->dt;
    double sizes =
        sp_vec2_distance(sp_hex_centre(gangs->tile_size, war->hex), sp_on_plan(turf->position)) / gangs->tile_size;
    sp_event_reader downfalls = sp_events_read(turf->world, &sp_player_down_event, turf->tick->events);
    if (!sp_gang_named(gangs, war->rival)) {
        end_war(turf->world, false);
    } else if (war->stage == SP_WAR_RAID ? war->seconds > gangs->raid_seconds : sp_event_next(&downfalls) != NULL) {
        lose(turf);
    } else if (war->stage != SP_WAR_RAID) {
        fight(turf, sizes < FIELD_SIZES);
    } else if (sizes < 1) {
        enter_stage(war, SP_WAR_LULL, 1);
    }
}
