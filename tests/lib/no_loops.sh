#!/usr/bin/env bash
# No module of the library or the command depends on itself through others. A module is a .c file and the header of
# that name, and it depends on the modules that it includes or whose functions it names.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# dependencies FOLDER: prints "USER USED" for each dependency among the modules in the folder.
dependencies() (
    cd "$1"
    mapfile -t files < <(find . -name '*.[ch]')
    awk 'FNR == 1 { module = substr(FILENAME, 3, length(FILENAME) - 4) }
        /^#include "/ { split($0, quoted, /"/); print module, substr(quoted[2], 1, length(quoted[2]) - 2) }
        /^ *\/?\*/ { next }
        # A header may declare the functions of several files.
        FILENAME ~ /\.h$/ && /^[a-z]/ && !/^static/ { next }
        {
            defines = FILENAME ~ /\.c$/ && /^[a-z][^=]*$/
            # A name after "." or "->" is a member, and so matches no function.
            for (rest = $0; match(rest, /[.>]?[a-z][a-z0-9_]+\(/); rest = substr(rest, RSTART + RLENGTH)) {
                name = substr(rest, RSTART, RLENGTH)
                if (/^static/)
                    own[module, name]
                else if (defines)
                    home[name] = module
                defines = 0
                uses[module, name]
            }
        }
        END {
            for (use in uses) {
                split(use, pair, SUBSEP)
                if (pair[2] in home && !(use in own))
                    print pair[1], home[pair[2]]
            }
        }' "${files[@]}"
)

dependencies "$SOURCE_DIR/lib" >edges
assert_contains edges "format/xml/text format/xml/scan"
tsort edges >order || fail "the modules above form a loop"

dependencies "$SOURCE_DIR/tools/inlay" >edges
assert_contains edges "model/compilations model/method_index"
tsort edges >order || fail "the modules above form a loop"

# A loop that only a call closes is found too.
mkdir looped
printf 'void go_low(void)\n{\n    go_high();\n}\n' >looped/low.c
printf '#include "low.h"\nvoid go_high(void)\n{\n}\n' >looped/high.c
dependencies looped >edges
run 1 tsort edges
