#!/usr/bin/env bash
# No call is missing from a recording: not those that the inliner never sees, and not those that a callee brings along.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

cat >hidden.cpp <<'END'
struct Shape { virtual int area(int); };
int elsewhere(int);
extern "C" int puts(const char *);
static int tiny(int x) { return x + 1; }
int hot(Shape &shape, int (*next)(int), int n)
{
    int sum = puts("");
    for (int i = 0; i < n; i++)
        sum += shape.area(i) + elsewhere(i) + next(i) + tiny(i);
    return sum;
}
END
run 0 inlay record --host llvm -o hidden.xml -- clang -O2 -c hidden.cpp
inlay show hidden.xml --brief >out
assert_same out <<'END'
Inlines into hot(Shape&, int (*)(int), int):
  [INLINED: cost below threshold] tiny(int)
  [FAILED: library function] puts
  [FAILED: virtual call] <virtual>
  [FAILED: defined in another file] elsewhere(int)
  [FAILED: called through a pointer] <indirect>
END
run 0 inlay why hidden.xml --json
assert_equal "$(jq -c '[.calls[].callee]' out)" '["<virtual>","elsewhere(int)","<indirect>","puts"]'
run 1 inlay expect --inlined elsewhere hidden.xml
assert_contains out "not inlined: defined in another file"
run 0 inlay replay hidden.xml --inline elsewhere -- clang -O2 -c hidden.cpp
assert_contains err "defined in another file"

cat >targets.c <<'END'
int tick(int);
__attribute__((target("avx2"))) int wide(int x) { return tick(x); }
__attribute__((target_clones("avx2", "default"))) int cloned(int x) { return wide(x) + 1; }
int real(int x) { return x; }
int other_name(int) __attribute__((weak, alias("real")));
int plain(int x) { return wide(x) + cloned(x) + other_name(x); }
END
run 0 inlay record --host llvm -o targets.xml -- clang --target=x86_64-linux-gnu -O2 -c targets.c
run 0 inlay show targets.xml --brief --method plain
assert_contains out "[FAILED: conflicting attributes] wide"
assert_contains out "[FAILED: chosen when the program is loaded] cloned"
assert_contains out "[FAILED: called through an alias] other_name"
run 1 inlay expect --inlined wide --in cloned targets.xml
assert_contains out "1 of 2 calls was not inlined"
assert_contains out "cloned() [clone .default"

# ---- A function holds the inlines of its callees ----

cat >nested.c <<'END'
void sink(int);
static void cold(int x) { sink(x); sink(x + 1); }
static void mid(int x) { if (x < 0) cold(x); }
void top(int x) { mid(x); }
void other(int x) { mid(x + 1); }
END
run 0 inlay record --host llvm -o nested.xml -- clang -O2 -g -c nested.c
run 1 inlay expect --not-inlined cold --in top nested.xml
assert_contains out "top > mid at 1 > cold at 1 (nested.c:3)"
assert_contains out "when mid was compiled"
run 0 inlay expect --inlined cold --in other nested.xml
run 0 inlay show nested.xml --method top --callee cold
assert_contains out "    [INL02 at=1] [INLINED: cost below threshold] cold ; came with its caller, nested.c:3"
run 0 inlay why nested.xml
assert_contains out "sink, at 4 sites"
assert_contains out "nested.c:2 in cold"
run 0 inlay explore nested.xml --method top --callee cold -o nested.html
run 0 inlay stats nested.xml --json
assert_equal "$(jq .inlines out)" 3

# A call that was refused in a function that is gone, and inlined in its caller, is not made.
cat >dissolved.c <<'END'
int tick(int);
#define FOUR(x) tick(tick(tick(tick(x))))
int weigh(int mode, int x) { return mode ? FOUR(FOUR(FOUR(FOUR(x)))) : x; }
inline int pass_on(int mode, int x) { return weigh(mode, x); }
int first(int x) { return pass_on(0, x); }
END
run 0 inlay record --host llvm -o dissolved.xml -- clang -O2 -c dissolved.c
run 1 inlay expect --inlined weigh --in pass_on dissolved.xml
run 0 inlay expect --inlined weigh dissolved.xml
run 0 inlay why dissolved.xml
assert_lacks out "too costly"

