#!/usr/bin/env bash
# What replay accepts, and what it says of the run.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Sites.dll "$SOURCE_DIR/tests/dotnet/Sites.cs"

# replay STATUS ARGUMENT...
replay() {
    run "$1" inlay replay "${@:2}" -- dotnet Sites.dll
    assert_same out <<<248
}

# refused MESSAGE INLAY-ARGUMENT...: the program must not start.
refused() {
    run 2 inlay "${@:2}" -- touch started
    assert_contains err "$1"
    [[ ! -e started ]] || fail "the program ran"
}

# Every form of a recording replays, and brings its mode along.
run 0 inlay record --repeatable -o sites.xml -- dotnet Sites.dll
inlay stats sites.xml --json >stats.json
assert_same err <<END
inlay: no source lines for Sites.dll: it was built without a PDB; build with -p:DebugType=portable
inlay: recorded $(jq .methods stats.json) methods and $(jq .inlines stats.json) inlines in sites.xml
inlay: by tier: $(jq .methods stats.json) untiered
END
assert_equal "$(tail -n 1 sites.xml)" "</InlineForest>"
replay 0 sites.xml --verify --record sites.yaml
assert_matches err "^inlay: $(jq .inlines stats.json) inlines honoured in $(jq .methods stats.json) listed methods$"
replay 0 sites.yaml --verify --quiet --record sites.inlay
assert_empty err
replay 0 sites.inlay --verify
run 0 inlay record --repeatable -o sites.xml.gz -- dotnet Sites.dll
assert_equal "$(gzip -dc sites.xml.gz | tail -n 1)" "</InlineForest>"
replay 0 sites.xml.gz --verify --record sites.yaml.gz
gzip -dc sites.yaml.gz >unpacked.yaml
assert_contains unpacked.yaml "methods:"
inlay show sites.xml >sites.txt
replay 0 sites.txt --repeatable --verify

# From here on only the program's own methods are compiled, all optimised.
export DOTNET_TieredCompilation=0
cat >names.xml <<'END'
<InlineForest><Methods>
<Method><Name>Sites:Twice(int):int</Name><Inlines>
  <Inline><Name>Sites:Small(int):int</Name><Offset>9</Offset></Inline>
</Inlines></Method>
<Method><Name>Sites:Overloads(int):int</Name><Inlines>
  <Inline><Name>Sites:Over(System.String):int</Name></Inline>
</Inlines></Method>
</Methods></InlineForest>
END

# trees_with OPTION...: prints what a listed method and two unlisted ones inline under names.xml.
trees_with() {
    replay 0 names.xml "$@" --record steered.xml
    echo "$(inlined steered.xml Sites:Twice), $(inlined steered.xml Sites:TwoEager), $(inlined steered.xml Sites:TwoLarge)"
}

assert_equal "$(trees_with --verify --verbose)" "Sites:Small@9, , "
assert_equal "$(inlined steered.xml Sites:Overloads)" Sites:Over@11
assert_contains err "inlay: 2 inlines honoured in 2 listed methods"
assert_matches err '^inlay: [0-9]+ unlisted methods optimised$'
assert_matches err '^inlay: [0-9]+ calls vetoed only because nobody listed them$'
assert_contains err "honoured: Sites:Twice(int):int > Sites:Small(int):int at 9"
assert_contains err "vetoed as unlisted: Sites:Twice(int):int > Sites:Small at 1"
assert_contains err "unlisted method: Sites:Leaves():int"
assert_equal "$(trees_with --unlisted-calls jit)" "Sites:Small@1 Sites:Small@9, , "
assert_equal "$(trees_with --unlisted-methods jit)" "Sites:Small@9, Sites:Eager@1 Sites:Eager@9, "
assert_equal "$(trees_with --unlisted-methods inline)" \
    "Sites:Small@9, Sites:Eager@1 Sites:Eager@9, Sites:Large@1 Sites:Large@9"
assert_equal "$(trees_with --strict --unlisted-methods jit --unlisted-calls inline)" "Sites:Small@9, , "

replay 0 - --verify <names.xml
assert_contains err "2 inlines honoured"

# An inline that nobody listed is a difference, unless the script itself leaves it open.
replay 1 names.xml --unlisted-calls jit --verify --verbose
assert_contains err "2 inlines added to listed trees"
assert_contains err "added as unlisted: Sites:Twice(int):int > Sites:Small(int):int at 1"
sed 's|<Methods>|<UnlistedCalls>jit</UnlistedCalls>&|' names.xml >open.xml
replay 0 open.xml --verify --record steered.xml
assert_equal "$(inlined steered.xml Sites:Twice)" "Sites:Small@1 Sites:Small@9"

# Rules come before the script, the last one wins, and a signature tells overloads apart.
assert_equal "$(trees_with --noinline Sites:Small --at 9 --noinline '*' --at 1 --inline Sites:Small --at 1)" "Sites:Small@1, , "
replay 0 --noinline 'Sites:Over(int)' --inline Sites:Never --inline Sites:Nothing --record steered.xml
assert_equal "$(inlined steered.xml Sites:Overloads)" Sites:Over@11
assert_equal "$(inlined steered.xml Sites:Twice)" "Sites:Small@1 Sites:Small@9"
assert_contains err "--noinline 'Sites:Over(int)' vetoed 1 call"
assert_contains err "--inline 'Sites:Never' matched 1 call: 0 inlined, 1 refused"
assert_contains err "warning: --inline 'Sites:Nothing' decided no call"

