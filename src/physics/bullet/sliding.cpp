// A box that slides over several colliders or triangles gets a ragged, changing set of contacts, and rocks on them.
// Where there is flush ground under all four of its corners, it stands on those instead.
#include "physics/bullet/world.hpp"

#include <algorithm>
#include <array>

namespace
{

constexpr double least_sliding_speed = 0.1;
constexpr double flat_cosine = 0.998;
constexpr double probe_reach = 0.02;

using corner_hits = std::array<sp_hit, 4>;

bool crosses_seams(const footing *begin, const footing *end)
{
    const sp_bullet_body &body = *begin->body;
    return body.form.shape.kind == SP_SHAPE_BOX && body.getLinearVelocity().length() > least_sliding_speed &&
           std::any_of(begin, end, [&](const footing &foot) {
               return foot.ground != begin->ground || foot.ground->shape->isConcave();
           });
}

/// False unless a face of the box lies flat on the footing's plane, with ground under each of its corners.
bool probe_corners(sp_bullet &bullet, const footing &foot, corner_hits &hits)
{
    const sp_bullet_body &body = *foot.body;
    btVector3 own_normal = foot.normal * body.getWorldTransform().getBasis();
    int axis = own_normal.closestAxis();
    if (foot.dropped || btFabs(own_normal[axis]) < flat_cosine) {
        return false;
    }
    sp_filter filter = {body.form.entity, SP_BODY_DYNAMIC | SP_BODY_WALKER, body.form.ignored_layers};
    for (size_t i = 0; i < hits.size(); i++) {
        btVector3 sides;
        sides[axis] = own_normal[axis] > 0 ? -1 : 1;
        sides[(axis + 1) % 3] = i % 2 == 0 ? -1 : 1;
        sides[(axis + 2) % 3] = i < 2 ? -1 : 1;
        btVector3 corner = body.getWorldTransform() * (sides * to_bullet(body.form.shape.half_size));
        btVector3 reach = foot.normal * probe_reach;
        if (!sp_bullet_ray(&bullet, from_bullet(corner + reach), from_bullet(corner - reach), filter, &hits[i]) ||
            foot.normal.dot(to_bullet(hits[i].normal)) < flat_cosine) {
            return false;
        }
    }
    return true;
}

void add_corners(btPersistentManifold &manifold, const corner_hits &hits)
{
    for (const sp_hit &hit : hits) {
        btVector3 normal = to_bullet(hit.normal);
        btManifoldPoint point({0, 0, 0}, {0, 0, 0}, normal, (2 * hit.fraction - 1) * probe_reach);
        point.m_positionWorldOnB = to_bullet(hit.point);
        point.m_positionWorldOnA = point.m_positionWorldOnB + normal * point.getDistance();
        manifold.addManifoldPoint(point, true);
    }
}

} // namespace

void sp_bullet::stand_on_corners(const footing *begin, const footing *end)
{
    if (!crosses_seams(begin, end)) {
        return;
    }
    corner_hits hits;
    const footing *flat =
        std::find_if(begin, end, [&](const footing &foot) { return probe_corners(*this, foot, hits); });
    if (flat == end) {
        return;
    }
    for (const footing *foot = begin; foot != end; foot++) {
        if (foot->normal.dot(flat->normal) >= flat_cosine) {
            hide_from_solver(*foot);
        }
    }
    btPersistentManifold *manifold = dispatcher.getNewManifold(flat->body, flat->ground);
    add_corners(*manifold, hits);
    m_predictiveManifolds.push_back(manifold); // They last for one solve.
    awake_manifolds.push_back(manifold);
}
