// Static bodies as triangles.
#include "physics/bullet/world.hpp"

#include <array>

namespace
{

struct writer : btTriangleCallback {
    writer(const sp_bullet_triangle_sink &new_sink, const btTransform &new_frame) : sink(new_sink), frame(new_frame)
    {
    }

    void add(const btVector3 &a, const btVector3 &b, const btVector3 &c) const
    {
        for (const btVector3 &corner : {a, b, c}) {
            sink.corner(sink.context, from_bullet(frame * corner));
        }
    }

    void add_quad(const std::array<btVector3, 4> &corners) const
    {
        add(corners[0], corners[1], corners[2]);
        add(corners[0], corners[2], corners[3]);
    }

    void processTriangle(btVector3 *corners, int /*part*/, int /*index*/) override
    {
        add(corners[0], corners[1], corners[2]);
    }

    const sp_bullet_triangle_sink &sink;
    btTransform frame;
};

void write_box(const writer &out, const btVector3 &half_size)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        std::array<btVector3, 4> corners{half_size, half_size, half_size, half_size};
        for (size_t i = 0; i < corners.size(); i++) {
            corners[i][axis] *= face % 2 == 0 ? 1 : -1;
            corners[i][(axis + 1) % 3] *= i < 2 ? 1 : -1;
            corners[i][(axis + 2) % 3] *= i == 0 || i == 3 ? 1 : -1;
        }
        out.add_quad(corners);
    }
}

/// A sphere is a capsule with no waist. The equator is there twice, once for each cap.
void write_capsule(const writer &out, double radius, double half_waist)
{
    constexpr int around = 16;
    constexpr int rings = 4;
    auto point = [&](int ring, int step) {
        bool is_upper = ring <= rings;
        double down = SIMD_HALF_PI * (is_upper ? ring : ring - 1) / rings;
        double turn = SIMD_2_PI * (step % around) / around;
        btVector3 outward(sin(down) * cos(turn), cos(down), sin(down) * sin(turn));
        return outward * radius + btVector3(0, is_upper ? half_waist : -half_waist, 0);
    };
    for (int ring = 0; ring <= 2 * rings; ring++) {
        for (int step = 0; step < around; step++) {
            out.add_quad({point(ring, step), point(ring, step + 1), point(ring + 1, step + 1), point(ring + 1, step)});
        }
    }
}

void write_part(writer &out, const body_part &part, const btVector3 &low, const btVector3 &high)
{
    const sp_shape &shape = part.desc.shape;
    if (part.desc.hull) {
        for (size_t i = 0; i < part.hull_triangles.size(); i += 3) {
            out.add(part.hull_triangles[i], part.hull_triangles[i + 1], part.hull_triangles[i + 2]);
        }
    } else if (part.desc.mesh != nullptr) {
        btVector3 own_low;
        btVector3 own_high;
        btTransformAabb(low, high, 0, out.frame.inverse(), own_low, own_high);
        static_cast<const btConcaveShape *>(part.shape)->processAllTriangles(&out, own_low, own_high);
    } else if (shape.kind == SP_SHAPE_BOX) {
        write_box(out, to_bullet(shape.half_size));
    } else {
        double half_waist = shape.kind == SP_SHAPE_CAPSULE ? btMax(shape.half_size.y - shape.half_size.x, 0.0) : 0;
        write_capsule(out, shape.half_size.x, half_waist);
    }
}

} // namespace

void sp_bullet_body_bounds(const sp_bullet_body *body, sp_vec3 *low, sp_vec3 *high)
{
    btVector3 least;
    btVector3 most;
    body->getAabb(least, most);
    *low = from_bullet(least);
    *high = from_bullet(most);
}

void sp_bullet_each_static(sp_bullet *bullet, sp_vec3 low, sp_vec3 high, const sp_bullet_triangle_sink *sink)
{
    each_body_within(*bullet, to_bullet(low), to_bullet(high), [&](const sp_bullet_body &body) {
        if (body.form.kind != SP_BODY_STATIC || !body.form.solid || (body.form.ignored_layers & 1U) != 0) {
            return;
        }
        // A box far taller than a mesh would, once turned into its space, take in all of it.
        btVector3 least;
        btVector3 most;
        body.getAabb(least, most);
        least.setMax(to_bullet(low));
        most.setMin(to_bullet(high));
        for (const body_part &part : body.parts) {
            sink->piece(sink->context, body.form.entity, part.desc.mesh == nullptr || part.desc.hull);
            writer out(*sink, body.getWorldTransform() * part.frame);
            write_part(out, part, least, most);
        }
    });
}
