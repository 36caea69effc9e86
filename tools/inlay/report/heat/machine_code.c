#include "report/heat/machine_code.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/time/instructions.h"
#include "base/memory.h"
#include "model/names/short_names.h"
#include "report/heat/words.h"

enum { SHOWN_COMPILATIONS = 3, CONTEXT = 3, INSTRUCTION_COLUMN = 36, SHOWN_STEPS = 8 };

/* A compilation after the first is left out if it has less than this part of the first one's time. */
enum { MINOR_DIVISOR = 20 };

/* By node of the time tree: whether its code is, or may be, of this owner or inlined into it. */
static bool *find_parts(const struct stacks *stacks, uint32_t owner)
{
    const struct time_tree *tree = &stacks->tree;
    bool *is_its_frame = memory_zeroed(tree->frame_count, sizeof(bool));
    for (size_t i = 0; i < tree->frame_count; i++) {
        is_its_frame[i] = stacks->owners.of_frame[i] == owner;
        for (uint32_t candidate = 0; candidate < tree->frames[i].candidate_count; candidate++)
            is_its_frame[i] |= is_its_frame[tree->frames[i].candidates[candidate].frame];
    }
    bool *is_part = memory_zeroed(tree->node_count, sizeof(bool));
    for (size_t i = 1; i < tree->node_count; i++)
        is_part[i] = is_part[tree->nodes[i].parent] || is_its_frame[tree->nodes[i].frame];
    free(is_its_frame);
    return is_part;
}

static uint64_t time_in_parts(const struct time_code *code, const bool *is_part)
{
    uint64_t time = 0;
    for (uint32_t hit = 0, range = 0, node = TIME_TOP; hit < code->hit_count; hit++) {
        for (; range < code->range_count && code->ranges[range].offset <= code->hits[hit].offset; range++)
            node = code->ranges[range].node;
        time += is_part[node] ? code->hits[hit].own.nanoseconds : 0;
    }
    return time;
}

const char *code_origin_label(struct strings *strings, const struct stacks *stacks, uint32_t node)
{
    const char *label = NULL;
    for (size_t steps = 0; node != TIME_TOP; node = stacks->tree.nodes[node].parent) {
        if (steps++ == SHOWN_STEPS)
            return strings_format(strings, "... > %s", label);
        const struct time_node *step = &stacks->tree.nodes[node];
        const struct time_frame *frame = &stacks->tree.frames[step->frame];
        const char *line = line_label(strings, frame, step->line);
        const char *text = strings_format(strings, "%s%s%s%s%s", frame->role == FRAME_SHARED ? "either " : "",
                                          frame_label(strings, stacks, step->frame), *line ? " (" : "", line,
                                          *line ? ")" : "");
        label = label ? strings_format(strings, "%s > %s", text, label) : text;
    }
    return label ? label : "of unknown origin";
}

static void print_instruction(const struct stacks *stacks, const struct instruction *instruction)
{
    LOCAL_STRINGS(strings);
    const char *samples =
        instruction->own.samples ? strings_format(strings, "%" PRIu64, instruction->own.samples) : "";
    printf("%6s %7s  %04" PRIx32 "  ", share_label(strings, stacks, instruction->own.nanoseconds), samples,
           instruction->offset);
    if (instruction->target)
        printf("%-*s  ; %s\n", INSTRUCTION_COLUMN, instruction->text,
               escaped(strings, strings_keep(strings, name_plain(instruction->target))));
    else
        puts(instruction->text);
}

static bool is_near_part(const struct instructions *list, size_t at, const bool *is_part)
{
    for (size_t i = at > CONTEXT ? at - CONTEXT : 0; i < list->count && i <= at + CONTEXT; i++)
        if (is_part[list->items[i].node])
            return true;
    return false;
}

/* With no `is_part`, it prints all of the code. */
static void print_code(const struct stacks *stacks, const struct time_code *code, const bool *is_part)
{
    LOCAL_STRINGS(strings);
    printf("\nMachine code of %s%s%s%s: %s, %s of the time\n", frame_label(strings, stacks, code->frame),
           *code->tier ? " [" : "", escaped(strings, code->tier), *code->tier ? "]" : "",
           counted(strings, code->size, "byte"), share_label(strings, stacks, code_time(code).nanoseconds));
    struct instructions list = instructions_decode(&stacks->tree, code);
    if (list.count)
        puts("   own samples  offset");
    else
        printf("This version of inlay cannot decode the instructions of '%s'.\n",
               escaped(strings, code->processor));
    bool was_shown = true;
    for (size_t i = 0; i < list.count; i++) {
        const struct instruction *instruction = &list.items[i];
        bool is_shown = !is_part || is_near_part(&list, i, is_part);
        if (!is_shown && was_shown)
            printf("%16s...\n", "");
        if (is_shown && (i == 0 || !was_shown || instruction->node != instruction[-1].node))
            printf("%16s; %s\n", "", code_origin_label(strings, stacks, instruction->node));
        if (is_shown)
            print_instruction(stacks, instruction);
        was_shown = is_shown;
    }
    instructions_free(&list);
}

void machine_code_print(const struct heat_report *report, const struct tally *method)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &report->hot->stacks;
    const struct time_tree *tree = &stacks->tree;
    uint32_t owner = stack_owner_number(stacks, method->hottest);
    bool *is_part = find_parts(stacks, owner);
    struct keyed *codes = memory_zeroed(tree->code_count, sizeof *codes);
    size_t count = 0, shown = 0;
    for (uint32_t i = 0; i < tree->code_count; i++) {
        const struct time_code *code = &tree->codes[i];
        bool is_its_own = stacks->owners.of_frame[code->frame] == owner;
        uint64_t time = is_its_own ? code_time(code).nanoseconds : time_in_parts(code, is_part);
        if (time)
            codes[count++] = (struct keyed){~time, i};
    }
    keyed_sort(codes, count);
    for (; shown < count && shown < SHOWN_COMPILATIONS && ~codes[shown].key >= ~codes->key / MINOR_DIVISOR;
         shown++) {
        const struct time_code *code = &tree->codes[codes[shown].index];
        print_code(stacks, code, stacks->owners.of_frame[code->frame] == owner ? NULL : is_part);
    }
    if (shown < count)
        printf("\nNot shown: %s with less of its time.\n",
               counted(strings, count - shown, "other compilation"));
    if (count)
        puts("\nA sample usually lands just after the instruction that took the time. The tables\n"
             "of methods and lines allow for that, and this listing does not.");
    else
        print_wrapped(stdout, 0, 0,
                      "The recording has no machine code with samples of this method. It keeps only "
                      "the hottest code that was compiled during the run.");
    free(codes);
    free(is_part);
}
