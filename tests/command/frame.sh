#!/usr/bin/env bash
# What every subcommand shares: help, usage errors, standard input and output that fails.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SAMPLES/x6-current.xml" app.xml

run 0 inlay --version
assert_matches out '^inlay [0-9]+\.[0-9]+\.[0-9]+$'

run 0 inlay --help
assert_contains out "Examples:"
assert_contains <(commands) stats
assert_equal "$(awk '/^ [A-Z].*:$/ { group = $0 } /^  replay / { print group }' out)" " Record and replay:"
for command in $(commands); do
    run 0 inlay "$command" --help
    assert_contains out "Usage: inlay $command "
    assert_matches <(sed -n '/^Examples:/,$p' out) "inlay $command "
    inlay help "$command" | assert_same out
done

refused() {
    local cause=$1
    shift
    run 2 inlay "$@"
    assert_contains err "$cause"
    assert_empty out
}
refused "no command given"
refused "unknown command 'stat'" stat
refused "unknown command 'a\\x1b[2J'" $'a\e[2J'
refused "unknown option '--verbose'" --verbose
refused "unknown option '--jsno'" stats app.xml --jsno
assert_contains err "Try 'inlay stats --help'."
refused "unknown option '-x'" stats -x app.xml
refused "--top needs a value" stats app.xml --top
refused "--json takes no value" stats app.xml --json=yes
refused "too few operands" stats
refused "unexpected operand 'more.xml'" stats app.xml more.xml
for number in 0 257 -1 +1 ' 1' 1x '' 18446744073709551617; do
    refused "--threads takes a decimal number from 1 to 256" query app.xml --threads "$number"
done
refused "missing.xml" stats missing.xml
assert_contains err "No such file"
refused "directory" stats .

# Options go anywhere, "--" ends them, and "-" is standard input: a file or a pipe.
inlay stats app.xml --json >expected
cp app.xml ./--json
inlay stats --json -- --json | assert_same expected
POSIXLY_CORRECT=1 inlay stats app.xml --json | assert_same expected
inlay stats - --json <app.xml | assert_same expected
inlay stats - --json < <(cat app.xml) | assert_same expected

# An ending means the same to every command that writes a script.
for ending in .xml .YML .inlay .jit-hex.xml .jit-decimal.xml .v2 ''; do
    run 0 inlay convert app.xml -o "converted$ending"
    run 0 inlay edit app.xml -o "edited$ending" --inline Add
    run 0 inlay rebase app.xml app.xml -o "rebased$ending"
    cmp "converted$ending" "edited$ending"
    cmp "converted$ending" "rebased$ending"
done
inlay convert app.xml --to jit-hex -o - 2>/dev/null | assert_same edited.jit-hex.xml
assert_same edited.v2 edited.xml

# An ending of another format is refused, before any program is run.
for command in "convert app.xml -o" "edit app.xml --inline Add -o" "rebase app.xml app.xml -o" "snapshot 1 -o"; do
    for name in other.{json,CSV,html,txt,json.gz,xml.bz2,xml.gz.gz}; do
        # shellcheck disable=SC2086 # several words
        run 2 inlay $command "$name"
        assert_contains err "'$name' names a format that is not a script's; use .xml, .yaml or .inlay"
    done
done
for command in {record,tune,"try --inline Add","bisect app.xml"}" -o" \
    {why,explore,"replay app.xml","expect --inlined Add"}" --record"; do
    # shellcheck disable=SC2086 # several words
    run 2 inlay $command other.json -- touch other.ran
    assert_contains err "'inlay show --json' prints a script as JSON"
done
assert_equal "$(find . -name 'other.*')" ""

# Standard output is written to, and the file behind it is not replaced.
echo earlier >appended
inlay edit app.xml -o /dev/stdout --inline Add >>appended 2>/dev/null
cat <(echo earlier) edited.xml | assert_same appended

to_full_disk() {
    inlay "$@" >/dev/full
}
for words in --version --help "stats app.xml" "check app.xml" "query app.xml"; do
    # shellcheck disable=SC2086 # several words
    run 2 to_full_disk $words <<<1:2
    assert_contains err "cannot write to standard output"
done

# A reader that leaves early ends the command, without a message.
to_closed_pipe() {
    inlay query app.xml --threads 2 < <(yes 1:2 2>/dev/null || true) | head -n 1
}
run 2 to_closed_pipe
assert_same out <<<unlisted
assert_empty err
