#!/usr/bin/env bash
# A recording has costs, loops, the profile's counts and sizes, and the reports use them.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

cat >ranks.c <<'END'
int tick(int);
#define FOUR(x) tick(tick(tick(tick(x))))
int far(int x) { return FOUR(FOUR(FOUR(FOUR(FOUR(x))))); }
int near(int x) { return FOUR(FOUR(FOUR(x))) + 1; }
int looped(int x) { return FOUR(FOUR(FOUR(FOUR(x)))) + 2; }
int __internal(int x) { return FOUR(FOUR(FOUR(x))) + 3; }
int run(int n)
{
    int sum = far(n) + far(n + 1) + near(n);
#pragma clang loop unroll(disable)
    for (int i = 0; i < n; i++)
        sum += looped(i) + __internal(i);
    return sum;
}
END
run 0 inlay record --host llvm -o ranks.xml -- clang -O2 -c ranks.c
run 0 inlay why ranks.xml --method run --json
assert_equal "$(jq -c '[.ranked_by, .calls[].callee]' out)" '["loops","looped","near","far","__internal"]'

# The loops of its callers count for a call too.
cat ranks.c - >callers.c <<'END'
__attribute__((noinline)) int middle(int x) { return near(x) + 1; }
int outer(int n) { int sum = 0; while (tick(n)) while (tick(sum)) sum += middle(sum); return sum; }
END
run 0 inlay why --host llvm --top 1 -- clang -O2 -c callers.c
assert_contains out "1. near, at 2 sites"
assert_contains out "inside 2 loops, with those of its callers"

# The figures are those of clang's own remarks.
clang -O2 -c ranks.c -Rpass-missed=inline 2>remarks
read -r cost threshold < <(sed -n "s/.*'near' not inlined.*cost=\([0-9]*\), threshold=\([0-9]*\).*/\1 \2/p" remarks)
run 0 inlay why ranks.xml --callee near
assert_contains out "too costly: cost $cost against a threshold of $threshold."

# A profile outweighs the loops. This one says that the loop never ran.
hash=$(clang -O2 -fprofile-instr-generate -S -emit-llvm -o - ranks.c | sed -n 's/^@__profd_run = .*} { i64 [-0-9]*, i64 \([0-9]*\),.*/\1/p')
printf 'run\n%s\n2\n1000\n0\n' "$hash" >ranks.proftext
llvm-profdata merge ranks.proftext -o ranks.profdata
run 0 inlay why --host llvm --method run --json -- clang -O2 -w -fprofile-instr-use=ranks.profdata -c ranks.c -mllvm -hot-callsite-threshold=0
assert_equal "$(jq -c '[.ranked_by, .calls[0].callee, .calls[0].sites[0].runs]' out)" '["profile","far",1000]'

# Sizes are those of the object, also where that is temporary, and frames are those of -fstack-usage.
size_of() {
    llvm-nm --print-size --radix=d "$1" | awk -v name="$2" '$4 == name { print $2 + 0 }'
}
run 0 inlay record --host llvm -o frames.xml -- clang -O2 -fstack-usage -c frames.c
run 0 inlay stats frames.xml --json
assert_equal "$(jq -c '.largest_frames[0] | [.method, .size, .callee]' out)" "[\"serve\",$(awk '/serve/ { print $2 }' frames.su),\"outer\"]"
run 0 inlay record --host llvm -o app.xml -- clang -O2 shop.c main.c -o app
run 0 inlay show app.xml --method launch --json
assert_equal "$(jq '.methods[0].size' out)" "$(size_of app launch)"

run 0 inlay record --host llvm -o before.xml -- clang -O2 -c forced.c
large=$(size_of forced.o render)
run 0 inlay stats before.xml
assert_matches out "^ +$large  render$"
assert_matches out "about [0-9]+ from 8 inlines of step$"
assert_matches out "^ +[0-9]+ +48  push$"
run 0 inlay replay --host llvm --noinline push --record after.xml -- clang -O2 -c forced.c
small=$(size_of forced.o render)
run 1 inlay diff before.xml after.xml
assert_contains out "render: 0 gained, 48 lost, $large -> $small bytes"
assert_contains out "the code of all methods: $large -> $((small + $(size_of forced.o push))) bytes"
