#include "search/tune/tuning.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "search/tune/time_plan.h"

/* A veto with no finding seldom helps, and a bad one hides other rules' effects, so none is added later. */
enum { FIRST_CURES = 17, FIRST_VETOES = 6, LATER_CURES = 7 };

static void fault_free(struct fault *fault)
{
    free(fault->symptom);
    free(fault->output_tail);
    *fault = (struct fault){0};
}

static inlay_table *script_of(struct tuning *tuning, rule_set rules)
{
    return candidates_script(&tuning->candidates, rules, tuning->baseline, &tuning->stopwatch->error);
}

/* The search's own computing between two runs counts too. */
static double take_elapsed(struct tuning *tuning)
{
    double since = tuning->counted_until;
    tuning->counted_until = clock_seconds();
    return tuning->counted_until - since;
}

/* ---- Sampling ---- */

static bool sample(struct tuning *tuning, rule_set rules, double *wall_seconds)
{
    struct stopwatch *stopwatch = tuning->stopwatch;
    inlay_table *script = script_of(tuning, rules);
    if (!script)
        return false;
    struct run run = {.request = stopwatch->request};
    run.request.script = script;
    run.request.options.samples = run.request.host->can_be_sampled;
    inlay_table *recording = stopwatch_record(stopwatch, &run);
    *wall_seconds = run.result.wall_seconds;
    if (!rules)
        tuning->run_seconds = stopwatch_run_seconds(stopwatch, &run);
    run_free(&run);
    inlay_table_free(script);
    if (!recording)
        return false;
    if (!rules && !compilation_samples(recording, INLAY_SCRIPT))
        tuning->warn_of_no_samples(stopwatch->request.host);
    size_t cures = rules ? LATER_CURES : FIRST_CURES;
    if (stopwatch->request.host->can_be_sampled)
        candidates_add_hot(&tuning->candidates, recording, cures, rules ? 0 : FIRST_VETOES);
    else
        candidates_add_unsampled(&tuning->candidates, recording, cures);
    inlay_table_free(recording);
    return true;
}

/* If the program fails here, the search will meet that failure too, and trace it. */
static bool add_rules(void *user, rule_set best, size_t *count, double *seconds)
{
    struct tuning *tuning = user;
    double wall_seconds = 0;
    bool sampled = sample(tuning, best, &wall_seconds);
    *count = tuning->candidates.count;
    *seconds = take_elapsed(tuning);
    return sampled || tuning->stopwatch->program_failed;
}

/* ---- Timing ---- */

/* The confirmation comes last, so the latest rules are its own. */
static void tally_allocation(struct tuning *tuning, const struct lap *lap, rule_set rules)
{
    struct allocations *side = &tuning->comparison.allocated[rules ? NEW : OLD];
    if (rules && rules != tuning->tallied) {
        *side = (struct allocations){0};
        tuning->tallied = rules;
    }
    allocations_add(side, &lap->allocated);
}

static bool judge_lap(struct tuning *tuning, struct lap *lap, struct tried_pair *pair, size_t side)
{
    if (lap->failure && !pair->rules[side])
        return stopwatch_blame(tuning->stopwatch, lap);
    if (!lap->failure && pair->rules[side])
        stopwatch_judge_output(tuning->stopwatch, lap);
    if (!stopwatch_recheck(tuning->stopwatch, tuning->baseline, lap, false))
        return false;
    pair->is_wrong[side] = lap->output_mismatch != NULL;
    pair->failed[side] = lap->failure || lap->output_mismatch;
    if (!pair->failed[side]) {
        pair->costs[side] = metric_cost(&tuning->stopwatch->metric, lap->value);
        tally_allocation(tuning, lap, pair->rules[side]);
        return true;
    }
    fault_free(&tuning->latest);
    tuning->latest.symptom = text_format("%s", lap->failure ? lap->failure : lap->output_mismatch);
    tuning->latest.output_tail = lap->output_tail;
    lap->output_tail = NULL;
    return true;
}

static bool time_pair(void *user, struct tried_pair *pair)
{
    struct tuning *tuning = user;
    inlay_table *scripts[SIDES] = {script_of(tuning, pair->rules[0]), script_of(tuning, pair->rules[1])};
    struct lap laps[SIDES] = {{.script = scripts[0]}, {.script = scripts[1]}};
    bool timed = scripts[0] && scripts[1] && stopwatch_time(tuning->stopwatch, laps, SIDES, false);
    for (size_t side = SIDES; side-- > 0;)
        timed = timed && judge_lap(tuning, &laps[side], pair, side);
    if (timed && laps->cases && !pair->failed[0] && !pair->failed[1])
        case_trials_add(&tuning->trials, pair->rules,
                        (const struct case_result *[]){laps[0].cases, laps[1].cases});
    for (size_t side = 0; side < SIDES; side++) {
        lap_free(&laps[side]);
        inlay_table_free(scripts[side]);
    }
    pair->seconds = take_elapsed(tuning);
    return timed;
}

static void report_fault(void *user, rule_set rules, bool repeats)
{
    struct tuning *tuning = user;
    tuning->faults =
        memory_grow(tuning->faults, tuning->fault_count, &tuning->fault_capacity, sizeof *tuning->faults);
    tuning->faults[tuning->fault_count++] =
        (struct fault){rules, repeats, tuning->latest.symptom, tuning->latest.output_tail};
    tuning->latest = (struct fault){0};
}

