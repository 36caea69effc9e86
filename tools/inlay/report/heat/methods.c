/* `inlay heat --method`: a method's time by source line, by inline and by caller. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "report/heat/machine_code.h"
#include "report/heat/words.h"
#include "report/page/source_files.h"

enum { SHOWN_CALLERS = 8, SHOWN_CALLEES = 8, MAX_NESTING = 6, SOURCE_WIDTH = 64 };
enum { UTF8_LEAD_MASK = 0xc0, UTF8_CONTINUATION = 0x80 };

/* A row inside a method is left out if it has less than this part of the method's time. */
enum { MINOR_DIVISOR = 200 };

struct printer {
    const struct heat_report *report;
    const struct stacks *stacks;
    uint64_t least;   /* the time that earns a row */
    bool has_shared;  /* so there is a column for that */
    const char *file; /* the last one that was read */
    struct source_text text;
};

static void print_figures(const struct printer *printer, const struct tally *tally)
{
    LOCAL_STRINGS(strings);
    printf("%6s  ", share_label(strings, printer->stacks, tally->own));
    if (printer->has_shared)
        printf("%6s  ", share_label(strings, printer->stacks, tally->shared));
    printf("%6s  ", share_label(strings, printer->stacks, tally->total));
}

/* ---- Lines ---- */

/* A line without its indentation, and cut between two characters if it is long. */
static const char *excerpt_of(struct strings *strings, const char *start, const char *end)
{
    while (start < end && isblank((unsigned char)*start))
        start++;
    while (start < end && isblank((unsigned char)end[-1]))
        end--;
    bool is_long = end - start > SOURCE_WIDTH;
    int size = is_long ? SOURCE_WIDTH : (int)(end - start);
    while (is_long && size && (start[size] & UTF8_LEAD_MASK) == UTF8_CONTINUATION)
        size--;
    char *text = text_format("%.*s%s", size, start, is_long ? "..." : "");
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return escaped(strings, strings_keep(strings, text));
}

/* Only a checksum shows that a file still has the line that ran. */
static const char *source_of_line(struct strings *strings, struct printer *printer, struct source_place place)
{
    if (!place.checksum)
        return "";
    if (!printer->file || strcmp(printer->file, place.file) != 0) {
        struct source_folders folders = {0};
        source_folders_add_current(&folders);
        free(printer->text.content);
        printer->text = source_file_read(&folders, place.file, place.checksum);
        printer->file = place.file;
        source_folders_free(&folders);
    }
    if (!printer->text.content)
        return "";
    struct source_lines lines = source_lines_begin(printer->text.content, printer->text.size);
    while (lines.number < place.line && source_lines_next(&lines))
        ;
    const char *line = lines.number == place.line ? excerpt_of(strings, lines.start, lines.end) : "";
    source_lines_free(&lines);
    return *line ? strings_format(strings, "  %s", line) : "";
}

static void print_callees(const struct printer *printer, const struct tally *caller, int nesting)
{
    static const char *const verbs[FRAME_ROLE_COUNT] = {
        [FRAME_METHOD] = "calls", [FRAME_INLINE] = "inlines", [FRAME_SHARED] = "either",
        [FRAME_OTHER] = "runs",   [FRAME_THREAD] = "starts",
    };
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = printer->stacks;
    struct tallies callees = tally_by_callee(stacks, caller);
    size_t shown = 0;
    struct tally rest = {0};
    for (size_t i = 0; i < callees.count; i++) {
        const struct tally *callee = &callees.items[i];
        if (!hot_methods_list_callee(printer->report->hot, callee->hottest))
            continue;
        if (callee->total < printer->least || shown == SHOWN_CALLEES) {
            rest.count++;
            rest.total += callee->total;
            continue;
        }
        enum frame_role role = stack_frame(stacks, callee->hottest)->role;
        shown++;
        print_figures(printer, role == FRAME_SHARED ? &(struct tally){.shared = callee->own} : callee);
        printf("%*s%s %s\n", 2 * nesting, "", verbs[role],
               explained_label(strings, printer->report->hot, callee->hottest));
        if (role == FRAME_INLINE && nesting < MAX_NESTING)
            print_callees(printer, callee, nesting + 1);
    }
    if (rest.count && rest.total >= printer->least) {
        print_figures(printer, &rest);
        printf("%*sand %s\n", 2 * nesting, "", counted(strings, rest.count, "other"));
    }
    tallies_free(&callees);
}

static uint64_t key_in_source_order(const struct stacks *stacks, const struct tally *line)
{
    struct source_place place = stack_place(stacks, line->hottest);
    return place.file ? key_of_bytes(place.file, strlen(place.file)) << 32 | place.line : UINT64_MAX;
}

