#include "report/tree/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "dialects/dialect.h"
#include "model/bottom_up_facts.h"
#include "model/compilations.h"
#include "model/names/names.h"
#include "model/origins.h"
#include "model/rules/rules.h"
#include "model/source.h"
#include "model/tree.h"
#include "report/call_path.h"

struct printer {
    struct method_index *script;
    const inlay_table *table;
    const bool *chosen;
    enum tree_view view;
    bool colour;
    const struct dialect *dialect;
    bool has_several_units; /* and a method may be compiled in each */
};

#define PLAIN "\033[0m"
#define BOLD "\033[1m"
#define DIM "\033[2m"
#define RED "\033[31m"
#define GREEN "\033[32m"

static void paint(const struct printer *printer, const char *style)
{
    if (printer->colour)
        fputs(style, stdout);
}

/* How many bytes at `at` would end their field, or be taken for padding or a remark when it is read back. */
static size_t unsafe_size(const char *at, const char *delimiters)
{
    static const char no_break_space[] = "\u00a0";
    if (strncmp(at, no_break_space, strlen(no_break_space)) == 0)
        return strlen(no_break_space);
    return strchr(delimiters, *at) || (*at == ' ' && at[1] && strchr(";/#<", at[1]));
}

/* Users' text, escaped so that it reads back. */
static void print_field(const char *text, const char *delimiters)
{
    LOCAL_STRINGS(strings);
    const char *unprinted = escaped(strings, text);
    for (const char *at = unprinted; *at; at++) {
        size_t size = unsafe_size(at, delimiters);
        if (size)
            fwrite(unprinted, 1, (size_t)(at - unprinted), stdout);
        for (size_t i = 0; i < size; i++) {
            printf("\\x%02x", (unsigned char)at[i]);
            unprinted = at + size;
        }
    }
    fputs(unprinted, stdout);
}

/* Prints " key=value" as one word, and nothing for NULL. */
static void print_setting(const char *key, const char *value)
{
    if (value) {
        printf(" %s=", key);
        print_field(value, " ");
    }
}

static void print_path(const inlay_rule *rule)
{
    LOCAL_STRINGS(strings);
    for (const char *via = rule->via; via;)
        print_setting("via", via_take(strings, &via));
    if (rule->depth)
        printf(" depth=%" PRIu32, rule->depth);
    if (rule->guard)
        fputs(rule->guard == INLAY_ONLY_GUARDED ? " guarded" : " unguarded", stdout);
}

static void print_name(const inlay_entry *entry, const struct printer *printer)
{
    LOCAL_STRINGS(strings);
    if (printer->view == VIEW_BRIEF) {
        method_print(stdout, entry);
    } else if (!entry->name) {
        fputs("<unknown>", stdout);
    } else if (printer->view == VIEW_DETAILED) {
        print_field(entry->name, entry->name[0] == '[' ? "[" : "");
    } else {
        fputs(escaped(strings, entry->name), stdout);
    }
}

static void print_offset(const struct printer *printer, uint32_t offset, bool is_any)
{
    printf(" %s=", printer->dialect->nouns.offset_label);
    if (is_any || offset == INLAY_UNKNOWN_OFFSET)
        fputs(is_any ? "*" : "????", stdout);
    else
        printf("%0*" PRIu32, printer->dialect->nouns.offset_digits, offset);
}

/* Most compilers have no tokens. */
static bool shows_token(const struct printer *printer, const inlay_entry *entry)
{
    return printer->view != VIEW_BRIEF && (printer->dialect->has_tokens || entry->method.token);
}

static void print_details(const inlay_entry *entry)
{
    char variant[INLAY_VARIANT_TEXT_SIZE];
    printf("hash=%08" PRIx32, entry->method.hash);
    if (entry->method.id)
        printf(" id=%016" PRIx64, entry->method.id);
    if (entry->variant)
        print_setting("variant", inlay_variant_text(entry->variant, variant));
    print_setting("unlisted-calls", inlay_fallback_text(entry->unlisted_calls));
}

/* The facts at the end of a line. They are a remark, which a reader of the tree drops. */
struct remark {
    const struct printer *printer;
    bool has_begun;
};

static PRINTF_LIKE(2, 3) void remark_add(struct remark *remark, const char *format, ...)
{
    if (!remark->has_begun)
        paint(remark->printer, DIM);
    fputs(remark->has_begun ? ", " : " ; ", stdout);
    remark->has_begun = true;
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
}

static void remark_add_il_size(struct remark *remark, inlay_node node)
{
    LOCAL_STRINGS(strings);
    uint32_t size = method_il_size(remark->printer->script, node);
    if (size)
        remark_add(remark, "%s", dialect_size_label(strings, remark->printer->dialect, size));
}

