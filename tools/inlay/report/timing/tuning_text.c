#include "report/timing/tuning_text.h"

#include <limits.h>

#include "base/message.h"
#include "model/names/names.h"
#include "model/rules/rules.h"
#include "report/json_members.h"
#include "report/timing/speed_text.h"
#include "search/tune/remedy.h"

enum { REMEDY_MARGIN = 6 };

static uint64_t count_of(rule_set rules)
{
    return (uint64_t)__builtin_popcountll(rules);
}

void tuning_show_progress(const struct tuning *tuning, double share_done, rule_set best,
                          const struct speedup *confirmation)
{
    LOCAL_STRINGS(strings);
    if (!confirmation)
        progress_say("%.0f%% of the limit: trying %s, and keeping %d so far", 100 * share_done,
                     counted(strings, tuning->candidates.count, "rule"), (int)count_of(best));
    else
        progress_say("%.0f%% of the limit: confirming %s, %s so far", 100 * share_done,
                     counted(strings, count_of(best), "rule"),
                     confirmation->pairs ? speed_label(strings, confirmation->ratio) : "no result");
}

void tuning_warn_of_no_samples(const struct host *host)
{
    if (host->can_be_sampled)
        say("warning: the run gave no CPU samples, so nothing is known to be hot; run it for longer");
    else
        say("warning: a run of %s cannot be sampled%s, so the program's own methods are tried, hot or not",
            host->name, host_sampling_limit(host));
}

void tuning_warn_of_little_time(const struct tuning *tuning)
{
    LOCAL_STRINGS(strings);
    say("warning: a run takes %.3g s, so a fair trial of %s needs --time %.0f; in %g s only a large gain can "
        "show",
        tuning->run_seconds, counted(strings, tuning->candidates.count, "rule"), tuning->advised_seconds,
        tuning->stopwatch->limit.seconds);
}

/* ---- The rules that were kept ---- */

static struct remedy remedy_of(const struct tuning *tuning, size_t index)
{
    return remedy_find(&tuning->candidates.rules[index], tuning->experiment.recordings);
}

/* Takes out of `*left` the rule that seemed to gain most. */
static size_t take_best(const struct tuning *tuning, rule_set *left)
{
    size_t best = (size_t)__builtin_ctzll(*left);
    for (size_t rule = best; rule < tuning->candidates.count; rule++)
        if (*left & rule_bit(rule) && tuning->result.gains[rule] > tuning->result.gains[best])
            best = rule;
    *left &= ~rule_bit(best);
    return best;
}

static void print_attribute(FILE *out, const struct remedy *remedy)
{
    LOCAL_STRINGS(strings);
    fprintf(out, "      or %s", remedy->attribute);
    for (size_t i = 0; i < remedy->place_count; i++)
        fprintf(out, "%s %s", i ? "," : " at", source_short(strings, remedy->places[i]));
    if (!remedy->place_count)
        fprintf(out, " in the source of %s", escaped(strings, remedy->assembly));
    fputc('\n', out);
}

static void print_remark(FILE *out, const char *text)
{
    print_wrapped(out, 0, REMEDY_MARGIN, text);
}

static void print_wrapper(FILE *out, const struct remedy *remedy)
{
    LOCAL_STRINGS(strings);
    print_remark(out, strings_format(strings, "or move %s into a small method of your own that is marked %s:",
                                     remedy->call_count == 1 ? "this call" : "each of these calls",
                                     remedy->attribute));
    for (const struct wrapped_call *call = remedy->calls; call < remedy->calls + remedy->call_count; call++) {
        const char *place = source_short(strings, call->place);
        fprintf(out, "        %s in %s%s%s%s\n",
                escaped(strings, name_without_type_arguments(strings, call->callee)),
                escaped(strings, name_without_type_arguments(strings, call->caller)), place ? " at " : "",
                place ? place : "", call->is_direct ? "" : ", which inlines it further down");
    }
    print_remark(out, remedy->is_partial
                          ? "The rule also acts in other hot code, so that may give only part of the gain."
                          : "It is the rule that was measured, so time the program again after the change.");
}

static void print_remedy(FILE *out, const struct remedy *remedy)
{
    LOCAL_STRINGS(strings);
    const char *assembly = remedy->assembly ? escaped(strings, remedy->assembly) : "";
    fprintf(out, "  %s\n", rule_label(strings, remedy->rule));
    switch (remedy->kind) {
    case REMEDY_UNKNOWN:
        break;
    case REMEDY_ATTRIBUTE:
        print_attribute(out, remedy);
        break;
    case REMEDY_WRAPPER:
        print_wrapper(out, remedy);
        break;
    case REMEDY_NONE_FOR_NARROW_RULE:
        print_remark(out, "An attribute would apply at every call, which was not measured.");
        break;
    case REMEDY_NONE_FOR_LIBRARY_FORCE:
        print_remark(out,
                     strings_format(strings,
                                    "Only a replay has this effect: the method is in %s, which you cannot "
                                    "edit, and a caller cannot ask for an inline.",
                                    assembly));
        break;
    case REMEDY_NONE_INSIDE_LIBRARY:
        print_remark(out,
                     strings_format(strings,
                                    "Only a replay has this effect: the method is in %s, and the hot code "
                                    "that inlines it is not yours either.",
                                    assembly));
        break;
    }
}

