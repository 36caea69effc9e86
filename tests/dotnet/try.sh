#!/usr/bin/env bash
# inlay try, on a program that prints a cost which depends only on what was inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/Frames.cs"
cost=(--metric 'cost (\d+)')

run 0 inlay try --inline Frames:Step "${cost[@]}" --asm -o rules.yaml -- dotnet app.dll
assert_matches out '^1 decision changed in 1 method; code size [0-9]+ -> [0-9]+ bytes'
assert_contains out "now inlined: Frames:Step(int):int"
assert_matches out '^- +call +.*Frames:Step'
assert_contains out "200 -> 150, over 5 pairs of runs"
assert_contains out "faster: speed +33.3% (95% interval +33.3% to +33.3%)"
assert_contains rules.yaml "unlisted-methods: jit"

run 0 inlay try rules.yaml --noinline Frames:Rare "${cost[@]}" --higher-is-better --runs 2 --json -- dotnet app.dll
for member in '"changed": 2' '"speedup": 0.5' '"low": 0.5' '"high": 0.5' '"verdict": "slower"'; do
    assert_contains out "$member"
done

# Rules that agree with the JIT, or match nothing, are not timed.
run 0 inlay try --inline Frames:Tiny --inline Frames:Rare --noinline Frames:Step --inline Nobody --json -- \
    sh -c 'echo >>runs; exec dotnet app.dll'
assert_contains out '"changed": 0'
assert_contains out '"speedup": null'
assert_contains err "No decision changed"
assert_contains err "--inline 'Nobody' decided no call"
assert_equal "$(wc -l <runs)" 2

# The two sides of a pair get the same single core.
run 0 inlay try --inline Frames:Wrong "${cost[@]}" --together --runs 2 -- \
    sh -c 'grep Cpus_allowed_list /proc/self/status >>cores; exec dotnet app.dll'
assert_matches <(tail -n 2 cores | uniq -d) ':\s*[0-9]+$'
assert_contains out "unclear: speed +0.0%"
assert_contains err "with the change, the command printed '43' in place of '42'"

# Only the first timed pair prints something else with the change.
cat >once <<'END'
dotnet app.dll >printed
grep -q 'cost 150' printed && echo >>changed && [[ $(wc -l <changed) == 2 ]] && sed -i s/42/41/ printed
cat printed
END
run 0 inlay try --inline Frames:Step "${cost[@]}" --runs 3 -- bash once
assert_contains err "with the change, the command printed '41' in place of '42'"
assert_lacks out "To keep it"

# Only the second run, which has the change, compiles Spin.
cat >longer <<'END'
[[ -e seen ]] || { touch seen; exec dotnet app.dll; }
exec dotnet app.dll spin
END
run 0 inlay try --inline Frames:Step --inline Frames:Hot --metric wall --runs 1 --json -- bash longer
assert_contains out '"changed": 1,'
assert_contains out '"uncompared": 1,'
assert_contains err "1 other decision may have changed too"
assert_matches err '^Wall time: [0-9.]+ -> [0-9.]+ s, over 1 pair'
rm seen
run 0 inlay try --inline Frames:Hot --time 0.01 -- bash longer
assert_contains out "now inlined: Frames:Hot"
assert_contains out "Only the run with the change reached these calls"
assert_matches out '^CPU time: [0-9.]+ -> [0-9.]+ s, over 3 pairs'

run 2 inlay try --inline Frames:Crash -- dotnet app.dll
assert_contains err "with the change, the command exited with 3"
assert_contains err "| cost 200 answer 42"
run 2 inlay try --inline Frames:Step --metric '(\d+) ms' -- dotnet app.dll
assert_contains err "printed no line that matches the metric"
assert_contains err "| cost 200 answer 42"
run 2 inlay try --inline Frames:Step --timeout 0.1 -- sleep 60
assert_contains err "with the JIT's own choices, the command did not end within 0.1 s"
run 2 inlay try --inline Frames:Step -- true
assert_contains err "no .NET process was hooked"
run 2 inlay try --inline Frames:Step -- ./missing
assert_contains err "cannot run ./missing"
run 2 inlay try --inline Frames:Step --together --metric wall -- true
assert_contains err "use CPU time"
run 2 inlay try -- true
assert_contains err "try needs a script"
