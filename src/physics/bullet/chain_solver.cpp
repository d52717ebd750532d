#include "physics/bullet/joint.hpp"

#include <algorithm>

namespace
{

/// Bullet's solver copes with joined bodies that are more alike in mass than this.
constexpr double least_mass_ratio = 4;

/// The work grows with the cube of the joints on one body.
constexpr size_t most_joints = 200;

/// Contacts and limits get their say in the iterations between.
constexpr int iterations_per_solve = 8;

/// Keeps the impulses finite where locks repeat each other, as in a loop or a taut rope.
constexpr double compliance = 1e-6;

/// The share of a joint's greatest pull that is still reckoned with a step later.
constexpr double pull_memory = 0.9;

constexpr size_t no_lock = SIZE_MAX;

joint &joint_of(const btSolverConstraint &row)
{
    return *static_cast<joint *>(static_cast<btTypedConstraint *>(row.m_originalContactPoint));
}

/// All the joints that hang together with this one, neighbours close to each other in the list.
std::vector<joint *> chain_from(joint &start)
{
    std::vector<joint *> chain = {&start};
    start.is_chained = true;
    for (size_t i = 0; i < chain.size(); i++) {
        for (const sp_bullet_body *body : {&chain[i]->own, &chain[i]->other}) {
            for (size_t j = 0; body->feels_forces() && j < body->joints.size(); j++) {
                joint *next = body->joints[j];
                if (next->first_row >= 0 && !next->is_chained) {
                    next->is_chained = true;
                    chain.push_back(next);
                }
            }
        }
    }
    return chain;
}

bool is_uneven(const std::vector<joint *> &chain)
{
    double lightest = BT_LARGE_FLOAT;
    double heaviest = 0;
    for (const joint *link : chain) {
        for (const sp_bullet_body *body : {&link->own, &link->other}) {
            if (body->feels_forces()) {
                lightest = std::min(lightest, body->getMass());
                heaviest = std::max(heaviest, body->getMass());
            }
        }
    }
    return heaviest >= least_mass_ratio * lightest;
}

} // namespace

void chain_solver::gather_locks(btTypedConstraint **joints, int joint_count)
{
    locks.clear();
    for (int i = m_tmpSolverNonContactConstraintPool.size(); i-- > 0;) {
        joint_of(m_tmpSolverNonContactConstraintPool[i]).first_row = i;
    }
    for (int i = 0; i < joint_count; i++) {
        auto &start = *static_cast<joint *>(joints[i]);
        if (start.first_row < 0 || start.is_chained) {
            continue;
        }
        std::vector<joint *> chain = chain_from(start);
        if (chain.size() > 1 && chain.size() <= most_joints && is_uneven(chain)) {
            add_chain(chain);
        }
    }
}

void chain_solver::add_chain(const std::vector<joint *> &chain)
{
    if (locks.empty()) {
        first_locks.assign(static_cast<size_t>(m_tmpSolverBodyPool.size()), no_lock);
        factor.clear();
    }
    for (joint *link : chain) {
        link->is_solved_exactly = true;
        for (size_t i = 0; i < link->lock_count; i++) {
            btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[link->first_row + static_cast<int>(i)];
            size_t first = locks.size();
            for (int body : {row.m_solverBodyIdA, row.m_solverBodyIdB}) {
                const btRigidBody *moved = m_tmpSolverBodyPool[body].m_originalBody;
                if (moved != nullptr && moved->getInvMass() > 0) {
                    size_t &known = first_locks[static_cast<size_t>(body)];
                    known = std::min(known, locks.size());
                    first = std::min(first, known);
                }
            }
            size_t start = factor.size();
            factor.resize(start + locks.size() - first + 1);
            locks.push_back({&row, first, start, 0});
        }
    }
}

