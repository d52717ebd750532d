// What the bridge's files share.
#pragma once

#include "physics/bullet/bridge.h"
#include "physics/bullet/chain_solver.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <unordered_map>
#include <vector>

/// No wheels hold a body further than this above the road.
constexpr double longest_legs = 2;

/// A contact whose normal rises less than this holds nothing up.
constexpr double least_support_normal_y = 0.5;

inline btVector3 to_bullet(sp_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline sp_vec3 from_bullet(const btVector3 &v)
{
    return {v.x(), v.y(), v.z()};
}

inline bool same_entity(sp_entity a, sp_entity b)
{
    return a.index == b.index && a.generation == b.generation;
}

inline btTransform to_transform(const sp_bullet_frame &frame)
{
    return btTransform({frame.x, frame.y, frame.z, frame.w}, to_bullet(frame.position));
}

std::unique_ptr<btConvexShape> make_shape(const sp_shape &shape);

struct body_part {
    sp_bullet_part desc;
    btTransform frame;
    btCollisionShape *shape;
    std::vector<btVector3> hull_triangles; ///< Three corners each.
};

/// A body that another has touched lately.
struct touch {
    uint64_t serial;
    uint64_t age;    ///< The toucher's, when they last touched.
    uint64_t struck; ///< The same, when they last met at speed.
    size_t contact;  ///< Where the step in which they met reported it.
    bool is_new;
};

struct joint;

struct sp_bullet_body : btRigidBody {
    explicit sp_bullet_body(const sp_bullet_form &new_form) : btRigidBody(0, nullptr, nullptr), form(new_form)
    {
    }

    bool feels_forces() const
    {
        return form.kind == SP_BODY_DYNAMIC || form.kind == SP_BODY_WALKER;
    }

    sp_bullet_form form;
    std::unique_ptr<btCollisionShape> shape;
    double grip = 1;
    bool falls = false;
    bool listed = false;
    bool supported = false;
    bool gliding = false;
    double step_height = 0;
    double inner_radius = 0;   ///< Of its thinnest part.
    uint64_t serial = 0;       ///< Counts the world's bodies in the order of their making.
    uint64_t age = 0;          ///< The steps that it has been awake for.
    btVector3 last_centre;     ///< Before the last sp_bullet_step.
    btVector3 torque{0, 0, 0}; ///< For the next sp_bullet_step.
    btTransform glide_start;
    btDbvtNode *sensor_leaf = nullptr;
    std::vector<body_part> parts;
    std::vector<std::unique_ptr<btCollisionShape>> child_shapes;
    std::vector<touch> touches;
    std::vector<joint *> joints;
};

void build_shape(sp_bullet_body &body, const sp_bullet_part *parts, size_t count);
btVector3 inertia_of(const sp_bullet_body &body, double mass);

/// Counts three corners to a triangle.
btVector3 corner_of(const sp_bullet_mesh &mesh, size_t index);

/// Whether their layers and carriers let two bodies meet.
inline bool may_meet(const sp_bullet_form &a, const sp_bullet_form &b)
{
    if (a.slight != b.slight && a.kind != SP_BODY_STATIC && b.kind != SP_BODY_STATIC) {
        return false;
    }
    return (a.layer & b.ignored_layers) == 0 && (b.layer & a.ignored_layers) == 0 && !same_entity(a.carrier, b.carrier);
}

/// Whether a joint lets them pass through each other.
bool are_joined(const sp_bullet_body &a, const sp_bullet_body &b);

inline const sp_bullet_body &body_of(const btCollisionObject *object)
{
    return *static_cast<const sp_bullet_body *>(object);
}

inline sp_bullet_body &body_of(const btBroadphaseProxy *proxy)
{
    return *static_cast<sp_bullet_body *>(static_cast<btCollisionObject *>(proxy->m_clientObject));
}

/// Whether a query with this filter stops at the body.
inline bool stops(const sp_bullet_body &body, const sp_filter &filter)
{
    return body.form.solid && !body.form.slight && (filter.ignore_kinds & body.form.kind) == 0 &&
           (filter.ignore_layers & body.form.layer) == 0 && !same_entity(body.form.carrier, filter.ignore) &&
           !same_entity(body.form.entity, filter.ignore);
}

inline sp_hit make_hit(const sp_bullet_body &body, double fraction, const btVector3 &point, const btVector3 &normal)
{
    btVector3 velocity = body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
    return {body.form.entity, fraction, from_bullet(point), from_bullet(normal), from_bullet(velocity), body.grip};
}

struct pair_filter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const override;
};

