/* The journal's reader, its recording and the audit. The program that writes a journal may also damage it. */
#include <string.h>

#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "report/call_path.h"
#include "run/audit/audit.h"
#include "run/journalled_methods.h"

/* It has rules, variants, duplicates, a failure with calls below it, and a call with no name or offset. */
static const char script_text[] =
    "rules: [{callee: Hot, inline: true}, {callee: Log, inline: false}]\n"
    "methods:\n"
    "- name: Main()\n"
    "  calls:\n"
    "  - {name: Outer(), offset: 1, calls: [{name: Inner(), offset: 2}]}\n"
    "  - {name: Outer(), offset: 1}\n"
    "  - {name: Cold(), offset: 4, inline: false, calls: [{name: Inner()}]}\n"
    "  - {token: 0x06000005}\n"
    "- {name: Main(), calls: []}\n"
    "- {name: Loop(), variant: tier1, calls: [{name: Inner(), offset: unknown}]}\n";

static void check_findings(const struct audit *audit)
{
    LOCAL_STRINGS(strings);
    size_t listed[FINDING_KINDS] = {0}, grouped = 0;
    for (size_t i = 0; i < audit->finding_count; i++) {
        listed[audit->findings[i].kind]++;
        require(audit->findings[i].path.count > 0, "a finding has no place");
        require_printable(path_label(strings, &audit->findings[i].path));
    }
    require(memcmp(listed, audit->counts, sizeof listed) == 0, "the findings are not those counted");
    for (size_t i = 0; i < audit->reason_count; i++)
        grouped += audit->refusals[i].count;
    require(grouped == audit->counts[FOUND_REFUSED], "the groups of refusals do not add up");
}

static void check_audits(const struct journals *journals)
{
    static inlay_engine *script;
    if (!script)
        require(inlay_open_memory(&script, script_text, strlen(script_text), NULL, NULL) == INLAY_OK,
                "the script does not load");
    struct audit verbose = audit_journals(journals, script, true);
    struct audit quiet = audit_journals(journals, script, false);
    check_findings(&verbose);
    require(memcmp(verbose.counts, quiet.counts, sizeof quiet.counts) == 0 &&
                verbose.differing_methods == quiet.differing_methods,
            "a verbose audit counts differently");
    audit_free(&verbose);
    audit_free(&quiet);
}

static void check_recording(const struct journal_file *journal)
{
    inlay_table *table;
    inlay_error error;
    if (!journalled_methods_build(&table, journal, &error))
        require_printable(error.message);
    require(!table || (inlay_table_sizes(table).nodes - 1) * sizeof(struct recorded_node) <= journal->size,
            "a recording has more nodes than its journal");
    inlay_table_free(table);
}

void fuzz_journal(const uint8_t *bytes, size_t size)
{
    FILE *file = size ? fmemopen((void *)bytes, size, "r") : NULL;
    if (!file)
        return;
    struct journal_file journal = journal_read(file);
    fclose(file);
    require(journal.size < size, "a journal holds more than its file");

    struct journals journals = {&journal, 1, journal.is_hooked};
    inlay_error error;
    if (!journals_are_complete(&journals, &error))
        require_printable(error.message);
    check_audits(&journals);
    check_recording(&journal);
    free(journal.bytes);
}
