#include "table/rivals.h"

/* Whether, if the siblings were at the same offset, some query could match both and need the later one. */
static bool are_rival_callees(const struct index *index, inlay_node earlier, inlay_node later)
{
    inlay_method a = index_method(index, earlier);
    inlay_method b = index_method(index, later);
    unsigned differing = method_shape(a) & method_shape(b) & ~agreeing_fields(a, b);
    if (!(method_shape(a) & ~differing) || !(method_shape(b) & ~differing))
        return false;
    return method_shape(a) != method_shape(b) ||
           (link_failed(index->keys[earlier].link) && !link_failed(index->keys[later].link));
}

static inline bool are_rivals(const struct index *index, inlay_node earlier, inlay_node later)
{
    return index->keys[earlier].place == index->keys[later].place && are_rival_callees(index, earlier, later);
}

/* Calls usually come in order of offset, and one that is past all the earlier ones has no rival among them.
 */
bool inl_has_rivals(const struct index *index, inlay_node first, uint32_t count)
{
    uint32_t highest = index->keys[first].place;
    for (inlay_node later = first + 1; later < first + count; later++) {
        if (index->keys[later].place > highest) {
            highest = index->keys[later].place;
            continue;
        }
        for (inlay_node earlier = first; earlier < later; earlier++)
            if (are_rivals(index, earlier, later))
                return true;
    }
    return false;
}
