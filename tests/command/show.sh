#!/usr/bin/env bash
# inlay show
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v jq >/dev/null || skip "jq is not installed"

sample=$SAMPLES/t7-verbose.txt

run 0 inlay show "$sample"
assert_empty err
assert_same out <<'END'
Inlines into 06000001 [via ExtendedDefaultPolicy] Demo.App:Main():int:
  [INL01 IL=0005 06000002] [INLINED: below ALWAYS_INLINE size] Demo.App:Add(int,int):int
  [INL02 IL=0012 06000002] [INLINED: below ALWAYS_INLINE size] Demo.App:Add(int,int):int
  [INL03 IL=0024 06000003] [INLINED: profitable inline guarded devirt unboxed] Demo.Box`1[int]:Get():int:this
    [INL04 IL=0001 06000004] [INLINED: aggressive inline attribute] Demo.App:<Main>g__Twice|0_0(int):int
    [INL00 IL=0009 06000005] [FAILED: too many il bytes] Demo.App:Fail()
  [INL00 IL=0031 06000080] [FAILED: noinline per IL/cached result] System.Console:WriteLine(int)
  [INL05 IL=???? 06000006] [INLINED: below ALWAYS_INLINE size] Demo.App:Zero():int

Inlines into 06000007 [via ExtendedDefaultPolicy] Demo.App:Idle():
END

# --callee keeps a call's parents, and its ordinal.
run 0 inlay show "$sample" --callee Fail --callee 'App:Z?ro' --brief
assert_same out <<'END'
Inlines into Demo.App:Main():int:
  [INLINED: profitable inline guarded devirt unboxed] Demo.Box`1[int]:Get():int:this
    [FAILED: too many il bytes] Demo.App:Fail()
  [INLINED: below ALWAYS_INLINE size] Demo.App:Zero():int
END
run 0 inlay show "$sample" --callee Zero
assert_contains out '[INL05 '
run 0 inlay show "$sample" --method Idle --brief
assert_same out <<<'Inlines into Demo.App:Idle():'

run 1 inlay show "$sample" --method Add
assert_contains err "no method matches 'Add'"
assert_empty out
run 1 inlay show "$sample" --method Idle --callee Add
assert_contains err "no call in those methods matches 'Add'"
run 1 inlay show "$SAMPLES/x4-hex.xml" --callee Add
assert_contains err "no call matches 'Add'; none has a name"
run 0 inlay show "$SAMPLES/x4-hex.xml" --brief
assert_contains out '] 06000002:98e01476'
run 2 inlay show "$sample" --brief --detailed

# The detailed view reads back, whatever the text in it.
inlay convert - >awkward.yaml <<'END'
version: 1
unlisted-methods: legacy
attributes: {id-scheme: "a b"}
rules:
- {callee: "A:B(int, int)", root: "x\_y ;; z", offset: unknown, inline: false}
methods:
- name: "[via x] \e[31m\nInlines into A:B():"
  variant: tier1+osr@7
  id: 0x12
  unlisted-calls: inline
  calls:
  - {name: "[a] b(c) d ;; e <-- f\_", token: 0x06000002, reason: "a] b", offset: 3}
  - {hash: 7, offset: 3, inline: false}
  - {name: "callee", token: 1, unboxed: true, calls: [{unidentified: true, offset: 1}]}
  - {name: "\_", token: 2}
- {name: "Demo.App:Main():int", token: 0x06000001, calls: []}
END
run 0 inlay show awkward.yaml --detailed
assert_contains out '06000001 [hash=00000000] Demo.App:Main():int:'
assert_contains out 'id=0000000000000012 variant=tier1+osr@7'
assert_lacks out $'\e'
mv out detailed.txt
run 0 inlay convert detailed.txt -o -
assert_empty err
assert_same out awkward.yaml

for script in "$SAMPLES"/*.xml "$SAMPLES"/t*.txt; do
    inlay show --detailed "$script" >detailed.txt 2>/dev/null
    run 0 inlay show --detailed detailed.txt
    assert_empty err
    assert_same out detailed.txt
done

# The other views lack the hashes, and XML has altered this sample's names.
# What follows a semicolon is a remark, which is not read.
inlay show "$SAMPLES/x6-current.xml" >plain.txt
run 0 inlay show plain.txt
sed 's/ ; .*//' plain.txt | assert_same out
assert_contains err "plain.txt:2:3: warning: this looks like 'inlay show' without --detailed"

# Only a terminal gets colour.
on_terminal() {
    script -qec "$(printf '%q ' "$INLAY" "$@")" /dev/null </dev/null
}
NO_COLOR='' run 0 on_terminal show "$sample"
assert_contains out $'\e[31m[FAILED: too many il bytes]\e[0m'
NO_COLOR=1 run 0 on_terminal show "$sample"
assert_lacks out $'\e'

# A recorded failure has no signature. Its id tells which overload it is, if the script names that one anywhere.
cat >overloads.yaml <<'END'
methods:
  - name: "A:Main()"
    calls:
      - {name: "A:Clip(int):int", id: 0x1, offset: 1}
      - {name: "A:Clip", id: 0x1, offset: 6, inline: false}
      - {name: "A:Clip", id: 0x2, offset: 11, inline: false}
      - {name: "A:Never", id: 0x3, offset: 16, inline: false}
