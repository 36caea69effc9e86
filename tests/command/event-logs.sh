#!/usr/bin/env bash
# Logs of inlining events, and incomplete pastes of trees, are shown and counted.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

for log in "$SOURCE_DIR"/tests/data/events/*; do
    run 0 inlay stats "$log" --json
    assert_equal "$(jq -c '[.methods, .inlines, .failures]' out)" "[2,2,1]"
    assert_contains err "can be shown and counted but not replayed"
    run 0 inlay show "$log" --method Till:Ring --callee Cart:get_Count
    assert_matches out 'INLINED.* Shop\.Cart:get_Count'
    assert_lacks out "Object:.ctor"
    run 0 inlay why "$log"
    assert_matches out 'site +somewhere in '

    inlay show "$log" >shown 2>/dev/null
    sed 's/^/2024-01-02T03:04:05.1234567Z /; s/$/\r/' "$log" | inlay show - 2>/dev/null | assert_same shown
    for ending in xml yaml inlay; do
        run 0 inlay convert "$log" -o "log.$ending"
        inlay show "log.$ending" 2>/dev/null | assert_same shown
    done
done

grep -v 'INL0[24]' "$SAMPLES/t7-verbose.txt" >cut.txt
run 0 inlay stats cut.txt
assert_same err <<<"cut.txt: note: the ordinals show that 2 inlines had been cut out of the pasted trees"
run 0 inlay check cut.txt
assert_contains err "2 inlines had been cut out"
assert_same out <<<"cut.txt: 0 problems, 1 note"

sed -n '/INL04/,/INL05/p' "$SAMPLES/t7-verbose.txt" >middle.txt
run 0 inlay show middle.txt
assert_contains err "middle.txt:3:3: warning: the paste starts inside a tree"
sed -n '/INL01/,/INL05/p' "$SAMPLES/t7-verbose.txt" >headless.txt
run 0 inlay show headless.txt
assert_lacks err "inside a tree"

printf '%s\n' 'Inliner: Shop.Till.Ring' 'Inlinee: Shop.Cart.Total' \
    'Fail Reason: Native estimate for function size exceeds threshold.' >older.txt
run 0 inlay why older.txt
assert_contains out "exceeds threshold. A force"
assert_matches out '^ +cure +Mark the callee AggressiveInlining'
run 0 inlay explain 'Native estimate for function size exceeds threshold.'
assert_contains out "'unprofitable inline'"
