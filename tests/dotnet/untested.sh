#!/usr/bin/env bash
# A run that did not optimise the methods in question is no evidence, for bisect or for replay --verify.
# shellcheck disable=SC2016 # the conditions are the trial's to expand
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/WarmUp.cs"
# Only on-stack replacement optimises, and it does not depend on timing.
export DOTNET_TC_CallCountingDelayMs=ffff
long=200000
run 1 inlay record -o app.xml -- dotnet app.dll $long $long

# trial CODE: CODE may shorten a loop, going by the number of the run or by what the script inlines.
cat >trial <<END
#!/usr/bin/env bash
echo >>runs
number=\$(wc -l <runs) innocent=$long guilty=$long
inlines() { "\$INLAY" expect "\$INLAY_RUN/script.inlay" --inlined "\$1" --in Guilty &>/dev/null; }
eval "\$1"
exec dotnet app.dll \$innocent \$guilty
END
chmod +x trial

# bisect STATUS CODE
bisect() {
    rm -f runs
    run "$1" inlay bisect app.xml -o culprit.xml -- ./trial "$2"
}

# A trial that ends too soon is run again.
bisect 0 '((number % 2 == 0)) || guilty=9'
assert_matches out '^    WarmUp:Bug\(\) at'
assert_matches out '^cured: '

# If it always does, it is skipped, and the inline that gives Guilty the time is not blamed.
bisect 1 'inlines After || guilty=9'
assert_matches err 'skipped: it passes, but WarmUp:Guilty\(int\) \[tier1.*\] was never optimised'
assert_contains out 'ended before the suspects were optimised'
assert_lacks out 'culprit:'

# A method that the failure does not need may stay away.
bisect 0 '((number < 4 || number > 6)) || innocent=9'
assert_matches out '^    WarmUp:Bug\(\) at'
assert_contains err 'the failure does not need those methods'

# Neither end counts without Guilty, and nor does the cure.
bisect 1 'guilty=9'
assert_lacks err 'nothing to find'
assert_contains err 'no evidence'
bisect 1 'innocent=9; inlines Before && exec sh -c "dotnet app.dll 9 $guilty; false"; guilty=9'
assert_matches err 'no inlines: skipped: it passes, but WarmUp:Guilty'
assert_lacks out 'culprit:'
bisect 0 'inlines After && ! inlines Bug && guilty=9'
assert_matches out '^cure unknown: '
assert_lacks out 'cured'

# A failure that needs no inline may come from a tail call.
bisect 1 'dotnet app.dll $innocent $guilty; exit 1'
assert_contains err 'a tail call also loses one'

# verify STATUS ARGUMENT...: the arguments end with the program's.
verify() {
    run "$1" inlay replay --verify --quiet "${@:2}"
}

run 0 inlay record -o calm.xml -- dotnet app.dll $long 9
verify 0 calm.xml -- dotnet app.dll $long 9
verify 1 calm.xml -- dotnet app.dll 9 9
assert_matches err "none of the program's own methods .* such as WarmUp:Innocent.* was optimised"

# Another program shares the framework's methods, also in a script that names no assemblies.
compile_csharp other.dll "$SOURCE_DIR/tests/dotnet/InvestigateFilter.cs"
run 0 inlay record --repeatable -o other.xml -- dotnet other.dll
sed '/<Assembly>/d; /Name="assembly"/d' other.xml >bare.xml
run 1 inlay show bare.xml --assembly other
run 0 inlay convert other.xml --assembly 'System.*' -o framework.xml
run 0 inlay convert bare.xml --method 'System.*:* Pixel:*' -o part.xml
for script in other.xml bare.xml part.xml; do
    verify 0 $script -- dotnet other.dll
    verify 1 $script -- dotnet app.dll 0 0
    assert_contains err 'of another program'
done
run 0 inlay convert other.xml --assembly other -o own.xml
run 1 inlay bisect own.xml -o culprit.xml -- dotnet app.dll 0 0
assert_contains err 'optimised no method that holds a suspect'
# A script of the framework alone is tested by any program.
verify 0 framework.xml -- dotnet app.dll 0 0

# Every rule must decide a call, and so must every item of its lists.
rules() {
    verify "$1" --repeatable "${@:2}" -- dotnet app.dll 0 0
}
rules 1 --noinline Before --noinline Gone
assert_contains err "--noinline 'Gone' decided no call"
rules 1 --noinline 'Before WarmUp:Aftr'
assert_contains err "'WarmUp:Aftr' matched no call; did you mean 'WarmUp:After'?"
rules 1 --noinline Before --in 'Guilty Main'
assert_contains err "'Main' matched no call"
rules 0 --noinline 'Before After' --in 'Guilty Innocent'
rules 0 --noinline 'WarmUp:After() WarmUp:*'
assert_empty err
