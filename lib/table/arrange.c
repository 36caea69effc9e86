/*
 * The shapes of trees are as good as random to a branch predictor. So each pass here is one flat loop over
 * the drafts, with no inner loop over children.
 */
#include "table/arrange.h"

#include <stdlib.h>

/* Up to this many drafts are moved by way of a copy, which is faster than moving them in place. */
enum { MAX_COPIED = 4096 };

/* A draft is known here by its *index*, which counts from 1. Index 0 stands for the script, or for none. */
struct arrangement {
    struct node *drafts; /* by index; drafts[0] is not a draft */
    inlay_node base;     /* the node before the first draft */
    uint32_t count, kept;
    uint32_t *first_child, *last_child, *next; /* by index */
    uint32_t *order;                           /* the index of the draft that belongs at each index */
    uint32_t *places;                          /* the reverse of `order` */
};

static uint32_t index_of(const struct arrangement *plan, inlay_node node)
{
    return node == INLAY_SCRIPT ? 0 : node - plan->base;
}

static inlay_node node_at(const struct arrangement *plan, uint32_t index)
{
    return index ? plan->base + index : INLAY_NONE;
}

/* `value` if `condition` is not 0, and otherwise `other`. A compiler might use a branch for `?:`. */
static uint32_t choose(uint32_t condition, uint32_t value, uint32_t other)
{
    return other ^ ((value ^ other) & -(uint32_t)(condition != 0));
}

/* Links children in order of arrival. A dropped draft is left out, and so nothing below it can be reached. */
static void link_children(struct arrangement plan)
{
    memset(plan.first_child, 0, (plan.count + 1) * sizeof(uint32_t));
    memset(plan.last_child, 0, (plan.count + 1) * sizeof(uint32_t));
    for (uint32_t i = plan.count; i > 0; i--) {
        if (plan.drafts[i].draft_is_dropped)
            continue;
        uint32_t parent = index_of(&plan, plan.drafts[i].parent);
        plan.next[i] = plan.first_child[parent];
        plan.first_child[parent] = i;
        plan.last_child[parent] = choose(plan.next[i], plan.last_child[parent], i);
    }
}

/*
 * Lists each root and then its calls, breadth first, and returns how many there are. `next` becomes the
 * queue, to whose tail each draft's whole list of children is joined.
 */
static uint32_t list_in_order(struct arrangement plan)
{
    uint32_t listed = 0;
    for (uint32_t root = plan.first_child[0], next_root; root; root = next_root) {
        next_root = plan.next[root];
        for (uint32_t draft = root, tail = root; draft; draft = plan.next[draft]) {
            plan.order[++listed] = draft;
            plan.next[tail] = plan.first_child[draft];
            tail = choose(plan.first_child[draft], plan.last_child[draft], tail);
        }
    }
    return listed;
}

/* Dropped drafts get the places after the others, and are appended to `order` too. */
static void find_places(struct arrangement plan)
{
    memset(plan.places, 0, (plan.count + 1) * sizeof(uint32_t));
    for (uint32_t place = 1; place <= plan.kept; place++)
        plan.places[plan.order[place]] = place;
    for (uint32_t i = 1, place = plan.kept; place < plan.count; i++) {
        if (!plan.places[i]) {
            plan.order[++place] = i;
            plan.places[i] = place;
        }
    }
}

INL_INLINE void move_draft(const struct arrangement *plan, uint32_t place, const struct node *draft,
                           uint32_t index)
{
    uint32_t child = plan->places[plan->first_child[index]];
    struct node *moved = &plan->drafts[place];
    *moved = *draft;
    moved->parent = node_at(plan, plan->places[index_of(plan, draft->parent)]);
    moved->child = choose(child, plan->base + child, INLAY_NONE);
}

static void move_from_copy(struct arrangement plan, struct node *copy)
{
    memcpy(copy, plan.drafts + 1, plan.count * sizeof *copy);
    for (uint32_t place = 1; place <= plan.kept; place++)
        move_draft(&plan, place, &copy[plan.order[place] - 1], plan.order[place]);
}

/* Follows each cycle of `order`, which it overwrites. */
static void move_in_place(struct arrangement plan)
{
    for (uint32_t first = 1; first <= plan.count; first++) {
        if (!plan.order[first])
            continue;
        struct node displaced = plan.drafts[first];
        for (uint32_t to = first, from; (from = plan.order[to]); to = from) {
            struct node draft = from == first ? displaced : plan.drafts[from];
            move_draft(&plan, to, &draft, from);
            plan.order[to] = 0;
        }
    }
}

/* Calls of one parent are adjacent by now. Returns the last root. */
static inlay_node link_siblings(struct node *nodes, inlay_node first, inlay_node end, inlay_node last_root)
{
    for (inlay_node node = first; node < end; node++) {
        bool has_next = node + 1 < end && nodes[node + 1].parent == nodes[node].parent;
        nodes[node].next = choose(has_next, node + 1, INLAY_NONE);
        if (nodes[node].parent != INLAY_SCRIPT)
            continue;
        if (last_root)
            nodes[last_root].next = node;
        last_root = node;
    }
    return last_root;
}

/* ---- Attributes ---- */

struct sortable_attribute {
    struct attribute attribute;
    const char *key;
};

