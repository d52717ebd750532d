// Which joints there are, and which of them are awake.
#include "physics/bullet/joint.hpp"

#include <algorithm>

namespace
{

constexpr int joint_iterations = 40;

/// Makes the broadphase ask again whether the two may collide.
void renew_pair(sp_bullet &bullet, sp_bullet_body &a, sp_bullet_body &b)
{
    btBroadphaseProxy *first = a.getBroadphaseHandle();
    btBroadphaseProxy *second = b.getBroadphaseHandle();
    if (first == nullptr || second == nullptr) {
        return;
    }
    btOverlappingPairCache *pairs = bullet.broadphase.getOverlappingPairCache();
    if (are_joined(a, b)) {
        pairs->removeOverlappingPair(first, second, &bullet.dispatcher);
    } else {
        pairs->addOverlappingPair(first, second);
    }
}

} // namespace

joint::joint(uint64_t new_key, sp_bullet_body &own_body, sp_bullet_body &other_body,
             const sp_bullet_joint_desc &new_desc)
    : btTypedConstraint(D6_CONSTRAINT_TYPE, own_body, other_body), key(new_key), own(own_body), other(other_body),
      desc(new_desc)
{
    setOverrideNumSolverIterations(joint_iterations);
    if (desc.breaking_impulse > 0) {
        setBreakingImpulseThreshold(desc.breaking_impulse);
    }
}

void joint::getInfo1(btConstraintInfo1 *info)
{
    build_rows();
    info->m_numConstraintRows = static_cast<int>(rows.size());
    info->nub = 0;
}

void joint::getInfo2(btConstraintInfo2 *info)
{
    int at = 0;
    for (const joint_row &row : rows) {
        for (int axis = 0; axis < 3; axis++) {
            info->m_J1linearAxis[at + axis] = row.linear[axis];
            info->m_J2linearAxis[at + axis] = -row.linear[axis];
            info->m_J1angularAxis[at + axis] = row.own_angular[axis];
            info->m_J2angularAxis[at + axis] = row.other_angular[axis];
        }
        info->m_constraintError[at] = row.target;
        info->m_lowerLimit[at] = row.least;
        info->m_upperLimit[at] = row.most;
        at += info->rowskip;
    }
}

bool are_joined(const sp_bullet_body &a, const sp_bullet_body &b)
{
    const std::vector<joint *> &fewer = a.joints.size() < b.joints.size() ? a.joints : b.joints;
    return std::any_of(fewer.begin(), fewer.end(), [&](const joint *held) {
        return !held->desc.collides &&
               ((&held->own == &a && &held->other == &b) || (&held->own == &b && &held->other == &a));
    });
}

/// Bodies that are joined sleep and wake together.
void sp_bullet::list_joined()
{
    for (int i = 0; !joints.empty() && i < m_nonStaticRigidBodies.size(); i++) {
        auto &body = *static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        for (const joint *held : body.joints) {
            if (held->partner_of(body).feels_forces()) {
                list(held->partner_of(body));
            }
        }
    }
}

void sp_bullet::gather_joints(double seconds)
{
    m_constraints.resize(0);
    for (int i = 0; !joints.empty() && i < m_nonStaticRigidBodies.size(); i++) {
        auto &body = *static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        for (joint *held : body.joints) {
            if (&held->own == &body || !held->own.listed) {
                held->seconds = seconds;
                m_constraints.push_back(held);
            }
        }
    }
}

/// A link under a great pull quivers faster than the step can follow, and would fly apart. For one solve, this makes it
/// just as slow to turn as keeps it steady. It keeps its angular momentum, not its spin, which damps the quiver.
void sp_bullet::steady_links(double seconds)
{
    for (int i = 0; !joints.empty() && i < m_nonStaticRigidBodies.size(); i++) {
        auto &body = *static_cast<sp_bullet_body *>(m_nonStaticRigidBodies[i]);
        double least_inertia = 0;
        for (const joint *held : body.joints) {
            sp_vec3 arm = &held->own == &body ? held->desc.own.position : held->desc.other.position;
            least_inertia += held->pull * to_bullet(arm).length() * seconds;
        }
        if (least_inertia > 0) {
            btVector3 lightness = body.getInvInertiaDiagLocal();
            steadied.emplace_back(&body, lightness);
            lightness.setMin(btVector3(1, 1, 1) / least_inertia);
            const btMatrix3x3 &axes = body.getWorldTransform().getBasis();
            btVector3 momentum = body.getAngularVelocity() * axes * body.getLocalInertia();
            body.setAngularVelocity(axes * (momentum * lightness));
            body.setInvInertiaDiagLocal(lightness);
            body.updateInertiaTensor();
        }
    }
}

void sp_bullet::release_links()
{
    for (const auto &[body, lightness] : steadied) {
        body->setInvInertiaDiagLocal(lightness);
        body->updateInertiaTensor();
    }
    steadied.clear();
}

void sp_bullet::report_joints()
{
    joint_reports.clear();
    for (int i = 0; i < m_constraints.size(); i++) {
        const auto &held = *static_cast<joint *>(m_constraints[i]);
        joint_reports.push_back({held.key, held.position(), !held.isEnabled()});
    }
    m_constraints.resize(0);
}

void sp_bullet::remove_joint(joint &gone)
{
    for (sp_bullet_body *body : {&gone.own, &gone.other}) {
        body->joints.erase(std::find(body->joints.begin(), body->joints.end(), &gone));
        sp_bullet_body_wake(this, body);
    }
    renew_pair(*this, gone.own, gone.other);
    joints.erase(uint64_t{gone.key});
}

void sp_bullet_joint_set(sp_bullet *bullet, uint64_t key, sp_bullet_body *own, sp_bullet_body *other,
                         const sp_bullet_joint_desc *desc)
{
    sp_bullet_joint_remove(bullet, key);
    other = other != nullptr ? other : &bullet->earth;
    joint *made = (bullet->joints[key] = std::make_unique<joint>(key, *own, *other, *desc)).get();
    for (sp_bullet_body *body : {own, other}) {
        body->joints.push_back(made);
        sp_bullet_body_wake(bullet, body);
    }
    renew_pair(*bullet, *own, *other);
}

void sp_bullet_joint_remove(sp_bullet *bullet, uint64_t key)
{
    auto found = bullet->joints.find(key);
    if (found != bullet->joints.end()) {
        bullet->remove_joint(*found->second);
    }
}

bool sp_bullet_next_lost_joint(sp_bullet *bullet, uint64_t *key)
{
    if (bullet->lost_joints.empty()) {
        return false;
    }
    *key = bullet->lost_joints.back();
    bullet->lost_joints.pop_back();
    return true;
}

const sp_bullet_joint_report *sp_bullet_joint_reports(const sp_bullet *bullet, size_t *count)
{
    *count = bullet->joint_reports.size();
    return bullet->joint_reports.data();
}
