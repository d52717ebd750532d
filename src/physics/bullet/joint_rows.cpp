// What each kind of joint asks of the solver.
#include "physics/bullet/joint.hpp"

namespace
{

/// The share of a joint's error that one step takes back, and the greatest speed at which it does.
constexpr double correction_share = 0.3;
constexpr double fastest_correction = 30;

/// A motor keeps its bodies awake for as long as it makes this share of its speed.
constexpr double stalled_share = 0.1;

/// The angle of `own` about `other`'s X, once any swing is taken out.
double twist_of(const btTransform &own, const btTransform &other)
{
    btQuaternion turn = other.getRotation().inverse() * own.getRotation();
    return btNormalizeAngle(2 * btAtan2(turn.x(), turn.w()));
}

btVector3 rotation_between(const btTransform &own, const btTransform &other)
{
    btQuaternion turn = own.getRotation() * other.getRotation().inverse();
    btVector3 axis(turn.x(), turn.y(), turn.z());
    double sine = axis.length();
    return sine > 0 ? axis * (btNormalizeAngle(2 * btAtan2(sine, turn.w())) / sine) : axis;
}

/// Frozen axes are left out, or the solver would take the body for lighter than it is.
btVector3 free_turns(const sp_bullet_body &body, const btVector3 &angular)
{
    return body.feels_forces() ? angular * body.getAngularFactor() : angular;
}

/// Each row is made independent of the locks before it, so the solver settles a lone joint in one pass, however
/// unlike its masses and arms are.
class row_builder
{
public:
    explicit row_builder(joint &built)
        : j(built), own(j.own.getWorldTransform() * to_transform(j.desc.own)),
          other(j.other.getWorldTransform() * to_transform(j.desc.other)), gap(own.getOrigin() - other.getOrigin())
    {
    }

    void hinge()
    {
        btVector3 tilt = axis(0).cross(own.getBasis().getColumn(0));
        lock(about(axis(1)), tilt.dot(axis(1)));
        lock(about(axis(2)), tilt.dot(axis(2)));
        lock_point();
        motor(about(axis(0)));
        double middle = (j.desc.lower.x + j.desc.upper.x) / 2;
        limit(about(axis(0)), middle + btNormalizeAngle(twist_of(own, other) - middle), 0);
    }

    void ball()
    {
        lock_point();
        btVector3 own_axis = own.getBasis().getColumn(0);
        btVector3 swing = axis(0).cross(own_axis);
        if (j.desc.limited && !swing.fuzzyZero()) {
            stop(about(-swing.normalized()), j.desc.upper.y - btAtan2(swing.length(), axis(0).dot(own_axis)));
        }
        if (j.desc.upper.x < SIMD_PI) {
            limit(about((axis(0) + own_axis).safeNormalize()), twist_of(own, other), 0);
        }
    }

    void slider()
    {
        lock_rotation();
        lock(along(axis(1)), gap.dot(axis(1)));
        lock(along(axis(2)), gap.dot(axis(2)));
        motor(along(axis(0)));
        limit(along(axis(0)), gap.dot(axis(0)), 0);
    }

    void spring()
    {
        btVector3 turned = rotation_between(own, other);
        for (int i = 0; i < 3; i++) {
            pull(along(axis(i)), gap.dot(axis(i)), j.desc.stiffness, j.desc.damping);
            pull(about(axis(i)), turned.dot(axis(i)), j.desc.angular_stiffness, j.desc.angular_damping);
        }
        for (int i = 0; i < 3; i++) {
            limit(along(axis(i)), gap.dot(axis(i)), i);
        }
    }

    void weld()
    {
        lock_rotation();
        lock_point();
    }

private:
    btVector3 axis(int index) const
    {
        return other.getBasis().getColumn(index);
    }

    joint_row about(const btVector3 &direction) const
    {
        return {{0, 0, 0}, free_turns(j.own, direction), free_turns(j.other, -direction)};
    }

    joint_row along(const btVector3 &direction, const btVector3 &others_point) const
    {
        btVector3 own_arm = own.getOrigin() - j.own.getCenterOfMassPosition();
        btVector3 other_arm = others_point - j.other.getCenterOfMassPosition();
        return {direction, free_turns(j.own, own_arm.cross(direction)),
                free_turns(j.other, direction.cross(other_arm))};
    }

    /// For a direction that turns with the other body.
    joint_row along(const btVector3 &direction) const
    {
        return along(direction, own.getOrigin());
    }

