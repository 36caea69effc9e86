/* list_rules RECORDING: prints the rule that would reverse each call, and fails if any is wrong. */
#include "support/offered_rules.h"

int main(int argc, char **argv)
{
    inlay_table *recording = NULL;
    inlay_error error = {.message = "usage: list_rules RECORDING"};
    if (argc != 2 || inlay_table_load(&recording, argv[1], NULL, &error) != INLAY_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    struct offered_rules all = offered_rules_check(recording, stdout);
    fprintf(stderr,
            "%zu calls: %zu exact, %zu inexact, %zu wrong; %zu have via, %zu an offset and %zu a token\n",
            all.calls, all.exact, all.declared, all.wrong, all.with_via, all.with_offset, all.with_token);
    inlay_table_free(recording);
    return all.wrong > 0;
}
