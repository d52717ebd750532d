#include "physics/bullet/rays.h"

#include "physics/bullet/box_ray.hpp"

namespace
{

/// Casts every ray at each body that the search finds.
struct bundle : btBroadphaseAabbCallback {
    bundle(const sp_vec3 *from, size_t ray_count, sp_vec3 along, sp_filter wanted, sp_hit *results)
        : starts(from), count(ray_count), way(to_bullet(along)), filter(wanted), hits(results)
    {
    }

    bool process(const btBroadphaseProxy *proxy) override
    {
        const sp_bullet_body &body = body_of(proxy);
        if (!stops(body, filter)) {
            return true;
        }
        if (body.form.shape.kind == SP_SHAPE_BOX) {
            cast_at_box(body);
        } else {
            met_other_shape = true;
        }
        return true;
    }

    void cast_at_box(const sp_bullet_body &body) const
    {
        box_ray box(body, way);
        btVector3 normal;
        for (size_t i = 0; i < count; i++) {
            btVector3 start = to_bullet(starts[i]);
            double fraction = hits[i].fraction;
            if (box.enters(start, fraction, normal)) {
                hits[i] = make_hit(body, fraction, start + way * fraction, normal);
            }
        }
    }

    const sp_vec3 *starts;
    size_t count;
    btVector3 way;
    sp_filter filter;
    sp_hit *hits;
    bool met_other_shape = false;
};

} // namespace

void sp_bullet_rays(sp_bullet *bullet, const sp_vec3 *starts, size_t count, sp_vec3 way, sp_filter filter, sp_hit *hits)
{
    bundle rays(starts, count, way, filter, hits);
    btVector3 low = to_bullet(starts[0]);
    btVector3 high = low;
    for (size_t i = 1; i < count; i++) {
        low.setMin(to_bullet(starts[i]));
        high.setMax(to_bullet(starts[i]));
    }
    low.setMin(low + rays.way);
    high.setMax(high + rays.way);
    bullet->broadphase.aabbTest(low, high + bullet->reach_for_legs(filter), rays);
    for (size_t i = 0; rays.met_other_shape && i < count; i++) {
        sp_bullet_ray(bullet, starts[i], from_bullet(to_bullet(starts[i]) + rays.way), filter, &hits[i]);
    }
}

void sp_bullet_body_own_bounds(const sp_bullet_body *body, sp_vec3 *centre, sp_vec3 *half_size)
{
    btVector3 low;
    btVector3 high;
    body->getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
    *centre = from_bullet((low + high) / 2);
    *half_size = from_bullet((high - low) / 2);
}
