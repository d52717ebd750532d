#include "game/common/notices.h"

#include "core/encoding.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>

const char *const sp_notice_kind_names[] = {"MESSAGE", "TITLE", "SUBTITLE", "OBJECTIVE", "PROMPT", "TIMER", NULL};

typedef struct notice {
    char *text;
    double since, until; ///< In the game's time.
} notice;

typedef struct board {
    notice notices[SP_NOTICE_KIND_COUNT];
} board;

static void deinit_board(void *resource)
{
    for (sp_notice_kind kind = 0; kind < SP_NOTICE_KIND_COUNT; kind++) {
        free(((board *)resource)->notices[kind].text);
    }
}

static const board empty_board = {0};

static const sp_resource board_resource = {
    .type = {.size = sizeof(board), .defaults = &empty_board}, .deinit = deinit_board, .is_shared = true};

static const notice *notice_of(const sp_world *world, sp_notice_kind kind)
{
    return &((const board *)sp_resource_get(world, &board_resource))->notices[kind];
}

void sp_notice_post(sp_world *world, sp_notice_kind kind, const char *text, double seconds)
{
    const sp_simulation *simulation = sp_simulation_of(world);
    bool goes_on = strcmp(sp_notice_text(world, kind), sp_or_empty(text)) == 0;
    notice *n = &((board *)sp_resource_modify(world, &board_resource))->notices[kind];
    if (!goes_on) {
        char *copy = sp_utf8_mended(sp_or_empty(text));
        free(n->text);
        *n = (notice){copy, simulation->seconds};
    }
    // One for a single tick lasts until the next has posted it again.
    n->until = simulation->seconds + fmax(seconds, 1.5 * SP_TICK_SECONDS * simulation->time_scale);
}

const char *sp_notice_text(const sp_world *world, sp_notice_kind kind)
{
    return sp_notice_time_left(world, kind) > 0 ? sp_or_empty(notice_of(world, kind)->text) : "";
}

double sp_notice_age(const sp_world *world, sp_notice_kind kind)
{
    return sp_simulation_of(world)->seconds - notice_of(world, kind)->since;
}

double sp_notice_time_left(const sp_world *world, sp_notice_kind kind)
{
    return fmax(notice_of(world, kind)->until - sp_simulation_of(world)->seconds, 0);
}

void sp_notices_forget(sp_world *world)
{
    sp_resource_reset(world, &board_resource);
}

typedef struct key {
    char name[32];
} key;

static const key usual_key = {"E"};
static const sp_resource key_resource = {.type = {.size = sizeof(key), .defaults = &usual_key}, .is_shared = true};

void sp_notice_name_key(sp_world *world, const char *name)
{
    key *own = sp_resource_modify(world, &key_resource);
    snprintf(own->name, sizeof own->name, "%s", name);
}

const char *sp_notice_key(const sp_world *world)
{
    return ((const key *)sp_resource_get(world, &key_resource))->name;
}
