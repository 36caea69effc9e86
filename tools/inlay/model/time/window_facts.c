#include "model/time/window_facts.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/sampled_lists.h"

#define COUNTED_FACTS                                                                                        \
    FACT_SAMPLES, FACT_SAMPLES_OUTSIDE, FACT_OWN_SAMPLES, FACT_SHARED_SAMPLES, FACT_TOTAL_SAMPLES,           \
        FACT_STUB_SAMPLES, FACT_RETURN_SAMPLES, FACT_HELPER_SAMPLES, FACT_MISSED_SAMPLES,                    \
        FACT_UNREPORTED_SAMPLES

/* A list has only its hottest few items. */
enum { MAX_ITEMS = 16, PERCENT = 100 };

/* Percentages are whole numbers, so those of a window that is shorter than this part of the run are noise. */
enum { SHORTEST_WINDOW_DIVISOR = 10 };

struct node_pair {
    const struct snapshots *snapshots;
    inlay_node later, earlier;
};

bool is_not_sampled(const char *key)
{
    const struct number_fact numbers[] = {COUNTED_FACTS, FACT_COMPILE_MICROSECONDS};
    const struct text_fact texts[] = {FACT_SAMPLED_TARGETS, FACT_MISSED_TARGET, FACT_UNLISTED_CALLS};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (strcmp(key, numbers[i].key) == 0)
            return false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (strcmp(key, texts[i].key) == 0)
            return false;
    return true;
}

static double count_in(const inlay_table *table, inlay_node node, struct number_fact fact)
{
    uint32_t count = 0;
    fact_number(table, node, fact, &count);
    return count;
}

static double later_count(const struct node_pair *pair, struct number_fact fact)
{
    return count_in(pair->snapshots->later, pair->later, fact);
}

static double earlier_count(const struct node_pair *pair, struct number_fact fact)
{
    return pair->snapshots->scale * count_in(pair->snapshots->earlier, pair->earlier, fact);
}

/* ---- Lists, such as "60% Circle:Area; 40% Square:Area" ---- */

struct item {
    double amount;
    const char *name; /* all that follows the amount */
};

struct list {
    struct item items[MAX_ITEMS];
    size_t count;
};

static struct list read_list(struct strings *strings, const char *text, double unit)
{
    struct list list = {0};
    for (const char *item; list.count < MAX_ITEMS && (item = names_take(strings, &text));) {
        char *name;
        double amount = unit * (double)strtoull(item, &name, 10);
        list.items[list.count++] = (struct item){amount, name};
    }
    return list;
}

static int largest_first(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return a->amount != b->amount ? (a->amount < b->amount) - (a->amount > b->amount)
                                  : strcmp(a->name, b->name);
}

/* Each unit is the samples that 1 stands for in that snapshot's list. The result is in samples. */
static struct list list_since(struct strings *strings, const struct node_pair *pair, struct text_fact fact,
                              double later_unit, double earlier_unit)
{
    struct list list = read_list(strings, fact_text(pair->snapshots->later, pair->later, fact), later_unit);
    struct list earlier =
        read_list(strings, fact_text(pair->snapshots->earlier, pair->earlier, fact), earlier_unit);
    for (size_t i = 0; i < list.count; i++)
        for (size_t at = 0; at < earlier.count; at++)
            list.items[i].amount -=
                strcmp(list.items[i].name, earlier.items[at].name) == 0 ? earlier.items[at].amount : 0;
    qsort(list.items, list.count, sizeof *list.items, largest_first);
    /* What is left may be no more than the rounding of the two lists. */
    while (list.count && list.items[list.count - 1].amount < (later_unit + earlier_unit) / 2)
        list.count--;
    return list;
}

static void build_list(struct builder *builder, inlay_node copy, struct text_fact fact,
                       const struct list *list, double unit, double maximum)
{
    LOCAL_STRINGS(strings);
    const char *text = "";
    for (size_t i = 0; i < list->count; i++)
        text = strings_format(strings, "%s%s%.0f%s", text, i ? "; " : "",
                              fmin(list->items[i].amount / unit, maximum), list->items[i].name);
    if (list->count)
        fact_build_text(builder, copy, fact, text);
}

static void build_targets(struct builder *builder, inlay_node copy, const struct node_pair *pair)
{
    LOCAL_STRINGS(strings);
    struct number_fact whole = later_count(pair, FACT_MISSED_SAMPLES) > 0       ? FACT_MISSED_SAMPLES
                               : later_count(pair, FACT_UNREPORTED_SAMPLES) > 0 ? FACT_UNREPORTED_SAMPLES
                                                                                : FACT_SAMPLES;
    double later = later_count(pair, whole), earlier = earlier_count(pair, whole), window = later - earlier;
    if (window < 1)
        return;
    struct list list = list_since(strings, pair, FACT_SAMPLED_TARGETS, later / PERCENT, earlier / PERCENT);
    const char *targets = fact_text(pair->snapshots->later, pair->later, FACT_SAMPLED_TARGETS);
    /* An only target has all the samples, however few. */
    if (targets && strncmp(targets, "100%", strlen("100%")) == 0)
        list = read_list(strings, targets, window / PERCENT);
    else if (window < later / SHORTEST_WINDOW_DIVISOR)
        return;
    build_list(builder, copy, FACT_SAMPLED_TARGETS, &list, window / PERCENT, PERCENT);
    const char *missed = fact_text(pair->snapshots->later, pair->later, FACT_MISSED_TARGET);
    if (!missed || !list.count)
        return;
    /* The list has no signatures, so the full name stays if it is still the hottest. */
    const char *hottest = list.items->name + strspn(list.items->name, "% ");
    bool is_same =
        strncmp(missed, hottest, name_stem_size(missed)) == 0 && strlen(hottest) == name_stem_size(missed);
    fact_build_text(builder, copy, FACT_MISSED_TARGET, is_same ? missed : hottest);
}

/* The time of a compilation is left out, since the earlier snapshot has this node and so that came before. */
void build_facts_since(struct builder *builder, inlay_node copy, const struct snapshots *snapshots,
                       inlay_node later, inlay_node earlier)
{
    LOCAL_STRINGS(strings);
    const struct node_pair pair = {snapshots, later, earlier};
    const struct number_fact numbers[] = {COUNTED_FACTS};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double earlier_samples = earlier_count(&pair, numbers[i]);
        double count = later_count(&pair, numbers[i]) - earlier_samples;
        /* Both counts were rounded, so a smaller difference is none. */
        if (count >= (earlier_samples > 0 ? (1 + snapshots->scale) / 2 : 1))
            builder_set_attribute(builder, copy, numbers[i].key, strings_format(strings, "%.0f", count));
    }
    build_targets(builder, copy, &pair);
    struct list calls = list_since(strings, &pair, FACT_UNLISTED_CALLS, 1, snapshots->scale);
    build_list(builder, copy, FACT_UNLISTED_CALLS, &calls, 1, UINT32_MAX);
}