static void remark_add_source(struct remark *remark, struct source_place place)
{
    LOCAL_STRINGS(strings);
    if (place.file)
        remark_add(remark, "%s", source_short(strings, place));
}

static void remark_end_line(const struct remark *remark)
{
    if (remark->has_begun)
        paint(remark->printer, PLAIN);
    putchar('\n');
}

/* What tells the compilations of one method apart. */
static void remark_add_compilation(struct remark *remark, inlay_node root)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = remark->printer->table;
    uint32_t variant = inlay_node_entry(table, root).variant;
    char text[INLAY_VARIANT_TEXT_SIZE];
    if (variant)
        remark_add(remark, "%s", inlay_variant_text(variant, text));
    if (!(variant & INLAY_VARIANT_TIER0) && !compilation_is_optimised(table, root))
        remark_add(remark, "not optimised");
    const char *process = fact_text(table, root, FACT_PROCESS);
    if (process)
        remark_add(remark, "in %s", escaped(strings, process));
    if (remark->printer->has_several_units && node_assembly(table, root))
        remark_add(remark, "in %s", escaped(strings, node_assembly(table, root)));
    if (fact_holds(table, root, FACT_DURING_LINK))
        remark_add(remark, "at the link");
}

static void print_root_remark(const struct printer *printer, inlay_node root)
{
    LOCAL_STRINGS(strings);
    struct remark remark = {.printer = printer};
    if (printer->view != VIEW_DETAILED)
        remark_add_compilation(&remark, root);
    if (printer->view == VIEW_NORMAL) {
        uint64_t size = 0;
        double share = compilation_share(printer->table, root);
        remark_add_il_size(&remark, root);
        if (compilation_size(printer->table, root, &size))
            remark_add(&remark, "%s of code", counted(strings, size, "byte"));
        uint32_t frame = 0;
        if (printer->dialect->works_bottom_up && fact_number(printer->table, root, FACT_FRAME_SIZE, &frame))
            remark_add(&remark, "%s of frame", counted(strings, frame, "byte"));
        if (share > 0)
            remark_add(&remark, "%.1f%% of samples", 100 * share);
        remark_add_source(&remark, source_of_definition(printer->table, root));
    }
    remark_end_line(&remark);
}

static void print_call_remark(const struct printer *printer, inlay_node call)
{
    LOCAL_STRINGS(strings);
    struct remark remark = {.printer = printer};
    if (method_original(printer->script, call) != call)
        remark_add(&remark, "came with its caller");
    uint32_t percent = 0;
    if (fact_number(printer->table, call, FACT_LIKELIHOOD, &percent))
        remark_add(&remark, "likelihood %u%%", percent);
    if (printer->view == VIEW_NORMAL) {
        if (fact_holds(printer->table, call, FACT_TAIL_CALL))
            remark_add(&remark, "tail call");
        const char *cost = cost_label(strings, printer->table, call);
        if (cost)
            remark_add(&remark, "%s", cost);
        remark_add_il_size(&remark, call);
        remark_add_source(&remark, source_of_call(printer->table, call));
    }
    remark_end_line(&remark);
}

static void print_root(const struct printer *printer, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(printer->table, root);
    const char *policy = inlay_node_value(printer->table, root, INLAY_KEY_POLICY);
    if (!policy)
        policy = inlay_node_value(printer->table, INLAY_SCRIPT, INLAY_KEY_POLICY);

    fputs("Inlines into ", stdout);
    paint(printer, DIM);
    if (shows_token(printer, &entry))
        printf("%08" PRIX32 " ", entry.method.token);
    if (printer->view == VIEW_DETAILED) {
        putchar('[');
        print_details(&entry);
        fputs("] ", stdout);
    }
    if (printer->view != VIEW_BRIEF && policy) {
        fputs("[via ", stdout);
        print_field(policy, "]");
        fputs("] ", stdout);
    }
    paint(printer, PLAIN BOLD);
    print_name(&entry, printer);
    paint(printer, PLAIN);
    putchar(':');
    print_root_remark(printer, root);
}

static void print_site(const struct printer *printer, const inlay_entry *entry, uint32_t ordinal)
{
    paint(printer, DIM);
    printf("[INL%02" PRIu32, ordinal);
    print_offset(printer, entry->offset, entry->flags & INLAY_ANY_OFFSET);
    if (shows_token(printer, entry))
        printf(" %08" PRIX32, entry->method.token);
    if (printer->view == VIEW_DETAILED) {
        putchar(' ');
        print_details(entry);
    }
    fputs("] ", stdout);
    paint(printer, PLAIN);
}

