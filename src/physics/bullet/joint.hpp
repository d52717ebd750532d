// One constraint for every kind of joint. Bullet's own differ in their signs and units, sag when a light body hangs
// on a long arm, and lose their limits beyond a quarter turn.
#pragma once

#include "physics/bullet/world.hpp"

/// One speed that the solver keeps at `target`, with an impulse between `least` and `most`.
struct joint_row {
    btVector3 linear; ///< For the own body; the other gets the opposite.
    btVector3 own_angular, other_angular;
    double target = 0;
    double least = -SIMD_INFINITY, most = SIMD_INFINITY;
};

struct joint : btTypedConstraint {
    joint(uint64_t new_key, sp_bullet_body &own_body, sp_bullet_body &other_body, const sp_bullet_joint_desc &new_desc);

    sp_bullet_body &partner_of(const sp_bullet_body &body) const
    {
        return &body == &own ? other : own;
    }

    /// A hinge's angle, or a slider's offset.
    double position() const;

    void build_rows();

    void getInfo1(btConstraintInfo1 *info) override;
    void getInfo2(btConstraintInfo2 *info) override;

    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override
    {
    }

    btScalar getParam(int /*number*/, int /*axis*/) const override
    {
        return 0;
    }

    uint64_t key;
    sp_bullet_body &own, &other;
    sp_bullet_joint_desc desc;
    double seconds = 0; ///< Of the step.
    std::vector<joint_row> rows;
    size_t lock_count = 0; ///< The rows that come first, and never give way.

    // For chain_solver.
    int first_row = -1; ///< Among the solver's, while it works on this joint.
    bool is_chained = false, is_solved_exactly = false;
    double pull = 0; ///< About the greatest impulse that it has lately borne in one step of an uneven chain.
};
