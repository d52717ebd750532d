#include "physics/bullet/box_ray.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

#include <algorithm>

namespace
{

btTransform upright_at(const btVector3 &position)
{
    return btTransform(btMatrix3x3::getIdentity(), position);
}

void cast_at_box(const sp_bullet_body &body, btCollisionWorld::ClosestRayResultCallback &result)
{
    double fraction = result.m_closestHitFraction;
    btVector3 normal;
    if (box_ray(body, result.m_rayToWorld - result.m_rayFromWorld).enters(result.m_rayFromWorld, fraction, normal)) {
        btCollisionWorld::LocalRayResult found(&body, nullptr, normal, fraction);
        result.addSingleResult(found, true);
    }
}

/// What queries take a walker for: its capsule, drawn down to its feet.
struct whole_walker {
    explicit whole_walker(const sp_bullet_body &body)
        : shape(body.form.shape.half_size.x,
                2 * (body.form.shape.half_size.y - body.form.shape.half_size.x) + body.form.legs),
          frame(upright_at(body.getCenterOfMassPosition() - btVector3(0, body.form.legs / 2, 0)))
    {
    }

    btCapsuleShape shape;
    btTransform frame;
};

struct ray_caster : btBroadphaseRayCallback {
    ray_caster(const btVector3 &from, const btVector3 &to, sp_filter wanted) : result(from, to), filter(wanted)
    {
        m_lambda_max = from.distance(to);
        btVector3 direction = (to - from) / m_lambda_max;
        for (int axis = 0; axis < 3; axis++) {
            m_rayDirectionInverse[axis] = direction[axis] == 0 ? BT_LARGE_FLOAT : 1 / direction[axis];
            m_signs[axis] = m_rayDirectionInverse[axis] < 0 ? 1 : 0;
        }
    }

    bool process(const btBroadphaseProxy *proxy) override
    {
        sp_bullet_body &body = body_of(proxy);
        if (!stops(body, filter)) {
            return true;
        }
        if (body.form.shape.kind == SP_SHAPE_BOX) {
            cast_at_box(body, result);
        } else if (body.form.kind == SP_BODY_WALKER) {
            whole_walker walker(body);
            btCollisionWorld::rayTestSingle(upright_at(result.m_rayFromWorld), upright_at(result.m_rayToWorld), &body,
                                            &walker.shape, walker.frame, result);
        } else {
            btCollisionWorld::rayTestSingle(upright_at(result.m_rayFromWorld), upright_at(result.m_rayToWorld), &body,
                                            body.shape.get(), body.getWorldTransform(), result);
        }
        return true;
    }

    btCollisionWorld::ClosestRayResultCallback result;
    sp_filter filter;
};

struct sweeper : btCollisionWorld::ClosestConvexResultCallback {
    using ClosestConvexResultCallback::ClosestConvexResultCallback;

    bool needsCollision(btBroadphaseProxy *proxy) const override
    {
        return stops(body_of(proxy), filter) && body_of(proxy).form.kind != SP_BODY_WALKER;
    }

    sp_filter filter{};
};

void sweep_at_walkers(sp_bullet &bullet, const btConvexShape &shape, sweeper &result)
{
    btTransform from = upright_at(result.m_convexFromWorld);
    btTransform to = upright_at(result.m_convexToWorld);
    btVector3 low;
    btVector3 high;
    shape.getAabb(from, low, high);
    btVector3 way = to.getOrigin() - from.getOrigin();
    low.setMin(low + way);
    high.setMax(high + way);
    each_body_within(bullet, low, high + bullet.reach_for_legs(result.filter), [&](sp_bullet_body &body) {
        if (body.form.kind == SP_BODY_WALKER && stops(body, result.filter)) {
            whole_walker walker(body);
            btCollisionWorld::objectQuerySingle(&shape, from, to, &body, &walker.shape, walker.frame, result, 0);
        }
    });
}

bool reaches_into(sp_bullet &bullet, btCollisionObject &probe, sp_bullet_body &body)
{
    if (body.form.kind != SP_BODY_WALKER) {
        return intersect(bullet, probe, body);
    }
    whole_walker walker(body);
    btCollisionObject whole;
    whole.setCollisionShape(&walker.shape);
    whole.setWorldTransform(walker.frame);
    return intersect(bullet, probe, whole);
}

struct overlap_finder : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper * /*first*/, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper * /*second*/, int /*part*/,
                             int /*index*/) override
    {
        found = found || point.getDistance() < 0;
        return 0;
    }

    bool found = false;
};

