/* A difference for programs. docs/investigating.md has the schema. */
#include "compare/difference.h"

#include <inttypes.h>

#include "cli/cli.h"

static const char *const side_keys[SIDES] = {"a", "b"};

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void print_number(const char *key, bool known, int64_t value)
{
    if (known)
        printf(", \"%s\": %" PRId64, key, value);
    else
        printf(", \"%s\": null", key);
}

static void open_with_name(struct difference *difference, uint32_t row)
{
    fputs("{\"name\": ", stdout);
    cli_print_json(stdout, alignment_describe(&difference->scripts, row).name);
}

/* Prints null and returns false if the row lacks that side; else leaves the side's object open. */
static bool open_side(const struct difference *difference, uint32_t row, enum side side, inlay_entry *entry)
{
    printf(", \"%s\": ", side_keys[side]);
    if (!difference->scripts.rows[row].pair.node[side]) {
        fputs("null", stdout);
        return false;
    }
    *entry = alignment_entry(&difference->scripts, row, side);
    printf("{\"token\": \"%08" PRIx32 "\", \"hash\": \"%08" PRIx32 "\"", entry->method.token,
           entry->method.hash);
    return true;
}

static void print_call_sides(const struct difference *difference, uint32_t row)
{
    for (enum side side = OLD; side < SIDES; side++) {
        inlay_entry entry;
        if (!open_side(difference, row, side, &entry))
            continue;
        print_number("offset", !(entry.flags & INLAY_ANY_OFFSET), entry.offset);
        printf(", \"inline\": %s, \"reason\": ", truth(!(entry.flags & INLAY_FAILED)));
        cli_print_json(stdout, entry.reason);
        putchar('}');
    }
}

static void close_with_calls(struct difference *difference, uint32_t parent)
{
    fputs(", \"calls\": [", stdout);
    const char *separator = "";
    for (uint32_t at = parent; (at = difference_next(difference, parent, at)); separator = ", ") {
        const struct row *row = &difference->scripts.rows[at];
        int change = row_change(row);
        fputs(separator, stdout);
        open_with_name(difference, at);
        printf(", \"change\": \"%s\", \"guessed\": %s",
               change > 0   ? "gained"
               : change < 0 ? "lost"
                            : "none",
               truth(row->pair.kind == PAIR_DOUBT));
        print_call_sides(difference, at);
        close_with_calls(difference, at);
    }
    fputs("]}", stdout);
}

static void print_method(struct difference *difference, const struct changed_method *method)
{
    open_with_name(difference, method->row);
    print_number("gained", true, method->gained);
    print_number("lost", true, method->lost);
    print_number("size_change", method->sized[OLD] && method->sized[NEW],
                 method->size[NEW] - method->size[OLD]);
    for (enum side side = OLD; side < SIDES; side++) {
        inlay_entry entry;
        char variant[INLAY_VARIANT_TEXT_SIZE];
        if (!open_side(difference, method->row, side, &entry))
            continue;
        printf(", \"variant\": \"%s\"", inlay_variant_text(entry.variant, variant));
        print_number("size", method->sized[side], method->size[side]);
        putchar('}');
    }
    close_with_calls(difference, method->row);
}

void difference_print_json(struct difference *difference)
{
    fputs("{\"methods\": [", stdout);
    for (size_t i = 0; i < difference->count; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        print_method(difference, &difference->methods[i]);
    }
    printf("],\n \"rules_differ\": %s,\n \"totals\": {\"compared\": %" PRIu64,
           truth(difference->rules_differ), difference->compared);
    print_number("changed", true, (int64_t)difference->changed);
    print_number("gained", true, (int64_t)difference->gained);
    print_number("lost", true, (int64_t)difference->lost);
    print_number("size_change", difference->sized, difference->size[NEW] - difference->size[OLD]);
    print_number("only_in_a", true, (int64_t)difference->only[OLD]);
    print_number("only_in_b", true, (int64_t)difference->only[NEW]);
    puts("}}");
}
