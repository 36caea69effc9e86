/* Diagnosing a sampled recording and making its page. Anyone may have edited its names, facts and code. */
#include "analysis/findings/findings.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/load.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/hosts.h"
#include "report/page/data.h"

/* A difference with itself takes the paths that a plain page does, and more. */
static void make_page(const inlay_table *table, const struct findings *findings)
{
    struct difference difference = difference_make(table, table, dialect_of(table)->name_keys);
    difference.names[OLD] = difference.names[NEW] = "script";
    struct page_forest forest = forest_of_difference(&difference);
    struct page page = {.program = "-- COMMAND",
                        .host = host_of_script(table),
                        .filter = &(struct filter){0},
                        .forest = &forest,
                        .findings = findings,
                        .folders = &(struct source_folders){0}};
    struct text_stream data;
    page_print_data(text_stream_open(&data), &page);
    free(text_stream_close(&data));
    forest_free(&forest);
    difference_free(&difference);
}

void fuzz_findings(const uint8_t *bytes, size_t size)
{
    inlay_table *table = NULL;
    inlay_error error;
    if (inl_load_memory(&table, (struct span){(const char *)bytes, size}, &(inlay_options){0}, &error) !=
        INLAY_OK)
        return;
    struct method_index script = {.table = table};
    struct findings findings = findings_find(&script, NULL);
    for (size_t i = 0; i < findings.count; i++) {
        const struct finding *it = &findings.items[i];
        require(it->title && it->evidence && it->cure, "a finding lacks a text");
        require(it->gain > 0 && it->gain <= it->share && it->share <= 1,
                "a finding gains more than there is");
        require(it->is_worthwhile == (i < findings.worthwhile), "the worthwhile findings are not the first");
    }
    make_page(table, &findings);
    findings_free(&findings);
    method_index_free(&script);
    inlay_table_free(table);
}