static void show_progress(void *user, double share_done, rule_set best, const struct speedup *confirmation)
{
    const struct tuning *tuning = user;
    if (tuning->progress)
        tuning->progress(tuning, share_done, best, confirmation);
}

/* ---- The whole ---- */

static bool search(struct tuning *tuning, struct effort limit)
{
    struct rule_search request = {time_pair,    add_rules,
                                  report_fault, show_progress,
                                  tuning,       tuning->candidates.count,
                                  limit,        tuning->stopwatch->seed};
    bool finished = rule_search_run(&request, &tuning->result);
    tuning->stopwatch->end_progress();
    tuning->comparison.speedup = tuning->result.confirmation;
    comparison_take_cases(&tuning->comparison, &tuning->trials.cases);
    if (finished)
        case_trials_find_conflicts(&tuning->trials, tuning->candidates.count, tuning->stopwatch->seed);
    comparison_conclude(&tuning->comparison, tuning->stopwatch);
    return finished;
}

static bool describe_gain(struct tuning *tuning)
{
    tuning->script = script_of(tuning, tuning->result.best);
    tuning->experiment = (struct experiment){.scripts = {tuning->baseline, tuning->script}};
    return tuning->script && experiment_find_changes(&tuning->experiment, tuning->stopwatch, NULL);
}

/* Sets `*limit` to what is left for the search and its confirmation. Returns false if that is of no use. */
static bool plan_time(struct tuning *tuning, double first_seconds, double build_seconds, struct effort *limit)
{
    double recording_seconds = first_seconds - build_seconds;
    struct stopwatch *stopwatch = tuning->stopwatch;
    double pair_seconds = SIDES * tuning->run_seconds;
    /* One recording has been made, and describing a gain takes one of each side. */
    double outside =
        build_seconds + (1 + SIDES) * recording_seconds + (tuning->will_disassemble ? pair_seconds : 0);
    double least = ceil(outside + FEWEST_PLANNED_PAIRS * pair_seconds);
    tuning->advised_seconds =
        ceil(outside + recording_seconds + time_plan_advised_pairs(tuning->candidates.count) * pair_seconds);
    const char *to_shorten = stopwatch->harness.first.to_shorten;
    if (stopwatch->limit.seconds < least)
        return fail(
            &stopwatch->error,
            "a run takes %.3g s, so no gain could be confirmed in %g s; that needs --time %.0f at least, "
            "and a fair trial of every rule needs --time %.0f%s%s",
            tuning->run_seconds, stopwatch->limit.seconds, least, tuning->advised_seconds,
            to_shorten ? "; to shorten a run, " : "", to_shorten ? to_shorten : "");
    if (stopwatch->limit.seconds < tuning->advised_seconds)
        tuning->warn_of_little_time(tuning);
    *limit = (struct effort){stopwatch->limit.pairs, stopwatch->limit.seconds - outside};
    return true;
}

bool tuning_run(struct tuning *tuning)
{
    tuning->comparison.speedup = speedup_of(NULL, 0);
    tuning->counted_until = clock_seconds();
    double first_seconds = 0;
    if (!sample(tuning, 0, &first_seconds))
        return false;
    if (!tuning->candidates.count)
        return true;
    struct effort limit;
    tuning->trials.cases = harness_pairs(&tuning->stopwatch->harness);
    return plan_time(tuning, take_elapsed(tuning), first_seconds - tuning->run_seconds, &limit) &&
           search(tuning, limit) && (!tuning_has_gain(tuning) || describe_gain(tuning));
}

bool tuning_has_gain(const struct tuning *tuning)
{
    const struct comparison *comparison = &tuning->comparison;
    bool gains_on_average =
        comparison->doubt == DOUBT_MIXED && speedup_verdict(&comparison->speedup) == SPEED_FASTER;
    return tuning->result.best && (comparison_verdict(comparison) == SPEED_FASTER || gains_on_average);
}

static const char *gain_note(struct strings *strings, const struct tuning *tuning)
{
    const struct speedup *speedup = &tuning->comparison.speedup;
    if (!tuning_has_gain(tuning))
        return "unconfirmed; the search was stopped";
    return strings_format(
        strings, "%.3f times as %s (95%% interval %.3f to %.3f) by the metric %s%s%s", speedup->ratio,
        tuning->stopwatch->metric.kind == METRIC_ALLOCATION ? "few bytes" : "fast", speedup->low,
        speedup->high, tuning->stopwatch->metric.text,
        tuning->stopwatch->request.options.repeatable ? ", with --repeatable" : "",
        tuning->comparison.doubt == DOUBT_MIXED ? "; that is a mean, and some cases are worse" : "");
}

inlay_table *tuning_noted_script(const struct tuning *tuning, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    inlay_table *plain = candidates_script(&tuning->candidates, tuning->result.best, tuning->baseline, error);
    if (!plain)
        return NULL;
    struct builder builder;
    builder_begin_like(&builder, plain);
    fact_build_text(&builder, INLAY_SCRIPT, FACT_TUNED, gain_note(strings, tuning));
    inlay_table_free(plain);
    return builder_finish(&builder, error);
}

void tuning_free(struct tuning *tuning)
{
    for (size_t i = 0; i < tuning->fault_count; i++)
        fault_free(&tuning->faults[i]);
    free(tuning->faults);
    fault_free(&tuning->latest);
    case_trials_free(&tuning->trials);
    comparison_free(&tuning->comparison);
    experiment_free(&tuning->experiment);
    inlay_table_free(tuning->script);
    candidates_free(&tuning->candidates);
}
