/// Building roads, terrain and buildings on worker threads, as finely as their distance from the eye asks.
///
/// A site is a transient entity. Work on it takes effect a fixed number of ticks after it is ordered, and the tick
/// waits for it if it is late, so the world never depends on threads. What a body is heading for comes
/// first, and what it is about to touch is built at once.
/// The old structure stands until the new one takes its place.
#pragma once

#include "built/structure.h"
#include "ecs/schedule.h"

enum {
    SP_MAX_SITE_LEVELS = 6,
    SP_NOT_BUILT = -1,
    SP_WORK_PER_TICK = 16, ///< In units of about 50 microseconds of the tick that takes a structure in.
};

/// The first member of all that one piece of work needs. It refers to nothing in the world.
typedef struct sp_blueprint {
    void (*build)(const struct sp_blueprint *blueprint, sp_structure *structure); ///< On any thread.
    void (*destroy)(struct sp_blueprint *blueprint);                              ///< On the world's.
} sp_blueprint;

typedef struct sp_site {
    /// Level 0 is the finest, and the only one that need be solid. It must not change the world's sites.
    sp_blueprint *(*draft)(sp_world *world, sp_entity site, int level);
    /// Told of the level, in the tick in which it takes the last one's place; or NULL. It too must leave the sites be.
    void (*on_raise)(sp_world *world, sp_entity site, int level);
    uint64_t key; ///< The owner's, to tell its sites apart.

    sp_bounds bounds;                   ///< In the world.
    double reaches[SP_MAX_SITE_LEVELS]; ///< How far off each level is used. Beyond the last above 0, nothing is built.
    int cost;                           ///< Of level 0, up to SP_WORK_PER_TICK. Each level after costs half as much.
    bool is_only_seen;                  ///< Nothing stands on it, so it is never built at once for a body's sake.
} sp_site;

/// A new site, with a Transform at its parent's origin. `parent` may be null. Deleting the entity ends it.
sp_entity sp_site_open(sp_world *world, sp_entity parent, const char *tag, const sp_site *site);

/// Describes it afresh. If it `is_stale`, it is built again.
void sp_site_change(sp_world *world, sp_entity entity, const sp_site *site, bool is_stale);

/// NULL if the entity is no site.
const sp_site *sp_site_of(const sp_world *world, sp_entity entity);

/// The level that stands there now, or SP_NOT_BUILT.
int sp_site_level(const sp_world *world, sp_entity entity);

/// Of the vertices and indices that stand there; 0 if the entity is no site.
size_t sp_site_bytes(const sp_world *world, sp_entity entity);

/// Whether a site among the entity's descendants, or itself, still waits to show anything.
bool sp_works_are_awaited(const sp_world *world, sp_entity root);

/// A system, before physics. With no `tick`, or after the eye has jumped, all that is wanted is built at once.
void sp_works_update(sp_world *world, const sp_tick *tick);

/// A system, after the view: the same, but only after a jump, so that no frame shows the place unfinished.
void sp_works_follow_jump(sp_world *world, const sp_tick *tick);

/// In place of a tick, for an editor: orders some work, takes in what is ready, and never waits.
void sp_works_browse(sp_world *world);

/// Whether the world has ever had a site, and whether any is waiting for work.
bool sp_works_exist(const sp_world *world);
bool sp_works_are_busy(const sp_world *world);

typedef struct sp_works_stats {
    int sites, standing, under_way;
    uint64_t raised; ///< Structures, since the world began.
    size_t bytes;    ///< Of the vertices and indices that stand.
} sp_works_stats;

sp_works_stats sp_works_stats_of(const sp_world *world);
