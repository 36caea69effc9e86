#!/usr/bin/env bash
# The man page and docs/reference/commands.md say what --help says.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v groff >/dev/null || skip "groff is not installed"

"$SOURCE_DIR/tools/manual" markdown "$INLAY" >commands.md
diff -u "$SOURCE_DIR/docs/reference/commands.md" commands.md || fail "docs/reference/commands.md is stale: run tools/dev docs"

# The page renders without a warning, and has every word of the help, in order.
run 0 groff -man -ww -Tascii -P-cbou -rLL=1000n "$BUILD_DIR/inlay.1"
assert_empty err
words() {
    tr -s ' \n' '\n' | grep -vxE '|(Usage|Commands|Options|Examples):?'
}
{
    inlay --help
    for command in $(commands); do
        inlay "$command" --help
    done
} | words >help_words
words <out >page_words
diff --minimal help_words page_words >changes || true
assert_matches changes '^> NAME$'
assert_equal "$(grep "^<" changes)" ""
