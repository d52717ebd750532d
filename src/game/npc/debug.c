// What overlays and statistics show of NPCs.
#include "game/npc/mind.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "scene/transform.h"

#define PATH_LIFT 0.15 // m

enum {
    ARC_PIECES = 12,
};

static const sp_color calm = {0.35, 0.8, 1, 1};
static const sp_color curious = {1, 0.85, 0.2, 1};
static const sp_color roused = {1, 0.3, 0.2, 1};
static const sp_color walking = {0.4, 1, 0.5, 1};

sp_npc_counts sp_npc_count(const sp_world *world)
{
    sp_npc_counts counts = {0};
    for (sp_query q = SP_QUERY(world, &sp_npc_component); sp_query_next(&q);) {
        if (((const sp_npc *)q.items[0])->state == SP_NPC_DEAD) {
            counts.dead++;
        } else if (sp_has(world, q.entity, &sp_seated_component)) {
            counts.seated++;
        } else if (sp_has(world, q.entity, &sp_dormant_component)) {
            counts.resting++;
        } else if (sp_has(world, q.entity, &sp_bodiless_component)) {
            counts.light++;
        } else {
            counts.solid++;
        }
    }
    return counts;
}

static void add_cone(const sp_npc *npc, sp_vec3 eye, double heading, sp_debug_lines *lines)
{
    bool is_roused = npc->state == SP_NPC_CHASE || npc->state == SP_NPC_FLEE || npc->state == SP_NPC_HURT;
    sp_color color = npc->state == SP_NPC_INVESTIGATE ? curious : calm;
    color = is_roused ? roused : color;
    sp_vec3 last = eye;
    for (int i = 0; i <= ARC_PIECES; i++) {
        double angle = heading + sp_radians(npc->sight_angle_deg) * ((double)i / ARC_PIECES - 0.5);
        sp_vec3 point = sp_vec3_add_scaled(eye, sp_heading_forward(angle), npc->sight_range);
        sp_debug_add_line(lines, last, point, color);
        last = point;
    }
    sp_debug_add_line(lines, last, eye, color);
}

static void add_path(const sp_mind *mind, sp_vec3 feet, sp_debug_lines *lines)
{
    sp_vec3 last = sp_vec3_add_scaled(feet, SP_UP, PATH_LIFT);
    for (size_t i = (size_t)mind->next_step; i < mind->path.count; i++) {
        const sp_step *step = &mind->path.items[i];
        sp_vec3 point = sp_vec3_add_scaled(step->point, SP_UP, PATH_LIFT);
        sp_debug_add_line(lines, last, point, step->kind == SP_STEP_CROSSING ? curious : walking);
        last = point;
    }
}

void sp_npc_debug_lines(const sp_world *world, sp_vec3 centre, double reach, unsigned overlays, sp_debug_lines *lines)
{
    for (sp_query q = SP_QUERY(world, &sp_npc_component, &sp_npc_mind_component, &sp_character_component);
         sp_query_next(&q);) {
        const sp_npc *npc = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        if (npc->state == SP_NPC_DEAD || sp_vec3_distance(pose.position, centre) > reach ||
            sp_has(world, q.entity, &sp_seated_component)) {
            continue;
        }
        if (overlays & SP_NPC_SIGHT) {
            double eye_height = SP_EYE_SHARE * ((const sp_character *)q.items[2])->height;
            add_cone(npc, sp_vec3_add_scaled(pose.position, SP_UP, eye_height), sp_heading_of(pose.rotation), lines);
        }
        if (overlays & SP_NPC_PATHS) {
            add_path(q.items[1], pose.position, lines);
        }
    }
}
