#!/usr/bin/env bash
# No module of the library depends on itself through others. A module is a .c file and the header of that name,
# and it depends on the modules that it includes or whose functions it names.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# dependencies FOLDER: prints "USER USED" for each dependency among the modules in the folder.
dependencies() (
    cd "$1"
    mapfile -t files < <(find . -name '*.[ch]')
    awk 'FNR == 1 { module = substr(FILENAME, 3, length(FILENAME) - 4) }
        /^#include "/ { split($0, quoted, /"/); print module, substr(quoted[2], 1, length(quoted[2]) - 2) }
        /^ *\/?\*/ { next }
        {
            defines = FILENAME ~ /\.c$/ && /^[a-z]/ && !/^static/
            for (rest = $0; match(rest, /inl(ay)?_[a-z0-9_]+\(/); rest = substr(rest, RSTART + RLENGTH)) {
                name = substr(rest, RSTART, RLENGTH)
                if (defines)
                    home[name] = module
                uses[module, name]
            }
        }
        END {
            for (use in uses) {
                split(use, pair, SUBSEP)
                if (pair[2] in home)
                    print pair[1], home[pair[2]]
            }
        }' "${files[@]}"
)

dependencies "$SOURCE_DIR/lib" >edges
assert_contains edges "format/xml/text format/xml/scan"
tsort edges >order || fail "the modules above form a loop"

# A loop that only a call closes is found too.
mkdir looped
printf 'void inl_low(void)\n{\n    inl_high();\n}\n' >looped/low.c
printf '#include "low.h"\nvoid inl_high(void)\n{\n}\n' >looped/high.c
dependencies looped >edges
run 1 tsort edges