# A token is a pattern too.
token=$(inlay show sites.xml --method Sites:Twice | grep -om1 'IL=0001 [0-9A-F]*' | cut -d' ' -f2)
replay 0 --noinline "$token" --in Sites:Twice --record steered.xml
assert_equal "$(inlined steered.xml Sites:Twice)" ""

# A script that the JIT cannot follow.
cat >wishes.xml <<'END'
<InlineForest><Methods>
<Method><Name>Sites:Refusing(int):int</Name><Inlines>
  <Inline><Name>Sites:Never(int):int</Name><Offset>1</Offset></Inline>
</Inlines></Method>
<Method><Name>Sites:Twice(int):int</Name><Inlines>
  <Inline><Name>Sites:Small(int):int</Name><Offset>2</Offset></Inline>
</Inlines></Method>
<Method><Name>Sites:Loop(IShape):int</Name></Method>
</Methods></InlineForest>
END
replay 0 wishes.xml
assert_contains err '1 for "noinline per IL/cached result": Sites:Refusing(int):int > Sites:Never at 1'
assert_contains err "1 inline never reached"
assert_contains err "1 listed method never compiled"
replay 1 wishes.xml --verify --verbose
assert_contains err "never reached: Sites:Twice(int):int > Sites:Small(int):int at 2"
assert_contains err "never compiled: Sites:Loop(IShape):int"
assert_contains err "--verify: the tree of 2 methods differs"

# No silent nothing, even with --quiet.
sed 's/Sites:/Others:/' names.xml >others.xml
replay 1 others.xml --verify --quiet
assert_contains err "warning: the script matches no method"
replay 1 --noinline Sites.Small --verify --quiet
assert_contains err "warning: --noinline 'Sites.Small' decided no call; did you mean 'Sites:Small'?"
replay 1 --noinline 'System.*!Sites:Small' --verify --quiet
replay 1 --noinline 'Nothing Sites!Sites::Small' --verify
assert_contains err "'Nothing' matched no call"
assert_matches err "Small' vetoed [0-9]+ calls"
sed 's/>repeatable</>untiered</' sites.xml >untiered.xml
sed 's/\("dotnet-version">\)[^<]*/\17.0.1/' untiered.xml >older.xml
replay 0 older.xml --quiet
assert_contains err "warning: the script is for .NET 7.0.1, but Sites.dll ran on ${dotnet_runtimes[-1]}"
mkdir rebuilt
echo 'class Added { static void Method() { } }' >Added.cs
compile_csharp rebuilt/Sites.dll Added.cs "$SOURCE_DIR/tests/dotnet/Sites.cs"
run 1 inlay replay untiered.xml --verify --quiet -- dotnet rebuilt/Sites.dll
assert_matches err "of another build, .* such as Sites:Main.*'inlay rebase'$"
# The same names in another assembly are other methods.
compile_csharp rebuilt/Other.dll Added.cs "$SOURCE_DIR/tests/dotnet/Sites.cs"
run 0 inlay replay untiered.xml --quiet -- dotnet rebuilt/Other.dll
assert_empty err
# Overloads that print alike are no sign of another build.
compile_csharp Namesakes.dll "$SOURCE_DIR/tests/dotnet/Namesakes.cs"
run 0 inlay record --repeatable -o namesakes.xml -- dotnet Namesakes.dll
run 0 inlay convert namesakes.xml --method 'Namesakes:*' -o namesakes.yaml
run 0 inlay replay namesakes.yaml --verify -- dotnet Namesakes.dll others
assert_matches err "^inlay:   5 named like a listed method, such as Namesakes:ByEnum.*'inlay rebase'$"
compile_csharp Debug.dll -optimize- -debug "$SOURCE_DIR/tests/dotnet/Sites.cs"
run 1 inlay replay names.xml --verify --quiet --record debug.xml -- dotnet Debug.dll
assert_contains err "--verify: the tree of 2 methods differs"
assert_matches err 'of a Debug build, such as Sites:Main.* -c Release$'
DOTNET_JITMinOpts=1 replay 0 names.xml --quiet
assert_matches err 'warning: nothing was optimised: .* unset DOTNET_JITMinOpts$'
unset DOTNET_TieredCompilation
DOTNET_TC_CallCountingDelayMs=ffff replay 1 names.xml --verify
assert_matches err 'warning: nothing was optimised: .* run it for longer$'
assert_contains err "2 listed methods never optimised"

# A script sets the mode and the listed settings, and nothing else.
sed 's|<Methods>|<Attribute Name="DOTNET_gcServer">1</Attribute>&|' sites.xml >setting.xml
run 0 inlay replay setting.xml -- env
assert_lacks out gcServer
assert_contains out DOTNET_ReadyToRun=0
run 0 inlay record -o none.xml -- env
assert_lacks out DOTNET_Tiered
sed 's/>repeatable</>fast</' sites.xml >mode.xml
refused "dotnet-mode is 'fast'" replay mode.xml

sed 's/<Offset>9/<Offset>nine/' names.xml >bad.xml
refused "bad.xml:3:" replay bad.xml
refused "missing.xml" replay missing.xml
refused "needs a script" replay
refused "--unlisted-calls needs a script" replay --inline Sites:Large --unlisted-calls noinline
refused "takes noinline, jit or inline" replay names.xml --unlisted-calls maybe
refused "cannot write 'nowhere/out.xml'" record -o nowhere/out.xml
refused "cannot write 'nowhere/'" record -o nowhere/
refused "Not a directory" record -o names.xml/out.xml
refused "cannot write '.'" replay names.xml --record .
refused "record needs -o" record
