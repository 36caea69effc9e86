// boost::unordered_flat_map at its best: a 16-byte key, a one-multiply hash, and inlined into the driver.
#define NDEBUG // as in a release build, without boost's assertions

extern "C" {
#include "lookups.h"
}

#include <boost/unordered/unordered_flat_map.hpp>
#include <pthread.h>

static bool operator==(const site_key &a, const site_key &b)
{
    return a.identity == b.identity && a.parent == b.parent && a.offset == b.offset;
}

namespace
{

struct site_hash {
    using is_avalanching = void; // spares boost's own mixing step

    size_t operator()(const site_key &key) const
    {
        uint64_t place = uint64_t{key.offset} << 32 | key.parent;
        __uint128_t product = __uint128_t{key.identity ^ 0x9e3779b97f4a7c15} * (place ^ 0xbf58476d1ce4e5b9);
        return static_cast<size_t>(product ^ product >> 64);
    }
};

template <class Value> using site_map = boost::unordered_flat_map<site_key, Value, site_hash>;

struct method {
    site_map<uint32_t> calls;
    uint32_t value;
};

struct peer {
    site_map<uint32_t> sites; // as one map
    site_map<method> methods; // as one map for each method
    method *newest = nullptr;
    pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
};

struct cursor {
    peer *engine;
    const site_map<uint32_t> *sites;
    uint32_t values[WORKLOAD_LEVELS];
};

inline uint32_t look_up(cursor *at, const query *query, uint32_t parent)
{
    auto found = at->sites->find(site_key_of(query, parent));
    return (at->values[query->depth] = found == at->sites->end() ? 0 : found->second) & SITE_VERDICT_MASK;
}

inline uint32_t find(void *state, const query *query)
{
    auto *at = static_cast<cursor *>(state);
    return look_up(at, query, at->values[query->depth - 1]);
}

inline uint32_t begin_one(void *state, const query *query)
{
    return look_up(static_cast<cursor *>(state), query, 0);
}

inline uint32_t begin_each(void *state, const query *query)
{
    auto *at = static_cast<cursor *>(state);
    auto found = at->engine->methods.find(site_key_of(query, 0));
    if (found == at->engine->methods.end())
        return INLAY_UNLISTED;
    at->sites = &found->second.calls;
    return (at->values[0] = found->second.value) & SITE_VERDICT_MASK;
}

inline uint32_t begin_locked(void *state, const query *query)
{
    pthread_rwlock_rdlock(&static_cast<cursor *>(state)->engine->lock);
    return begin_one(state, query);
}

inline void end_locked(void *state)
{
    pthread_rwlock_unlock(&static_cast<cursor *>(state)->engine->lock);
}

template <asker *begin, void (*end)(void *)>
__attribute__((flatten)) uint64_t ask(void *engine, struct queries queries)
{
    auto *self = static_cast<peer *>(engine);
    cursor at = {self, &self->sites, {}};
    return drive(&at, queries, begin, find, end);
}

void add_to_one(void *engine, site_key key, uint32_t value)
{
    static_cast<peer *>(engine)->sites.emplace(key, value);
}

void add_to_each(void *engine, site_key key, uint32_t value)
{
    auto *self = static_cast<peer *>(engine);
    if (key.parent != 0) {
        self->newest->calls.emplace(key, value);
        return;
    }
    self->newest = &self->methods[key];
    self->newest->value = value;
}

template <void (*add)(void *, site_key, uint32_t)> void *open(const workload *workload)
{
    auto *self = new peer;
    workload_each_site(workload, add, self);
    return self;
}

void close(void *engine)
{
    delete static_cast<peer *>(engine);
}

// Like inlay, it prepares the new table outside the lock.
void reload(void *engine)
{
    auto *self = static_cast<peer *>(engine);
    site_map<uint32_t> fresh = self->sites;
    pthread_rwlock_wrlock(&self->lock);
    self->sites.swap(fresh);
    pthread_rwlock_unlock(&self->lock);
}

} // namespace

const lookup lookup_boost_one = {"boost, one map", open<add_to_one>, ask<begin_one, end_nothing>, close,
                                 nullptr};
const lookup lookup_boost_each = {"boost, a map a method", open<add_to_each>, ask<begin_each, end_nothing>,
                                  close, nullptr};
const lookup lookup_boost_rwlock = {"boost under pthread_rwlock_t", open<add_to_one>,
                                    ask<begin_locked, end_locked>, close, reload};
