#!/usr/bin/env bash
# inlay try on two commands, and on what a build makes. The compiler is the example's.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

export driver=$BUILD_DIR/examples/driver TMPDIR=$SCRATCH/temporary
mkdir temporary project
cd project
cost=(--metric 'cost (\d+)' --runs 3)

# ---- Two commands, in which no compiler need take part ----

run 0 inlay try --against 'echo cost 30; echo answer 1' "${cost[@]}" -- printf '%s\n' 'cost 20' 'answer 1'
assert_contains ../out "No inlines could be compared"
assert_contains ../out "faster: speed +50.0% (95% interval +50.0% to +50.0%)"
assert_contains ../out "The output is the same"

run 2 inlay try --against 'echo broken; exit 3' -- true
assert_contains ../err "the old command exited with 3"
assert_contains ../err broken
run 2 inlay try --against true -- no-such-program
assert_contains ../err "the new command exited with 127"

# ---- A build, whose program prints a cost that is the number of inlines ----

cat >build <<'END'
#!/bin/sh
echo built >>builds
"$driver" >listing
printf '#!/bin/sh\necho cost %s\n. ./library\n' "$(grep -c ' at ' listing)" >app
echo "echo answer 42 # $(cksum <listing)" >library
chmod +x app
END
chmod +x build
./build
mkdir ../usual
cp app library ../usual
rm builds
inlines=$(grep -c ' at ' listing)
change=(--host own --noinline Method321)
inlay replay -q "${change[@]}" -- "$driver" >../changed
fewer=$(grep -c ' at ' ../changed)

run 0 inlay try "${change[@]}" --built app --built library --run ./app "${cost[@]}" --json -- ./build
assert_equal "$(jq -c '[.before, .after | round] + [.verdict, .output, .callees[0].inlined]' ../out)" \
    "[$inlines,$fewer,\"faster\",\"same\",false]"
assert_equal "$(jq -c '[.files[].path]' ../out)" '["app","library"]'
assert_lacks ../err allocated
assert_equal "$(wc -l <builds)" 2
assert_same app ../usual/app
assert_same library ../usual/library

# The two sides of a build cannot run at once, so noise gets other advice.
# shellcheck disable=SC2016 # the inner shell expands it
run 0 inlay try "${change[@]}" --built app --run 'echo >>runs; n=$(wc -l <runs); echo cost $((n * n))' "${cost[@]::2}" --runs 2 -- ./build
assert_contains ../out "For a tighter interval, allow more --time or --runs."

# A program that fails with the change is not left in place.
run 2 inlay try "${change[@]}" --run "./app | grep -q 'cost $inlines'" --built app -- ./build
assert_contains ../err "with the change, the command exited with 1"
assert_same app ../usual/app

# Without --run it compares sizes. In a folder it looks for ELF files, and counts their code.
cat >assemble <<'END'
#!/bin/sh
mkdir -p objects
printf '.text\n.skip %s\n.data\n.skip 999\n' "$("$driver" | grep -c ' at ')" | as -o objects/app.o
echo | as -o objects/same.o
END
chmod +x assemble
run 0 inlay try "${change[@]}" -- ./assemble
assert_contains ../out "Code in objects/app.o: $inlines -> $fewer bytes ($((fewer - inlines)), -"

run 0 inlay try --host own --inline Method321 --run ./app -- ./build
assert_contains ../out "No decision changed"

# ---- Builds that cannot be compared ----

run 2 inlay try "${change[@]}" -- ./build
assert_contains ../err "built no program or object in this folder"
run 2 inlay try "${change[@]}" --built listing --built once -- sh -c './build; [ -e once ] || date >once'
assert_contains ../err "only the first of the two builds wrote once"
rm app
run 2 inlay try "${change[@]}" --built app -- sh -c '[ -e app ] || ./build'
assert_contains ../err "files that were built with the change are still in place"
run 2 inlay try "${change[@]}" --run ./app --built objects -- ./assemble
assert_contains ../err "no program that both builds wrote differs"

# ---- A compiler that runs its own code is timed itself ----

# shellcheck disable=SC2016 # the inner shell expands it
run 0 inlay try "${change[@]}" "${cost[@]}" -- sh -c 'echo cost $("$driver" | grep -c " at ")'
assert_contains ../out "$inlines -> $fewer, over 3 pairs of runs"

usage() {
    run 2 inlay try "${@:2}" -- true
    assert_contains ../err "$1"
}
usage "--against needs a command" --against ' '
usage "--against alone has neither" --against true -o rules.yaml
usage "--run is for a build, but .NET compiles while the program runs; for clang" --inline F --run ./app
usage "--runs needs --run" "${change[@]}" --runs 3
usage "cannot run --together" "${change[@]}" --run ./app --together
assert_equal "$(ls -A "$TMPDIR")" ""
