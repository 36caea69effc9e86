#include "cli/page_parts.h"

#include <string.h>

#include "base/memory.h"
#include "cli/exit.h"
#include "cli/options/filter_options.h"
#include "dialects/dialect.h"
#include "model/cases.h"
#include "model/recorded_processes.h"

/* A build has a process for each file, and a part for each would make the page far larger. */
enum { MAX_PROCESSES = 32 };

static void part_free(struct page_part *part)
{
    findings_free(&part->findings);
    if (part->forest.difference)
        difference_free(&part->difference);
    forest_free(&part->forest);
    method_index_free(&part->script);
    inlay_table_free(part->extracts[OLD]);
    inlay_table_free(part->extracts[NEW]);
    *part = (struct page_part){0};
}

/* Returns false, with a note, if a pattern matches nothing. */
static bool plant_forest(struct page_part *part, const inlay_table *old, const inlay_table *new,
                         const struct filter *filter, struct notes *notes)
{
    if (old) {
        name_keys_function *name_keys = dialect_of_pair(old, new)->name_keys;
        if (!difference_make_filtered(&part->difference, old, new, name_keys, filter, notes))
            return false;
        part->forest = forest_of_difference(&part->difference);
        return true;
    }
    struct selection selection;
    part->script.table = new;
    if (!filter_select(filter, &part->script, 1, &selection, notes))
        return false;
    part->forest = forest_of_selection(&part->script, &selection);
    selection_free(&selection);
    return true;
}

/* The next part has its name and its extracts already. */
static void finish_part(struct page_parts *parts, const inlay_table *old, const inlay_table *new,
                        const struct filter *filter, bool may_be_empty)
{
    struct page_part *part = &parts->items[parts->count];
    struct notes unsaid = {0};
    if (plant_forest(part, old, new, filter, &unsaid) && (part->forest.count || may_be_empty))
        parts->count++;
    else
        part_free(part);
    strings_free(&unsaid.lines);
}

/* A case is compared with its namesake. One that the old recording lacks is shown by itself. */
static inlay_table *extract_namesake(const inlay_table *old, const char *name)
{
    inlay_error error;
    for (size_t i = 0; old && case_name(old, i); i++) {
        if (strcmp(case_name(old, i), name) != 0)
            continue;
        inlay_table *table = case_extract(old, i, &error);
        if (!table)
            cli_die_of(&error);
        return table;
    }
    return NULL;
}

static void add_cases(struct page_parts *parts, const struct arguments *arguments,
                      const struct chosen_cases *cases, const inlay_table *old, const struct filter *filter)
{
    bool has_old_cases = old && case_name(old, 0);
    for (size_t i = 0; i < cases->count; i++) {
        struct page_part *part = &parts->items[parts->count];
        part->name = case_name_of_extract(cases->tables[i]);
        part->extracts[OLD] = extract_namesake(old, part->name);
        finish_part(parts, has_old_cases ? part->extracts[OLD] : old, cases->tables[i], filter,
                    !cli_has_filter(arguments));
    }
}

static void add_processes(struct page_parts *parts, const inlay_table *table, const struct filter *filter)
{
    const char *labels[MAX_PROCESSES + 1];
    size_t count = processes_list(table, labels, COUNT_OF(labels));
    for (size_t i = 0; count > 1 && count <= MAX_PROCESSES && i < count; i++) {
        inlay_error error;
        struct page_part *part = &parts->items[parts->count];
        part->name = recorded_process_name(labels[i]);
        part->extracts[NEW] = process_extract(table, labels[i], &error);
        if (!part->extracts[NEW])
            cli_die_of(&error);
        finish_part(parts, NULL, part->extracts[NEW], filter, false);
    }
}

struct page_parts page_parts_of(const struct arguments *arguments, const struct script_or_run *input,
                                const inlay_table *old, const struct filter *filter)
{
    struct page_parts parts = {memory_zeroed(input->cases.count + MAX_PROCESSES + 1, sizeof *parts.items), 0};
    struct page_part *whole = parts.items;
    struct notes notes = {0};
    bool matched = plant_forest(whole, old, input->table, filter, &notes);
    say_notes(&notes);
    if (!matched || cli_selected_nothing(arguments, &(struct selection){.roots = whole->forest.count > 0})) {
        part_free(whole);
    } else if (input->cases.count) {
        part_free(whole);
        add_cases(&parts, arguments, &input->cases, old, filter);
        if (!parts.count)
            say("nothing in any case passes the filters");
    } else {
        whole->name = "All processes";
        parts.count = 1;
        /* The processes of two runs have other numbers, and cannot be paired. */
        if (!old)
            add_processes(&parts, input->table, filter);
    }
    for (struct page_part *part = parts.items; part < parts.items + parts.count; part++)
        part->findings = findings_find(part->forest.script, part->forest.counted);
    return parts;
}

void page_parts_free(struct page_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        part_free(&parts->items[i]);
    free(parts->items);
}
