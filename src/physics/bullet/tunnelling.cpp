// A body that would pass through something within one step is stopped just inside it, for the next step to resolve.
#include "physics/bullet/world.hpp"

#include <algorithm>

namespace
{

/// A body that moves less than this share of its own reach is still on the near side of whatever it meets.
constexpr double safe_share = 0.8;
constexpr double deepest_entry = 0.02;

bool outruns_itself(const sp_bullet_body &body, const btVector3 &way)
{
    double safe = safe_share * body.inner_radius;
    if (!body.form.solid || way.length2() <= safe * safe) {
        return false;
    }
    if (body.form.shape.kind == SP_SHAPE_COMPLEX) {
        return true;
    }
    btVector3 in_half_sizes = way * body.getWorldTransform().getBasis() / to_bullet(body.form.shape.half_size);
    return in_half_sizes.length2() > safe_share * safe_share;
}

/// The share of `way` that the body can go before it is inside the other.
double free_share(const sp_bullet_body &body, const btVector3 &way, const sp_bullet_body &other)
{
    btCollisionWorld::ClosestConvexResultCallback result({0, 0, 0}, way);
    double entry = std::min(deepest_entry, body.inner_radius / 4);
    for (const body_part &part : body.parts) {
        btTransform from = body.getWorldTransform() * part.frame;
        btTransform to(from.getBasis(), from.getOrigin() + way);
        btCollisionWorld::objectQuerySingle(static_cast<btConvexShape *>(part.shape), from, to,
                                            const_cast<sp_bullet_body *>(&other), other.shape.get(),
                                            other.getWorldTransform(), result, entry);
    }
    return result.m_closestHitFraction;
}

double free_share(sp_bullet &bullet, sp_bullet_body &body, double seconds)
{
    btVector3 way = body.getLinearVelocity() * seconds;
    btVector3 low;
    btVector3 high;
    body.getAabb(low, high);
    low.setMin(low + way);
    high.setMax(high + way);
    double share = 1;
    each_body_within(bullet, low, high, [&](sp_bullet_body &other) {
        btVector3 closing = way - other.getLinearVelocity() * seconds;
        if (bullet.filter.needBroadphaseCollision(body.getBroadphaseHandle(), other.getBroadphaseHandle()) &&
            outruns_itself(body, closing)) {
            share = std::min(share, free_share(body, closing, other));
        }
    });
    return share;
}

} // namespace

void sp_bullet::integrateTransforms(btScalar seconds)
{
    // Every sweep must see the world as it was before any body moved.
    std::vector<std::pair<sp_bullet_body *, btTransform>> stopped;
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        auto &body = *static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        double share = outruns_itself(body, body.getLinearVelocity() * seconds) ? free_share(*this, body, seconds) : 1;
        if (share < 1) {
            stopped.emplace_back(&body, body.getWorldTransform());
            body.predictIntegratedTransform(seconds * share, stopped.back().second);
        }
    }
    btDiscreteDynamicsWorld::integrateTransforms(seconds);
    for (const auto &[body, frame] : stopped) {
        body->proceedToTransform(frame);
    }
}
