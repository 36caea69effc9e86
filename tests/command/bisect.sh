#!/usr/bin/env bash
# inlay bisect, on a host that is a shell script.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

mkdir tmp
export TMPDIR=$SCRATCH/tmp

# Main inlines Outer, which inlines Bug; Other inlines Bug itself; 200 inlines are of no account.
{
    cat <<'END'
version: 1
unlisted-methods: jit
methods:
  - name: "A:Main()"
    token: 0x06000001
    calls:
      - {name: "A:Left()", token: 0x06000005, offset: 1, calls: []}
      - {name: "A:Failed()", token: 0x06000007, offset: 2, inline: false}
      - name: "A:Outer()"
        token: 0x06000002
        offset: 6
        calls:
          - {name: "A:Bug()", token: 0x06000003, offset: 2, calls: [{name: "A:Leaf()", offset: 0, calls: []}]}
  - name: "A:Filler()"
    calls:
END
    for i in {1..200}; do echo "      - {name: 'A:F$i()', offset: $i, calls: []}"; done
    cat <<'END'
  - name: "A:Other()"
    token: 0x06000004
    calls:
      - {name: "A:Bug()", token: 0x06000003, offset: 8, calls: []}
      - {name: "A:Right()", token: 0x06000006, offset: 9, calls: []}
END
} >app.yaml
inlay convert app.yaml -o app.xml

cat >paths <<'END'
06000001:0 06000005:0@1
06000001:0 06000002:0@6
06000001:0 06000002:0@6 06000003:0@2
06000004:0 06000003:0@8
06000004:0 06000006:0@9
END

# host CODE: runs CODE, in which each of these functions says whether that call was inlined. Its recording is always
# the same, since bisect asks of it only which methods were compiled.
cat >host <<'END'
#!/usr/bin/env bash
echo run >>"$SCRATCH/runs"
trial=$SCRATCH/trial.xml
"$INLAY" convert "$INLAY_SCRIPT" -o "$trial"
cp "$SCRATCH/app.xml" "$INLAY_RECORD"
mapfile -t verdicts < <("$INLAY" query "$INLAY_SCRIPT" "$SCRATCH/paths")
left() { [ "${verdicts[0]}" = inline ]; }
outer() { [ "${verdicts[1]}" = inline ]; }
bug() { [ "${verdicts[2]}" = inline ]; }
other_bug() { [ "${verdicts[3]}" = inline ]; }
right() { [ "${verdicts[4]}" = inline ]; }
# A vetoed Outer is compiled by itself, and a compiler that is free to inlines Bug there.
jit_bug() { ! outer && grep -q '<UnlistedMethods>jit' "$trial" && ! grep -q '<Callee>A:Bug' "$trial"; }
cd /
eval "$1"
END
chmod +x host

# bisect STATUS CODE [OPTION]...
bisect() {
    rm -f runs out.xml
    run "$1" inlay bisect "${script:-app.yaml}" --host own -o out.xml "${@:3}" -- ./host "$2"
    assert_equal "$(ls -A tmp)" ''
}

bisect 0 '! bug && ! jit_bug'
assert_same out <<END
culprit:
  A:Main()
    A:Outer() at 6
      A:Bug() at 2
out.xml still fails, with 2 of 206 inlines
cured: the whole script passes with the culprit vetoed only there
$(wc -l <runs) runs
END
(($(wc -l <runs) <= 25)) || fail 'more than 2 log2 N + 10 runs'
assert_equal "$(grep -o '<Name>[^<]*' out.xml | xargs)" '<Name>A:Main() <Name>A:Outer() <Name>A:Bug()'
assert_matches err '^inlay: trial 4: 103 inlines, 206 in question: fails \(exit 1\)$'

bisect 0 '! { bug && right; }'
assert_contains out '2 culprits fail only together'
assert_contains out 'A:Bug() at 2'
assert_contains out 'A:Right() at 9'
assert_contains out 'with 3 of 206 inlines'

bisect 0 '! bug && ! other_bug'
assert_contains out 'not cured: the whole script still fails with the culprit vetoed only there'
assert_matches out '^cured: .* at every site'
bisect 0 '! bug && ! other_bug' --by callee
assert_contains out 'culprit, here and at 1 other site:'
assert_lacks out 'not cured'
assert_matches out '^cured: .* at every site'
bisect 0 '! bug && ! right'
assert_equal "$(grep -c '^not cured' out)" 2
assert_contains out 'something else fails too'

