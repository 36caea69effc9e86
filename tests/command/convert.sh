#!/usr/bin/env bash
# inlay convert
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SAMPLES/x6-current-policy-data.xml" app.xml

# With no -o it writes the sidecar, and keeps one that exists.
run 0 inlay convert app.xml
assert_empty out
assert_contains app.yaml '- name: "Demo.App:Main():int"'
echo '# edited' >>app.yaml
run 2 inlay convert app.xml
assert_contains err 'app.yaml exists and may hold edits; use --force'
assert_contains app.yaml '# edited'
run 0 inlay convert app.xml --force
assert_lacks app.yaml '# edited'
run 2 inlay convert app.yaml --force --method Idle
assert_contains err 'app.yaml would be written over itself'
mkdir v1.0
cp app.xml v1.0/dump
run 0 inlay convert v1.0/dump --to jit-hex
assert_contains err 'failed calls (2) are left out'
assert_contains v1.0/dump.jit-hex.xml '<Token>06000003</Token>'

# The form follows --to, or else the ending.
run 0 inlay convert app.xml -o direct.xml
run 0 inlay convert app.yaml -o app.inlay
run 0 inlay convert app.inlay -o again.XML
assert_same again.XML direct.xml
assert_contains direct.xml '<ExtendedDefaultPolicy m_CodeSize="4" m_IsForceInlineKnown="True" />'
assert_contains direct.xml '<InlineCount>5</InlineCount>'
assert_contains direct.xml '<HotSize>96</HotSize>'
assert_equal "$(stat -c %A app.inlay | tr -dc w)" ''
run 0 inlay convert direct.xml -o app.inlay
run 0 inlay convert app.xml --to jit-decimal -o old.xml
assert_contains old.xml '<Token>100663299</Token>'
run 0 inlay convert app.xml -o named.jit-hex.xml
assert_same named.jit-hex.xml v1.0/dump.jit-hex.xml
run 0 inlay convert app.xml -o named.jit-decimal.xml
assert_same named.jit-decimal.xml old.xml
run 0 inlay convert app.xml -o app.v2
assert_contains err 'so app.v2 gets XML'
for name in wrong.xml wrong.inlay.gz wrong.jit-hex.xml wrong.json; do
    run 2 inlay convert app.xml --to yaml -o "$name"
    assert_contains err "use .yaml"
    [[ ! -e $name ]] || fail "$name was written"
done
run 2 inlay convert app.xml --to jit-decimal -o wrong.jit-hex.xml
run 0 inlay convert app.xml --to jit-hex -o checked.xml
assert_same checked.xml named.jit-hex.xml
run 2 inlay convert app.xml --to json
assert_contains err "not 'json'"

# Pipes.
inlay convert app.xml --to image -o - | inlay convert - >piped.yaml
assert_same piped.yaml app.yaml

# A failure leaves the old file whole, and nothing beside it.
mkdir kept
cp app.yaml kept/old.xml
without_room() (
    trap '' XFSZ
    ulimit -f 1
    inlay "$@"
)
run 2 without_room convert app.xml -o kept/old.xml
assert_contains err 'kept/old.xml: cannot write'
echo 'methods: [' >broken.yaml
run 2 inlay convert broken.yaml -o kept/old.xml
assert_same kept/old.xml app.yaml
assert_equal "$(ls -A kept)" old.xml

# --method cuts whole methods out, and keeps what holds for the script.
cat >many.yaml <<'END'
rules: [{callee: Log}]
methods:
- {name: "A:One()", calls: [{name: "B:Two()", offset: 1, inline: false}]}
- {name: "B:Two()", calls: []}
- {name: "C:Three()", calls: []}
END
run 0 inlay convert many.yaml --method Three --method 'A:*' -o -
assert_same out <<'END'
version: 1
unlisted-methods: jit
unlisted-calls: jit
rules:
- {callee: "Log", inline: true}
methods:
- name: "A:One()"
  calls:
  - {name: "B:Two()", offset: 1, inline: false}
- name: "C:Three()"
  unlisted-calls: noinline
  calls: []
END
run 1 inlay convert many.yaml --method One --method Four -o none.yaml
assert_contains err "no method matches 'Four'"
[ ! -e none.yaml ] || fail 'a script was written although a pattern matched nothing'

# Turning a failure into an inline by hand leaves the calls inside it to the JIT.
sed -e 's/inline: false/inline: true/' -e '1i version: 1' many.yaml | inlay convert - --to xml >forced.xml
assert_equal "$(grep -c '<UnlistedCalls>jit</UnlistedCalls>' forced.xml)" 1

# A typed sidecar leaves the rest to the JIT, whatever is done to it.
fallbacks() {
    inlay show "$1" --json | jq -r '"\(.unlisted_methods) \(.unlisted_calls)"'
}
echo 'rules: [{callee: Log}]' >rules.yaml
run 0 inlay check rules.yaml
assert_empty err
for form in xml yaml inlay; do
    run 0 inlay convert rules.yaml -o "typed.$form"
    assert_equal "$(fallbacks "typed.$form")" "jit jit"
    run 0 inlay edit many.yaml --inline Two -o "typed.$form"
    assert_equal "$(fallbacks "typed.$form")" "jit jit"
    inlay show "typed.$form" --detailed --method One >typed.txt
    assert_equal "$(fallbacks typed.txt)" "jit jit"
done
run 2 inlay convert rules.yaml --to JIT-hex -o rules.jit-hex.xml
assert_contains err 'would turn all inlining off'

# CoreCLR's XML refuses the rest, and its detailed view says so.
inlay show "$SAMPLES/x6-current.xml" --detailed >dump.txt
assert_equal "$(fallbacks dump.txt)" "noinline noinline"

# Files as Windows saves them.
for file in app.xml app.yaml "$SAMPLES/t7-verbose.txt"; do
    sed 's/Demo/Démo/' "$file" >clean
    inlay convert clean -o - >expected
    assert_contains expected 'Démo.App:Main'
    for encoding in UTF-8 UTF-16LE UTF-16BE; do
        { printf '\xef\xbb\xbf' && sed 's/$/\r/' clean; } | iconv -f UTF-8 -t "$encoding" >saved
        run 0 inlay convert saved -o -
        assert_same out expected
    done
done
