/* Diagnosing a sampled recording, whose facts and machine code anyone may have edited. */
#include "analysis/findings/findings.h"
#include "format/load.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"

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
    findings_free(&findings);
    method_index_free(&script);
    inlay_table_free(table);
}