/// The speed along `a` that a unit impulse along `b` gives.
double chain_solver::response(const btSolverConstraint &a, const btSolverConstraint &b) const
{
    auto through = [&](int body, const btVector3 &linear, const btVector3 &angular) {
        const btVector3 &lightness = m_tmpSolverBodyPool[body].internalGetInvMass();
        if (body == b.m_solverBodyIdA) {
            return linear.dot(b.m_contactNormal1 * lightness) + angular.dot(b.m_angularComponentA);
        }
        if (body == b.m_solverBodyIdB) {
            return linear.dot(b.m_contactNormal2 * lightness) + angular.dot(b.m_angularComponentB);
        }
        return 0.0;
    };
    return through(a.m_solverBodyIdA, a.m_contactNormal1, a.m_relpos1CrossNormal) +
           through(a.m_solverBodyIdB, a.m_contactNormal2, a.m_relpos2CrossNormal);
}

double &chain_solver::entry(size_t row, size_t column)
{
    return factor[locks[row].start + column - locks[row].first];
}

void chain_solver::factorise()
{
    for (size_t i = 0; i < locks.size(); i++) {
        for (size_t j = locks[i].first; j <= i; j++) {
            double whole = response(*locks[i].row, *locks[j].row);
            double left = whole;
            for (size_t k = std::max(locks[i].first, locks[j].first); k < j; k++) {
                left -= entry(i, k) * entry(j, k);
            }
            entry(i, j) = j < i ? left / entry(j, j) : btSqrt(std::max(left, 0.0) + compliance * whole + SIMD_EPSILON);
        }
    }
}

void chain_solver::solve_locks()
{
    for (size_t i = 0; i < locks.size(); i++) {
        const btSolverConstraint &row = *locks[i].row;
        const btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
        const btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        double gained = row.m_contactNormal1.dot(a.getDeltaLinearVelocity()) +
                        row.m_relpos1CrossNormal.dot(a.getDeltaAngularVelocity()) +
                        row.m_contactNormal2.dot(b.getDeltaLinearVelocity()) +
                        row.m_relpos2CrossNormal.dot(b.getDeltaAngularVelocity());
        double error = row.m_jacDiagABInv > 0 ? row.m_rhs / row.m_jacDiagABInv - gained : 0;
        for (size_t k = locks[i].first; k < i; k++) {
            error -= entry(i, k) * locks[k].change;
        }
        locks[i].change = error / entry(i, i);
    }
    for (size_t i = locks.size(); i-- > 0;) {
        double change = locks[i].change / entry(i, i);
        for (size_t k = locks[i].first; k < i; k++) {
            locks[k].change -= entry(i, k) * change;
        }
        btSolverConstraint &row = *locks[i].row;
        btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
        btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        row.m_appliedImpulse = row.m_appliedImpulse + change;
        a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
        b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
    }
}

btScalar chain_solver::solveSingleIteration(int iteration, btCollisionObject **bodies, int body_count,
                                            btPersistentManifold **manifolds, int manifold_count,
                                            btTypedConstraint **joints, int joint_count,
                                            const btContactSolverInfo &info, btIDebugDraw *drawer)
{
    if (iteration == 0) {
        gather_locks(joints, joint_count);
        factorise();
    }
    if (iteration % iterations_per_solve == 0) {
        solve_locks();
    }
    return btSequentialImpulseConstraintSolver::solveSingleIteration(iteration, bodies, body_count, manifolds,
                                                                     manifold_count, joints, joint_count, info, drawer);
}

btScalar chain_solver::solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int body_count,
                                                     const btContactSolverInfo &info)
{
    const btConstraintArray &rows = m_tmpSolverNonContactConstraintPool;
    for (int i = 0; i < rows.size();) {
        joint &link = joint_of(rows[i]);
        btVector3 impulse(0, 0, 0);
        for (; i < rows.size() && &joint_of(rows[i]) == &link; i++) {
            impulse += rows[i].m_contactNormal1 * rows[i].m_appliedImpulse;
        }
        link.pull = link.is_solved_exactly ? std::max(impulse.length(), pull_memory * link.pull) : 0;
        link.first_row = -1;
        link.is_chained = link.is_solved_exactly = false;
    }
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, body_count, info);
}
