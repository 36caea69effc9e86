#!/usr/bin/env bash
# The commands on awkward shapes. Nothing is timed: quadratic work would pass the cap on CPU time many times over.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

capped() {
    (ulimit -t 30 && inlay "$@")
}

# One method with 100,000 callees, of which every other is over the budget.
awk 'BEGIN {
    print "<Method><Name>A:Root()</Name><Inlines>"
    for (i = 0; i < 100000; i++) {
        tag = i % 2 ? "FailedInline" : "Inline"
        printf "<%s><Name>C%d:F()</Name><Offset>%d</Offset><Reason>inline exceeds budget</Reason>", tag, i, i
        printf "<ILSize>20</ILSize></%s>\n", tag
    }
    print "</Inlines></Method>"
}' >wide.xml

run 0 capped why wide.xml
assert_equal "$(grep -c 'used by' out)" 5
run 0 capped explore wide.xml -o wide.html
run 1 capped expect wide.xml --inlined F
assert_contains out "50000 of 100000 calls were not inlined"

# The same in a recording, where each call's chances under a force are weighed against the root's budget.
{
    echo '<InlineForest><Attribute Name="id-scheme">dotnet-2</Attribute><Attribute Name="dotnet-version">10.0.0</Attribute><Methods>'
    sed 's/inline exceeds budget/unprofitable inline/' wide.xml
    echo '</Methods></InlineForest>'
} >recorded.xml
(ulimit -t 10 && run 0 inlay why recorded.xml)
assert_contains out "unprofitable inline"

# Many rules: some hold, some are broken, some name no callee and some no root.
awk 'BEGIN {
    print "rules:"
    for (i = 0; i < 10000; i++) {
        printf "- {callee: \"C%d:F()\", root: \"A:Root\", inline: true}\n", i
        if (i % 10 == 0)
            printf "- {callee: \"Gone%d:F\", inline: false}\n- {callee: F, root: \"Gone%d:Go\", inline: true}\n", i, i
    }
}' >rules.yaml
run 1 capped expect rules.yaml wide.xml
assert_contains out "7000 of 12000 expectations failed"
