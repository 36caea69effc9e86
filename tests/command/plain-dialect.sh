#!/usr/bin/env bash
# A script of an unknown id scheme, or of --host own, gets no word of .NET's from any command, nor in the page.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

driver=$BUILD_DIR/examples/driver
words='\.NET|dotnet|DOTNET_|\bJIT\b|\bIL\b|AggressiveInlining|MethodImpl|--repeatable'

# plain STATUS COMMAND [ARGUMENT]...
plain() {
    run "$1" inlay "${@:2}"
    ! grep -E "$words|\btiers?\b|release build" out err || fail "inlay ${*:2} speaks of .NET"
    echo "$2" >>tested
}

plain 0 record --host own -o own.xml -- "$driver"
# The compiler gives a reason that .NET has too, and for which .NET has a cure.
sed -i 's|>large<|>too many il bytes<|' own.xml
sed -e '/Name="host"/d' -e '/Name="id-scheme"/d' -e 's|<Methods>|<Attribute Name="id-scheme">other-7</Attribute>&|' \
    own.xml >other.xml

for script in own.xml other.xml; do
    plain 0 check "$script"
    plain 0 show "$script"
    plain 0 show "$script" --detailed
    plain 0 stats "$script"
    plain 0 why "$script"
    assert_contains out "too many il bytes, with 27 bytes."
    plain 0 why "$script" --json
    plain 1 heat "$script"
    assert_contains err "inlay cannot take any under a compiler of your own"
    plain 0 convert "$script" -o - --to yaml
    plain 0 query "$script" </dev/null
    plain 0 edit "$script" --inline Method132 --in Method0 -o edited.xml
    assert_contains out "left to the compiler"
    plain 0 rebase edited.xml "$script" -o rebased.xml
    plain 1 diff "$script" edited.xml
    plain 1 expect --inlined Method292 --inlined Missing "$script"
    plain 1 expect --inlined Method292 --in Missing "$script"
    plain 1 replay edited.xml --verify -v -- "$driver"
    assert_contains err "refused by the compiler"
    plain 1 replay "$script" --verify -- true
    # shellcheck disable=SC2016 # the inner shell expands it
    plain 1 bisect "$script" -o culprit.xml -- sh -c '"$0" >/dev/null; false' "$driver"
    assert_contains err "also fails without the script's inlines"
    plain 2 try "$script" -- "$driver"
    assert_contains err "a run of a compiler of your own cannot be timed"
    plain 2 tune "$script" -o tuned.yaml -- "$driver"
    plain 0 explore edited.xml --diff "$script" -o page.html
    ! grep -oE "$words" page.html || fail "the page of $script speaks of .NET"
done

# With only rules, it is --host that chooses the words.
plain 0 replay --host own --inline Method132 --in Method0 -- "$driver"
assert_contains err "refused by the compiler"
plain 0 why --host own -- "$driver"
plain 2 record --host own --sample -o none.xml -- "$driver"
assert_contains err "cannot be sampled"
plain 1 explain --host own too many il bytes
assert_contains err "nothing is known of the reasons of a compiler of your own"
# shellcheck disable=SC2016
plain 2 record --host own -o none.xml -- sh -c '"$0" snapshot $PPID -o early.xml' "$INLAY"
assert_contains err "cannot be saved before it ends"
echo snapshot >>tested
plain 0 completion bash

# A new command must be added above.
inlay --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' | sort >commands
sort -u tested | assert_same commands
