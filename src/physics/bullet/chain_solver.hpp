// Bullet's solver takes one row at a time, so a heavy load's pull barely gets through light links, and they stretch.
// This one also solves all the locks of such a chain at once.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <vector>

struct joint;

class chain_solver : public btSequentialImpulseConstraintSolver
{
protected:
    btScalar solveSingleIteration(int iteration, btCollisionObject **bodies, int body_count,
                                  btPersistentManifold **manifolds, int manifold_count, btTypedConstraint **joints,
                                  int joint_count, const btContactSolverInfo &info, btIDebugDraw *drawer) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int body_count,
                                           const btContactSolverInfo &info) override;

private:
    /// One row of the locks, and of the Cholesky factor of their responses to each other.
    struct lock {
        btSolverConstraint *row;
        size_t first;  ///< The earliest lock that shares a body with it; the factor is 0 before that.
        size_t start;  ///< Where its part of `factor` begins.
        double change; ///< Of its impulse.
    };

    void gather_locks(btTypedConstraint **joints, int joint_count);
    void add_chain(const std::vector<joint *> &chain);
    double response(const btSolverConstraint &a, const btSolverConstraint &b) const;
    double &entry(size_t row, size_t column);
    void factorise();
    void solve_locks();

    std::vector<lock> locks;
    std::vector<double> factor;
    std::vector<size_t> first_locks; ///< By solver body.
};
