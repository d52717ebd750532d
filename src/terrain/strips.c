#include "terrain/strips.h"

#include "model/bounds.h"

#define LEAST_GAP 1e-3

/// Ground is drawn this far in under paving, which lies a little above it, in metres.
#define UNDERLAP 0.6

/// Ground that is further under paving can be seen from the side, as where a lower road's cutting takes a bank away.
#define WIDEST_HIDDEN_GAP 0.5

static sp_strip strip_of(const sp_grade *grade, const sp_pose *pose)
{
    sp_vec3 a = sp_pose_unapply(pose, grade->a);
    sp_vec3 b = sp_pose_unapply(pose, grade->b);
    double length = sp_vec2_distance(sp_on_plan(a), sp_on_plan(b));
    double least_scale = fmax(fmin(fabs(pose->scale.x), fabs(pose->scale.z)), LEAST_GAP);
    double greatest_scale = fmax(fmax(fabs(pose->scale.x), fabs(pose->scale.z)), LEAST_GAP);
    return (sp_strip){
        .start = sp_on_plan(a),
        .forward = length > LEAST_GAP ? sp_vec2_towards(sp_on_plan(a), sp_on_plan(b)) : (sp_vec2){1, 0},
        .length = length,
        .half_width = grade->half_width / least_scale,
        .paved_half_width = grade->paved_half_width / greatest_scale,
        .height = a.y,
        .slope = length > LEAST_GAP ? (b.y - a.y) / length : 0,
        .flags = SP_STRIP_CUTS | (grade->is_bridge ? 0 : SP_STRIP_FILLS),
    };
}

/// As far as a mitre reaches, up to that of a right angle.
static double lap_between(const sp_strip *strip, const sp_strip *other)
{
    double cosine = sp_vec2_dot(strip->forward, other->forward);
    double sine = fabs(sp_vec2_cross(strip->forward, other->forward));
    return strip->half_width * (cosine > 0 ? sine / (1 + cosine) : 1);
}

/// Covers the round end of a road. It never slopes down, and so digs no trench beside a road that goes on from there.
static sp_strip cap_of(const sp_strip *strip, bool is_last)
{
    double along = is_last ? strip->length : 0;
    double way = is_last ? 1 : -1;
    return (sp_strip){
        .start = sp_vec2_add_scaled(strip->start, strip->forward, along),
        .forward = sp_vec2_scale(strip->forward, way),
        .length = strip->half_width,
        .half_width = strip->half_width,
        .height = strip->height + strip->slope * along,
        .slope = fmax(strip->slope * way, 0),
    };
}

void sp_strips_from_grading(sp_strips *strips, const sp_grading *grading, const sp_pose *pose)
{
    const sp_grade *grades = grading->grades.items;
    size_t count = grading->grades.count;
    strips->count = 0;
    for (size_t i = 0; i < count; i++) {
        sp_strip strip = strip_of(&grades[i], pose);
        if (i > 0 && sp_vec3_distance(grades[i - 1].b, grades[i].a) < LEAST_GAP) {
            sp_strip before = strip_of(&grades[i - 1], pose);
            strip.lap_before = lap_between(&strip, &before);
        } else {
            strip.flags |= SP_STRIP_IS_FIRST;
            sp_array_push(strips, cap_of(&strip, false));
        }
        if (i + 1 < count && sp_vec3_distance(grades[i].b, grades[i + 1].a) < LEAST_GAP) {
            sp_strip after = strip_of(&grades[i + 1], pose);
            strip.lap_after = lap_between(&strip, &after);
        } else {
            strip.flags |= SP_STRIP_IS_LAST;
            sp_array_push(strips, cap_of(&strip, true));
        }
        sp_array_push(strips, strip);
    }
}

sp_patch sp_strip_patch(const sp_strip *strip, double margin)
{
    sp_vec2 a = sp_vec2_add_scaled(strip->start, strip->forward, -strip->lap_before);
    sp_vec2 b = sp_vec2_add_scaled(strip->start, strip->forward, strip->length + strip->lap_after);
    double reach = strip->half_width + margin;
    return (sp_patch){{sp_lesser(a.x, b.x) - reach, sp_lesser(a.y, b.y) - reach},
                      {sp_greater(a.x, b.x) + reach, sp_greater(a.y, b.y) + reach}};
}

bool sp_strips_are_near(const sp_strips *strips, sp_vec2 point, double distance)
{
    SP_EACH (const sp_strip, strip, strips) {
        sp_vec2 place = sp_strip_place(strip, point);
        double reach = strip->half_width + distance;
        if (fabs(place.y) < reach && (strip->flags & SP_STRIP_CUTS)) {
            double past = sp_greater(0, sp_greater(-place.x, place.x - strip->length));
            if (past * past + place.y * place.y < reach * reach) {
                return true;
            }
        }
    }
    return false;
}

bool sp_strips_hide(const sp_strips *strips, sp_patch area, double lowest)
{
    sp_vec2 middle = sp_vec2_lerp(area.min, area.max, 0.5);
    sp_vec2 half = sp_vec2_sub(area.max, middle);
    SP_EACH (const sp_strip, strip, strips) {
        sp_vec2 place = sp_strip_place(strip, middle);
        double along = half.x * fabs(strip->forward.x) + half.y * fabs(strip->forward.y);
        double across = half.x * fabs(strip->forward.y) + half.y * fabs(strip->forward.x);
        double gap = strip->height + strip->slope * place.x - fabs(strip->slope) * along - lowest;
        if (fabs(place.y) + across + UNDERLAP < strip->paved_half_width && place.x - along > 0 &&
            place.x + along < strip->length && gap < WIDEST_HIDDEN_GAP) {
            return true;
        }
    }
    return false;
}
