/*
 * Which of a page's nodes a frame of the stacks is. The stacks refer to no node, so names and lines decide,
 * and of several that fit it is the hottest.
 */
#ifndef INLAY_REPORT_PAGE_FRAME_PLACES_H
#define INLAY_REPORT_PAGE_FRAME_PLACES_H

#include "analysis/time/stacks.h"
#include "report/page/methods.h"

struct frame_places {
    const struct stacks *stacks;
    struct keyed *index;
    size_t count, capacity;
    uint64_t *overload_of_frame;
    uint32_t *place_of_owner;  /* or NO_PLACE */
    uint32_t *place_of_stack;  /* by node of the stacks; or NO_PLACE */
    uint32_t *owner_of_method; /* by number of the page's method; or NO_OWNER */
};

#define NO_OWNER UINT32_MAX

/* The stacks must outlive the result. */
struct frame_places frame_places_find(const struct stacks *stacks, const struct page_forest *forest,
                                      const struct page_methods *methods);
void frame_places_free(struct frame_places *places);

/* The inline that a frame is, directly in the node at `parent` and on this line of it; or NO_PLACE. */
uint32_t place_of_inline(const struct frame_places *places, uint32_t parent, uint32_t frame, uint32_t line);

#endif
