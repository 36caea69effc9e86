#!/usr/bin/env bash
# The benchmark at a tiny size: every section runs, and every peer agrees with inlay. No time is judged.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v jq >/dev/null || skip "jq is not installed"

bench() {
    TMPDIR=$SCRATCH/tmp "$BUILD_DIR/bench/bench" --command "$INLAY" --rounds 1 --queries 20000 "$@"
}
mkdir tmp

run 0 bench --methods 200 --json
assert_equal "$(jq -r '.[].section' out | uniq | xargs)" \
    "lookup ids contexts attempt policy threads reloads preparse scaling image yaml diff shapes expect"
assert_contains out "CoreCLR's file scan"
assert_contains out "time on one thread against counting"
assert_equal "$(jq 'map(select(has("met")) | .met == (.value >= (.at_least // 0) and .value <= (.at_most // infinite))) | unique' -c out)" "[true]"
assert_equal "$(ls tmp)" ""

# Scripts with duplicates and noise, with no callee hashes, and in another form.
run 0 bench "$SAMPLES"/{x6-two-runs-noise-no-footer.xml,x1-decimal-no-callee-hash.xml,t7-verbose.txt} \
    --section lookup --section ids --section preparse
assert_equal "$(grep -c 'keys for each node.* target <= 22 ' out)" 3
assert_lacks out "threads"

run 0 bench "$SAMPLES/x6-current.xml" --resize 1 --resize 50 --section lookup --json
assert_equal "$(jq -r '.[].script | split(" ")[0]' out | uniq | head -n 2 | xargs)" "1 50"

run 2 bench --section lookups
assert_contains err "unknown section 'lookups'"