static void print_outcome(const struct printer *printer, const inlay_entry *entry)
{
    bool failed = entry->flags & INLAY_FAILED;
    paint(printer, failed ? RED : GREEN);
    fputs(failed ? "[FAILED:" : "[INLINED:", stdout);
    if (entry->reason) {
        putchar(' ');
        print_field(entry->reason, "]");
    }
    printf("%s%s%s]", entry->flags & INLAY_GUARDED ? " guarded" : "",
           entry->flags & INLAY_DEVIRTUALIZED ? " devirt" : "",
           entry->flags & INLAY_UNBOXED ? " unboxed" : "");
    paint(printer, PLAIN);
}

/* Ordinals count the calls that a filter hides too, so that they stay the compiler's. */
static void print_calls(const struct printer *printer, inlay_node root)
{
    uint32_t depth = 0;
    uint32_t inlines = 0;
    for (inlay_node call = root; (call = tree_next(printer->table, root, call, &depth)) != INLAY_NONE;) {
        inlay_entry entry = inlay_node_entry(printer->table, call);
        if (!entry.name && printer->view != VIEW_DETAILED)
            entry.name = method_entry(printer->script, call).name;
        uint32_t ordinal = entry.flags & INLAY_FAILED ? 0 : ++inlines;
        if (!printer->chosen[call])
            continue;
        printf("%*s", (int)(2 * depth), "");
        if (printer->view != VIEW_BRIEF)
            print_site(printer, &entry, ordinal);
        print_outcome(printer, &entry);
        putchar(' ');
        print_name(&entry, printer);
        print_call_remark(printer, call);
    }
}

/* Whether the script's header holds no more than a recording or a compiler's own dump implies. */
static bool is_like_dump(const inlay_table *table)
{
    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    bool is_ours = inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME) != NULL;
    bool is_usual = script.unlisted_methods == (is_ours ? INLAY_FALLBACK_HOST : INLAY_FALLBACK_NOINLINE) &&
                    script.unlisted_calls == INLAY_FALLBACK_NOINLINE;
    return !inlay_table_rule(table, 0).callee && (is_usual || tree_is_printout(table));
}

/* Rules and unusual fallbacks change what a tree means, so every view has them. Gives whether it printed
 * anything. */
static bool print_header(const struct printer *printer)
{
    const inlay_table *table = printer->table;
    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    bool has_script_line = printer->view == VIEW_DETAILED || !is_like_dump(table);
    if (has_script_line) {
        fputs("Inline script:", stdout);
        print_setting("unlisted-methods", inlay_fallback_text(script.unlisted_methods));
        if (printer->view == VIEW_DETAILED || script.unlisted_calls != INLAY_FALLBACK_NOINLINE)
            print_setting("unlisted-calls", inlay_fallback_text(script.unlisted_calls));
        if (printer->view == VIEW_DETAILED) {
            print_setting("id-scheme", inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME));
            print_setting("host", inlay_node_value(table, INLAY_SCRIPT, INLAY_KEY_HOST));
        }
        putchar('\n');
    }
    inlay_rule rule;
    uint32_t count = 0;
    for (; (rule = inlay_table_rule(table, count)).callee; count++) {
        printf("Inline rule: %s", rule.verdict == INLAY_INLINE ? "inline" : "noinline");
        print_setting("callee", rule.callee);
        print_setting("root", rule.root);
        print_path(&rule);
        if (rule.has_offset)
            print_offset(printer, rule.offset, false);
        putchar('\n');
    }
    return has_script_line || count > 0;
}

static void print_script(const struct printer *printer)
{
    bool needs_gap = print_header(printer);
    inlay_node root = inlay_node_child(printer->table, INLAY_SCRIPT);
    for (; root != INLAY_NONE && !ferror(stdout); root = inlay_node_next(printer->table, root)) {
        if (!printer->chosen[root])
            continue;
        if (needs_gap)
            putchar('\n');
        print_root(printer, root);
        print_calls(printer, root);
        needs_gap = true;
    }
}

static bool has_several_units(const inlay_table *table)
{
    inlay_node first = inlay_node_child(table, INLAY_SCRIPT), root = first;
    while (root && node_assembly(table, root) == node_assembly(table, first))
        root = inlay_node_next(table, root);
    return root != INLAY_NONE;
}

void tree_print(struct method_index *script, const bool *chosen, enum tree_view view)
{
    const struct dialect *dialect = dialect_of(script->table);
    print_script(&(struct printer){script, script->table, chosen, view, text_wants_colour(stdout), dialect,
                                   dialect->works_bottom_up && has_several_units(script->table)});
}