# Each function of a cycle holds the other once.
printf '%s\n' 'int pong(int);' 'int ping(int n) { return n ? pong(n - 1) : 0; }' 'int pong(int n) { return n ? ping(n - 1) : 1; }' >ping.c
run 0 inlay record --host llvm -o ping.xml -- clang -O2 -c ping.c
run 0 inlay show ping.xml --method ping
assert_equal "$(grep -c INLINED out)" 1

# Each level doubles the tree, which soon exceeds the limit. A check that cannot see all must not pass.
{
    echo 'static int level0(int x) { return x; }'
    for level in {1..22}; do
        echo "static int level$level(int x) { return level$((level - 1))(level$((level - 1))(x)); }"
    done
    echo 'int top(int x) { return level22(x); }'
} >doubling.c
run 2 inlay expect --host llvm --not-inlined level0 --in top -- clang -O2 -c doubling.c
assert_contains err "they are more than the limit of"

# ---- always_inline ----

compile=(clang -O2 -c forced.c)
"${compile[@]}" -o plain.o
run 0 inlay record --host llvm -o forced.xml -- "${compile[@]}"
cmp plain.o forced.o
run 0 inlay expect --inlined push --in render --via step forced.xml
assert_contains out "48 calls"
run 0 inlay expect --forced forced.xml
run 0 inlay replay forced.xml --strict --verify -- "${compile[@]}" "${no_inlining[@]}"
cmp plain.o forced.o

# The calls of a function that a veto brings back are LLVM's choice.
run 0 inlay replay forced.xml --noinline step -- "${compile[@]}"
assert_contains err "--noinline 'step' vetoed 8 calls"
assert_equal "$(calls forced.o render step) $(calls forced.o step push)" "8 0"
run 0 inlay replay --host llvm --noinline mask --in render --via step@3 -- "${compile[@]}"
assert_equal "$(calls forced.o render mask)" 1
run 0 inlay replay --host llvm --noinline step -- clang -c forced.c
assert_equal "$(calls forced.o render step)" 8
assert_contains err "nothing was optimised"

# A script that is written by hand does not veto such calls by leaving them out.
printf '%s\n' 'attributes: {host: llvm}' 'unlisted-calls: noinline' 'methods: [{name: render, calls: []}]' >bare.yaml
run 0 inlay replay bare.yaml -- "${compile[@]}"
assert_equal "$(calls forced.o render step)" 0

# Every copy of push calls grow. Without the attribute there are six, so the attribute is to blame.
cat >small.sh <<'END'
clang -O2 -c forced.c && [ "$(llvm-objdump --reloc forced.o | grep -c grow)" -le 6 ]
END
run 0 inlay bisect forced.xml --by callee -o culprits.yaml -- sh small.sh
assert_matches out '^    step at [0-9]$'
assert_contains out "culprit, here and at 7 other sites:"
assert_contains out "each site gets its own inlines of push"
assert_contains out "cured: "

# Inlining into a try block turns calls into other instructions, and their sites must survive that.
cat >guarded.cpp <<'END'
void may_throw(int);
static void inner(int x) { may_throw(x); }
[[gnu::always_inline]] static inline void both(int x) { inner(x); inner(x + 1); }
void run(int x) { try { both(x); both(-x); } catch (...) {} }
END
run 0 inlay replay --host llvm --noinline inner --via both@2 --at 1 -- clang -O2 -c guarded.cpp
assert_contains err "vetoed 1 call"
assert_equal "$(calls guarded.o _Z3runi _ZL5inneri)" 1

# A recursion that LLVM has made into a loop is no call.
echo 'int gcd(int a, int b) { return b ? gcd(b, a % b) : a; } int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }' >turns.c
echo '-O2 -c turns.c' >turns.rsp
run 0 inlay record --host llvm -o turns.xml -- clang @turns.rsp
run 0 inlay why turns.xml --json
assert_equal "$(jq -c '[.calls[].callee]' out)" '["fib"]'
