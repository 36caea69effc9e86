#!/usr/bin/env bash
# A compiler that only reads the command's variables gets record, replay, --verify, rules and bisect.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

driver=$BUILD_DIR/examples/driver
"$driver" >plain
inlines=$(grep -c ' at ' plain)

# An outer run's variables do not reach the compiler.
INLAY_SCRIPT=missing INLAY_STRICT=1 run 0 inlay record --host own -o app.xml -- "$driver"
assert_same out plain
assert_same err <<<"inlay: recorded 400 methods and $inlines inlines in app.xml"

run 0 inlay replay app.xml --verify --strict --record again.yaml -- "$driver"
assert_same out plain
assert_contains err "$inlines inlines honoured in 400 listed methods"
run 0 inlay diff app.xml again.yaml

# Sizes are not called IL.
run 0 inlay why app.xml
assert_contains out "large, with 27 bytes."
run 1 inlay expect --inlined Method292 app.xml
assert_contains out "not inlined: large (111 bytes)"

# Several processes share the recording, and one that is killed takes nothing away.
# shellcheck disable=SC2016 # the inner shell expands them
run 137 inlay record --host own -o twice.xml -- sh -c '"$0" & "$0"; wait; kill -9 $$' "$driver"
assert_contains err "recorded 800 methods and $((2 * inlines)) inlines"

# Rules say what they changed.
calls=$(grep -c 'at .*:Method321(' plain)
run 0 inlay replay app.xml --noinline Method321 -- "$driver"
assert_contains err "--noinline 'Method321' vetoed $calls calls"
assert_equal "$(grep -c 'at .*:Method321(' out)" 0
run 0 inlay replay app.xml --inline Method321 -- "$driver"
assert_contains err "--inline 'Method321' changed nothing"
run 0 inlay replay --host own --inline Method292 --in Method0 --noinline Method132 -- "$driver"
assert_contains err "--inline 'Method292' --in 'Method0' matched 1 call: 1 inlined"
assert_contains err "--noinline 'Method132' --in 'Method0' changed nothing"

# The options that override a script's fallbacks reach the compiler.
run 0 inlay replay --host own --unlisted-methods noinline -- "$driver"
assert_lacks out ' at '
run 0 inlay replay --host own --strict --inline Method209 --in Method5 -- "$driver"
assert_equal "$(grep -c ' at ' out)" 1
cat >one.yaml <<END
version: 1
methods:
- name: Demo.Class0:Method3(int):int
  calls: []
END
run 1 inlay replay one.yaml --host own --unlisted-calls jit --verify -v -- "$driver"
assert_contains err "added as unlisted: Demo.Class0:Method3(int):int > Demo.Class32:Method321(int):int at 1"

# What the compiler cannot do fails --verify, with its reason.
run 0 inlay edit app.xml --inline Method132 --in Method0 -o illegal.xml
run 1 inlay replay illegal.xml --verify -- "$driver"
assert_contains err '1 for "has exception handling": Demo.Class0:Method0(int):int > Demo.Class13:Method132'

# shellcheck disable=SC2016
run 0 inlay bisect app.xml -o culprit.yaml -- \
    sh -c '! "$0" | grep -A2 "^Demo.Class0:Method5(" | grep "at 1: .*Method204"' "$driver"
assert_contains out "      Demo.Class20:Method204(int):int at 1"
assert_contains out "culprit.yaml still fails, with 2 of $inlines inlines"

# A command that ignores the variables is not taken for one that obeyed.
run 0 inlay record --host own -o none.xml -- true
assert_contains err "no process opened the file that INLAY_RECORD names"
[ ! -e none.xml ] || fail "an empty recording was saved"
run 1 inlay replay app.xml --verify -- true
run 2 inlay bisect app.xml -o culprit.yaml -- false
assert_contains err "the script had no effect"
# shellcheck disable=SC2016
run 2 inlay record --host own -o none.xml -- sh -c 'echo "<InlineForest><Methods><Method><Token>x</Token></Method>" >"$INLAY_RECORD"'

run 2 inlay record --host gcc -o none.xml -- true
assert_contains err "--host takes dotnet, llvm or own, not 'gcc'"
run 2 inlay replay app.xml --host dotnet -- true
assert_contains err "the script is for a compiler of your own"
run 2 inlay replay app.xml --repeatable -- true
assert_contains err "--repeatable is only for .NET"

# A method that exceeded a limit stays in the recording, and the run fails, even if the compiler ignored the error.
cat >cut.xml <<'END'
<InlineForest><Methods><Method><Name>ping</Name><Id>1</Id>
<Attribute Name="over-limit">calls are nested deeper than the limit of 1000</Attribute></Method>
END
# shellcheck disable=SC2016 # the inner shell expands it
run 2 inlay record --host own -o deep.xml -- sh -c 'cat cut.xml >"$INLAY_RECORD"'
assert_contains err "only a part of 1 method, such as ping: calls are nested deeper than the limit of 1000"
assert_contains deep.xml ping