    /// The speed along `a` that a unit impulse along `b` gives.
    double response(const joint_row &a, const joint_row &b) const
    {
        btVector3 lightness =
            j.own.getLinearFactor() * j.own.getInvMass() + j.other.getLinearFactor() * j.other.getInvMass();
        return a.linear.dot(b.linear * lightness) +
               a.own_angular.dot(j.own.getInvInertiaTensorWorld() * b.own_angular) +
               a.other_angular.dot(j.other.getInvInertiaTensorWorld() * b.other_angular);
    }

    double speed(const joint_row &row) const
    {
        return row.linear.dot(j.own.getLinearVelocity() - j.other.getLinearVelocity()) +
               row.own_angular.dot(j.own.getAngularVelocity()) + row.other_angular.dot(j.other.getAngularVelocity());
    }

    /// False if nothing is left of the row, since the bodies cannot move that way.
    bool add(joint_row row, double target, double least, double most)
    {
        row.target = target;
        row.least = least;
        row.most = most;
        double whole = response(row, row);
        for (size_t i = 0; i < j.lock_count; i++) {
            const joint_row &locked = j.rows[i];
            double share = response(row, locked) / response(locked, locked);
            row.linear -= locked.linear * share;
            row.own_angular -= locked.own_angular * share;
            row.other_angular -= locked.other_angular * share;
            row.target -= locked.target * share;
        }
        bool matters = response(row, row) > 1e-12 * whole + SIMD_EPSILON;
        if (matters) {
            j.rows.push_back(row);
        }
        return matters;
    }

    double correction(double error) const
    {
        return btClamped(-error * correction_share / j.seconds, -fastest_correction, fastest_correction);
    }

    void lock(const joint_row &row, double error)
    {
        if (add(row, correction(error), -SIMD_INFINITY, SIMD_INFINITY)) {
            j.lock_count++;
        }
    }

    void lock_rotation()
    {
        btVector3 turned = rotation_between(own, other);
        for (int i = 0; i < 3; i++) {
            lock(about(axis(i)), turned.dot(axis(i)));
        }
    }

    /// Along the arm and across it: those rows barely mix, so each one's impulse is a true one to break by.
    void lock_point()
    {
        const sp_bullet_body &swinging = j.own.feels_forces() ? j.own : j.other;
        btVector3 directions[3] = {(own.getOrigin() - swinging.getCenterOfMassPosition()).safeNormalize()};
        btPlaneSpace1(directions[0], directions[1], directions[2]);
        for (const btVector3 &direction : directions) {
            lock(along(direction, other.getOrigin()), gap.dot(direction));
        }
    }

    /// Lets the bodies use up the room that is left, and no more.
    void stop(const joint_row &row, double room)
    {
        add(row, room > 0 ? -room / j.seconds : correction(room), 0, SIMD_INFINITY);
    }

    void limit(const joint_row &row, double position, int index)
    {
        if (j.desc.limited) {
            stop(row, position - to_bullet(j.desc.lower)[index]);
            stop({-row.linear, -row.own_angular, -row.other_angular}, to_bullet(j.desc.upper)[index] - position);
        }
    }

    void motor(const joint_row &row)
    {
        double most = j.desc.motor_force * j.seconds;
        if (most > 0 && add(row, j.desc.motor_speed, -most, most) && j.desc.motor_speed != 0 &&
            speed(row) / j.desc.motor_speed > stalled_share) {
            j.own.setDeactivationTime(0);
            j.other.setDeactivationTime(0);
        }
    }

    /// The spring is explicit, so it keeps its energy; it is softened to what the step can follow.
    void pull(const joint_row &row, double stretch, double stiffness, double damping)
    {
        double drag = damping * btFabs(speed(row)) * j.seconds;
        double lightness = response(row, row);
        if (stiffness > 0 && lightness > 0) {
            double impulse = -stretch * btMin(stiffness * j.seconds, 1 / (lightness * j.seconds));
            add(row, 0, impulse, impulse);
        }
        if (drag > 0) {
            add(row, 0, -drag, drag);
        }
    }

    joint &j;
    btTransform own, other;
    btVector3 gap;
};

} // namespace

void joint::build_rows()
{
    rows.clear();
    lock_count = 0;
    row_builder builder(*this);
    switch (desc.kind) {
    case SP_JOINT_HINGE:
        builder.hinge();
        break;
    case SP_JOINT_BALL:
        builder.ball();
        break;
    case SP_JOINT_SLIDER:
        builder.slider();
        break;
    case SP_JOINT_SPRING:
        builder.spring();
        break;
    default:
        builder.weld();
    }
}

double joint::position() const
{
    btTransform own_frame = own.getWorldTransform() * to_transform(desc.own);
    btTransform other_frame = other.getWorldTransform() * to_transform(desc.other);
    return desc.kind == SP_JOINT_HINGE ? twist_of(own_frame, other_frame)
                                       : other_frame.invXform(own_frame.getOrigin()).x();
}
