#!/usr/bin/env bash
# Which findings why gives for a recording, in what order, and to whom.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

seed=$SOURCE_DIR/tests/fuzz/findings/app.yaml

# findings [SED-SCRIPT [OPTION...]]: prints the kinds of the findings of the recording, after that edit.
findings() {
    sed "${1-}" "$seed" >edited.yaml
    run 0 inlay why edited.yaml --json "${@:2}"
    jq -r '[.findings[].kind] | join(" ")' out
}

cure_has() {
    jq -r --arg kind "$1" '.findings[] | select(.kind == $kind) | .cure' out >cure
    assert_contains cure "$2"
}

# The escape has the smallest callee and the largest gain. App:Scan has the largest callee and no gain.
assert_equal "$(findings)" "escape no_profile static_delegate refused_call"
assert_same <(jq -c '.findings[0] | [.method, .root, .file, .line, .share, .gain > 0.2, .rules, .command]' out) <<'END'
["Box:Score()","App:Make()","/home/ann/shop/App/App.cs",21,0.21,true,["--inline 'Box:Score' --in 'App:Make' --depth 1"],"inlay try --inline 'Box:Score' --in 'App:Make' --depth 1 -- COMMAND"]
END
assert_equal "$(jq -c '.findings[1:] | map([.gain, .rules == [], .command == null])' out)" \
    '[[0.15,true,true],[0.1,true,true],[null,false,false]]'
assert_equal "$(findings '' --method App:Poll)" no_profile

run 0 inlay why "$seed"
assert_contains out "Not shown: 1 smaller finding"
assert_lacks out "These calls were not inlined"
assert_equal "$(tail -n 1 out)" "Next, measure the first: inlay try --inline 'Box:Score' --in 'App:Make' --depth 1 -- COMMAND"
(($(wc -l <out) <= 45)) || fail "the report does not fit on a screen"

# Each diagnosis needs its evidence.
assert_equal "$(findings "s/only-escape: 'yes'/none: ''/")" "no_profile static_delegate refused_call"
assert_equal "$(findings "s/NEWSFAST/CHKCASTCLASS/")" "no_profile static_delegate refused_call"
assert_equal "$(findings "s/only-escape:/obstacle: has exception handling, &/")" "no_profile static_delegate refused_call"
assert_equal "$(findings "s/untiered: stackalloc/untiered: unknown/")" "escape unguessed_target static_delegate refused_call"
assert_lacks out Seal
findings "s/untiered: stackalloc/none: ''/; s/ in-sealed-class//" >/dev/null
cure_has unguessed_target Seal
assert_equal "$(findings "s/100% Gauge:Read/40% Gauge:Read; 30% Dial:Read/")" "escape static_delegate refused_call"

# Another allocation's time is no gain: that of an array in the same statement, or one before an inline that never ran.
assert_equal "$(findings "s/NEWSFAST/NEWARR_1_VC/")" "no_profile static_delegate refused_call"
assert_equal "$(findings "s/receives-new: Box/receives-new: array/")" "no_profile static_delegate refused_call"
assert_equal "$(findings "s/NEWSFAST/NEWARR_1_VC/; s/receives-new: Box/receives-new: array/")" \
    "escape no_profile static_delegate refused_call"
in_inline="s|new-at: 0-0|new-at: 5/0-0|; s/0x3, offset: 0, .*/0x3, offset: 5}/"
assert_equal "$(findings "$in_inline")" "escape no_profile static_delegate refused_call"
assert_equal "$(findings "$in_inline; s/samples: '10', receives-new/receives-new/")" "no_profile static_delegate refused_call"

# An object with a finalizer has this helper, and stays on the heap.
assert_equal "$(findings "s/NEWSFAST/NEWFAST/")" "no_profile static_delegate refused_call"

# Every way of bypassing the tiers must go.
findings "s/untiered: stackalloc/& aggressive-optimization/" >/dev/null
cure_has no_profile "Remove AggressiveOptimization. Move the loop"
findings "s/untiered: stackalloc/untiered: tiering-off/; s/^attributes: {/&dotnet-mode: repeatable, /" >/dev/null
cure_has no_profile "Run without --repeatable"
findings "s/untiered: stackalloc/none: ''/; s/^attributes: {/&dotnet-settings: TieredPGO=0, /" >/dev/null
cure_has no_profile "remove DOTNET_TieredPGO=0"

# A sibling project is the user's. The framework, a package without symbols and one with another's paths are not.
findings >/dev/null
cure_has refused_call "Mark Rates:Of with"
for edit in 's/assembly: Rates/assembly: System.Linq/' "s|file: /home/ann/shop/Rates/Rates.cs|file: ''|" \
    's|/home/ann/shop/Rates|/home/runner/work|' 's|/home/ann/shop/Rates|/_/src|'; do
    findings "$edit" >/dev/null
    cure_has refused_call "Rates:Of is not your code, so keep the rule"
    assert_equal "$(findings "$edit; s/reason: unprofitable inline/reason: has exception handling/")" \
        "escape no_profile static_delegate"
done

# With ten times as much time elsewhere, nothing is worth changing, and that is the last line.
sed "s/samples: '1000'/samples: '10000'/" "$seed" >tuned.yaml
run 0 inlay why tuned.yaml
assert_equal "$(tail -n 1 out)" "Nothing is worth changing: no cure that inlay knows would gain 3%."
assert_contains out App:Scan

# Calls of one method in one statement share their samples, so the first stands for all. One on another line does not.
cat >budget.yaml <<'END'
attributes: {samples: '1000'}
methods:
- name: 'App:Root()'
  calls:
  - name: 'App:Middle()'
    offset: 1
    calls:
    - {name: 'App:Add()', offset: 1, il-size: 20, inline: false, reason: inline exceeds budget,
       attributes: {call-line: '7', samples: '800'}}
    - {name: 'App:Add()', offset: 6, il-size: 20, inline: false, reason: inline exceeds budget,
       attributes: {call-line: '7'}}
END
seed=budget.yaml
assert_equal "$(findings)" budget
assert_contains out "--noinline 'App:Middle'"
assert_equal "$(findings "s/'7'}/'9'}/")" ""

# A chain of forces is cured at the unforced inline above it, unless one of them is too large for that one's budget.
cat >chain.yaml <<'END'
attributes: {samples: '1000', dotnet-version: 10.0.12}
methods:
- name: 'App:Root()'
  calls:
  - name: 'App:Wrapper()'
    il-size: 9
    calls:
    - name: 'App:Middle()'
      il-size: 20
      force-inline: true
      calls:
      - {name: 'App:Add()', offset: 1, il-size: 374, force-inline: true, inline: false, reason: inline exceeds budget,
         attributes: {samples: '800', in-loop: 'yes'}}
END
seed=chain.yaml
assert_equal "$(findings)" budget
cure_has budget App:Wrapper
assert_equal "$(findings 's/il-size: 374/il-size: 1000/')" budget
cure_has budget App:Middle