END
run 0 inlay show overloads.yaml --callee 'A:Clip(int):int'
assert_equal "$(grep -o 'IL=[0-9]*' out | xargs)" "IL=0001 IL=0006"
assert_empty err
run 0 inlay show overloads.yaml --callee 'A:Never(int)'
assert_contains out IL=0016
assert_contains err "whose signature the script does not give"

# Tiers, sizes, samples and source lines. A failed call takes its size from another entry of its callee.
cat >facts.yaml <<'END'
version: 1
attributes: {samples: "200"}
methods:
  - {name: "A:Main()", id: 0x1, variant: tier0, il-size: 30, attributes: {hot-size: "90"}, calls: []}
  - name: "A:Main()"
    id: 0x1
    variant: tier1+osr@7
    attributes: {hot-size: "60", cold-size: "4", samples: "25", assembly: App, file: /src/A.cs, first-line: "3"}
    calls:
      - name: "A:Small()"
        token: 0x06000e01
        offset: 1
        il-size: 1
        reason: tiny
        guarded: true
        attributes: {likelihood: "60", call-line: "5", file: /src/B.cs, first-line: "8"}
        calls: [{name: "A:Big", id: 0x2, offset: 2, inline: false, reason: large, attributes: {call-line: "9"}}]
  - {name: "A:Big(int)", id: 0x2, variant: untiered, il-size: 135, attributes: {optimised: "no", process: "a (7)"}, calls: []}
END
run 0 inlay show facts.yaml
assert_same out <<'END'
Inlines into 00000000 A:Main(): ; tier0, 30 bytes of IL, 90 bytes of code

Inlines into 00000000 A:Main(): ; tier1+osr@7, 30 bytes of IL, 64 bytes of code, 12.5% of samples, A.cs:3
  [INL01 IL=0001 06000E01] [INLINED: tiny guarded] A:Small() ; likelihood 60%, 1 byte of IL, A.cs:5
    [INL00 IL=0002 00000000] [FAILED: large] A:Big ; 135 bytes of IL, B.cs:9

Inlines into 00000000 A:Big(int): ; untiered, not optimised, in a (7), 135 bytes of IL
END
run 0 inlay show facts.yaml --brief --method Main --depth 0
assert_equal "$(xargs <out)" "Inlines into A:Main(): ; tier0 Inlines into A:Main(): ; tier1+osr@7"

# Only the view that is read back states the fallbacks of a plain recording.
echo '{version: 1, unlisted-methods: jit, attributes: {id-scheme: dotnet-2}, methods: [{name: "A:F()"}]}' >recorded.yaml
run 0 inlay show recorded.yaml --brief
assert_same out <<<'Inlines into A:F():'
run 0 inlay show recorded.yaml --detailed
assert_contains out 'Inline script: unlisted-methods=jit unlisted-calls=noinline'

run 0 inlay show facts.yaml --json
assert_equal "$(jq -c '[.samples, (.methods[] | [.variant, .optimised, .size, .samples, .line])]' out)" \
    '[200,["tier0",false,90,0,null],["tier1+osr@7",true,64,25,3],["untiered",false,null,0,null]]'
run 0 inlay show facts.yaml --json --failed
assert_equal "$(jq -c '.methods[].calls[] | [.likelihood, (.calls[] | .name, .offset, .inline, .il_size, .file, .line)]' out)" \
    '[60,"A:Big(int)",2,false,135,"/src/B.cs",9]'
run 1 inlay show facts.yaml --json --failed --depth 1
assert_equal "$(jq -c .methods out)" '[]'
run 0 inlay show awkward.yaml --json
assert_equal "$(jq -c '[.unlisted_methods, .rules[0].callee, .methods[0].id]' out)" '["legacy","A:B(int, int)","0000000000000012"]'

run 0 inlay show facts.yaml --csv
assert_same out <<'END'
root,variant,process,root_size,root_samples,depth,caller,offset,file,line,callee,token,assembly,il_size,inline,reason,guarded,devirtualized,unboxed
"A:Main()",tier1+osr@7,,64,25,1,"A:Main()",1,"/src/A.cs",5,"A:Small()",0x06000e01,"App",1,true,"tiny",true,false,false
"A:Main()",tier1+osr@7,,64,25,2,"A:Small()",2,"/src/B.cs",9,"A:Big(int)",0x00000000,"App",135,false,"large",false,false,false
END
assert_equal "$(inlay show facts.yaml --csv --failed | wc -l)" 2
run 2 inlay show facts.yaml --csv --json

# A spreadsheet takes none of these names for a formula or a number.
for name in '=1+1' '+A1' '-1' '@SUM(A1)' '1E5' '.5' "'quoted"; do
    inlay show - --csv >out <<<"methods: [{token: 1, calls: [{name: \"$name\", token: 2, offset: 1}]}]"
    assert_contains out ",\"'$name\","
done
inlay show - --csv >out <<<'methods: [{token: 1, calls: [{name: ".a,\"b\"\r\n\t=c", token: 2, offset: 1}]}]'
assert_contains out ',".a,""b""\x0d\x0a\x09=c",'
