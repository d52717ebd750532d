// How much of a body is below a level surface, and where. Heights here are measured from that surface.
#include "physics/bullet/world.hpp"

#include <array>

namespace
{

constexpr int balls_in_a_capsule = 5;

struct tally {
    void add(double more, const btVector3 &centre)
    {
        volume += more;
        moment += centre * more;
    }

    double volume = 0;
    btVector3 moment{0, 0, 0};
};

/// The ball stands for `volume` in all.
void add_ball(tally &below, const btVector3 &centre, double radius, double volume)
{
    double depth = btClamped(1 - centre.y() / radius, 0.0, 2.0); // In radii.
    double drop = 3 * (2 - depth) * (2 - depth) / (4 * (3 - depth));
    below.add(volume * depth * depth * (3 - depth) / 4, centre - btVector3(0, drop * radius, 0));
}

/// Adds the cone from the origin, which is on the surface, to what is below of the triangle. The waterline's own
/// face would make a flat cone, so it can be left out.
void add_triangle(tally &below, const std::array<btVector3, 3> &corners)
{
    std::array<btVector3, 4> kept;
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        const btVector3 &from = corners[i];
        const btVector3 &to = corners[(i + 1) % 3];
        if (from.y() < 0) {
            kept[count++] = from;
        }
        if ((from.y() < 0) != (to.y() < 0)) {
            kept[count++] = from.lerp(to, from.y() / (from.y() - to.y()));
        }
    }
    for (size_t i = 2; i < count; i++) {
        below.add(kept[0].triple(kept[i - 1], kept[i]) / 6, (kept[0] + kept[i - 1] + kept[i]) / 4);
    }
}

void add_box(tally &below, const btTransform &frame, const btVector3 &half)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        double side = face % 2 == 0 ? 1 : -1;
        btVector3 middle = frame.getOrigin() + frame.getBasis().getColumn(axis) * half[axis] * side;
        btVector3 u = frame.getBasis().getColumn((axis + 1) % 3) * half[(axis + 1) % 3] * side;
        btVector3 v = frame.getBasis().getColumn((axis + 2) % 3) * half[(axis + 2) % 3];
        add_triangle(below, {middle - u - v, middle + u - v, middle + u + v});
        add_triangle(below, {middle - u - v, middle + u + v, middle - u + v});
    }
}

void add_part(tally &below, const body_part &part, const btTransform &frame)
{
    const sp_vec3 &half = part.desc.shape.half_size;
    switch (part.desc.shape.kind) {
    case SP_SHAPE_BOX:
        add_box(below, frame, to_bullet(half));
        break;
    case SP_SHAPE_SPHERE:
        add_ball(below, frame.getOrigin(), half.x, part.desc.volume);
        break;
    case SP_SHAPE_CAPSULE:
        for (int i = 0; i < balls_in_a_capsule; i++) {
            double along = (half.y - half.x) * (2.0 * i / (balls_in_a_capsule - 1) - 1);
            add_ball(below, frame * btVector3(0, along, 0), half.x, part.desc.volume / balls_in_a_capsule);
        }
        break;
    default:
        const std::vector<btVector3> &corners = part.hull_triangles;
        for (size_t i = 0; i < corners.size(); i += 3) {
            add_triangle(below, {frame * corners[i], frame * corners[i + 1], frame * corners[i + 2]});
        }
    }
}

double volume_of(const body_part &part)
{
    double volume = part.desc.hull ? 0 : part.desc.volume;
    const std::vector<btVector3> &corners = part.hull_triangles;
    for (size_t i = 0; i < corners.size(); i += 3) {
        volume += corners[i].triple(corners[i + 1], corners[i + 2]) / 6;
    }
    return volume;
}

} // namespace

sp_immersion sp_bullet_body_immersion(const sp_bullet_body *body, double surface_y)
{
    btTransform frame = body->getWorldTransform();
    btVector3 origin(frame.getOrigin().x(), surface_y, frame.getOrigin().z());
    frame.getOrigin() -= origin;
    tally below;
    double whole_volume = 0;
    for (const body_part &part : body->parts) {
        add_part(below, part, frame * part.frame);
        whole_volume += volume_of(part);
    }
    if (below.volume <= 0) {
        return {0, whole_volume, from_bullet(origin)};
    }
    return {below.volume, whole_volume, from_bullet(origin + below.moment / below.volume)};
}