/* ---- Text ---- */

static void print_rules(FILE *out, const struct tuning *tuning, rule_set rules)
{
    LOCAL_STRINGS(strings);
    inlay_rule chosen[CHAR_BIT * sizeof rules];
    size_t count = 0;
    for (size_t rule = 0; rule < tuning->candidates.count; rule++)
        if (rules & rule_bit(rule))
            chosen[count++] = tuning->candidates.rules[rule];
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %s", rule_label_among(strings, chosen, count, i));
}

void tuning_print_faults(FILE *out, const struct tuning *tuning)
{
    for (const struct fault *fault = tuning->faults; fault < tuning->faults + tuning->fault_count; fault++) {
        fprintf(out, "\nPossible %s bug: the command %s, %s, under\n ",
                tuning->stopwatch->request.host->dialect->nouns.compiler, fault->symptom,
                fault->repeats ? "repeatedly" : "but not every time");
        print_rules(out, tuning, fault->rules);
        fprintf(out, "\n%s", fault->output_tail ? fault->output_tail : "");
        fputs(fault->repeats
                  ? "That was left out. Code that inspects its own stack can also depend on inlining.\n"
                  : "The program itself may be flaky.\n",
              out);
    }
    if (tuning->result.distrusted) {
        fputs("\nThese rules seemed to help, but were left out, because such failures had them:\n ", out);
        print_rules(out, tuning, tuning->result.distrusted);
        fputc('\n', out);
    }
}

static void print_conflicts(FILE *out, const struct tuning *tuning)
{
    LOCAL_STRINGS(strings);
    const struct case_trials *trials = &tuning->trials;
    if (trials->conflict_count)
        fputs("\nIn the search, these seemed to help one case and harm another; 'inlay try' measures them:\n",
              out);
    for (const struct conflict *it = trials->conflicts; it < trials->conflicts + trials->conflict_count; it++)
        fprintf(out, "  %s\n      helps %s\n      harms %s\n",
                rule_label(strings, &tuning->candidates.rules[it->rule]), escaped(strings, it->helped),
                escaped(strings, it->harmed));
}

static void print_gain(FILE *out, struct tuning *tuning, const char *output)
{
    LOCAL_STRINGS(strings);
    fprintf(out, "Confirmed a gain from %s of the %zu tried, on fresh runs.\n",
            counted(strings, count_of(tuning->result.best), "rule"), tuning->candidates.count);
    if (tuning->comparison.doubt == DOUBT_MIXED)
        fprintf(out, "It is a gain only on average, and harms %s.\n",
                counted(strings, comparison_count_cases(&tuning->comparison, SPEED_SLOWER), "case"));
    speed_print_comparison(out, tuning->stopwatch, &tuning->comparison);
    fputc('\n', out);
    for (rule_set left = tuning->result.best; left;) {
        struct remedy remedy = remedy_of(tuning, take_best(tuning, &left));
        print_remedy(out, &remedy);
    }
    if (tuning->experiment.changes.calls)
        speed_print_change_totals(out, &tuning->experiment.changes);
    speed_print_listings(out, &tuning->experiment);
    print_conflicts(out, tuning);
    tuning_print_faults(out, tuning);
    const char *mode = tuning->stopwatch->request.options.repeatable ? " --repeatable" : "";
    fprintf(out,
            "\nThe gain belongs to this metric and this input. To check it on another, and to keep it:\n"
            "  inlay try %s%s -- COMMAND\n  inlay replay %s%s -- COMMAND\n",
            shell_word(strings, output), mode, shell_word(strings, output), mode);
}

static void print_fruitless_search(FILE *out, const struct tuning *tuning)
{
    LOCAL_STRINGS(strings);
    const struct search_result *result = &tuning->result;
    fprintf(out, "In %s of runs, none of %s could be shown to help.\n",
            counted(strings, result->pairs + result->confirmation.pairs, "pair"),
            counted(strings, tuning->candidates.count, "rule"));
    if (result->is_long_shot && result->confirmation.pairs) {
        fprintf(out, "The most promising was timed by itself in %zu of them:", result->confirmation.pairs);
        print_rules(out, tuning, result->best);
        fputc('\n', out);
        speed_print_comparison(out, tuning->stopwatch, &tuning->comparison);
    }
    if (result->is_settled)
        fputs("Each rule was ruled out, so the search ended without needing more time.\n", out);
    else if (tuning->stopwatch->limit.seconds < tuning->advised_seconds)
        fprintf(out, "A fair trial of every rule needs --time %.0f.\n", tuning->advised_seconds);
    else
        fprintf(out, "A smaller gain needs more --time%s.\n",
                tuning->stopwatch->together || harness_is_in_use(&tuning->stopwatch->harness)
                    ? ""
                    : ", or --together if the program can run twice at once");
}

