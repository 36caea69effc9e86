#include "search/bisect/bisection.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "model/names/names.h"
#include "model/origins.h"
#include "model/rules/rules.h"

/* ---- Trials ---- */

/* The caller has marked the required roots. If one is absent from a pass, the result is SKIPPED. */
static enum result try_script(struct bisection *bisection, const inlay_table *script, const char *what)
{
    const struct suspect_roots *suspect_roots = &bisection->trials.suspect_roots;
    bisection->trial_count++;
    enum result result = script ? trial_run(&bisection->trials, script) : STOPPED;
    bisection->lacks_a_root = result == PASSES && suspect_roots_count_absent(suspect_roots);
    if (result != STOPPED)
        bisection->request.trial_ended(bisection, what, result);
    return bisection->lacks_a_root ? SKIPPED : result;
}

static inlay_table *script_of(struct bisection *bisection, const bool *applied, enum trial_form form)
{
    struct builder builder;
    trial_scripts_build(&builder, &bisection->trial_scripts, applied, form);
    return builder_finish(&builder, &bisection->trials.error);
}

static uint32_t count_applied(const struct bisection *bisection, const bool *applied)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bisection->trial_scripts.count; i++)
        count += applied[i];
    return count;
}

static enum result try_suspects(struct bisection *bisection, const bool *applied, enum trial_form form,
                                const char *what)
{
    inlay_table *script = script_of(bisection, applied, form);
    enum result result = try_script(bisection, script, what);
    uint32_t count = count_applied(bisection, applied);
    if (result == FAILS && count > 0 && count <= bisection->best_count) {
        if (bisection->request.save(bisection->request.user, script, &bisection->trials.error))
            bisection->has_saved = true;
        else
            result = STOPPED;
        memmove(bisection->best, applied, bisection->trial_scripts.count * sizeof *applied);
        bisection->best_count = count;
    }
    inlay_table_free(script);
    return result;
}

/* Begins a trial that counts only if it optimises the roots of these suspects. */
static void require_suspect_roots(struct bisection *bisection, const bool *suspects)
{
    struct suspect_roots *suspect_roots = &bisection->trials.suspect_roots;
    suspect_roots_begin_trial(suspect_roots);
    for (uint32_t i = 0; i < bisection->trial_scripts.count; i++)
        suspect_root_of(suspect_roots, i)->is_required |=
            suspects[i] && !suspect_root_of(suspect_roots, i)->is_ruled_out;
}

/*
 * A large program always has roots that reach their tier in only some runs. If the smallest failing script
 * also fails without the suspects in the absent ones, the last trial did not need them, and its pass stands.
 */
static enum result try_without_absent(struct bisection *bisection)
{
    struct suspect_roots *suspect_roots = &bisection->trials.suspect_roots;
    const struct trial_scripts *trial_scripts = &bisection->trial_scripts;
    bool *absent = memory_zeroed(trial_scripts->count, sizeof *absent);
    for (uint32_t i = 0; i < trial_scripts->count; i++) {
        absent[i] = suspect_root_is_absent(suspect_roots, suspect_root_of(suspect_roots, i));
        bisection->applied[i] =
            bisection->best[i] && !absent[i] && !suspect_root_of(suspect_roots, i)->is_ruled_out;
    }
    require_suspect_roots(bisection, bisection->applied);
    inlay_table *script = script_of(bisection, bisection->applied, TRIAL_CLOSED);
    enum result result =
        try_script(bisection, script, "the smallest that fails, without what was never optimised");
    inlay_table_free(script);
    if (result == FAILS)
        bisection->request.absent_roots_ruled_out(bisection);
    for (uint32_t i = 0; i < trial_scripts->count && result == FAILS; i++)
        suspect_root_of(suspect_roots, i)->is_ruled_out |= absent[i];
    free(absent);
    bisection->lacked_a_suspect_root |= result != FAILS;
    return result == FAILS ? PASSES : result == STOPPED ? STOPPED : SKIPPED;
}