# Each way to fail. The variables are the host's.
# shellcheck disable=SC2016
{
    bisect 0 '! left || kill -KILL $$'
    assert_contains out 'A:Left() at 1'
    assert_contains err 'fails (Killed)'
    bisect 0 '! left || exit 134'
    assert_contains err 'fails (Aborted)'
    bisect 0 '! right || [ $(($(wc -l <"$SCRATCH/runs") % 3)) != 0 ]' --repeat 3
    assert_contains out 'A:Right() at 9'
}
bisect 0 'outer && ! bug && exit 125; ! right'
assert_contains out 'A:Right() at 9'
bisect 1 'outer && ! bug && exit 125; ! bug'
assert_contains out 'skipped trials hide whether one of these is to blame'
assert_contains out 'A:Main() > A:Outer() at 6 > A:Bug() at 2'
bisect 2 'exit 255'
assert_contains err 'asks to stop'
bisect 1 'sleep 1000' --timeout 0.5
assert_contains err 'no inlines: fails (timed out)'

# Every trial reads the whole of the input.
# shellcheck disable=SC2016
echo order | bisect 0 '[ "$(cat)" = order ] || exit 255; ! bug'
assert_contains out 'A:Bug() at 2'

# The ends.
bisect 1 true
assert_contains err 'passes under the script'
bisect 1 'echo broken anyway; false'
assert_contains err 'also fails without'
assert_contains err '| broken anyway'
bisect 2 ./missing
assert_contains err 'the command could not be started'
bisect 1 'exit 125'
assert_contains err 'skips one end'
# shellcheck disable=SC2016
bisect 1 '! grep -q "<UnlistedMethods>jit" "$trial"'
assert_contains err 'leaves to the compiler'
[ ! -e out.xml ] || fail 'a search that never started wrote a script'

# With a good script, an inline that was lost can be the culprit too.
inlay edit app.yaml -o slow.yaml --noinline Outer --noinline 'F1?' --inline Failed >/dev/null
script=slow.yaml bisect 0 bug --good app.yaml
assert_contains out 'culprit, by not being inlined:'
assert_contains out 'with 1 of 12 changes'
assert_contains out 'cured: the whole script passes with the culprit inlined only there'
assert_equal "$(grep -c '<Inline>' out.xml)" 203
bisect 0 '! bug' --good slow.yaml
assert_contains out 'A:Bug() at 2'
assert_lacks out 'the cause may be there'

# The inlines of a good script from another build would match nothing.
for rebuild in 's/0x06000002/0x06000012/' 's/^        offset: 6/        offset: 7/'; do
    sed "$rebuild" app.yaml >other-build.yaml
    script=slow.yaml bisect 2 bug --good other-build.yaml
    assert_contains err 'the good script is of another build, in which a call of A:Outer()'
done

# Nobody has listed the inlines inside a forced call, so it may be innocent itself.
inlay edit slow.yaml -o forced.yaml --inline Outer >/dev/null
script=forced.yaml bisect 0 '! outer'
assert_contains out 'the cause may be there'

# The variants of one root are cured together.
sed -n '4,13p' app.yaml | sed 's/^    token: 0x06000001/&\n    variant: tier1/' | cat app.yaml - >variants.yaml
# shellcheck disable=SC2016
script=variants.yaml bisect 0 '! grep -A1 "<Inline>" "$trial" | grep -q 06000005'
assert_contains out 'cured: the whole script passes with the culprit vetoed only there'
assert_lacks err 'the script has tiers'

# An interrupted search keeps its best result, and stops the command.
rm -f runs out.xml
mkfifo waiting
# shellcheck disable=SC2016
"$INLAY" bisect app.yaml --host own -o out.xml -- ./host \
    '[ "$(wc -l <"$SCRATCH/runs")" -lt 6 ] || { echo $$ >"$SCRATCH/waiting"; exec sleep 1000; }; ! bug' 2>err &
read -r sleeper <waiting
kill -TERM $!
run 143 wait $!
assert_equal "$(grep -c '<Inline>' out.xml)" 51
! kill -0 "$sleeper" 2>/dev/null || fail 'the command outlived the search'
assert_equal "$(ls -A tmp)" ''

printf 'rules: [{callee: Bug, inline: true}]\n' | cat - app.yaml >ruled.yaml
script=ruled.yaml bisect 2 false
assert_contains err "the rule --inline 'Bug'"
for option in --by=root --timeout=0 --timeout=nan --timeout=1s --repeat=0 --output=- --output=./app.yaml; do
    bisect 2 false "$option"
    [ ! -e runs ] || fail "$option was accepted"
done

# An output that cannot be written is refused before any trial.
run 2 inlay bisect app.yaml -o nowhere/out.yaml -- touch started
assert_contains err "cannot write 'nowhere/out.yaml'"
[[ ! -e started ]] || fail "the command ran"