/// Bullet starts every body in its tree of moving things, and moves the idle ones across in the second step, which in
/// a large scene is a long hitch. This starts them in the tree of still things, and keeps that balanced as it grows.
struct still_first_broadphase : btDbvtBroadphase {
    btBroadphaseProxy *add(sp_bullet_body &body);

    int leaves_when_balanced = 0;
};

/// The triangles of one mesh, which all bodies that use it share.
struct sp_bullet_tree {
    btTriangleIndexVertexArray triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
};

/// A point at which an awake body touches something that nothing can push.
struct footing {
    sp_bullet_body *body;
    const sp_bullet_body *ground;
    btPersistentManifold *manifold;
    int index;                 ///< In the manifold.
    int own_part, ground_part; ///< A child of a compound, or a triangle.
    btVector3 point, normal;   ///< On the ground, and out of it.
    double distance;
    bool dropped;
};

void hide_from_solver(const footing &foot);

/// A base of the world, so that these are made before it and outlive it.
struct world_parts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    pair_filter filter;
    still_first_broadphase broadphase;
    chain_solver solver;
};

/// Bullet visits every listed object several times a step. Here only bodies that are awake are listed; the others
/// exist in the broadphase alone, where collisions and queries still find them.
struct sp_bullet : world_parts, btDiscreteDynamicsWorld {
    sp_bullet();
    ~sp_bullet() override;

    void list(sp_bullet_body &body);
    void unlist(sp_bullet_body &body);
    void drop_sleepers();
    void step(double gravity_y, double seconds, int count);

    void computeOverlappingPairs() override;
    void solveConstraints(btContactSolverInfo &info) override;

    void integrateTransforms(btScalar seconds) override;

    void gather_contacts();
    void smooth_seams();
    void stand_on_corners(const footing *begin, const footing *end);
    void climb_ledges();
    void prepare_contacts(double seconds);
    void choose_effort(btContactSolverInfo &info) const;
    void apply_torques(double seconds);
    void report_contacts();

    void list_joined();
    void gather_joints(double seconds);
    void report_joints();
    void remove_joint(joint &gone);
    void steady_links(double seconds);
    void release_links();

    /// How far above a query there may be a walker whose legs reach down into it.
    btVector3 reach_for_legs(const sp_filter &wanted) const
    {
        return {0, (wanted.ignore_kinds & SP_BODY_WALKER) == 0 ? longest_walker_legs : 0, 0};
    }

    std::vector<sp_bullet_body *> gliding; ///< Kinematic bodies that have a velocity for the next step.
    uint64_t bodies_made = 0;
    double gravity = 0; ///< Along Y, in this step.
    double longest_walker_legs = 0;
    btDbvt sensors;
    btNodeStack sensor_stack;

    std::vector<btPersistentManifold *> awake_manifolds;
    std::vector<footing> footings;
    std::vector<sp_bullet_contact> contacts;

    sp_bullet_body earth{{}}; ///< What joints to the world hold on to.
    std::unordered_map<uint64_t, std::unique_ptr<joint>> joints;
    std::vector<uint64_t> lost_joints;
    std::vector<std::pair<sp_bullet_body *, btVector3>> steadied; ///< With their own inverse inertias.
    std::vector<sp_bullet_joint_report> joint_reports;
};

/// Calls `visit` with each body whose bounds reach into the box.
template <typename Visit>
void each_body_within(sp_bullet &bullet, const btVector3 &low, const btVector3 &high, Visit visit)
{
    struct visitor : btBroadphaseAabbCallback {
        explicit visitor(Visit &function) : call(function)
        {
        }

        bool process(const btBroadphaseProxy *proxy) override
        {
            call(body_of(proxy));
            return true;
        }

        Visit &call;
    } callback(visit);
    bullet.broadphase.aabbTest(low, high, callback);
}

/// Whether two shapes are inside each other.
bool intersect(sp_bullet &bullet, btCollisionObject &a, btCollisionObject &b);
