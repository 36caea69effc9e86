#!/usr/bin/env bash
# The manual has no dead links, the messages that it quotes exist, and the guide stays short.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v python3 >/dev/null || skip "python3 is not installed"

links() {
    python3 "$SOURCE_DIR/tests/command/links.py" "$@"
}
messages() {
    python3 "$SOURCE_DIR/tests/command/troubleshooting.py" "$1" "$SOURCE_DIR/tools"
}

links "$SOURCE_DIR" || fail "the manual has dead links"
messages "$SOURCE_DIR/docs/guide/troubleshooting.md" || fail "docs/guide/troubleshooting.md is stale"
(($(cat "$SOURCE_DIR"/docs/guide/* | wc -w) < 8000)) || fail "the guide has 8,000 words or more"

# The checks find each kind of fault. The ending is a variable so that they do not find these names in this file.
md=md
mkdir -p tree/{docs,lib}
touch tree/{Makefile.am,configure.ac} "tree/docs/unlisted.$md"
printf '%s\n' '# A page' '```' '# In a block' '[code](nowhere)' '```' >"tree/docs/page.$md"
printf '[link](%s)\n' "docs/page.$md"{,#a-page,#in-a-block} "docs/gone.$md" '#here' >tree/README.md
printf '/* See %s. */\n' {docs/,,docs/old/}"page.$md" "gone.$md" >tree/lib/code.c
run 1 links tree
assert_same out <<END
README.md:3: dead link to docs/page.$md#in-a-block
README.md:4: dead link to docs/gone.$md
README.md:5: dead link to #here
lib/code.c:3: dead reference to docs/old/page.$md
lib/code.c:4: dead reference to gone.$md
docs/unlisted.$md:1: the README does not list this page
END

# shellcheck disable=SC2016 # the backquotes are Markdown's
printf '| `%s` | advice |\n' 'cannot make a folder in ...; set TMPDIR' 'cannot make a folder in ...; give up' >quoted
run 1 messages quoted
assert_same out <<<'no such message: cannot make a folder in ...; give up'
