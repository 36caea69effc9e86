#!/usr/bin/env bash
# inlay stats
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v jq >/dev/null || skip "jq is not installed"

field() {
    inlay stats --json "${@:2}" | jq -c "$1"
}

for sample in "$SAMPLES"/x[0-5]-*.xml "$SAMPLES"/x6-current*.xml; do
    assert_equal "$(field '[.methods, .inlines, .failures, .depth]' "$sample")" "[3,5,2,2]"
done

cat >app.xml <<'END'
<InlineForest>
<Rules><Rule><Callee>A:*</Callee><Verdict>inline</Verdict></Rule></Rules>
<Methods><Method><Token>06000001</Token><Inlines>
  <Inline><Name>Z:"é"\&#9;()</Name><Offset>1</Offset><Reason>small</Reason><Inlines>
    <FailedInline><Name>Z:"é"\&#9;()</Name><Offset>2</Offset><Reason>recursive</Reason></FailedInline>
  </Inlines></Inline>
  <Inline><Name>B:G()</Name><Offset>3</Offset><Reason>small</Reason></Inline>
  <Inline><Token>06000002</Token><Hash>0000000a</Hash><Offset>4</Offset></Inline>
</Inlines></Method></Methods>
</InlineForest>
END

run 0 inlay stats app.xml
assert_matches out '^table bytes  [1-9][0-9]*$'
sed -i '/ bytes /d' out
assert_same out <<'END'
methods      1
inlines      3
failures     1
depth        1
rules        1

  inlines  failures  commonest reasons
        2         0  small
        0         1  recursive

  inlines  failures  commonest callees
        1         1  Z:"é"\\x09()
        1         0  06000002:0000000a
        1         0  B:G()
END

assert_equal "$(field .callees app.xml --top 1)" '[{"callee":"Z:\"é\"\\\\x09()","inlines":1,"failures":1}]'
assert_equal "$(field '.reasons[1]' app.xml)" '{"reason":"recursive","inlines":0,"failures":1}'
assert_equal "$(field '[.reasons, .callees]' app.xml --top 0)" '[[],[]]'
assert_equal "$(field '.table_bytes > .key_bytes and .key_bytes > 0' app.xml)" true
assert_equal "$(field '[.methods, .depth, .reasons]' - <<<'<InlineForest/>')" '[0,0,[]]'

# A damaged record refuses the script, unless --lenient drops it.
sed 's/<Offset>3/<Offset>three/' app.xml >damaged.xml
run 2 inlay stats damaged.xml --json
assert_matches err '^damaged.xml:7:[0-9]+: '
assert_empty out
run 0 inlay stats damaged.xml --json --lenient
assert_matches err '^damaged.xml:7:[0-9]+: warning: '
assert_equal "$(jq .methods out)" 0

# A recorded failure has no signature, but is the same callee.
echo 'methods: [{name: "A:M()", calls: [{name: "A:F(int)", id: 0x1, offset: 1}, {name: "A:F", id: 0x1, offset: 6, inline: false}]}]' >both.yaml
assert_equal "$(inlay stats both.yaml --json | jq -c .callees)" '[{"callee":"A:F(int)","inlines":1,"failures":1}]'

# The entry points of on-stack replacement are one tier.
cat >tiers.yaml <<'END'
methods:
  - {name: "A:M()", variant: tier0, calls: []}
  - {name: "A:M()", variant: tier1+osr@5, attributes: {hot-size: "10", cold-size: "2"}, calls: [{name: "A:F()", offset: 1}]}
  - {name: "A:M()", variant: tier1+osr@9, attributes: {hot-size: "30"}, calls: [{name: "A:F()", offset: 1, inline: false}]}
END
inlay stats tiers.yaml | grep -A 2 ' tier$' >out
assert_same out <<'END'
  methods   inlines  failures  code bytes  tier
        1         0         0           ?  tier0
        2         1         1          42  tier1+osr
END
assert_equal "$(field .tiers tiers.yaml --failed)" '[{"tier":"tier1+osr","methods":1,"inlines":0,"failures":1,"size":30}]'
