// What would be left behind if a body were put somewhere else: what rests on it, and what is joined to it.
#include "physics/bullet/joint.hpp"

namespace
{

constexpr double resting_gap = 0.02;
constexpr double footing_gap = 0.1;

bool touches_from_above(sp_bullet &bullet, sp_bullet_body &load, sp_bullet_body &base)
{
    btBroadphasePair *pair =
        bullet.broadphase.getOverlappingPairCache()->findPair(load.getBroadphaseHandle(), base.getBroadphaseHandle());
    btManifoldArray manifolds;
    if (pair != nullptr && pair->m_algorithm != nullptr) {
        pair->m_algorithm->getAllContactManifolds(manifolds);
    }
    for (int i = 0; i < manifolds.size(); i++) {
        double sign = manifolds[i]->getBody0() == &load ? 1 : -1;
        for (int j = 0; j < manifolds[i]->getNumContacts(); j++) {
            const btManifoldPoint &point = manifolds[i]->getContactPoint(j);
            double gap = (point.m_positionWorldOnA - point.m_positionWorldOnB).dot(point.m_normalWorldOnB);
            if (gap < resting_gap && sign * point.m_normalWorldOnB.y() > least_support_normal_y) {
                return true;
            }
        }
    }
    return false;
}

/// On legs or wheels, which make no contacts.
bool stands_on(sp_bullet &bullet, const sp_bullet_body &load, const sp_bullet_body &base)
{
    if (load.form.legs <= 0 || !may_meet(load.form, base.form)) {
        return false;
    }
    btVector3 low;
    btVector3 high;
    load.shape->getAabb(btTransform::getIdentity(), low, high);
    btVector3 feet = load.getWorldTransform() * btVector3(0, low.y() - load.form.legs - footing_gap, 0);
    sp_filter filter = {load.form.entity, SP_BODY_WALKER, load.form.ignored_layers};
    sp_hit hit;
    return sp_bullet_ray(&bullet, from_bullet(load.getCenterOfMassPosition()), from_bullet(feet), filter, &hit) &&
           same_entity(hit.entity, base.form.entity);
}

} // namespace

void sp_bullet_each_load(sp_bullet *bullet, sp_bullet_body *body, sp_bullet_found_fn *found, void *context)
{
    btVector3 low;
    btVector3 high;
    body->getAabb(low, high);
    // They are gathered first, since one search of the broadphase must not start another.
    std::vector<sp_bullet_body *> nearby;
    each_body_within(*bullet, low, high + btVector3(0, longest_legs, 0), [&](sp_bullet_body &other) {
        if (&other != body && other.feels_forces()) {
            nearby.push_back(&other);
        }
    });
    for (sp_bullet_body *other : nearby) {
        if (touches_from_above(*bullet, *other, *body) || stands_on(*bullet, *other, *body)) {
            found(context, other->form.entity);
        }
    }
}

bool sp_bullet_body_joint(const sp_bullet_body *body, size_t index, uint64_t *key, sp_entity *partner)
{
    if (index >= body->joints.size()) {
        return false;
    }
    *key = body->joints[index]->key;
    *partner = body->joints[index]->partner_of(*body).form.entity;
    return true;
}
