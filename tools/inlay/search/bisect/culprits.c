#include "search/bisect/culprits.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* How often in a row to try for a testable trial between two skipped ones. */
enum { PROBES = 16 };

/* The search for one culprit. Cut n is the trial of the required suspects and the first n candidates. */
struct round {
    const struct culprit_search *search;
    bool *required, *applied; /* by suspect */
    uint32_t *candidates;
    bool *skipped; /* by cut */
    uint32_t passing, failing;
    bool stopped;
};

struct gap {
    uint32_t from, to;
};

static struct gap wider(struct gap one, struct gap other)
{
    return other.to - other.from > one.to - one.from ? other : one;
}

/* The widest run of untried cuts: of those next to a known result, or else of those between skips. */
static struct gap widest_gap(const struct round *round, bool between_skips)
{
    struct gap widest = {0, 0};
    uint32_t from = round->passing;
    for (uint32_t to = from + 1; to <= round->failing; to++) {
        if (to < round->failing && !round->skipped[to])
            continue;
        if (between_skips || from == round->passing || to == round->failing)
            widest = wider(widest, (struct gap){from, to});
        from = to;
    }
    return widest;
}

static enum result test_cut(struct round *round, uint32_t cut)
{
    const struct culprit_search *search = round->search;
    memcpy(round->applied, round->required, search->count * sizeof *round->applied);
    for (uint32_t i = 0; i < cut; i++)
        round->applied[round->candidates[i]] = true;
    enum result result = search->test(search->user, round->applied, round->failing - round->passing);
    round->stopped = result == STOPPED;
    return result;
}

static void narrow(struct round *round)
{
    unsigned probes = 0;
    while (round->failing - round->passing > 1 && !round->stopped) {
        struct gap gap = widest_gap(round, false);
        if (gap.to - gap.from < 2 && probes++ < PROBES)
            gap = widest_gap(round, true);
        if (gap.to - gap.from < 2)
            return;
        uint32_t cut = gap.from + (gap.to - gap.from) / 2;
        enum result result = test_cut(round, cut);
        if (result == SKIPPED) {
            round->skipped[cut] = true;
            continue;
        }
        *(result == FAILS ? &round->failing : &round->passing) = cut;
        probes = 0;
    }
}

static void begin_round(struct round *round, uint32_t end)
{
    round->passing = round->failing = 0;
    for (uint32_t suspect = 0; suspect < end; suspect++)
        if (!round->required[suspect])
            round->candidates[round->failing++] = suspect;
    memset(round->skipped, 0, (round->failing + 1) * sizeof *round->skipped);
}

static void require_group(struct round *round, uint64_t group)
{
    const struct suspect *suspects = round->search->suspects;
    for (uint32_t member = 0; member < round->search->count; member++)
        if (suspects[member].group == group)
            for (uint32_t at = member; at != NO_SUSPECT && !round->required[at]; at = suspects[at].parent)
                round->required[at] = true;
}

static void prepend(struct suspect_list *list, uint32_t suspect)
{
    memmove(list->items + 1, list->items, list->count++ * sizeof *list->items);
    list->items[0] = suspect;
}

static void find_culprits(struct round *round, struct blame *blame)
{
    enum result alone = PASSES;
    begin_round(round, round->search->count);
    while (round->failing > 0 && alone != FAILS) {
        narrow(round);
        if (round->stopped)
            return;
        if (round->failing - round->passing > 1 || (round->passing == 0 && alone == SKIPPED)) {
            for (uint32_t i = round->passing; i < round->failing; i++)
                blame->untested.items[blame->untested.count++] = round->candidates[i];
            return;
        }
        uint32_t culprit = round->candidates[round->passing];
        prepend(&blame->culprits, culprit);
        require_group(round, round->search->suspects[culprit].group);
        begin_round(round, culprit);
        if (round->failing > 0)
            alone = test_cut(round, 0);
    }
}

/*
 * A flaky test that passes by luck sends a round past the real culprit, which the next round then finds. So
 * culprits are said to fail only together once the test has passed without each of the later ones.
 */
static void drop_needless_culprits(struct round *round, struct suspect_list *culprits)
{
    for (size_t at = culprits->count; at-- > 1 && !round->stopped;) {
        memset(round->required, 0, round->search->count * sizeof *round->required);
        for (size_t other = 0; other < culprits->count; other++)
            if (other != at)
                require_group(round, round->search->suspects[culprits->items[other]].group);
        round->passing = 0;
        round->failing = 1;
        if (test_cut(round, 0) == FAILS)
            memmove(culprits->items + at, culprits->items + at + 1,
                    (--culprits->count - at) * sizeof *culprits->items);
    }
}

struct blame culprits_find(const struct culprit_search *search)
{
    size_t count = search->count;
    struct blame blame = {.culprits.items = memory_zeroed(count, sizeof(uint32_t)),
                          .untested.items = memory_zeroed(count, sizeof(uint32_t))};
    struct round round = {
        .search = search,
        .required = memory_zeroed(count, sizeof(bool)),
        .applied = memory_zeroed(count, sizeof(bool)),
        .candidates = memory_zeroed(count, sizeof(uint32_t)),
        .skipped = memory_zeroed(count + 1, sizeof(bool)),
    };
    find_culprits(&round, &blame);
    if (!blame.untested.count)
        drop_needless_culprits(&round, &blame.culprits);
    blame.stopped = round.stopped;
    free(round.required);
    free(round.applied);
    free(round.candidates);
    free(round.skipped);
    return blame;
}

void blame_free(struct blame *blame)
{
    free(blame->culprits.items);
    free(blame->untested.items);
}
