#include "scene/effects.h"

#include "core/hash.h"
#include "scene/sky.h"

#include <string.h>

/// A source that moves or turns starts a new puff this often, in seconds.
static const double straight_time = 0.09;

/// In metres a tick. A source that goes further has jumped, and leaves no trail on the way.
static const double longest_step = 5;

/// In m/s. A puff has one wind, so a greater change starts another.
static const double steady_wind = 0.1;

static void deinit_effects(void *resource)
{
    sp_effects *effects = resource;
    SP_EACH (char *, texture, &effects->textures) {
        free(*texture);
    }
    sp_array_deinit(&effects->textures);
    sp_array_deinit(&effects->flowing);
    sp_array_deinit(&effects->puffs);
    sp_array_deinit(&effects->marks);
    sp_array_deinit(&effects->skids);
    sp_array_deinit(&effects->waters);
}

static const sp_effects no_effects = {0};

const sp_resource sp_effects_resource = {
    .type = {.size = sizeof(sp_effects), .defaults = &no_effects},
    .deinit = deinit_effects,
};

double sp_effects_time(const sp_world *world, double alpha)
{
    return sp_simulation_of(world)->seconds - (1 - alpha) * sp_effects_of(world)->last_dt;
}

/// A copy that outlasts the emitter; the same one each time.
static char *keep_path(sp_effects *effects, const char *path)
{
    if (!path || !*path) {
        return NULL;
    }
    SP_EACH (char *, kept, &effects->textures) {
        if (strcmp(*kept, path) == 0) {
            return *kept;
        }
    }
    char *copy = sp_strdup(path);
    sp_array_push(&effects->textures, copy);
    return copy;
}

static sp_puff begin_puff(sp_world *world, const sp_particle_emitter *emitter, const sp_pose *pose)
{
    sp_vec3 position = sp_pose_apply(pose, emitter->offset);
    double now = sp_simulation_of(world)->seconds;
    return (sp_puff){
        .style = emitter->style,
        .texture = keep_path(sp_resource_modify(world, &sp_effects_resource), emitter->texture),
        .from = position,
        .to = position,
        .rotation = pose->rotation,
        .wind = sp_sky_of(world)->wind,
        .start = now,
        .end = now,
    };
}

static void keep_puff(sp_effects *effects, const sp_puff *puff)
{
    if (effects->puffs.count == SP_MAX_PUFFS) {
        sp_array_erase(&effects->puffs, 0, SP_MAX_PUFFS / 8);
    }
    sp_array_push(&effects->puffs, *puff);
}

void sp_effects_add_burst(sp_world *world, const sp_particle_emitter *emitter, const sp_pose *pose, int count)
{
    if (count > 0) {
        sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
        sp_puff puff = begin_puff(world, emitter, pose);
        puff.burst = count;
        puff.source = sp_hash_mix(++effects->burst_count);
        keep_puff(effects, &puff);
    }
}

/// Sources come in the same order in each tick, so the search starts after the last one found.
static sp_puff *find_flow(sp_effects *effects, uint64_t source)
{
    for (size_t i = 0; i < effects->flowing.count; i++) {
        size_t row = (effects->flow_hint + i) % effects->flowing.count;
        if (effects->flowing.items[row].source == source) {
            effects->flow_hint = row + 1;
            return &effects->flowing.items[row];
        }
    }
    return NULL;
}

static bool can_extend(const sp_puff *open, const sp_puff *next)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): a miss only starts a puff.
    if (memcmp(&open->style, &next->style, sizeof open->style) != 0 || open->texture != next->texture) {
        return false;
    }
    bool is_still = sp_vec3_equal(open->from, next->to) && sp_quat_equal(open->rotation, next->rotation) &&
                    sp_vec3_distance(open->wind, next->wind) < steady_wind;
    return is_still || open->end - open->start < straight_time;
}

void sp_effects_add_flow(sp_world *world, const sp_particle_emitter *emitter, const sp_pose *pose, uint64_t source,
                         double dt)
{
    sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
    sp_puff next = begin_puff(world, emitter, pose);
    next.end += dt;
    next.source = source;
    sp_puff *open = find_flow(effects, source);
    if (!open) {
        sp_array_push(&effects->flowing, next);
        return;
    }
    bool has_jumped = sp_vec3_distance(open->to, next.to) > longest_step;
    if (!has_jumped && can_extend(open, &next)) {
        open->to = next.to;
        open->end = next.end;
        return;
    }
    next.from = has_jumped ? next.to : open->to;
    keep_puff(effects, open);
    *open = next;
}

void sp_effects_add_mark(sp_world *world, const sp_decal *decal, sp_vec3 position, sp_vec3 normal, double seconds)
{
    sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
    double now = sp_simulation_of(world)->seconds;
    // This turns +Y to the normal, and leaves an image upright on a wall.
    double yaw = normal.x != 0 || normal.z != 0 ? atan2(normal.x, normal.z) : 0;
    sp_quat rotation = sp_quat_from_euler((sp_vec3){atan2(hypot(normal.x, normal.z), normal.y), yaw, 0});
    sp_mark mark = {*decal, {position, rotation, {1, 1, 1}}, now, now + seconds};
    mark.decal.texture = keep_path(effects, decal->texture);
    if (effects->marks.count == SP_MAX_MARKS) {
        sp_array_erase(&effects->marks, 0, 1);
    }
    sp_array_push(&effects->marks, mark);
}

void sp_effects_add_skid(sp_world *world, const sp_skid *skid)
{
    sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
    if (effects->skids.count == SP_MAX_SKIDS) {
        sp_array_erase(&effects->skids, 0, SP_MAX_SKIDS / 32);
    }
    sp_array_push(&effects->skids, *skid);
}

static void close_flows(sp_effects *effects, double end_of_tick)
{
    size_t kept = 0;
    SP_EACH (const sp_puff, puff, &effects->flowing) {
        if (puff->end < end_of_tick) {
            keep_puff(effects, puff);
        } else {
            effects->flowing.items[kept++] = *puff;
        }
    }
    effects->flowing.count = kept;
}

static void drop_faded(sp_effects *effects, double now)
{
    size_t kept = 0;
    SP_EACH (const sp_puff, puff, &effects->puffs) {
        if (sp_puff_last_moment(puff) > now) {
            effects->puffs.items[kept++] = *puff;
        }
    }
    effects->puffs.count = kept;
    kept = 0;
    SP_EACH (const sp_mark, mark, &effects->marks) {
        if (mark->end > now) {
            effects->marks.items[kept++] = *mark;
        }
    }
    effects->marks.count = kept;
    size_t faded = 0;
    while (faded < effects->skids.count && effects->skids.items[faded].start + SP_SKID_SECONDS < now) {
        faded++;
    }
    if (faded > 0) {
        sp_array_erase(&effects->skids, 0, faded);
    }
}

void sp_effects_settle(sp_world *world, double dt)
{
    sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
    const sp_simulation *simulation = sp_simulation_of(world);
    effects->last_dt = dt;
    effects->drift = sp_vec3_add_scaled(effects->drift, sp_sky_of(world)->wind, dt);
    close_flows(effects, simulation->seconds + dt);
    if (simulation->tick % SP_TICKS_PER_SECOND == 0) {
        drop_faded(effects, simulation->seconds);
    }
}