static enum result test_for_search(void *user, const bool *applied, uint32_t left)
{
    LOCAL_STRINGS(strings);
    struct bisection *bisection = user;
    const char *count = counted(strings, count_applied(bisection, applied), bisection->noun);
    require_suspect_roots(bisection, applied);
    enum result result = try_suspects(bisection, applied, TRIAL_CLOSED,
                                      strings_format(strings, "%s, %" PRIu32 " in question", count, left));
    return bisection->lacks_a_root ? try_without_absent(bisection) : result;
}

static bool *apply_all(struct bisection *bisection, bool applied)
{
    memset(bisection->applied, applied, bisection->trial_scripts.count * sizeof *bisection->applied);
    return bisection->applied;
}

/* ---- The ends ---- */

/* Ends the search at a trial that had to pass or to fail, and did not. */
static enum bisection_result give_up(struct bisection *bisection, enum result result,
                                     enum bisection_obstacle obstacle)
{
    if (result == STOPPED)
        return BISECTION_STOPPED;
    bisection->obstacle = result != SKIPPED         ? obstacle
                          : bisection->lacks_a_root ? OBSTACLE_ROOT_ABSENT
                                                    : OBSTACLE_END_SKIPPED;
    return BISECTION_NO_SEARCH;
}

/* The trial with no suspect applied. The caller has marked the required roots. */
static enum result try_baseline(struct bisection *bisection)
{
    return try_suspects(bisection, apply_all(bisection, false), TRIAL_CLOSED,
                        bisection->request.good ? "the good script's inlines" : "no inlines");
}

/* Returns BISECTION_FOUND if there is something to find. */
static enum bisection_result check_ends(struct bisection *bisection)
{
    LOCAL_STRINGS(strings);
    require_suspect_roots(bisection, apply_all(bisection, true));
    enum result whole = try_script(bisection, bisection->request.failing, "the script as it is");
    bisection->trial_scripts.keeps_roots = bisection->trials.suspect_roots.is_tiered;
    if (whole == PASSES && suspect_roots_are_all_absent(&bisection->trials.suspect_roots))
        return give_up(bisection, whole, OBSTACLE_NO_SUSPECT_OPTIMISED);
    if (whole != FAILS)
        return give_up(bisection, whole, OBSTACLE_SCRIPT_PASSES);

    /* Which roots this one must optimise is known only at the end, when confirm_baseline sees to it. */
    suspect_roots_begin_trial(&bisection->trials.suspect_roots);
    enum result none = try_baseline(bisection);
    if (none != PASSES)
        return give_up(bisection, none, OBSTACLE_BASELINE_FAILS);

    require_suspect_roots(bisection, apply_all(bisection, true));
    uint32_t count = bisection->trial_scripts.count;
    const char *what =
        strings_format(strings, "all %s and no others", counted(strings, count, bisection->noun));
    enum result all =
        count ? try_suspects(bisection, apply_all(bisection, true), TRIAL_CLOSED, what) : PASSES;
    if (all != FAILS)
        return give_up(bisection, all, OBSTACLE_SUSPECTS_PASS);
    return BISECTION_FOUND;
}

/*
 * If a root was optimised in every run that failed and in none that passed, its optimisation may be the
 * cause, and the culprits may only give it the time. So the baseline must pass with those roots optimised. A
 * slow run optimises more as a result, so for a slowdown this is asked only of the culprits' own roots.
 */
static enum bisection_result confirm_baseline(struct bisection *bisection)
{
    struct suspect_roots *suspect_roots = &bisection->trials.suspect_roots;
    bool may_be_slowdown = bisection->request.good || bisection->trials.has_timed_out;
    suspect_roots_begin_trial(suspect_roots);
    for (uint32_t i = 0; i < bisection->trial_scripts.count; i++) {
        struct suspect_root *suspect_root = suspect_root_of(suspect_roots, i);
        suspect_root->is_required |= !suspect_root->in_a_pass && (bisection->best[i] || !may_be_slowdown);
    }
    enum result result = suspect_roots_count_absent(suspect_roots) ? try_baseline(bisection) : PASSES;
    return result == PASSES ? BISECTION_FOUND : give_up(bisection, result, OBSTACLE_BASELINE_FAILS);
}

