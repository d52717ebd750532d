// From parts to Bullet's shapes.
#include "physics/bullet/world.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>

namespace
{

/// Bullet rounds a box's edges by its margin, 4 cm, which would leave a groove between two tiles.
constexpr double sharp_margin = 0.001;
constexpr double hull_margin = 0.01;

std::vector<btVector3> triangles_of(const btConvexHullComputer &hull)
{
    std::vector<btVector3> corners;
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
        for (const auto *edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
            corners.push_back(hull.vertices[first->getSourceVertex()]);
            corners.push_back(hull.vertices[edge->getSourceVertex()]);
            corners.push_back(hull.vertices[edge->getTargetVertex()]);
        }
    }
    return corners;
}

std::unique_ptr<btCollisionShape> make_hull(body_part &part)
{
    const sp_bullet_mesh &mesh = *part.desc.mesh;
    std::vector<btVector3> points(3 * mesh.triangle_count);
    for (size_t i = 0; i < points.size(); i++) {
        points[i] = (corner_of(mesh, i) - to_bullet(mesh.centre)) * to_bullet(part.desc.shape.half_size);
    }
    btConvexHullComputer hull;
    hull.compute(points.front().m_floats, sizeof(btVector3), static_cast<int>(points.size()), 0, 0);
    part.hull_triangles = triangles_of(hull);

    // The margin is added all round, so the points move in by as much. A flat mesh has no room for that.
    btConvexHullComputer core;
    double margin = core.compute(hull.vertices[0].m_floats, sizeof(btVector3), hull.vertices.size(), hull_margin, 0.5);
    const auto &kept = margin > 0 && core.vertices.size() > 0 ? core.vertices : hull.vertices;
    auto shape = std::make_unique<btConvexHullShape>();
    shape->setMargin(margin > 0 ? margin : hull_margin);
    for (int i = 0; i < kept.size(); i++) {
        shape->addPoint(kept[i], i == kept.size() - 1);
    }
    return shape;
}

std::unique_ptr<btCollisionShape> make_part(body_part &part, bool moves)
{
    const sp_bullet_part &desc = part.desc;
    if (desc.hull) {
        return make_hull(part);
    }
    if (desc.mesh != nullptr) {
        return std::make_unique<btScaledBvhTriangleMeshShape>(desc.mesh->tree->shape.get(),
                                                              to_bullet(desc.shape.half_size));
    }
    std::unique_ptr<btConvexShape> shape = make_shape(desc.shape);
    if (desc.shape.kind == SP_SHAPE_BOX && !moves) {
        shape->setMargin(std::min(sharp_margin, shape->getMargin()));
    }
    return shape;
}

double thinnest_half(const btCollisionShape &shape)
{
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    high.setMin(-low);
    return high[high.minAxis()];
}

} // namespace

sp_bullet_tree *sp_bullet_tree_create(const sp_bullet_mesh *mesh)
{
    btIndexedMesh view;
    view.m_numTriangles = static_cast<int>(mesh->triangle_count);
    view.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(mesh->indices);
    view.m_triangleIndexStride = 3 * sizeof *mesh->indices;
    view.m_numVertices = static_cast<int>(mesh->vertex_count);
    view.m_vertexBase = reinterpret_cast<const unsigned char *>(mesh->positions);
    view.m_vertexStride = static_cast<int>(mesh->stride);
    view.m_vertexType = PHY_FLOAT;
    auto tree = std::make_unique<sp_bullet_tree>();
    tree->triangles.addIndexedMesh(view);
    bool fits_quantized_tree = mesh->triangle_count < 1U << 21U;
    tree->shape = std::make_unique<btBvhTriangleMeshShape>(&tree->triangles, fits_quantized_tree);
    return tree.release();
}

void sp_bullet_tree_destroy(sp_bullet_tree *tree)
{
    delete tree;
}

btVector3 corner_of(const sp_bullet_mesh &mesh, size_t index)
{
    const float *position = mesh.positions + mesh.indices[index] * (mesh.stride / sizeof(float));
    return {position[0], position[1], position[2]};
}

std::unique_ptr<btConvexShape> make_shape(const sp_shape &shape)
{
    double radius = shape.half_size.x;
    switch (shape.kind) {
    case SP_SHAPE_SPHERE:
        return std::make_unique<btSphereShape>(radius);
    case SP_SHAPE_CAPSULE:
        return std::make_unique<btCapsuleShape>(radius, 2 * std::max(shape.half_size.y - radius, 0.0));
    default:
        return std::make_unique<btBoxShape>(to_bullet(shape.half_size));
    }
}

void build_shape(sp_bullet_body &body, const sp_bullet_part *parts, size_t count)
{
    body.inner_radius = BT_LARGE_FLOAT;
    for (size_t i = 0; i < count; i++) {
        body_part part = {parts[i], to_transform(parts[i].frame), nullptr, {}};
        body.child_shapes.push_back(make_part(part, body.feels_forces()));
        part.shape = body.child_shapes.back().get();
        body.inner_radius = std::min(body.inner_radius, thinnest_half(*part.shape));
        body.parts.push_back(std::move(part));
    }
    if (count == 1 && body.parts[0].frame == btTransform::getIdentity()) {
        body.shape = std::move(body.child_shapes[0]);
        body.child_shapes = decltype(body.child_shapes)();
    } else {
        auto compound = std::make_unique<btCompoundShape>();
        for (const body_part &part : body.parts) {
            compound->addChildShape(part.frame, part.shape);
        }
        body.shape = std::move(compound);
    }
    body.setCollisionShape(body.shape.get());
}

/// The mass is shared out by volume. Only the tensor's diagonal is kept, so that a body's axes stay its entity's.
btVector3 inertia_of(const sp_bullet_body &body, double mass)
{
    double volume = 0;
    for (const body_part &part : body.parts) {
        volume += part.desc.volume;
    }
    btVector3 inertia(0, 0, 0);
    for (const body_part &part : body.parts) {
        double share = mass * (part.desc.volume / volume);
        btVector3 own;
        part.shape->calculateLocalInertia(share, own);
        const btVector3 &arm = part.frame.getOrigin();
        for (int axis = 0; axis < 3; axis++) {
            const btVector3 &row = part.frame.getBasis()[axis];
            inertia[axis] += own.dot(row * row) + share * (arm.length2() - arm[axis] * arm[axis]);
        }
    }
    return inertia;
}
