#include "report/diff/words.h"

#include <inttypes.h>

#include "base/text.h"
#include "dialects/dialect.h"
#include "model/facts.h"

static const struct dialect_nouns *nouns_of(const struct difference *difference)
{
    return &dialect_of_pair(alignment_table(&difference->scripts, OLD),
                            alignment_table(&difference->scripts, NEW))
                ->nouns;
}

const char *time_change_label(struct strings *strings, const struct difference *difference,
                              const struct time_change *time)
{
    const struct time_scale *scale = &difference->scale;
    if (!scale->is_known || !time->is_known || time->samples[OLD] + time->samples[NEW] == 0)
        return "";
    const char *sides[SIDES];
    for (enum side side = OLD; side < SIDES; side++)
        sides[side] = strings_format(strings, "%s%.0f",
                                     time->doubtful[side] > time->samples[side] / 10 ? "at most " : "",
                                     (scale->has_stacks ? 1e3 : 1) * time_of_side(scale, time, side));
    return strings_format(strings, "%s -> %s %s", sides[OLD], sides[NEW],
                          scale->has_stacks ? "ms" : "samples");
}

static const char *guess_label(struct strings *strings, const struct alignment *scripts, uint32_t at,
                               enum side side)
{
    const struct row *row = &scripts->rows[at];
    uint32_t percent = 0;
    if (!row->inlined[side])
        return "not guessed";
    return fact_number(alignment_table(scripts, side), row->pair.node[side], FACT_LIKELIHOOD, &percent)
               ? strings_format(strings, "guessed (%u%% likely)", percent)
               : "guessed";
}

const char *guess_change_label(struct strings *strings, const struct difference *difference, uint32_t row)
{
    return strings_format(strings, "%s -> %s", guess_label(strings, &difference->scripts, row, OLD),
                          guess_label(strings, &difference->scripts, row, NEW));
}

const char *reason_change_label(struct strings *strings, const struct difference *difference,
                                const struct callee_change *change)
{
    if (change->by_guess && !change->edit)
        return guess_change_label(strings, difference, change->row);
    return strings_format(strings, "%s -> %s", escaped(strings, change->reasons[OLD]),
                          escaped(strings, change->reasons[NEW]));
}

const char *limit_change_label(struct strings *strings, const struct difference *difference,
                               const struct callee_change *change)
{
    if (!change->limit_differs)
        return NULL;
    enum side inliner = difference_change(difference, change->row) > 0 ? NEW : OLD;
    return strings_format(strings, "%s allows a larger callee here",
                          escaped(strings, difference_release(strings, difference, inliner)));
}

const char *callee_edit_label(struct strings *strings, const struct difference *difference,
                              const struct callee_change *change)
{
    const char *code = nouns_of(difference)->code;
    if (change->edit == EDIT_NONE)
        return NULL;
    if (change->edit == EDIT_IL_SIZE)
        return strings_format(strings, "its %s went from %" PRIu32 " to %" PRIu32 " bytes",
                              code ? code : "size", change->il_size[OLD], change->il_size[NEW]);
    if (change->edit == EDIT_FORCE_ATTRIBUTE)
        return "its force-inline attribute changed";
    return strings_format(strings, "its no-inline attribute was %s",
                          difference_change(difference, change->row) > 0 ? "removed" : "added");
}

void diff_print_runs(FILE *out, const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    if (difference_changes_release(difference))
        fprintf(out, "the version differs, which can change any decision: %s -> %s\n",
                escaped(strings, difference_release(strings, difference, OLD)),
                escaped(strings, difference_release(strings, difference, NEW)));
    struct time_change run = {0};
    if (!difference->scale.is_known)
        return;
    time_add_run(&run, &difference->scripts);
    fprintf(out, "CPU time of the whole run: %s\n", time_change_label(strings, difference, &run));
}

void diff_print_exceptions(FILE *out, const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    for (enum side side = OLD; side < SIDES; side++)
        if (difference->only[side])
            fprintf(out, "%s only in %s: %s\n", counted(strings, difference->only[side], "method"),
                    escaped(strings, difference->names[side]),
                    counted(strings, difference->only_inlines[side], "inline"));
    for (enum side side = OLD; side < SIDES; side++)
        if (difference->not_compared[side])
            fprintf(out, "%s of %s not compared: the other run did not reach the same tier\n",
                    counted(strings, difference->not_compared[side], "method"),
                    escaped(strings, difference->names[side]));
    if (difference->by_guess)
        fprintf(out,
                "%s came or went because the %s guessed another target for a virtual call, not by a changed "
                "decision\n",
                counted(strings, difference->by_guess, "inline"), nouns_of(difference)->compiler);
}
