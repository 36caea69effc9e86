#include "table/validate.h"
#include "table/rules/path.h"

#include "table/directory.h"

static bool sections_hold_whole_records(const inlay_table *table, enum section first, enum section end)
{
    static const size_t record_sizes[SECTION_COUNT] = {
        [SECTION_NODES] = sizeof(struct node),
        [SECTION_ATTRIBUTES] = sizeof(struct attribute),
        [SECTION_RULES] = sizeof(struct rule),
        [SECTION_STRINGS] = 1,
        [SECTION_PATHS] = sizeof(struct rule_path),
        [SECTION_KEYS] = sizeof(struct key),
        [SECTION_FINGERPRINTS] = 1,
        [SECTION_IDS] = sizeof(uint64_t),
        [SECTION_WIDE_GROUPS] = sizeof(struct wide_group),
        [SECTION_PAGES] = sizeof(uint32_t),
        [SECTION_DIRECTORIES] = sizeof(struct directory),
        [SECTION_SLOTS] = sizeof(uint32_t),
        [SECTION_ATTRIBUTE_STARTS] = sizeof(uint32_t),
    };
    for (enum section section = first; section < end; section++)
        if (table->sections[section].size % record_sizes[section])
            return false;
    return true;
}

/* ---- The script ---- */

/* This jumps to the last NUL within each maximum string length, so it reads very few bytes. */
static bool strings_are_sound(struct span strings)
{
    if (strings.size == 0 || strings.data[0] != '\0' || strings.data[strings.size - 1] != '\0')
        return false;
    for (size_t end = 0; strings.size - end > INLAY_MAX_TEXT + 1;) {
        size_t next = end + INLAY_MAX_TEXT + 1;
        while (strings.data[next] != '\0')
            next--;
        if (next == end)
            return false;
        end = next;
    }
    return true;
}

static bool is_string(const inlay_table *table, uint32_t string)
{
    return string < table->sections[SECTION_STRINGS].size;
}

static bool is_filled_string(const inlay_table *table, uint32_t string)
{
    return is_string(table, string) && *table_string(table, string);
}

/* An optional string is absent, or in range and not empty. */
static unsigned optional_string_fault(struct span strings, uint32_t string)
{
    uint32_t safe = string < strings.size ? string : 0;
    return (string != 0) != (strings.data[safe] != '\0');
}

/* Branch-free, since this is most of the time that opening an image takes. */
static inline unsigned node_faults(const struct node *node, struct span strings)
{
    bool has_identity = (node->id | node->token | node->hash) != 0;
    bool is_unidentified = node->flags & INLAY_UNIDENTIFIED;
    return optional_string_fault(strings, node->name) | optional_string_fault(strings, node->reason) |
           (unsigned)(node->flags > KNOWN_FLAGS) | (unsigned)(node->unlisted_calls > INLAY_FALLBACK_LEGACY) |
           node->unlisted_methods | (unsigned)(has_identity == is_unidentified);
}

static bool script_node_is_sound(const struct node *node, uint32_t count)
{
    struct node expected = {.child = count > 1,
                            .unlisted_calls = node->unlisted_calls,
                            .unlisted_methods = node->unlisted_methods};
    return memcmp(node, &expected, sizeof expected) == 0 && node->unlisted_calls <= INLAY_FALLBACK_LEGACY &&
           node->unlisted_methods <= INLAY_FALLBACK_LEGACY;
}

/*
 * A node and its relatives must name one another, parents must come first, and a call's next sibling must
 * be the next node. Then every node is in its parent's list, and a walk visits each exactly once.
 */
static unsigned call_link_faults(const struct node *nodes, inlay_node node)
{
    inlay_node parent = nodes[node].parent;
    bool follows_sibling = nodes[node - 1].parent == parent;
    bool is_first = nodes[parent].child == node;
    bool is_announced = nodes[node - 1].next == node;
    return (unsigned)(follows_sibling == is_first) | (unsigned)(follows_sibling != is_announced) |
           (unsigned)(parent < nodes[node - 1].parent) |
           (unsigned)((nodes[node].next != 0) & (nodes[node].next != node + 1));
}

/* In a large image, names are too scattered to be in any cache. */
INL_INLINE void prefetch_later_name(const inlay_table *table, inlay_node node)
{
    enum { AHEAD = 32 };
    if (node + AHEAD < table_node_count(table) && is_string(table, table_nodes(table)[node + AHEAD].name))
        __builtin_prefetch(table_string(table, table_nodes(table)[node + AHEAD].name));
}

