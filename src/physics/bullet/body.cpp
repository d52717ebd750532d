#include "physics/bullet/world.hpp"

#include <algorithm>

namespace
{

/// Wheels and legs hold a body this far above what it rests on, at most.
constexpr double resting_reach = 1.5;

/// Bullet's own threshold, 0.8 m/s, stops bodies that are plainly moving. Without gravity, nothing slow is at rest.
constexpr double resting_speed = 0.03;
constexpr double weightless_resting_speed = 1e-4;

/// A kinematic body that moves faster than this was teleported.
constexpr double fastest_glide = 150;

btTransform to_transform(const sp_bullet_frame &frame)
{
    return btTransform({frame.x, frame.y, frame.z, frame.w}, to_bullet(frame.position));
}

struct waker : btBroadphaseAabbCallback {
    waker(sp_bullet *world, sp_entity own_carrier) : bullet(world), carrier(own_carrier)
    {
    }

    bool process(const btBroadphaseProxy *proxy) override
    {
        sp_bullet_body &body = body_of(proxy);
        if (!body.listed && !same_entity(body.form.carrier, carrier)) {
            sp_bullet_body_wake(bullet, &body);
        }
        return true;
    }

    sp_bullet *bullet;
    sp_entity carrier;
};

void wake_neighbours(sp_bullet *bullet, const sp_bullet_body &body)
{
    if (body.form.solid && body.form.kind != SP_BODY_WALKER) {
        const btBroadphaseProxy *proxy = body.getBroadphaseHandle();
        waker callback(bullet, body.form.carrier);
        btVector3 touch(0.05, 0.05, 0.05);
        bullet->broadphase.aabbTest(proxy->m_aabbMin - touch, proxy->m_aabbMax + touch + btVector3(0, resting_reach, 0),
                                    callback);
    }
}

} // namespace

std::unique_ptr<btConvexShape> make_shape(const sp_shape &shape)
{
    double radius = shape.half_size.x;
    switch (shape.kind) {
    case SP_SHAPE_SPHERE:
        return std::make_unique<btSphereShape>(radius);
    case SP_SHAPE_CAPSULE:
        return std::make_unique<btCapsuleShape>(radius, 2 * std::max(shape.half_size.y - radius, 0.0));
    default:
        return std::make_unique<btBoxShape>(to_bullet(shape.half_size));
    }
}

sp_bullet_body *sp_bullet_body_create(sp_bullet *bullet, const sp_bullet_form *form, const sp_bullet_frame *frame)
{
    auto *body = new sp_bullet_body(*form, make_shape(form->shape));
    if (form->kind == SP_BODY_KINEMATIC) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    body->forceActivationState(ISLAND_SLEEPING);
    body->setCenterOfMassTransform(to_transform(*frame));
    body->setInterpolationWorldTransform(body->getWorldTransform());
    body->setBroadphaseHandle(bullet->broadphase.add(*body));
    wake_neighbours(bullet, *body);
    return body;
}

void sp_bullet_body_destroy(sp_bullet *bullet, sp_bullet_body *body)
{
    wake_neighbours(bullet, *body);
    bullet->unlist(*body);
    bullet->gliding.erase(std::remove(bullet->gliding.begin(), bullet->gliding.end(), body), bullet->gliding.end());
    bullet->broadphase.destroyProxy(body->getBroadphaseHandle(), &bullet->dispatcher);
    delete body;
}

void sp_bullet_body_place(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame)
{
    wake_neighbours(bullet, *body);
    body->setCenterOfMassTransform(to_transform(*frame));
    body->setInterpolationWorldTransform(body->getWorldTransform());
    bullet->updateSingleAabb(body);
    wake_neighbours(bullet, *body);
}

void sp_bullet_body_glide(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame, double seconds)
{
    btVector3 linear;
    btVector3 angular;
    btTransformUtil::calculateVelocity(body->getWorldTransform(), to_transform(*frame), seconds, linear, angular);
    sp_bullet_body_place(bullet, body, frame);
    if (linear.length() < fastest_glide) {
        body->setLinearVelocity(linear);
        body->setAngularVelocity(angular);
        bullet->gliding.push_back(body);
    }
}

void sp_bullet_body_tune(sp_bullet_body *body, const sp_bullet_tuning *tuning)
{
    body->setFriction(tuning->friction);
    body->setRestitution(tuning->restitution);
    body->grip = tuning->grip;
    if (!body->feels_forces()) {
        return;
    }
    btVector3 inertia;
    body->shape->calculateLocalInertia(tuning->mass, inertia);
    int flags = body->getCollisionFlags();
    body->setMassProps(tuning->mass, inertia);
    body->setCollisionFlags(flags); // setMassProps clears the flag that marks a sleeper.
    body->updateInertiaTensor();
    body->falls = tuning->falls;
    body->setDamping(tuning->linear_damping, tuning->angular_damping);
    body->setLinearFactor(to_bullet(tuning->linear_freedom));
    body->setAngularFactor(to_bullet(tuning->angular_freedom));
    // The gyroscopic term ignores frozen axes.
    bool turns_freely = body->getAngularFactor() == btVector3(1, 1, 1);
    body->setFlags(turns_freely ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0);
    double speed = tuning->falls ? resting_speed : weightless_resting_speed;
    body->setSleepingThresholds(speed, speed);
}

void sp_bullet_body_set_velocity(sp_bullet_body *body, sp_vec3 linear, sp_vec3 angular)
{
    body->setLinearVelocity(to_bullet(linear) * body->getLinearFactor());
    body->setAngularVelocity(to_bullet(angular) * body->getAngularFactor());
}

void sp_bullet_body_wake(sp_bullet *bullet, sp_bullet_body *body)
{
    if (body->feels_forces()) {
        bullet->list(*body);
        body->activate(true);
    }
}

void sp_bullet_body_push(sp_bullet_body *body, sp_vec3 force, sp_vec3 torque)
{
    if (body->listed) {
        body->applyCentralForce(to_bullet(force));
        body->applyTorque(to_bullet(torque));
    }
}

void sp_bullet_body_response(const sp_bullet_body *body, sp_vec3 impulse, sp_vec3 point, sp_vec3 *linear,
                             sp_vec3 *angular)
{
    btVector3 twist = (to_bullet(point) - body->getCenterOfMassPosition()).cross(to_bullet(impulse));
    *linear = from_bullet(to_bullet(impulse) * body->getLinearFactor() * body->getInvMass());
    *angular = from_bullet(body->getInvInertiaTensorWorld() * twist * body->getAngularFactor());
}

sp_bullet_frame sp_bullet_body_frame(const sp_bullet_body *body)
{
    btQuaternion turn = body->getOrientation();
    return {from_bullet(body->getCenterOfMassPosition()), turn.x(), turn.y(), turn.z(), turn.w()};
}

sp_motion sp_bullet_body_motion(const sp_bullet_body *body)
{
    return {from_bullet(body->getCenterOfMassPosition()), from_bullet(body->getLinearVelocity()),
            from_bullet(body->getAngularVelocity()), body->getInvMass(), from_bullet(body->getInvInertiaDiagLocal())};
}

bool sp_bullet_body_is_supported(const sp_bullet_body *body)
{
    return body->supported;
}