static void print_no_gain(FILE *out, const struct tuning *tuning)
{
    LOCAL_STRINGS(strings);
    const struct stopwatch *stopwatch = tuning->stopwatch;
    size_t tried = tuning->candidates.count;
    fputs("No gain was confirmed, so nothing was written.\n", out);
    if (!tried) {
        fputs("The hot code has no call that a rule could force, and no large inline to veto.\n", out);
    } else if (tuning->comparison.speedup.pairs && !tuning->result.is_long_shot) {
        fprintf(out, "Of %s, %d seemed to help, but fresh runs did not confirm it:\n",
                counted(strings, tried, "rule"), (int)count_of(tuning->result.best));
        speed_print_comparison(out, stopwatch, &tuning->comparison);
        speed_print_advice(out, stopwatch, &tuning->comparison);
    } else if (tuning->comparison.doubt == DOUBT_FIXED_TIME) {
        speed_print_fixed_time(out, stopwatch, &tuning->comparison);
    } else {
        print_fruitless_search(out, tuning);
    }
    print_conflicts(out, tuning);
    tuning_print_faults(out, tuning);
}

void tuning_print_text(FILE *out, struct tuning *tuning, const char *output)
{
    if (tuning_has_gain(tuning))
        print_gain(out, tuning, output);
    else
        print_no_gain(out, tuning);
}

/* ---- JSON ---- */

static void json_rule(struct json *json, const inlay_rule *rule)
{
    json_text(json, "callee", rule->callee);
    json_text(json, "verdict", rule->verdict == INLAY_INLINE ? "inline" : "noinline");
    json_add_conditions(json, rule);
}

static void json_wrapped_call(struct json *json, const struct wrapped_call *call)
{
    json_begin_object(json, NULL);
    json_text(json, "callee", call->callee);
    json_text(json, "caller", call->caller);
    json_text(json, "file", call->place.file);
    json_integer_or_null(json, "line", call->place.file != NULL, call->place.line);
    json_end_object(json);
}

static void json_remedy(struct json *json, const struct remedy *remedy)
{
    json_begin_object(json, NULL);
    json_rule(json, remedy->rule);
    json_text(json, "assembly", remedy->assembly);
    json_text(json, "attribute", remedy->kind == REMEDY_ATTRIBUTE ? remedy->attribute : NULL);
    json_begin_array(json, "source");
    for (size_t i = 0; i < remedy->place_count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "file", remedy->places[i].file);
        json_integer(json, "line", remedy->places[i].line);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "wrap");
    for (size_t i = 0; i < remedy->call_count; i++)
        json_wrapped_call(json, &remedy->calls[i]);
    json_end_array(json);
    json_end_object(json);
}

static void json_rules(struct json *json, const char *key, const struct tuning *tuning, rule_set rules)
{
    json_begin_array(json, key);
    for (size_t rule = 0; rule < tuning->candidates.count; rule++) {
        if (!(rules & rule_bit(rule)))
            continue;
        json_begin_object(json, NULL);
        json_rule(json, &tuning->candidates.rules[rule]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void json_fault(struct json *json, const struct tuning *tuning, const struct fault *fault)
{
    json_begin_object(json, NULL);
    json_text(json, "symptom", fault->symptom);
    json_bool(json, "repeats", fault->repeats);
    json_rules(json, "rules", tuning, fault->rules);
    json_end_object(json);
}

static void json_conflict(struct json *json, const struct tuning *tuning, const struct conflict *conflict)
{
    json_begin_object(json, NULL);
    json_rule(json, &tuning->candidates.rules[conflict->rule]);
    json_text(json, "helps", conflict->helped);
    json_text(json, "harms", conflict->harmed);
    json_end_object(json);
}

void tuning_print_json(FILE *out, struct tuning *tuning)
{
    struct json json = {.out = out, .spread_depth = 2};
    json_begin_object(&json, NULL);
    json_bool(&json, "confirmed", tuning_has_gain(tuning));
    speed_json_comparison(&json, tuning->stopwatch, &tuning->comparison);
    json_integer(&json, "rules_tried", (int64_t)tuning->candidates.count);
    json_integer(&json, "search_pairs", (int64_t)tuning->result.pairs);
    json_real(&json, "advised_seconds", tuning->advised_seconds);
    json_begin_array(&json, "rules");
    for (rule_set left = tuning_has_gain(tuning) ? tuning->result.best : 0; left;) {
        struct remedy remedy = remedy_of(tuning, take_best(tuning, &left));
        json_remedy(&json, &remedy);
    }
    json_end_array(&json);
    json_rules(&json, "candidates", tuning, ~(rule_set)0);
    json_rules(&json, "distrusted", tuning, tuning->result.distrusted);
    json_begin_array(&json, "conflicts");
    for (size_t i = 0; i < tuning->trials.conflict_count; i++)
        json_conflict(&json, tuning, &tuning->trials.conflicts[i]);
    json_end_array(&json);
    json_begin_array(&json, "faults");
    for (size_t i = 0; i < tuning->fault_count; i++)
        json_fault(&json, tuning, &tuning->faults[i]);
    json_end_array(&json);
    json_end_object(&json);
}
