#!/usr/bin/env bash
# inlay try builds each side once with clang, and runs each side's program and shared library.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

mkdir project
cd project
# The cost is the depth of the stack times ten, which is less where `step` is inlined.
cat >cost.c <<'END'
#include <execinfo.h>
static int step(void) { void *frames[16]; return backtrace(frames, 16); }
int cost(void) { return step() * 10; }
END
cat >main.c <<'END'
#include <stdio.h>
int cost(void);
int main(void) { printf("cost %d\nanswer 42\n", cost()); }
END
cat >Makefile <<'END'
app: main.c libcost.so
	clang -O2 main.c -L. -lcost '-Wl,-rpath,$$ORIGIN' -o app
libcost.so: cost.c
	clang -O2 $(EXTRA) -fPIC -shared cost.c -o libcost.so
END
make -s
cp libcost.so ..
usual=$(./app | sed -n 's/cost //p')
timing=(--run ./app --metric 'cost (\d+)' --runs 3 --json)
expected="[$usual,$((usual + 10)),\"slower\",\"same\",\"libcost.so\",true]"
summary='[.before, .after | round] + [.verdict, .output] + (.files | map(.path, .size_after > .size_before))'

run 0 inlay try --host llvm --noinline step "${timing[@]}" -- make -B
assert_equal "$(jq -c "$summary" ../out)" "$expected"
assert_contains ../err "no longer inlined: step"
cmp libcost.so ../libcost.so

run 0 inlay try --host llvm --noinline step -- make -B
assert_matches ../out '^Code in libcost.so: [0-9]+ -> [0-9]+ bytes \(\+[0-9]+, \+'

run 0 inlay try --host llvm --against 'make -B' "${timing[@]}" -- make -B EXTRA=-fno-inline
assert_equal "$(jq -c "$summary" ../out)" "$expected"
