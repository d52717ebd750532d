#include "physics/bullet/joint.hpp"

namespace
{

/// A body that is not listed has no island, so Bullet must take it for a static one.
void mark_unlisted(sp_bullet_body &body)
{
    body.listed = false;
    body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_STATIC_OBJECT);
    body.setIslandTag(-1);
    body.forceActivationState(ISLAND_SLEEPING);
}

} // namespace

sp_bullet::sp_bullet() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration)
{
    setForceUpdateAllAabbs(false);
    // Bodies that overlap are moved apart without being given speed, however slight the overlap.
    getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    // Boxes and triangles are found only where they overlap, so a body that rested exactly on one would lose it.
    getSolverInfo().m_linearSlop = 0.0005;
    // With less, the solver must find part of a stack's weight again in every step, and the stack sways until it falls.
    getSolverInfo().m_warmstartingFactor = 1;
    broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
}

sp_bullet::~sp_bullet() = default;

void sp_bullet::list(sp_bullet_body &body)
{
    if (!body.listed) {
        body.listed = true;
        body.setCollisionFlags(body.getCollisionFlags() & ~btCollisionObject::CF_STATIC_OBJECT);
        m_collisionObjects.push_back(&body);
        m_nonStaticRigidBodies.push_back(&body);
    }
}

void sp_bullet::unlist(sp_bullet_body &body)
{
    if (body.listed) {
        m_collisionObjects.remove(&body);
        m_nonStaticRigidBodies.remove(&body);
        mark_unlisted(body);
    }
}

void sp_bullet::drop_sleepers()
{
    int kept = 0;
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        auto *body = static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        if (body->isActive()) {
            m_collisionObjects[kept] = m_nonStaticRigidBodies[kept] = body;
            kept++;
        } else {
            mark_unlisted(*body);
        }
    }
    m_collisionObjects.resize(kept);
    m_nonStaticRigidBodies.resize(kept);
}

/// Lists the sleepers that listed bodies may touch, and those that they touch in turn. Bullet then wakes them.
void sp_bullet::computeOverlappingPairs()
{
    btDiscreteDynamicsWorld::computeOverlappingPairs();
    const btBroadphasePairArray &pairs = broadphase.getOverlappingPairCache()->getOverlappingPairArray();
    for (int before = -1; before != m_collisionObjects.size();) {
        before = m_collisionObjects.size();
        for (int i = 0; i < pairs.size(); i++) {
            sp_bullet_body &first = body_of(pairs[i].m_pProxy0);
            sp_bullet_body &second = body_of(pairs[i].m_pProxy1);
            if (first.listed != second.listed && first.feels_forces() && second.feels_forces()) {
                list(first);
                list(second);
            }
        }
        list_joined();
    }
    gather_joints(getSolverInfo().m_timeStep);
}

/// Bullet's friction does not see the spin that its own torques add, so a twisted body would skate along the ground.
void sp_bullet::apply_torques(double seconds)
{
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        auto *body = static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        if (body->isActive()) {
            body->applyTorqueImpulse(body->torque * seconds);
        }
    }
}

void sp_bullet::solveConstraints(btContactSolverInfo &info)
{
    gather_contacts();
    smooth_seams();
    climb_ledges();
    prepare_contacts(info.m_timeStep);
    choose_effort(info);
    apply_torques(info.m_timeStep);
    steady_links(info.m_timeStep);
    btDiscreteDynamicsWorld::solveConstraints(info);
    release_links();
    report_contacts();
    releasePredictiveContacts();
}

void sp_bullet::step(double gravity_y, double seconds, int count)
{
    contacts.clear();
    gravity = gravity_y;
    getSolverInfo().m_timeStep = seconds;
    list_joined();
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        auto *body = static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        body->last_centre = body->getCenterOfMassPosition();
        if (body->falls) {
            body->applyCentralForce({0, gravity_y * body->getMass(), 0});
        }
    }
    for (int i = 0; i < count && m_nonStaticRigidBodies.size() > 0; i++) {
        internalSingleStepSimulation(seconds);
    }
    report_joints();
    clearForces();
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i])->torque.setZero();
    }
    for (sp_bullet_body *body : gliding) {
        sp_bullet_body_set_velocity(body, {}, {});
        body->gliding = false;
    }
    gliding.clear();
}

sp_bullet *sp_bullet_create(void)
{
    return new sp_bullet;
}

void sp_bullet_destroy(sp_bullet *bullet)
{
    delete bullet;
}

void sp_bullet_step(sp_bullet *bullet, double gravity_y, double seconds, int count)
{
    bullet->step(gravity_y, seconds, count);
}

size_t sp_bullet_awake_count(const sp_bullet *bullet)
{
    return static_cast<size_t>(bullet->getNumCollisionObjects());
}

sp_entity sp_bullet_awake_entity(const sp_bullet *bullet, size_t index)
{
    return body_of(bullet->getCollisionObjectArray()[static_cast<int>(index)]).form.entity;
}

void sp_bullet_drop_sleepers(sp_bullet *bullet)
{
    bullet->drop_sleepers();
}