static void print_lines(struct printer *printer, const struct tally *method)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = printer->stacks;
    struct tallies lines = tally_by_line(stacks, method);
    struct keyed *order = memory_zeroed(lines.count, sizeof *order);
    size_t count = 0;
    for (uint32_t i = 0; i < lines.count; i++)
        if (i == 0 || lines.items[i].total >= printer->least || lines.items[i].shared >= printer->least)
            order[count++] = (struct keyed){key_in_source_order(stacks, &lines.items[i]), i};
    keyed_sort(order, count);
    printf("\n   own  %s total  line\n", printer->has_shared ? "shared  " : "");
    for (size_t i = 0; i < count; i++) {
        const struct tally *line = &lines.items[order[i].index];
        struct source_place place = stack_place(stacks, line->hottest);
        print_figures(printer, line);
        printf("%s%s\n",
               place.file        ? source_short(strings, place)
               : lines.count > 1 ? "no source line"
                                 : "all of it; no source lines are known",
               source_of_line(strings, printer, place));
        print_callees(printer, line, 1);
    }
    if (count < lines.count)
        printf("and %s with little time\n", counted(strings, lines.count - count, "other line"));
    free(order);
    tallies_free(&lines);
}

/* ---- Callers ---- */

static void print_callers(const struct printer *printer, const struct tally *method)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = printer->stacks;
    struct tallies callers = tally_by_caller(stacks, method);
    size_t shown = 0, known = 0;
    for (size_t i = 0; i < callers.count; i++) {
        const struct tally *use = &callers.items[i];
        uint32_t caller = stack_caller(stacks, use->hottest);
        known += caller != 0;
        if (!caller || shown == SHOWN_CALLERS || (shown && use->total + use->shared < printer->least))
            continue;
        fputs(shown++ ? "" : "\n", stdout);
        print_figures(printer, use);
        printf("%s %s\n",
               stack_frame(stacks, use->hottest)->role == FRAME_INLINE ? "inlined into" : "called by",
               place_label(strings, stacks, caller));
    }
    if (shown < known)
        printf("and %s\n", counted(strings, known - shown, "other caller"));
    tallies_free(&callers);
}

/* ---- A method ---- */

static void print_heading(const struct printer *printer, const struct tally *method)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = printer->stacks;
    const struct frame_owner *owner = stack_owner(stacks, method->hottest);
    printf("%s%s%s\n", escaped(strings, owner->name), *owner->assembly ? ", in " : "",
           escaped(strings, owner->assembly));
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "Its own time is %s of the run",
            method->own ? share_label(strings, stacks, method->own) : "none");
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(stacks, method, times);
    const char *separator = ":";
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++) {
        if (times[kind] && times[kind] == method->own) {
            fprintf(out, ", in %s", kind_label(strings, printer->report->hot, kind));
        } else if (stacks_share(stacks, times[kind]) >= NOTICEABLE_SHARE) {
            fprintf(out, "%s %s in %s", separator, share_label(strings, stacks, times[kind]),
                    kind_label(strings, printer->report->hot, kind));
            separator = ",";
        }
    }
    if (!stacks->is_flat && method->total)
        fprintf(out, ". With all that it inlines and calls, it has %s",
                share_label(strings, stacks, method->total));
    if (method->shared)
        fprintf(out, ". It shares %s with other methods, which the %s's map of its code cannot tell from it",
                share_label(strings, stacks, method->shared),
                dialect_of(printer->report->hot->table)->nouns.compiler);
    fputc('.', out);
    print_wrapped(stdout, 0, 0, strings_keep(strings, text_stream_close(&text)));
}

static bool has_shared_time(const struct stacks *stacks, const struct tally *method)
{
    for (size_t i = 0; i < method->count; i++) {
        uint32_t top = method->nodes[i].index;
        for (uint32_t node = top; node < stacks->nodes[top].end; node++) {
            if (stacks->nodes[node].is_candidate)
                return true;
            if (node != top && stack_frame(stacks, node)->role == FRAME_METHOD)
                node = stacks->nodes[node].end - 1;
        }
    }
    return false;
}

static void print_method(const struct heat_report *report, const struct tally *method)
{
    const struct stacks *stacks = &report->hot->stacks;
    uint64_t most = method->total > method->shared ? method->total : method->shared;
    struct printer printer = {report, stacks, most / MINOR_DIVISOR + 1,
                              .has_shared = has_shared_time(stacks, method)};
    print_heading(&printer, method);
    if (stacks->is_flat)
        return;
    print_lines(&printer, method);
    print_callers(&printer, method);
    if (report->shows_machine_code)
        machine_code_print(report, method);
    free(printer.text.content);
}

bool heat_print_methods(const struct heat_report *report)
{
    LOCAL_STRINGS(strings);
    const struct hot_methods *hot = report->hot;
    const struct tally *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < hot->owners.count; i++) {
        const struct tally *method = &hot->owners.items[i];
        enum frame_role role = stack_owner(&hot->stacks, method->hottest)->role;
        if ((role != FRAME_METHOD && role != FRAME_OTHER) || !hot_methods_list(hot, method->hottest) ||
            count++ >= report->top)
            continue;
        if (first)
            putchar('\n');
        else
            print_caveats(report);
        first = first ? first : method;
        print_method(report, method);
    }
    if (count > report->top)
        printf("\nNot shown: %s; --top N lists more.\n",
               counted(strings, count - report->top, "other matching method"));
    struct heat_report with_code = *report;
    with_code.shows_machine_code = true;
    if (first && first->own + first->shared && hot->stacks.tree.code_count && !report->shows_machine_code &&
        frame_is_method(stack_frame(&hot->stacks, first->hottest)))
        printf("\nFor its machine code: %s\n", method_command(strings, &with_code, first->hottest));
    return first != NULL;
}