static int by_key(const void *left, const void *right)
{
    return strcmp(((const struct sortable_attribute *)left)->key,
                  ((const struct sortable_attribute *)right)->key);
}

static bool sort_many_by_key(const struct strings *strings, struct attribute *attributes, uint32_t count)
{
    struct sortable_attribute *sorted = malloc(count * sizeof *sorted);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (struct sortable_attribute){attributes[i], strings_text(strings, attributes[i].key)};
    qsort(sorted, count, sizeof *sorted, by_key);
    for (uint32_t i = 0; i < count; i++)
        attributes[i] = sorted[i].attribute;
    free(sorted);
    return true;
}

/* A node has few attributes, and those of a file are usually in order already. */
static bool sort_by_key(const struct strings *strings, struct attribute *attributes, uint32_t count)
{
    enum { FEW = 16 };
    if (count > FEW)
        return sort_many_by_key(strings, attributes, count);
    for (uint32_t i = 1; i < count; i++) {
        struct attribute moved = attributes[i];
        const char *key = strings_text(strings, moved.key);
        uint32_t at = i;
        for (; at > 0 && strcmp(strings_text(strings, attributes[at - 1].key), key) > 0; at--)
            attributes[at] = attributes[at - 1];
        attributes[at] = moved;
    }
    return true;
}

/* A counting sort by node, and then a sort of each node's own. `copy` has room for all. */
static bool arrange_attributes(inlay_builder *builder, struct arrangement plan, struct attribute *copy,
                               uint32_t count)
{
    struct attribute *attributes =
        BUFFER_ITEMS(builder->attributes.items, struct attribute) + builder->first_draft_attribute;
    uint32_t *starts = memset(plan.next, 0, (plan.count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        copy[i] = attributes[i];
        copy[i].node = plan.places[index_of(&plan, attributes[i].node)];
        starts[copy[i].node]++;
    }
    for (uint32_t place = 1; place <= plan.count; place++)
        starts[place] += starts[place - 1];
    uint32_t kept = starts[plan.kept];
    for (uint32_t i = count; i-- > 0;)
        attributes[--starts[copy[i].node]] =
            (struct attribute){node_at(&plan, copy[i].node), copy[i].key, copy[i].value};
    builder->attributes.items.size -= (count - kept) * sizeof *attributes;

    for (uint32_t place = 1; place <= plan.kept; place++) {
        uint32_t own = (place < plan.kept ? starts[place + 1] : kept) - starts[place];
        if (own > 1 && !sort_by_key(&builder->strings, attributes + starts[place], own))
            return false;
    }
    return true;
}

bool inl_arrange_script_attributes(inlay_builder *builder)
{
    struct buffer *own = &builder->script_attributes.items, *all = &builder->attributes.items;
    if (own->size == 0)
        return true;
    if (!sort_by_key(&builder->strings, BUFFER_ITEMS(*own, struct attribute),
                     BUFFER_LENGTH(*own, struct attribute)) ||
        !inl_buffer_extend(all, own->size))
        return false;
    memmove(all->data + own->size, all->data, all->size - own->size);
    memcpy(all->data, own->data, own->size);
    return true;
}

/* ---- Both ---- */

/* Divides up the builder's scratch memory. Returns room for `copied` more bytes, or NULL. */
static void *allocate(struct buffer *scratch, struct arrangement *plan, size_t copied)
{
    enum { ARRAYS = 4 };
    size_t length = (size_t)plan->count + 1;
    size_t size = ARRAYS * length * sizeof(uint32_t) + copied;
    if (size > scratch->capacity && !inl_buffer_reserve(scratch, size))
        return NULL;
    plan->first_child = BUFFER_ITEMS(*scratch, uint32_t);
    plan->last_child = plan->first_child + length;
    plan->places = plan->last_child; /* which has served by then */
    plan->next = plan->last_child + length;
    plan->order = plan->next + length;
    return plan->order + length;
}

bool inl_arrange_drafts(inlay_builder *builder)
{
    inlay_node first = builder->first_draft;
    struct arrangement plan = {.drafts = builder_node(builder, first - 1),
                               .base = first - 1,
                               .count = BUFFER_LENGTH(builder->nodes, struct node) - first};
    uint32_t attributes =
        BUFFER_LENGTH(builder->attributes.items, struct attribute) - builder->first_draft_attribute;
    size_t node_bytes = plan.count <= MAX_COPIED ? plan.count * sizeof(struct node) : 0;
    size_t attribute_bytes = attributes * sizeof(struct attribute);
    void *copy =
        allocate(&builder->scratch, &plan, node_bytes > attribute_bytes ? node_bytes : attribute_bytes);
    if (!copy)
        return false;

    link_children(plan);
    plan.kept = list_in_order(plan);
    find_places(plan);
    if (attributes && !arrange_attributes(builder, plan, copy, attributes))
        return false;
    if (node_bytes)
        move_from_copy(plan, copy);
    else
        move_in_place(plan);
    builder->nodes.size = (first + plan.kept) * sizeof(struct node);
    builder->last_sealed_root =
        link_siblings(builder_node(builder, 0), first, first + plan.kept, builder->last_sealed_root);
    return true;
}
