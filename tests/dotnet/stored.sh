#!/usr/bin/env bash
# What earlier releases recorded still steers the JIT, and a typed sidecar changes only what it mentions.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

stored=$SOURCE_DIR/tests/data/stored
compile_csharp shop.dll "$stored/Shop.cs"

# The inlines of Shop:Total in again.xml, at any depth.
inlines() {
    inlay show again.xml --method Shop:Total --json |
        jq -r '[.methods[] | .. | objects | select(.inline == true) | .name | sub("\\(.*"; "")] | join(" ")'
}

# untiered SCRIPT [OPTION]...
untiered() {
    DOTNET_TieredCompilation=0 run 0 inlay replay "$@" --record again.xml -- dotnet shop.dll
}

# With --strict, only the entries that are found by their ids are inlined.
untiered "$stored/1.0.0/dotnet-1.inlay" --strict
assert_equal "$(inlines)" "Shop:Gross Shop:Tax"

# On a busy machine the program can end before Total reaches tier 1.
for _ in {1..20}; do
    run 0 inlay replay "$stored/1.1.0/dotnet-2.yaml" --strict --record again.xml -- dotnet shop.dll
    [[ -z $(inlines) ]] || break
done
assert_equal "$(inlines)" "Plain:Of Shop:Gross Shop:Tax"
assert_contains again.xml "$(grep -o 'v1:[^<]*5:Plain' "$stored/1.1.0/dotnet-2.xml")"

untiered "$stored/1.1.0/rules.inlay"
assert_equal "$(inlines)" Shop:Gross
untiered "$stored/1.1.0/no-fallback.yaml"
assert_equal "$(inlines)" ""

echo 'methods: [{name: "Shop:Main():int", calls: []}]' >other.yaml
untiered other.yaml
assert_equal "$(inlines)" "Shop:Gross Shop:Tax"
assert_equal "$(inlay show again.xml --method Shop:Main | grep -c INLINED)" 0

cat >one-call.yaml <<'END'
methods:
- name: "Shop:Total(IPrice,int):int"
  calls: [{name: "Shop:Round(int):int", inline: false}]
END
untiered one-call.yaml --verify
assert_equal "$(inlines)" "Shop:Gross Shop:Tax"