/* Checks the nodes from `root` up to `end`, which should be its calls. */
static bool method_is_sound(const inlay_table *table, inlay_node root, inlay_node end)
{
    const struct node *nodes = table_nodes(table);
    struct span strings = table->sections[SECTION_STRINGS];
    unsigned faults =
        node_faults(&nodes[root], strings) | nodes[root].parent | (nodes[root].flags & ~(unsigned)ROOT_FLAGS);
    /* Each first child is named by its parent, so equal counts leave no link to a child unchecked. */
    uint32_t parents = nodes[root].child != 0;
    uint32_t last_children = 0;
    for (inlay_node node = root + 1; node < end; node++) {
        if (nodes[node].parent - root >= node - root)
            return false;
        prefetch_later_name(table, node);
        faults |= node_faults(&nodes[node], strings) | call_link_faults(nodes, node);
        parents += nodes[node].child != 0;
        last_children += nodes[node].next == 0;
    }
    if (faults || parents != last_children || (end - 1 != root && nodes[end - 1].next))
        return false;

    /* Breadth first, the last node is the deepest. */
    uint32_t depth = 0;
    for (inlay_node node = end - 1; end - root > INLAY_MAX_DEPTH && node != root; node = nodes[node].parent)
        depth++;
    return depth <= INLAY_MAX_DEPTH;
}

static bool nodes_are_sound(const inlay_table *table)
{
    const struct node *nodes = table_nodes(table);
    uint32_t count = table_node_count(table);
    if (count == 0 || count > 1U << NODE_BITS || !script_node_is_sound(nodes, count))
        return false;
    for (inlay_node root = nodes[INLAY_SCRIPT].child; root; root = nodes[root].next) {
        inlay_node next = nodes[root].next;
        if (next && (next <= root || next >= count))
            return false;
        if (!method_is_sound(table, root, next ? next : count))
            return false;
    }
    return true;
}

static bool attributes_are_sound(const inlay_table *table)
{
    const struct attribute *all = SECTION_ITEMS(table, SECTION_ATTRIBUTES, struct attribute);
    for (uint32_t i = 0; i < SECTION_LENGTH(table, SECTION_ATTRIBUTES, struct attribute); i++) {
        if (all[i].node >= table_node_count(table) || !is_filled_string(table, all[i].key) ||
            !is_string(table, all[i].value))
            return false;
        if (i == 0 || all[i - 1].node < all[i].node)
            continue;
        if (all[i - 1].node > all[i].node ||
            strcmp(table_string(table, all[i - 1].key), table_string(table, all[i].key)) >= 0)
            return false;
    }
    return true;
}

static bool rules_are_sound(const inlay_table *table)
{
    const struct rule *all = SECTION_ITEMS(table, SECTION_RULES, struct rule);
    for (uint32_t i = 0; i < SECTION_LENGTH(table, SECTION_RULES, struct rule); i++)
        if (!is_filled_string(table, all[i].callee) ||
            optional_string_fault(table->sections[SECTION_STRINGS], all[i].root) ||
            (all[i].verdict != INLAY_INLINE && all[i].verdict != INLAY_NOINLINE) || all[i].has_offset > 1)
            return false;
    return true;
}

static bool paths_are_sound(const inlay_table *table)
{
    const struct rule_path *all = SECTION_ITEMS(table, SECTION_PATHS, struct rule_path);
    uint32_t count = SECTION_LENGTH(table, SECTION_PATHS, struct rule_path);
    if (count && count != SECTION_LENGTH(table, SECTION_RULES, struct rule))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (optional_string_fault(table->sections[SECTION_STRINGS], all[i].via))
            return false;
        inlay_rule rule = inlay_table_rule(table, i);
        if (inl_path_fault(&rule))
            return false;
    }
    return true;
}

const char *inl_validate_script(const inlay_table *table)
{
    if (!sections_hold_whole_records(table, SECTION_NODES, FIRST_INDEX_SECTION))
        return "a section ends inside a record";
    if (!strings_are_sound(table->sections[SECTION_STRINGS]))
        return "a string is unterminated or too long";
    if (!nodes_are_sound(table))
        return "the nodes do not form a valid tree";
    if (!attributes_are_sound(table))
        return "an attribute is out of range or out of order";
    return rules_are_sound(table) && paths_are_sound(table) ? NULL : "a rule is invalid";
}

/* ---- The index: only that every read is in bounds and every probe ends. The checksum does the rest. ---- */

