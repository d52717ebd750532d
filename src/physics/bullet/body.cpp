#include "physics/bullet/joint.hpp"

#include <algorithm>

namespace
{

/// Wheels and legs hold a body this far above what it rests on, at most.
constexpr double resting_reach = 1.5;

/// Bullet's own threshold, 0.8 m/s, stops bodies that are plainly moving. Without gravity, nothing slow is at rest.
constexpr double resting_speed = 0.03;
constexpr double weightless_resting_speed = 1e-4;

void wake_neighbours(sp_bullet *bullet, const sp_bullet_body &body)
{
    if (!body.form.solid || body.form.kind == SP_BODY_WALKER) {
        return;
    }
    const btBroadphaseProxy *proxy = body.getBroadphaseHandle();
    btVector3 margin(0.05, 0.05, 0.05);
    btVector3 high = proxy->m_aabbMax + margin + btVector3(0, resting_reach, 0);
    each_body_within(*bullet, proxy->m_aabbMin - margin, high, [&](sp_bullet_body &other) {
        if (!other.listed && !same_entity(other.form.carrier, body.form.carrier)) {
            sp_bullet_body_wake(bullet, &other);
        }
    });
}

btDbvtVolume bounds_of(const sp_bullet_body &body)
{
    btVector3 low;
    btVector3 high;
    body.getAabb(low, high);
    return btDbvtVolume::FromMM(low, high);
}

void set_frame(sp_bullet_body &body, const sp_bullet_frame &frame)
{
    body.setCenterOfMassTransform(to_transform(frame));
    body.setInterpolationWorldTransform(body.getWorldTransform());
    body.last_centre = body.getCenterOfMassPosition();
}

} // namespace

sp_bullet_body *sp_bullet_body_create(sp_bullet *bullet, const sp_bullet_form *form, const sp_bullet_frame *frame,
                                      const sp_bullet_part *parts, size_t part_count)
{
    auto *body = new sp_bullet_body(*form);
    body->serial = ++bullet->bodies_made;
    build_shape(*body, parts, part_count);
    if (form->kind == SP_BODY_KINEMATIC) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (form->kind == SP_BODY_WALKER) {
        bullet->longest_walker_legs = std::max(bullet->longest_walker_legs, form->legs);
    }
    body->forceActivationState(ISLAND_SLEEPING);
    set_frame(*body, *frame);
    if (form->senses) {
        body->sensor_leaf = bullet->sensors.insert(bounds_of(*body), body);
        bullet->sensors.optimizeIncremental(1);
    } else {
        body->setBroadphaseHandle(bullet->broadphase.add(*body));
        wake_neighbours(bullet, *body);
    }
    return body;
}

void sp_bullet_body_destroy(sp_bullet *bullet, sp_bullet_body *body)
{
    while (!body->joints.empty()) {
        bullet->lost_joints.push_back(body->joints.back()->key);
        bullet->remove_joint(*body->joints.back());
    }
    if (body->form.senses) {
        bullet->sensors.remove(body->sensor_leaf);
    } else {
        wake_neighbours(bullet, *body);
        bullet->unlist(*body);
        bullet->broadphase.destroyProxy(body->getBroadphaseHandle(), &bullet->dispatcher);
    }
    if (body->gliding) {
        bullet->gliding.erase(std::find(bullet->gliding.begin(), bullet->gliding.end(), body));
    }
    delete body;
}

void sp_bullet_body_place(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame)
{
    wake_neighbours(bullet, *body);
    set_frame(*body, *frame);
    if (body->form.senses) {
        btDbvtVolume bounds = bounds_of(*body);
        bullet->sensors.update(body->sensor_leaf, bounds);
        return;
    }
    bullet->updateSingleAabb(body);
    wake_neighbours(bullet, *body);
    for (joint *held : body->joints) {
        sp_bullet_body_wake(bullet, &held->partner_of(*body));
    }
}

void sp_bullet_body_glide(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame, double seconds)
{
    if (!body->gliding) {
        body->gliding = true;
        body->glide_start = body->getWorldTransform();
        bullet->gliding.push_back(body);
    }
    btVector3 linear;
    btVector3 angular;
    btTransformUtil::calculateVelocity(body->glide_start, to_transform(*frame), seconds, linear, angular);
    sp_bullet_body_place(bullet, body, frame);
    double share = linear.length() < SP_FASTEST_GLIDE ? 1 : 0;
    body->setLinearVelocity(linear * share);
    body->setAngularVelocity(angular * share);
}

void sp_bullet_wake_within(sp_bullet *bullet, sp_vec3 low, sp_vec3 high)
{
    each_body_within(*bullet, to_bullet(low), to_bullet(high),
                     [&](sp_bullet_body &body) { sp_bullet_body_wake(bullet, &body); });
}

void sp_bullet_body_tune(sp_bullet_body *body, const sp_bullet_tuning *tuning)
{
    body->setFriction(tuning->friction);
    body->setRestitution(tuning->restitution);
    body->grip = tuning->grip;
    if (!body->feels_forces()) {
        return;
    }
    int flags = body->getCollisionFlags();
    body->setMassProps(tuning->mass, inertia_of(*body, tuning->mass));
    body->setCollisionFlags(flags); // setMassProps clears the flag that marks a sleeper.
    body->updateInertiaTensor();
    body->falls = tuning->falls;
    body->step_height = tuning->step_height;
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
        body->torque += to_bullet(torque) * body->getAngularFactor();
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

double sp_bullet_body_radius(const sp_bullet_body *body)
{
    return body->shape->getAngularMotionDisc();
}

bool sp_bullet_body_is_supported(const sp_bullet_body *body)
{
    return body->supported;
}
