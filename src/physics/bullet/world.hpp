// What the bridge's files share.
#pragma once

#include "physics/bullet/bridge.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

inline btVector3 to_bullet(sp_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline sp_vec3 from_bullet(const btVector3 &v)
{
    return {v.x(), v.y(), v.z()};
}

inline bool same_entity(sp_entity a, sp_entity b)
{
    return a.index == b.index && a.generation == b.generation;
}

std::unique_ptr<btConvexShape> make_shape(const sp_shape &shape);

struct sp_bullet_body : btRigidBody {
    sp_bullet_body(const sp_bullet_form &new_form, std::unique_ptr<btConvexShape> new_shape)
        : btRigidBody(0, nullptr, new_shape.get()), form(new_form), shape(std::move(new_shape))
    {
    }

    bool feels_forces() const
    {
        return form.kind == SP_BODY_DYNAMIC || form.kind == SP_BODY_WALKER;
    }

    sp_bullet_form form;
    std::unique_ptr<btConvexShape> shape;
    double grip = 1;
    bool falls = false;
    bool listed = false;
    bool supported = false;
};

inline const sp_bullet_body &body_of(const btCollisionObject *object)
{
    return *static_cast<const sp_bullet_body *>(object);
}

inline sp_bullet_body &body_of(const btBroadphaseProxy *proxy)
{
    return *static_cast<sp_bullet_body *>(static_cast<btCollisionObject *>(proxy->m_clientObject));
}

/// Whether a query with this filter stops at the body.
inline bool stops(const sp_bullet_body &body, const sp_filter &filter)
{
    return body.form.solid && (filter.ignore_kinds & body.form.kind) == 0 &&
           (filter.ignore_layers & body.form.layer) == 0 && !same_entity(body.form.carrier, filter.ignore) &&
           !same_entity(body.form.entity, filter.ignore);
}

inline sp_hit make_hit(const sp_bullet_body &body, double fraction, const btVector3 &point, const btVector3 &normal)
{
    btVector3 velocity = body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
    return {body.form.entity, fraction, from_bullet(point), from_bullet(normal), from_bullet(velocity), body.grip};
}

struct pair_filter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const override;
};

/// Bullet starts every body in its tree of moving things, and moves the idle ones across in the second step, which in
/// a large scene is a long hitch. This starts them in the tree of still things, and keeps that balanced as it grows.
struct still_first_broadphase : btDbvtBroadphase {
    btBroadphaseProxy *add(sp_bullet_body &body);

    int leaves_when_balanced = 0;
};

/// A base of the world, so that these are made before it and outlive it.
struct world_parts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    pair_filter filter;
    still_first_broadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

/// Bullet visits every listed object several times a step. Here only bodies that are awake are listed; the others
/// exist in the broadphase alone, where collisions and queries still find them.
struct sp_bullet : world_parts, btDiscreteDynamicsWorld {
    sp_bullet();

    void list(sp_bullet_body &body);
    void unlist(sp_bullet_body &body);
    void drop_sleepers();
    void step(double gravity_y, double seconds, int count);

    void computeOverlappingPairs() override;
    void solveConstraints(btContactSolverInfo &info) override;

    std::vector<sp_bullet_body *> gliding; ///< Kinematic bodies that have a velocity for the next step.
};