static bool links_are_sound(const inlay_table *table, const struct index *index)
{
    uint32_t count = table_node_count(table);
    /* For each kind of group, the first target that is out of range. */
    uint32_t limits[LINK_GROUP_MASK + 1] = {[GROUP_EMPTY] = count};
    for (uint32_t size = 1; size <= MAX_NARROW && size <= count; size++)
        limits[size] = count - size + 1;
    limits[GROUP_WIDE] = SECTION_LENGTH(table, SECTION_WIDE_GROUPS, struct wide_group);
    limits[GROUP_DIRECTORY] = SECTION_LENGTH(table, SECTION_DIRECTORIES, struct directory);

    unsigned faults = 0;
    for (inlay_node node = 0; node < count; node++) {
        uint32_t link = index->keys[node].link;
        faults |= link_target(link_group(link) ? link : link & ~LINK_FAILED) >= limits[link_group(link)];
    }
    return !faults;
}

static bool wide_groups_are_sound(const inlay_table *table, const struct index *index)
{
    uint32_t count = table_node_count(table);
    uint32_t pages = SECTION_LENGTH(table, SECTION_PAGES, uint32_t);
    for (uint32_t i = 0; i < SECTION_LENGTH(table, SECTION_WIDE_GROUPS, struct wide_group); i++) {
        struct wide_group group = index->wide_groups[i];
        if (group.calls.size == 0 || (uint64_t)group.calls.first + group.calls.size > count ||
            (uint64_t)group.first_page + group.last_page >= pages || group.shift > MAX_PAGE_SHIFT)
            return false;
    }
    unsigned faults = 0;
    for (uint32_t i = 0; i < pages; i++)
        faults |= link_group(index->pages[i]) > MAX_NARROW ||
                  link_target(index->pages[i]) + link_group(index->pages[i]) > count;
    return !faults;
}

static bool slots_are_sound(const inlay_table *table, const struct index *index, struct range slots)
{
    if ((uint64_t)slots.first + slots.size > SECTION_LENGTH(table, SECTION_SLOTS, uint32_t))
        return false;
    uint32_t count = table_node_count(table);
    unsigned faults = 0;
    unsigned has_empty = 0;
    for (uint32_t i = slots.first; i < slots.first + slots.size; i++) {
        faults |= index->slots[i] >> SLOT_NODE_SHIFT >= count;
        has_empty |= index->slots[i] == 0;
    }
    return !faults && has_empty;
}

static bool directories_are_sound(const inlay_table *table, const struct index *index)
{
    uint32_t count = SECTION_LENGTH(table, SECTION_DIRECTORIES, struct directory);
    uint32_t shape_limit = 1U << (index->ids ? SHAPE_COUNT : HAS_ID);
    /* Tables that overlap could make this check quadratic. */
    uint64_t slots_left = SECTION_LENGTH(table, SECTION_SLOTS, uint32_t);
    for (uint32_t i = 0; i < count; i++) {
        if (index->directories[i].shapes >= shape_limit ||
            index->directories[i].parent >= table_node_count(table))
            return false;
        for (unsigned each = 0; each < FILING_COUNT * SHAPE_COUNT; each++) {
            struct range slots = index->directories[i].tables[each / SHAPE_COUNT][each % SHAPE_COUNT];
            if (slots.size && (slots.size > slots_left || !slots_are_sound(table, index, slots)))
                return false;
            slots_left -= slots.size;
        }
    }
    return count > ROOT_DIRECTORY;
}

static bool attribute_starts_are_sound(const inlay_table *table)
{
    const uint32_t *starts = SECTION_ITEMS(table, SECTION_ATTRIBUTE_STARTS, uint32_t);
    uint32_t count = SECTION_LENGTH(table, SECTION_ATTRIBUTE_STARTS, uint32_t);
    unsigned faults = count != attribute_start_count(table);
    for (uint32_t i = 1; i < count; i++)
        faults |= starts[i] < starts[i - 1];
    return !faults && starts[count - 1] <= SECTION_LENGTH(table, SECTION_ATTRIBUTES, struct attribute);
}

const char *inl_validate_index(const inlay_table *table)
{
    struct index index = table_index(table);
    uint32_t count = table_node_count(table);
    if (!sections_hold_whole_records(table, FIRST_INDEX_SECTION, SECTION_COUNT) ||
        SECTION_LENGTH(table, SECTION_KEYS, struct key) != count ||
        table->sections[SECTION_FINGERPRINTS].size != (size_t)count + SPARE_FINGERPRINTS ||
        (index.ids && SECTION_LENGTH(table, SECTION_IDS, uint64_t) != count))
        return "the index does not fit the nodes";
    bool sound = links_are_sound(table, &index) && wide_groups_are_sound(table, &index) &&
                 directories_are_sound(table, &index) && attribute_starts_are_sound(table);
    return sound ? NULL : "the index points outside itself";
}
