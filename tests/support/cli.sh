# shellcheck shell=bash
# What the shell tests share. A test starts with
#
#     # shellcheck source=tests/support/cli.sh
#     . "$(dirname "$0")/../support/cli.sh"
#
# and is then in a scratch folder of its own, which is removed when it ends. It ends at the first
# assertion or command that fails. To run one by hand: BUILD_DIR=build bash tests/command/NAME.sh
#
#     $INLAY       the command, which the function `inlay` also runs
#     $SAMPLES     tests/data/samples
#     $SOURCE_DIR  the top of the source tree
#     $BUILD_DIR   the top of the build tree
#     $SCRATCH     the scratch folder

set -Eeuo pipefail

SOURCE_DIR=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD_DIR=$(realpath "${BUILD_DIR:-.}")
INLAY=$(realpath "${INLAY:-$BUILD_DIR/inlay}")
SAMPLES=$SOURCE_DIR/tests/data/samples
SCRATCH=$(mktemp -d)
export SOURCE_DIR BUILD_DIR INLAY SAMPLES SCRATCH

trap 'chmod -R u+rwX "$SCRATCH"; rm -rf "$SCRATCH"' EXIT
trap '((BASH_SUBSHELL)) || echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$SCRATCH"

inlay() {
    "$INLAY" "$@"
}

# The names of the subcommands, one a line.
commands() {
    inlay --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
}

# fail MESSAGE: ends the test, naming the line of the test that led here.
fail() {
    echo "$0:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# skip REASON: ends the test as skipped.
skip() {
    echo "skipped: $*" >&2
    exit 77
}

# run STATUS COMMAND...: the command must exit with STATUS. Its output is kept in the files `out` and `err`.
run() {
    local expected=$1 actual=0
    shift
    "$@" >"$SCRATCH/out" 2>"$SCRATCH/err" || actual=$?
    [ "$actual" = "$expected" ] ||
        fail "exit status $actual, not $expected, from: $*"$'\n'"$(tail -n 40 "$SCRATCH/out" "$SCRATCH/err")"
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}

# assert_contains FILE TEXT, and its opposite. TEXT is literal, and on one line.
assert_contains() {
    grep -aqF -e "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -n 40 "$1")"
}

assert_lacks() {
    [ -f "$1" ] || fail "there is no file $1"
    ! grep -aF -e "$2" "$1" >&2 || fail "$1 has '$2'"
}

# assert_matches FILE REGEX: some line matches the extended regular expression.
assert_matches() {
    grep -aqE -e "$2" "$1" || fail "no line of $1 matches '$2':"$'\n'"$(head -n 40 "$1")"
}

# assert_same FILE EXPECTED_FILE. With no second file, the expected text is standard input.
assert_same() {
    diff -u "${2:--}" "$1" >&2 || fail "$1 is not as expected"
}

assert_empty() {
    assert_same "$1" /dev/null
}

# page_data PAGE FILTER: applies a filter of jq to the data in a page of inlay explore, or in its first part.
page_data() {
    sed -n 's|^<script id="data" type="text/plain">\(.*\)</script>$|\1|p' "$1" | cut -d . -f 2 | base64 -d | gunzip |
        jq -c "$2"
}
