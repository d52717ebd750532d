// Crossing the ground: over the seams between colliders or triangles, and up low ledges.
#include "physics/bullet/world.hpp"

#include <algorithm>
#include <array>

namespace
{

/// Ground that stands no prouder than this is flush.
constexpr double flush_height = 0.002;
constexpr double same_normal_cosine = 1 - 1e-10;
constexpr double face_normal_cosine = 0.998;

constexpr double most_ledge_normal_y = 0.9;
constexpr double least_tread_normal_y = 0.7;
constexpr double least_climbing_speed = 0.01;
constexpr double tread_depth = 0.02;
constexpr double climbing_clearance = 0.003;

using triangle = std::array<btVector3, 3>;

bool is_round(const sp_bullet_body &body)
{
    return body.form.shape.kind == SP_SHAPE_SPHERE || body.form.shape.kind == SP_SHAPE_CAPSULE;
}

/// False unless the ground is one mesh of triangles.
bool find_triangle(const footing &foot, triangle &corners)
{
    const sp_bullet_part &part = foot.ground->parts[0].desc;
    auto index = static_cast<size_t>(foot.ground_part);
    if (!foot.ground->shape->isConcave() || index >= part.mesh->triangle_count) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        corners[i] =
            foot.ground->getWorldTransform() * (corner_of(*part.mesh, 3 * index + i) * to_bullet(part.shape.half_size));
    }
    return true;
}

/// How far a body reaches beyond a point, in a direction.
double reach_of(const sp_bullet_body &body, const btVector3 &point, const btVector3 &direction)
{
    double reach = -BT_LARGE_FLOAT;
    for (const body_part &part : body.parts) {
        if (!part.shape->isConvex()) {
            return BT_LARGE_FLOAT;
        }
        btTransform frame = body.getWorldTransform() * part.frame;
        btVector3 tip =
            static_cast<btConvexShape *>(part.shape)->localGetSupportingVertex(direction * frame.getBasis());
        reach = std::max(reach, (frame * tip - point).dot(direction));
    }
    return reach;
}

/// A convex solid that rests on a plane cannot truly touch what lies wholly under that plane.
bool lies_under(const footing &foot, const footing &plane)
{
    triangle corners;
    if (!find_triangle(foot, corners)) {
        return foot.ground != plane.ground && reach_of(*foot.ground, plane.point, plane.normal) < flush_height;
    }
    return std::all_of(corners.begin(), corners.end(), [&](const btVector3 &corner) {
        return (corner - plane.point).dot(plane.normal) < flush_height;
    });
}

/// Bullet merges points that are close, so one on a triangle's edge can replace the true one beside it.
void snap_to_face(footing &foot, double sign)
{
    triangle corners;
    if (!find_triangle(foot, corners)) {
        return;
    }
    btVector3 face = (corners[1] - corners[0]).cross(corners[2] - corners[0]).safeNormalize();
    double cosine = face.dot(foot.normal);
    if (btFabs(cosine) <= face_normal_cosine) {
        return;
    }
    face *= cosine > 0 ? 1 : -1;
    btManifoldPoint &point = foot.manifold->getContactPoint(foot.index);
    btVector3 &own_point = sign > 0 ? point.m_positionWorldOnA : point.m_positionWorldOnB;
    if (is_round(*foot.body)) {
        own_point +=
            (foot.normal - face) * foot.body->form.shape.half_size.x; // It touches where its normal is the face's.
    }
    foot.normal = face;
    foot.distance = (own_point - foot.point).dot(face);
    point.m_normalWorldOnB = face * sign;
    point.setDistance(foot.distance);
}

void add_footings(btPersistentManifold *manifold, std::vector<footing> &footings)
{
    sp_bullet_body &first = body_of(manifold->getBody0()->getBroadphaseHandle());
    sp_bullet_body &second = body_of(manifold->getBody1()->getBroadphaseHandle());
    for (int i = 0; first.feels_forces() != second.feels_forces() && i < manifold->getNumContacts(); i++) {
        const btManifoldPoint &p = manifold->getContactPoint(i);
        if (first.feels_forces()) {
            footings.push_back({&first, &second, manifold, i, p.m_index0, p.m_index1, p.m_positionWorldOnB,
                                p.m_normalWorldOnB, p.getDistance(), false});
        } else {
            footings.push_back({&second, &first, manifold, i, p.m_index1, p.m_index0, p.m_positionWorldOnA,
                                -p.m_normalWorldOnB, p.getDistance(), false});
        }
        snap_to_face(footings.back(), first.feels_forces() ? 1 : -1);
    }
}