/* ---- The search ---- */

/* A rule comes before the tree, so no trial could take its inlines back. */
static bool has_no_forcing_rule(const inlay_table *table, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        if (rule.verdict == INLAY_INLINE)
            return fail(error,
                        "the rule %s inlines calls that the script may not list; " ADVICE_TO_LIST_INLINES,
                        rule_label(strings, &rule));
    return true;
}

/* An inline of another build would match nothing, so a trial would test less than it claims. */
static bool has_one_build(struct trial_scripts *trial_scripts, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    uint32_t row = trial_scripts_find_renumbered(trial_scripts);
    if (!row)
        return true;
    inlay_entry callee = alignment_describe(&trial_scripts->scripts, row);
    return fail(error,
                "the good script is of another build, in which a call of %s has another token or offset; "
                "carry it over with 'inlay rebase GOOD SCRIPT -o OUT'",
                method_label(strings, &callee));
}

static enum result try_cure(struct bisection *bisection, struct suspect_list culprits, bool everywhere);

/* The outermost inline around a suspect that an attribute forced, or NO_SUSPECT. */
static uint32_t forced_around(const struct trial_scripts *trial_scripts, uint32_t suspect)
{
    uint32_t forced = NO_SUSPECT;
    while ((suspect = trial_scripts->suspects[suspect].parent) != NO_SUSPECT)
        if (alignment_entry(&trial_scripts->scripts, trial_scripts->rows[suspect], NEW).flags &
            INLAY_FORCE_INLINE)
            forced = suspect;
    return forced;
}

/*
 * A compiler that works from the bottom up copies a forced callee before it decides that callee's calls, so
 * the attribute multiplies them. If the failure goes once they are inlined only into the callee, that is to
 * blame.
 */
static enum result try_forced_caller(struct bisection *bisection)
{
    struct suspect_list *culprits = &bisection->blame.culprits;
    bool applies = bisection->request.by_callee && !bisection->request.good && culprits->count == 1 &&
                   bisection->trials.request.host->dialect->works_bottom_up;
    uint32_t forced = applies ? forced_around(&bisection->trial_scripts, culprits->items[0]) : NO_SUSPECT;
    if (forced == NO_SUSPECT)
        return FAILS;
    enum result result = try_cure(bisection, (struct suspect_list){&forced, 1}, true);
    if (result == PASSES) {
        bisection->inner_culprit = culprits->items[0];
        culprits->items[0] = forced;
    }
    return result;
}

enum bisection_result bisection_search(struct bisection *bisection)
{
    bisection->inner_culprit = NO_SUSPECT;
    const struct bisection_request *request = &bisection->request;
    if (!has_no_forcing_rule(request->failing, &bisection->trials.error))
        return BISECTION_STOPPED;
    struct trial_scripts *trial_scripts = &bisection->trial_scripts;
    *trial_scripts =
        trial_scripts_make(request->good, request->failing,
                           bisection->trials.request.host->dialect->name_keys, request->by_callee);
    if (!has_one_build(trial_scripts, &bisection->trials.error))
        return BISECTION_STOPPED;
    bisection->trials.suspect_roots = suspect_roots_make(trial_scripts);
    bisection->noun = request->good ? "change" : "inline";
    bisection->best_count = trial_scripts->count;
    bisection->applied = memory_zeroed(trial_scripts->count, sizeof *bisection->applied);
    bisection->best = memory_zeroed(trial_scripts->count, sizeof *bisection->best);

    enum bisection_result ends = check_ends(bisection);
    if (ends != BISECTION_FOUND)
        return ends;
    bisection->blame = culprits_find(
        &(struct culprit_search){trial_scripts->suspects, trial_scripts->count, test_for_search, bisection});
    if (bisection->blame.stopped)
        return BISECTION_STOPPED;
    if (bisection->blame.untested.count)
        return BISECTION_HIDDEN;
    ends = confirm_baseline(bisection);
    if (ends != BISECTION_FOUND)
        return ends;
    suspect_roots_begin_trial(&bisection->trials.suspect_roots);
    enum result bare =
        try_suspects(bisection, bisection->best, TRIAL_BARE, "the smallest, listing only inlines");
    return bare == STOPPED || try_forced_caller(bisection) == STOPPED ? BISECTION_STOPPED : BISECTION_FOUND;
}

