#!/usr/bin/env bash
# Edits, rules, rebase and bisect on LLVM's bottom-up inliner.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

compile=(clang -O2 -c shop.c)
run 0 inlay record --host llvm -o shop.yaml -- "${compile[@]}"
assert_equal "$(calls shop.o checkout scale)" 0

# A call that LLVM inlines only on its second look is one entry, and so is each copy that unrolling makes.
assert_matches shop.yaml 'name: "weigh", offset: 2,.*"visit": "2"'
assert_equal "$(inlay show shop.yaml --method ship | grep -c '\] weigh$')" 1
assert_equal "$(inlay show shop.yaml --method launch | grep -c '^    .*INLINED.*\] weigh$')" 1
assert_equal "$(inlay show shop.yaml --method launch | grep -c '^    .*FAILED.*\] weigh ; cost')" 3

# A veto holds where its caller is inlined, whatever the fallback.
run 0 inlay edit shop.yaml --noinline scale --in total --at 2 -o vetoed.yaml
for fallback in noinline jit; do
    run 0 inlay replay vetoed.yaml --unlisted-calls "$fallback" --verify -- "${compile[@]}"
    assert_equal "$(calls shop.o total scale) $(calls shop.o checkout scale)" "1 1"
    assert_equal "$(calls shop.o checkout total)" 0
    assert_lacks err "nobody listed"
done
run 0 inlay replay --host llvm --noinline scale --in total -- "${compile[@]}"
assert_contains err "--noinline 'scale' --in 'total' vetoed 2 calls"
assert_equal "$(calls shop.o checkout scale) $(calls shop.o ship scale)" "2 0"

# The calls that a forced inline brings along are LLVM's choice.
run 0 inlay record --host llvm -o none.yaml -- clang -O2 -c shop.c "${no_inlining[@]}"
run 0 inlay edit none.yaml --inline total -o forced.yaml
run 0 inlay replay forced.yaml -- "${compile[@]}"
assert_equal "$(calls shop.o checkout total) $(calls shop.o checkout scale) $(calls shop.o total scale)" "0 0 2"

# A rule says what it changed, and cannot make LLVM do the impossible.
run 0 inlay replay --host llvm --inline total --inline countdown --inline weigh -- "${compile[@]}"
assert_contains err "--inline 'total' changed nothing"
assert_contains err 'for "recursive call"'
assert_equal "$(calls shop.o launch weigh)" 0

# An edit of the source unlists only the function whose calls changed, until the script is rebased.
sed -i 's/return scale(first) ^/return tick(0) ^ scale(first) ^/' shop.c
run 1 inlay replay vetoed.yaml --verify -- "${compile[@]}"
assert_contains err "the script is of another build, and misses 1 renumbered method, such as total"
run 0 inlay record --host llvm -o new.yaml -- "${compile[@]}"
run 0 inlay diff shop.yaml new.yaml
run 0 inlay rebase vetoed.yaml new.yaml -o rebased.yaml
run 0 inlay replay rebased.yaml --verify -- "${compile[@]}"
assert_equal "$(calls shop.o checkout scale)" 1

# An inline function is a root in each file, and is paired by its file in whatever order they were compiled.
tee one.cpp >two.cpp <<'END'
int tick(int);
inline int work(int x) { return tick(tick(tick(x))); }
inline int shared(int x) { return work(x); }
int (*USE)(int) = shared;
END
one="clang -O2 -c -DUSE=one one.cpp" two="clang -O2 -c -DUSE=two two.cpp ${no_inlining[*]}"
run 0 inlay record --host llvm -o before.xml -- sh -c "$one; $two"
sed -i 's/^inline int shared/inline int spare(int x) { return tick(x); }\n&/; s/return work/spare(x); &/' one.cpp two.cpp
run 0 inlay record --host llvm -o after.xml -- sh -c "$two; $one"
assert_contains err "4 methods and 2 inlines"
run 1 inlay diff before.xml after.xml
assert_contains out "1 of 3 methods changed: 1 inline gained, 0 lost"

