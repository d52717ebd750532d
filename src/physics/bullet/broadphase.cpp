#include "physics/bullet/world.hpp"

namespace
{

constexpr int fewest_leaves_to_balance = 64;

struct pair_maker : btBroadphaseAabbCallback {
    pair_maker(btOverlappingPairCache *cache, btBroadphaseProxy *added) : pairs(cache), own(added)
    {
    }

    bool process(const btBroadphaseProxy *proxy) override
    {
        pairs->addOverlappingPair(own, const_cast<btBroadphaseProxy *>(proxy));
        return true;
    }

    btOverlappingPairCache *pairs;
    btBroadphaseProxy *own;
};

} // namespace

btBroadphaseProxy *still_first_broadphase::add(sp_bullet_body &body)
{
    btVector3 low;
    btVector3 high;
    body.getAabb(low, high);
    // destroyProxy frees it with btAlignedFree.
    auto *proxy = new (btAlignedAlloc(sizeof(btDbvtProxy), 16))
        btDbvtProxy(low, high, static_cast<btCollisionObject *>(&body), btBroadphaseProxy::DefaultFilter,
                    btBroadphaseProxy::AllFilter);
    proxy->m_uniqueId = ++m_gid;
    pair_maker maker(m_paircache, proxy);
    aabbTest(low, high, maker);

    btDbvt &still = m_sets[FIXED_SET];
    proxy->leaf = still.insert(btDbvtVolume::FromMM(low, high), proxy);
    proxy->stage = STAGECOUNT;
    proxy->links[1] = m_stageRoots[STAGECOUNT];
    if (proxy->links[1] != nullptr) {
        proxy->links[1]->links[0] = proxy;
    }
    m_stageRoots[STAGECOUNT] = proxy;

    // Scenes list things street by street, and inserting them in that order makes a very deep tree.
    if (still.m_leaves >= fewest_leaves_to_balance + 2 * leaves_when_balanced) {
        still.optimizeTopDown(2);
        leaves_when_balanced = still.m_leaves;
    }
    return proxy;
}

bool pair_filter::needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const
{
    const sp_bullet_body &a = body_of(first);
    const sp_bullet_body &b = body_of(second);
    return (a.feels_forces() || b.feels_forces()) && a.form.solid && b.form.solid && may_meet(a.form, b.form) &&
           !are_joined(a, b);
}
