#include "report/page/methods.h"

#include <inttypes.h>

#include "analysis/time/frame_owners.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "report/page/dictionary.h"

/* Only a full name is the same in two builds. Without one, namesakes differ in their identity. */
static const char *identity_of(struct strings *strings, const inlay_entry *method)
{
    if (name_has_signature(method->name))
        return method->name;
    return strings_format(strings, "%" PRIx64 " %s", method_key(method->method),
                          method->name ? method->name : "");
}

static void add_method(struct page_methods *methods, const struct page_node *node, inlay_entry entry)
{
    if (!entry.name)
        entry.name = method_label(&methods->texts, &entry);
    methods->items = memory_grow(methods->items, methods->count, &methods->capacity, sizeof *methods->items);
    methods->items[methods->count++] =
        (struct page_method){node, entry, .overload = key_of_overload(entry.name)};
}

static void number_node(struct page_methods *methods, struct dictionary *identities,
                        const struct page_forest *forest, size_t place)
{
    LOCAL_STRINGS(strings);
    const struct page_node *node = &forest->nodes[place];
    inlay_entry entry = node->missed_target ? (inlay_entry){.name = node->missed_target}
                                            : method_entry(node->script, node->node);
    uint32_t number = dictionary_number(identities, identity_of(strings, &entry)) - 1;
    methods->of_place[place] = number;
    if (number >= methods->count)
        add_method(methods, node, entry);
    /* A script may give the assemblies of its roots alone. */
    if (!node->missed_target && (!methods->items[number].assembly || !node->depth))
        methods->items[number].assembly = node_assembly(node->script->table, node->node);
}

static void label_all(struct page_methods *methods)
{
    const char **names = memory_zeroed(methods->count, sizeof *names);
    for (size_t i = 0; i < methods->count; i++)
        names[i] = methods->items[i].entry.name;
    struct page_label *labels = labels_choose(&methods->texts, names, methods->count);
    for (size_t i = 0; i < methods->count; i++)
        methods->items[i].label = labels[i];
    free(labels);
    free(names);
}

struct page_methods page_methods_find(const struct page_forest *forest)
{
    struct page_methods methods = {.of_place = memory_zeroed(forest->count, sizeof *methods.of_place)};
    struct dictionary identities = {0};
    /* A missed target has only a name, so any other node says more of its method. */
    for (size_t place = 0; place < forest->count; place++)
        if (!forest->nodes[place].missed_target)
            number_node(&methods, &identities, forest, place);
    for (size_t place = 0; place < forest->count; place++)
        if (forest->nodes[place].missed_target)
            number_node(&methods, &identities, forest, place);
    dictionary_free(&identities);
    label_all(&methods);
    return methods;
}

void page_methods_free(struct page_methods *methods)
{
    free(methods->items);
    free(methods->of_place);
    strings_free(&methods->texts);
}