/// The footings are one body's, deepest first.
void drop_buried(footing *begin, footing *end)
{
    bool one_part = begin->body->parts.size() == 1;
    // A flat face that tilts a little tilts its true contacts too, and needs them all.
    double same_cosine = is_round(*begin->body) ? same_normal_cosine : face_normal_cosine;
    for (const footing *plane = begin; plane != end; plane++) {
        for (footing *foot = begin; foot != end && !plane->dropped; foot++) {
            bool differs = foot->normal.dot(plane->normal) < same_cosine;
            if (differs && !foot->dropped && (one_part || foot->own_part == plane->own_part)) {
                foot->dropped = lies_under(*foot, *plane);
            }
        }
    }
}

/// How far the body must rise to clear what it has run into; 0 if that is no ledge that it can climb.
double rise_over(sp_bullet &bullet, const footing &foot)
{
    const sp_bullet_body &body = *foot.body;
    btVector3 inwards(-foot.normal.x(), 0, -foot.normal.z());
    if (btFabs(foot.normal.y()) > most_ledge_normal_y || inwards.dot(body.getLinearVelocity()) < least_climbing_speed) {
        return 0;
    }
    double bottom = -reach_of(body, {0, 0, 0}, {0, -1, 0});
    btVector3 spot = foot.point + inwards.normalized() * tread_depth;
    sp_filter filter = {body.form.entity, SP_BODY_DYNAMIC | SP_BODY_WALKER, body.form.ignored_layers};
    sp_vec3 top = {spot.x(), bottom + body.step_height + climbing_clearance, spot.z()};
    sp_hit tread;
    bool found = sp_bullet_ray(&bullet, top, {spot.x(), bottom + flush_height, spot.z()}, filter, &tread);
    // The top of a slope is not a ledge: the body touches the very surface that the ray finds.
    bool is_ledge = found && tread.normal.y > least_tread_normal_y &&
                    foot.normal.dot(to_bullet(tread.normal)) < most_ledge_normal_y;
    return is_ledge ? tread.point.y - bottom + climbing_clearance : 0;
}

bool lift_if_free(sp_bullet &bullet, sp_bullet_body &body, double rise)
{
    btCollisionObject probe;
    probe.setCollisionShape(body.shape.get());
    probe.setWorldTransform(btTransform(btMatrix3x3::getIdentity(), {0, rise, 0}) * body.getWorldTransform());
    btVector3 low;
    btVector3 high;
    body.shape->getAabb(probe.getWorldTransform(), low, high);
    bool is_free = true;
    each_body_within(bullet, low, high, [&](sp_bullet_body &other) {
        bool blocks = other.form.solid && !other.feels_forces() && may_meet(body.form, other.form);
        is_free = is_free && !(blocks && intersect(bullet, probe, other));
    });
    if (is_free) {
        body.setCenterOfMassTransform(probe.getWorldTransform());
    }
    return is_free;
}

} // namespace

/// The solver skips a point that is this far away, and the manifold measures it afresh in the next step.
void hide_from_solver(const footing &foot)
{
    btManifoldPoint &point = foot.manifold->getContactPoint(foot.index);
    point.setDistance(BT_LARGE_FLOAT);
    point.m_appliedImpulse = 0;
    foot.manifold->setContactProcessingThreshold(BT_LARGE_FLOAT / 2);
}

void sp_bullet::smooth_seams()
{
    footings.clear();
    for (btPersistentManifold *manifold : awake_manifolds) {
        add_footings(manifold, footings);
    }
    std::stable_sort(footings.begin(), footings.end(), [](const footing &a, const footing &b) {
        return a.body != b.body ? a.body->serial < b.body->serial : a.distance < b.distance;
    });
    for (size_t first = 0, end = 0; first < footings.size(); first = end) {
        while (end < footings.size() && footings[end].body == footings[first].body) {
            end++;
        }
        drop_buried(footings.data() + first, footings.data() + end);
        stand_on_corners(footings.data() + first, footings.data() + end);
    }
    for (const footing &foot : footings) {
        if (foot.dropped) {
            hide_from_solver(foot);
        }
    }
}

void sp_bullet::climb_ledges()
{
    const sp_bullet_body *lifted = nullptr;
    for (const footing &foot : footings) {
        if (foot.body->step_height == 0 || foot.dropped || foot.body == lifted ||
            foot.body->getLinearFactor().y() == 0) {
            continue;
        }
        double rise = rise_over(*this, foot);
        if (rise == 0 || !lift_if_free(*this, *foot.body, rise)) {
            continue;
        }
        lifted = foot.body;
        for (const footing &passed : footings) {
            if (passed.body == lifted && passed.normal.y() <= most_ledge_normal_y) {
                hide_from_solver(passed);
            }
        }
    }
}
