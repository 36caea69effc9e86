#!/usr/bin/env bash
# inlay explain finds a reason from what people type or paste.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

found() {
    inlay explain --json -- "$@" | jq -r '[.reasons[].reason] | join("|")'
}

run 0 inlay explain 'too many il bytes'
assert_matches out '^  Meaning: .*size limit'
assert_matches out '^  Force: +A force overrules it\.$'
assert_matches out '^  Cure: +Move the rare paths'
assert_matches out '^  Try: +inlay replay --inline CALLEE -- COMMAND$'
run 0 inlay explain 'has exception handling'
assert_contains out "A force does not overrule it."
assert_lacks out "Try:"

assert_equal "$(found Too Many IL bytes.)" "too many il bytes"
assert_equal "$(found budget)" "inline exceeds budget"
assert_equal "$(found 'target not direct')" "target not direct"
assert_equal "$(found 'localloc size')" "localloc size too large|localloc size unknown"
assert_equal "$(found '[INL00 IL=0007 TR=000003 06000002] [FAILED: callee: unprofitable inline] A:B()')" \
    "unprofitable inline"

run 1 inlay explain too many il byts
assert_empty out
assert_contains err "did you mean 'too many il bytes'?"
run 1 inlay explain $'\e[2J'
assert_contains err "no reason matches '\\x1b[2J'"
run 1 inlay explain '?'
run 1 inlay explain --json zzz
assert_equal "$(jq -c . out)" '{"reasons":[]}'

# The list has each reason once, and each is found by its own text.
inlay explain --json >all.json
jq -r '.reasons[].reason' all.json >reasons
inlay explain | sed -n 's/  (a force .*//; s/^  //p' | assert_same reasons
while read -r reason; do
    inlay explain "$reason" | grep -v '^ '
done <reasons >explained
assert_same explained reasons
assert_equal "$(jq -c '[.reasons[] | select((.kind == "inlined") != (.cure == null)) | .reason]' all.json)" "[]"

"$SOURCE_DIR/tools/manual" reasons "$INLAY" >reasons.md
diff -u "$SOURCE_DIR/docs/reference/reasons.md" reasons.md || fail "docs/reference/reasons.md is stale: run tools/dev docs"
sed -n 's/^| .\([^|]*\). | [A-Z].*/\1/p' reasons.md | assert_same reasons

# The reasons that inlay itself writes into a script are known for each compiler.
for host in dotnet llvm; do
    for reason in 'forced by inlay edit' 'vetoed by inlay edit' 'vetoed by inlay bisect'; do
        assert_equal "$(inlay explain --host "$host" --json "$reason" | jq -r '.reasons[].reason')" "$reason"
    done
done

# --host chooses whose reasons they are, and is kept in the commands that are offered.
run 0 inlay explain --host llvm
assert_contains out "always inline attribute"
assert_lacks out "too many il bytes"
assert_contains out "run 'inlay explain --host llvm REASON'"
run 0 inlay explain --host llvm costly
assert_contains out "inlay replay --host llvm --inline CALLEE"
run 2 inlay explain --llvm