/* ---- The cure ---- */

/* The rule that keeps a culprit out of unlisted methods too; its `callee` is NULL if none can. */
static inlay_rule rule_against(struct strings *strings, struct bisection *bisection, uint32_t culprit)
{
    struct alignment *scripts = &bisection->trial_scripts.scripts;
    uint32_t row = bisection->trial_scripts.rows[culprit];
    inlay_entry callee = alignment_describe(scripts, row);
    inlay_node call = scripts->rows[row].pair.node[NEW];
    if (call && method_distinct_unit(&scripts->scripts.side[NEW], call))
        callee = method_entry_apart(strings, &scripts->scripts.side[NEW], call);
    return (inlay_rule){
        .callee = trial_scripts_is_lost_inline(&bisection->trial_scripts, culprit) ? NULL : callee.name,
        .verdict = INLAY_NOINLINE};
}

/* A cure holds only if the run optimises the roots that call the culprits, at the vetoed sites and the
 * others. */
static void require_suspect_roots_of_cure(struct bisection *bisection, struct suspect_list culprits)
{
    const struct trial_scripts *trial_scripts = &bisection->trial_scripts;
    suspect_roots_begin_trial(&bisection->trials.suspect_roots);
    for (size_t i = 0; i < culprits.count; i++)
        for (uint32_t other = 0; other < trial_scripts->count; other++)
            if (trial_scripts_callee(trial_scripts, other) ==
                trial_scripts_callee(trial_scripts, culprits.items[i]))
                suspect_root_of(&bisection->trials.suspect_roots, other)->is_required = true;
}

static enum result try_cure(struct bisection *bisection, struct suspect_list culprits, bool everywhere)
{
    const struct trial_scripts *trial_scripts = &bisection->trial_scripts;
    bool *applied = apply_all(bisection, true);
    for (size_t i = 0; i < culprits.count; i++) {
        uint32_t culprit = culprits.items[i];
        for (uint32_t other = 0; other < trial_scripts->count; other++)
            if (everywhere ? trial_scripts_callee(trial_scripts, other) ==
                                 trial_scripts_callee(trial_scripts, culprit)
                           : trial_scripts->suspects[other].group == trial_scripts->suspects[culprit].group)
                applied[other] = false;
    }
    struct builder builder;
    trial_scripts_build(&builder, trial_scripts, applied, TRIAL_WHOLE);
    for (size_t i = 0; i < culprits.count && everywhere; i++) {
        LOCAL_STRINGS(strings);
        inlay_rule rule = rule_against(strings, bisection, culprits.items[i]);
        if (rule.callee)
            builder_add_rule(&builder, &rule);
    }
    inlay_table *script = builder_finish(&builder, &bisection->trials.error);
    require_suspect_roots_of_cure(bisection, culprits);
    enum result result =
        try_script(bisection, script, everywhere ? "the cure by callee" : "the cure by site");
    inlay_table_free(script);
    return result;
}

bool bisection_test_cures(struct bisection *bisection)
{
    enum result result = FAILS;
    for (int everywhere = bisection->request.by_callee; everywhere <= 1 && result == FAILS; everywhere++) {
        result = try_cure(bisection, bisection->blame.culprits, everywhere);
        if (result != STOPPED)
            bisection->cures[bisection->cure_count++] =
                (struct cure){everywhere, result, bisection->lacks_a_root};
    }
    return result != STOPPED;
}

void bisection_free(struct bisection *bisection)
{
    trials_free(&bisection->trials);
    trial_scripts_free(&bisection->trial_scripts);
    blame_free(&bisection->blame);
    free(bisection->applied);
    free(bisection->best);
}
