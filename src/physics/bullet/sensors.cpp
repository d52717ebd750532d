// Triggers have a tree of their own, and make no pairs: only what has moved asks what it is in.
#include "physics/bullet/world.hpp"

namespace
{

bool notices(const sp_bullet_body &sensor, const sp_bullet_body &body)
{
    return body.form.solid && body.form.kind != SP_BODY_STATIC && may_meet(sensor.form, body.form);
}

bool holds_centre(const sp_bullet_body &sensor, const sp_bullet_body &body)
{
    if (sensor.form.shape.kind != SP_SHAPE_BOX || body.form.shape.kind == SP_SHAPE_COMPLEX) {
        return false;
    }
    btVector3 place = sensor.getWorldTransform().invXform(body.getCenterOfMassPosition()).absolute();
    btVector3 room = to_bullet(sensor.form.shape.half_size) - place;
    return room[room.minAxis()] > 0;
}

/// A walker or a car floats above the ground, but a trigger must notice its legs or wheels too.
btVector3 legs_of(const sp_bullet_body &body)
{
    return body.getWorldTransform().getBasis().getColumn(1) * -body.form.legs;
}

bool is_inside(sp_bullet &bullet, sp_bullet_body &sensor, sp_bullet_body &body)
{
    if (holds_centre(sensor, body) || intersect(bullet, sensor, body)) {
        return true;
    }
    if (body.form.legs <= 0) {
        return false;
    }
    btCollisionObject lowered;
    lowered.setCollisionShape(body.shape.get());
    lowered.setWorldTransform(
        btTransform(body.getWorldTransform().getBasis(), body.getCenterOfMassPosition() + legs_of(body)));
    return intersect(bullet, sensor, lowered);
}

bool went_through(sp_bullet_body &sensor, const sp_bullet_body &body)
{
    const btVector3 &now = body.getCenterOfMassPosition();
    if (!body.listed || now.distance(body.last_centre) < body.inner_radius) {
        return false;
    }
    btCollisionWorld::ClosestRayResultCallback result(body.last_centre, now);
    btMatrix3x3 upright = btMatrix3x3::getIdentity();
    btCollisionWorld::rayTestSingle(btTransform(upright, body.last_centre), btTransform(upright, now), &sensor,
                                    sensor.shape.get(), sensor.getWorldTransform(), result);
    return result.hasHit();
}

struct sensor_finder : btDbvt::ICollide {
    void Process(const btDbvtNode *leaf) override
    {
        auto &sensor = *static_cast<sp_bullet_body *>(leaf->data);
        if (notices(sensor, *body) && (is_inside(*bullet, sensor, *body) || went_through(sensor, *body))) {
            found(context, sensor.form.entity);
        }
    }

    sp_bullet *bullet = nullptr;
    sp_bullet_body *body = nullptr;
    sp_bullet_found_fn *found = nullptr;
    void *context = nullptr;
};

} // namespace

double sp_bullet_body_stand_on(sp_bullet_body *body, sp_vec3 point)
{
    btVector3 low;
    btVector3 high;
    body->shape->getAabb(btTransform::getIdentity(), low, high);
    double gap = low.y() - body->getWorldTransform().invXform(to_bullet(point)).y();
    body->form.legs = btClamped(gap, 0.0, longest_legs);
    return body->form.legs;
}

void sp_bullet_crossings(sp_bullet *bullet, sp_bullet_body *body, sp_bullet_found_fn *found, void *context)
{
    btVector3 low;
    btVector3 high;
    body->getAabb(low, high);
    if (body->form.senses) {
        each_body_within(*bullet, low, high + btVector3(0, longest_legs, 0), [&](sp_bullet_body &other) {
            if (notices(*body, other) && is_inside(*bullet, *body, other)) {
                found(context, other.form.entity);
            }
        });
        return;
    }
    low.setMin(low + legs_of(*body));
    high.setMax(high + legs_of(*body));
    low.setMin(body->last_centre);
    high.setMax(body->last_centre);
    sensor_finder finder;
    finder.bullet = bullet;
    finder.body = body;
    finder.found = found;
    finder.context = context;
    bullet->sensors.collideTVNoStackAlloc(bullet->sensors.m_root, btDbvtVolume::FromMM(low, high), bullet->sensor_stack,
                                          finder);
}