# A new lambda renumbers the later ones.
echo 'int tick(int); int run(int x) { /**/ return [&] { return [&] { return tick(x); }(); }(); }' >lambda.cpp
run 0 inlay record --host llvm -o before.xml -- clang -O2 -c lambda.cpp
sed -i 's|/\*\*/|auto unused = [] {};|' lambda.cpp
run 0 inlay record --host llvm -o after.xml -- clang -O2 -c lambda.cpp
assert_contains after.xml "run(int)::\$_1::operator()"
run 0 inlay diff before.xml after.xml

# The parts of a coroutine can be told apart, and clang's helper for noexcept is left out.
cat >steps.cpp <<'END'
#include <coroutine>
int tick(int);
struct Steps {
    struct promise_type {
        Steps get_return_object() { return {}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
Steps count(int x) { tick(x); co_return; }
int quiet(int x) noexcept { return tick(x); }
END
run 0 inlay record --host llvm -o steps.xml -- clang -std=c++20 -O2 -c steps.cpp
run 0 inlay show steps.xml --method 'count(int)'
assert_contains out "Inlines into count(int):"
assert_contains out "Inlines into count(int) [clone .__await_suspend_wrapper__init]:"
assert_contains steps.o __clang_call_terminate
assert_lacks steps.xml __clang_call_terminate

# A script that is written by hand needs only names.
printf '%s\n' 'unlisted-methods: jit' 'methods: [{name: total, calls: [{name: scale, inline: false}]}]' >names.yaml
run 0 inlay replay names.yaml -- "${compile[@]}"
assert_contains err "for clang, add --host llvm"
echo 'attributes: {host: llvm}' >>names.yaml
run 0 inlay replay names.yaml --verify -- "${compile[@]}"
assert_equal "$(calls shop.o total scale)" 2

# A compilation that fails is recorded, and its recording is enough for bisect.
compile=(clang -O2 -c frames.c -Wframe-larger-than=1000 -Werror)
run 1 inlay record --host llvm -o frames.xml -- "${compile[@]}"
run 0 inlay bisect frames.xml -o culprits.yaml -- "${compile[@]}"
assert_contains out "2 culprits fail only together"
assert_contains out "    inner at 2"
assert_contains out "    outer at 2"
assert_lacks out note

# Whatever keeps a call from being inlined can be explained, whether it was forced or not.
cat >obstacles.c <<'END'
#include <setjmp.h>
#include <stdarg.h>
int tick(int);
jmp_buf place;
int jumps(void) { return setjmp(place); }
int dispatches(int x) { static void *to[] = {&&one, &&two}; goto *to[x]; one: tick(1); two: return tick(2); }
int varies(int x, ...) { va_list rest; va_start(rest, x); return va_arg(rest, int); }
int buffers(int (*fill)(char *)) { char text[900]; return fill(text); }
int all(int x, int (*fill)(char *)) { return jumps() + dispatches(x) + varies(x, x) + buffers(fill); }
END
for rule in --inline=tick --inline='*'; do
    run 0 inlay replay --host llvm "$rule" --record obstacles.xml -- clang -O2 -finline-max-stacksize=99 -c obstacles.c
    inlay show obstacles.xml | sed -n 's/.*\[FAILED: \(.*\)\] .*/\1/p' >>obstacles
done
assert_equal "$(sort -u obstacles | wc -l)" 9
while read -r reason; do
    run 0 inlay explain --host llvm "$reason"
    assert_equal "$(head -n 1 out)" "$reason"
done <obstacles

run 1 inlay expect --inlined tock --in '*' --inlined scale --in missing shop.yaml
assert_contains out "check the name, and that the compiler sees the callee's body"
assert_contains out "the root is not in the recording"

run 0 inlay why shop.yaml
assert_matches out 'too costly: cost [0-9]+ against a threshold of [0-9]+. A force overrules'
assert_contains out "measure  inlay try --inline 'weigh' --host llvm -- COMMAND"
run 0 inlay explain too costly
assert_contains out "LLVM's estimate"
run 2 inlay try --host llvm --noinline total -- true
assert_contains err "a run of LLVM cannot be timed"
