// What is done to contacts before the solver sees them, and what is learnt from them after.
#include "physics/bullet/world.hpp"

#include <algorithm>

namespace
{

constexpr double touching_distance = 0.01;
constexpr double least_impact_speed = 0.5;

/// A body is laden if it is pressed down by this much besides gravity, in m/s², as a plank is under a wheel.
constexpr double laden_acceleration = 10;
constexpr int usual_iterations = 10;
constexpr int laden_iterations = 30;

/// Bodies that part for no more steps than this have not stopped touching; they only rattle.
constexpr uint64_t rattle_steps = 6;

sp_bullet_body &first_of(const btPersistentManifold &manifold)
{
    return body_of(manifold.getBody0()->getBroadphaseHandle());
}

sp_bullet_body &second_of(const btPersistentManifold &manifold)
{
    return body_of(manifold.getBody1()->getBroadphaseHandle());
}

btVector3 velocity_at(const sp_bullet_body &body, const btVector3 &point)
{
    return body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
}

double approach_speed(const btManifoldPoint &point, const sp_bullet_body &first, const sp_bullet_body &second)
{
    const btVector3 &place = point.getPositionWorldOnB();
    return (velocity_at(second, place) - velocity_at(first, place)).dot(point.m_normalWorldOnB);
}

/// Which of two bodies remembers that they touch.
bool keeps_touch(const sp_bullet_body &own, const sp_bullet_body &other)
{
    return own.feels_forces() && (!other.feels_forces() || own.serial < other.serial);
}

/// A blow between bodies that already touch is a new contact, unless it comes hard on the heels of another.
void note_blow(sp_bullet_body &own, const sp_bullet_body &other)
{
    auto known = std::find_if(own.touches.begin(), own.touches.end(),
                              [&](const touch &each) { return each.serial == other.serial; });
    if (known == own.touches.end()) {
        return;
    }
    if (own.age - known->struck > rattle_steps) {
        own.touches.erase(known);
    } else {
        known->struck = own.age;
    }
}

/// Bullet would spend part of an impact on closing the last gap, which makes bounces and impulses depend on chance.
void meet_impact(btManifoldPoint &point, sp_bullet_body &first, sp_bullet_body &second, double seconds)
{
    double approach = approach_speed(point, first, second);
    if (approach <= least_impact_speed || approach * seconds <= point.getDistance()) {
        return;
    }
    point.setDistance(std::min(point.getDistance(), 0.0));
    if (keeps_touch(first, second)) {
        note_blow(first, second);
    } else {
        note_blow(second, first);
    }
}

/// Points are weighted by their impulses.
void add_point(sp_bullet_contact &contact, const btManifoldPoint &point, double sign)
{
    double before = contact.impulse;
    contact.impulse += point.getAppliedImpulse();
    double share = contact.impulse > 0 ? 1 - before / contact.impulse : 1;
    contact.point = from_bullet(to_bullet(contact.point).lerp(point.getPositionWorldOnB(), share));
    contact.normal = from_bullet(to_bullet(contact.normal).lerp(point.m_normalWorldOnB * sign, share).safeNormalize());
}

bool is_touching(const btManifoldPoint &point)
{
    return point.getAppliedImpulse() > 0 || point.getDistance() <= 0;
}

touch &renew_touch(sp_bullet_body &own, const sp_bullet_body &other, std::vector<sp_bullet_contact> &contacts)
{
    for (touch &known : own.touches) {
        if (known.serial == other.serial) {
            known.is_new = known.is_new && known.age == own.age;
            known.age = own.age;
            return known;
        }
    }
    contacts.push_back({own.form.entity, other.form.entity, {}, {}, 0});
    own.touches.push_back({other.serial, own.age, own.age, contacts.size() - 1, true});
    return own.touches.back();
}

} // namespace

void sp_bullet::gather_contacts()
{
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        auto &body = *static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        body.supported = false;
        body.age++;
        auto is_over = [&](const touch &known) {
            return body.age - known.age > rattle_steps;
        };
        body.touches.erase(std::remove_if(body.touches.begin(), body.touches.end(), is_over), body.touches.end());
    }
    awake_manifolds.clear();
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        btPersistentManifold *manifold = dispatcher.getManifoldByIndexInternal(i);
        if (manifold->getNumContacts() > 0 && (first_of(*manifold).listed || second_of(*manifold).listed)) {
            awake_manifolds.push_back(manifold);
        }
    }
}

/// Bullet's usual effort leaves a laden body creeping over what it lies on.
void sp_bullet::choose_effort(btContactSolverInfo &info) const
{
    bool any_laden = std::any_of(footings.begin(), footings.end(), [&](const footing &foot) {
        return foot.body->getTotalForce().y() * foot.body->getInvMass() < fmin(gravity, 0) - laden_acceleration;
    });
    info.m_numIterations = any_laden ? laden_iterations : usual_iterations;
    info.m_solverMode &= ~SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_solverMode |= any_laden ? SOLVER_USE_2_FRICTION_DIRECTIONS : 0;
}

void sp_bullet::prepare_contacts(double seconds)
{
    for (btPersistentManifold *manifold : awake_manifolds) {
        sp_bullet_body &first = first_of(*manifold);
        sp_bullet_body &second = second_of(*manifold);
        for (int i = 0; i < manifold->getNumContacts(); i++) {
            btManifoldPoint &point = manifold->getContactPoint(i);
            // Bullet multiplies them, so that nothing would bounce on ordinary ground.
            point.m_combinedFriction = btMin(first.getFriction(), second.getFriction()) * first.grip * second.grip;
            point.m_combinedRestitution = btMax(first.getRestitution(), second.getRestitution());
            meet_impact(point, first, second, seconds);
            if (point.getDistance() < touching_distance) {
                first.supported = first.supported || point.m_normalWorldOnB.y() > least_support_normal_y;
                second.supported = second.supported || point.m_normalWorldOnB.y() < -least_support_normal_y;
            }
        }
    }
}

void sp_bullet::report_contacts()
{
    for (btPersistentManifold *manifold : awake_manifolds) {
        sp_bullet_body &first = first_of(*manifold);
        sp_bullet_body &second = second_of(*manifold);
        bool first_keeps = keeps_touch(first, second);
        for (int i = 0; i < manifold->getNumContacts(); i++) {
            const btManifoldPoint &point = manifold->getContactPoint(i);
            if (!is_touching(point)) {
                continue;
            }
            const touch &known =
                first_keeps ? renew_touch(first, second, contacts) : renew_touch(second, first, contacts);
            if (!known.is_new) {
                break;
            }
            add_point(contacts[known.contact], point, first_keeps ? 1 : -1);
        }
    }
}

const sp_bullet_contact *sp_bullet_contacts(const sp_bullet *bullet, size_t *count)
{
    *count = bullet->contacts.size();
    return bullet->contacts.data();
}