double distance_to(const btConvexShape &shape, const btTransform &frame, const btVector3 &point)
{
    btSphereShape dot(0);
    btVoronoiSimplexSolver simplex;
    btGjkPairDetector detector(&shape, &dot, &simplex, nullptr);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = frame;
    input.m_transformB = upright_at(point);
    btPointCollector nearest;
    detector.getClosestPoints(input, nearest, nullptr);
    return nearest.m_hasResult ? std::max(nearest.m_distance, 0.0) : 0;
}

} // namespace

bool sp_bullet_ray(sp_bullet *bullet, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit)
{
    ray_caster caster(to_bullet(from), to_bullet(to), filter);
    bullet->broadphase.rayTest(to_bullet(from), to_bullet(to), caster, {0, 0, 0}, bullet->reach_for_legs(filter));
    const auto &result = caster.result;
    if (result.hasHit()) {
        *hit = make_hit(body_of(result.m_collisionObject), result.m_closestHitFraction, result.m_hitPointWorld,
                        result.m_hitNormalWorld);
    }
    return result.hasHit();
}

bool sp_bullet_sweep(sp_bullet *bullet, const sp_shape *shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit)
{
    sweeper result(to_bullet(from), to_bullet(to));
    result.filter = filter;
    std::unique_ptr<btConvexShape> solid = make_shape(*shape);
    bullet->convexSweepTest(solid.get(), upright_at(to_bullet(from)), upright_at(to_bullet(to)), result);
    if ((filter.ignore_kinds & SP_BODY_WALKER) == 0) {
        sweep_at_walkers(*bullet, *solid, result);
    }
    if (result.hasHit()) {
        *hit = make_hit(body_of(result.m_hitCollisionObject), result.m_closestHitFraction, result.m_hitPointWorld,
                        result.m_hitNormalWorld);
    }
    return result.hasHit();
}

double sp_bullet_body_distance(const sp_bullet_body *body, sp_vec3 point)
{
    double least = INFINITY;
    for (const body_part &part : body->parts) {
        if (part.shape->isConvex()) {
            const auto &shape = *static_cast<const btConvexShape *>(part.shape);
            least = std::min(least, distance_to(shape, body->getWorldTransform() * part.frame, to_bullet(point)));
        }
    }
    return least;
}

bool intersect(sp_bullet &bullet, btCollisionObject &a, btCollisionObject &b)
{
    overlap_finder finder;
    bullet.contactPairTest(&a, &b, finder);
    return finder.found;
}

void sp_bullet_each_overlap(sp_bullet *bullet, const sp_shape *shape, sp_vec3 centre, sp_filter filter,
                            sp_bullet_found_fn *found, void *context)
{
    std::unique_ptr<btConvexShape> solid = make_shape(*shape);
    btCollisionObject probe;
    probe.setCollisionShape(solid.get());
    probe.setWorldTransform(upright_at(to_bullet(centre)));
    btVector3 low;
    btVector3 high;
    solid->getAabb(probe.getWorldTransform(), low, high);
    each_body_within(*bullet, low, high + bullet->reach_for_legs(filter), [&](sp_bullet_body &body) {
        if (stops(body, filter) && reaches_into(*bullet, probe, body)) {
            found(context, body.form.entity);
        }
    });
}

bool sp_bullet_overlaps(sp_bullet *bullet, const sp_shape *shape, sp_vec3 centre, sp_filter filter)
{
    bool any = false;
    auto note = [](void *flag, sp_entity /*entity*/) {
        *static_cast<bool *>(flag) = true;
    };
    sp_bullet_each_overlap(bullet, shape, centre, filter, note, &any);
    return any;
}
