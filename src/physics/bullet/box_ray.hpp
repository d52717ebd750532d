// Rays against a box: exact, and several times faster than the iterative cast that Bullet uses for every convex shape.
#pragma once

#include "physics/bullet/world.hpp"

/// Rays that share their direction also share the faces through which they can enter, so those are found once.
class box_ray
{
public:
    box_ray(const sp_bullet_body &box, const btVector3 &way) : frame(box.getWorldTransform())
    {
        btVector3 own_way = way * frame.getBasis();
        btVector3 half = to_bullet(box.form.shape.half_size);
        for (int axis = 0; axis < 3; axis++) {
            bool is_parallel = btFabs(own_way[axis]) < 1 / steepest;
            per_metre[axis] = is_parallel ? steepest : 1 / own_way[axis];
            // A ray that runs along a face's own plane still meets the box.
            spread[axis] = is_parallel ? half[axis] * steepest + 1 : half[axis] * btFabs(per_metre[axis]);
        }
    }

    /// Whether the ray from `start` enters within `fraction` of the way; if so, it lowers that and sets `normal`.
    bool enters(const btVector3 &start, double &fraction, btVector3 &normal) const
    {
        btVector3 middle = (frame.getOrigin() - start) * frame.getBasis() * per_metre;
        btVector3 enter = middle - spread;
        btVector3 leave = middle + spread;
        int face = enter.maxAxis();
        if (enter[face] < 0 || enter[face] > fraction || enter[face] > leave[leave.minAxis()]) {
            return false;
        }
        fraction = enter[face];
        normal = frame.getBasis().getColumn(face) * (per_metre[face] > 0 ? -1 : 1);
        return true;
    }

private:
    static constexpr double steepest = 1e12;

    const btTransform &frame;
    btVector3 per_metre, spread;
};
