#!/usr/bin/env bash
# The tutorial shows the example compiler's own code and output, and the command reads the example's scripts.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# blocks LANGUAGE: writes each of the tutorial's code blocks in that language to a file LANGUAGE.LINE.
blocks() {
    awk -v language="$1" '/^```/ { file = $0 == "```" language ? language "." NR : ""; next }
        file { print > file }' "$SOURCE_DIR/docs/internals/embedding.md"
}

blocks c
example=$(cat "$SOURCE_DIR"/examples/*.c)
for block in c.*; do
    text=$(cat "$block")
    [[ $example == *"$text"* ]] || fail "the code at line ${block#c.} of docs/internals/embedding.md is not in examples/"
done

blocks text
run 0 "$BUILD_DIR/examples/compiler" .
assert_same out text.*
run 0 inlay check recorded.xml
run 0 inlay check edited.xml
