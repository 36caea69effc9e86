#!/usr/bin/env bash
# How why groups, ranks and explains the calls of a script.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >sampled.yaml <<'END'
attributes: {id-scheme: dotnet-2, samples: '1000', samples-outside: '250'}
methods:
- {name: 'App:Run()', id: 0x1, variant: tier0, attributes: {samples: '50'}}
- name: 'App:Run()'
  id: 0x1
  variant: tier1+instrumented
  calls:
  - {name: 'Cart:Total', id: 0x2, offset: 9, inline: false, reason: too many il bytes, il-size: 135,
     attributes: {samples: '100'}}
  - {name: 'Cart:Later', id: 0x3, offset: 20, inline: false, reason: unprofitable inline, attributes: {samples: '400'}}
- name: 'App:Run()'
  id: 0x1
  variant: tier1
  attributes: {samples: '700'}
  calls:
  - {name: 'Cart:Total', id: 0x2, offset: 1, inline: false, reason: noinline per IL/cached result}
  - {name: 'Cart:Total', id: 0x2, offset: 9, inline: false, reason: noinline per IL/cached result,
     attributes: {samples: '100', call-file: /src/App.cs, call-line: '12'}}
  - {name: 'Cart:Later()', id: 0x3, offset: 20}
  - {name: "Log:It's", id: 0x4, offset: 30, inline: false, reason: unprofitable inline, attributes: {samples: '20'}}
  - {name: 'Log:Marked', id: 0x5, offset: 40, inline: false, reason: noinline per IL/cached result,
     attributes: {modifiers: static no-inlining}}
  - {name: 'Log:Marked', id: 0x5, offset: 41, inline: false, reason: noinline per IL/cached result}
  - {name: 'Log:Marked', id: 0x5, offset: 42, inline: false, reason: within catch region}
  - {name: 'Errors:Fail', id: 0x6, offset: 50, inline: false, reason: does not return}
  - {name: 'App:Loop', id: 0x7, offset: 60, inline: false, reason: too many il bytes,
     attributes: {samples: '300', long-running: 'yes'}}
END

# An earlier compilation hands on its samples, but not its refusals. A long-running callee follows the others.
run 0 inlay why sampled.yaml --json
assert_same <(jq -c '.calls[] | [.callee, .share, .reason, .cached_sites, [.sites[].offset]]' out) <<'END'
["Cart:Total",0.2,"too many il bytes",2,[9,1]]
["Log:It's",0.02,"unprofitable inline",0,[30]]
["App:Loop",0.3,"too many il bytes",0,[60]]
["Log:Marked",0,"noinline per IL (NoInlining attribute)",0,[40,41,42]]
END
assert_equal "$(jq -c '.calls[0].sites[0] | [.root, .file, .line]' out)" '["App:Run()","/src/App.cs",12]'

# The list follows the findings. A callee with a larger share, but in its own loops, is no finding.
run 0 inlay why sampled.yaml --all --top 2
assert_same out <<'END'
1000 CPU samples: 70% in optimised code, 25% in precompiled or native code, 5%
in unoptimised code.

   own  method
 75.0%  App:Run

1. Cart:Total does little in each call, and is not inlined
   where    App.cs:12, as compiled in App:Run [tier1]
   time     20.0% of the run; the likely gain is unknown
   seen     The JIT's reason is "too many il bytes", and the callee has 135
            bytes of IL. It was first refused in App:Run, and that was
            remembered. The callee's time is not in long loops.
   cure     Mark Cart:Total with
            [MethodImpl(MethodImplOptions.AggressiveInlining)].
   measure  inlay try --inline 'Cart:Total' -- COMMAND

These calls were not inlined. A share is the time in a callee's own code when
called from these sites, and is not a gain.

1. 20.0%  Cart:Total, at 2 sites
   hottest  App.cs:12 in App:Run() [tier1]
   reason   too many il bytes, with 135 bytes of IL. A force overrules it.
   cached   at 2 sites, from a refusal in that same method, or an earlier compilation of it
   cure     Move the rare paths into a separate method so that the common path
            is small, or mark the callee AggressiveInlining.
   measure  inlay try --inline 'Cart:Total' -- COMMAND

2. 2.0%  Log:It's, at 1 site
   site     offset 30 in App:Run() [tier1]
   reason   unprofitable inline. A force overrules it.
   cure     Mark the callee AggressiveInlining if a measurement shows a gain, or
            move its rare paths into a separate method.
   measure  inlay try --inline 'Log:It'\''s' -- COMMAND

Not shown: 2 other callees, with 30.0% of the time; --top N lists more.

With --check, why measures each cure that a rule can test.
Next, measure the first: inlay try --inline 'Cart:Total' -- COMMAND
END

# A run that is mostly start-up, a small callee refused where its caller throws, and calls that are not reported.
cat >early.yaml <<'END'
attributes: {id-scheme: dotnet-2, samples: '1000', samples-outside: '850'}
methods:
- name: 'App:Reject()'
  id: 0x1
  calls:
  - {name: 'Text:View', id: 0x3, offset: 1, inline: false, reason: too many il bytes, il-size: 19}
- name: 'App:Run()'
  id: 0x2
  attributes: {samples: '150', unreported-samples: '60', sampled-targets: '100% App:Step'}
  calls:
  - {name: 'Text:View', id: 0x3, offset: 1, inline: false, reason: noinline per IL/cached result}
  - {name: 'Text:View', id: 0x3, offset: 9, inline: false, reason: within catch region, attributes: {samples: '9'}}
END
run 0 inlay why early.yaml --all
assert_contains out "85% in precompiled or native code"
assert_contains out "6.0% of the time is in calls that the JIT does not report"
assert_contains out "targets  100% App:Step"
assert_contains out "cached   at 1 site, from a refusal in App:Reject(): too many il bytes"
run 0 inlay why early.yaml --method App:Reject
assert_contains out "too large only in a block that throws"
assert_lacks out App:Step

# Threads and the JIT's two passes can put a refusal that is never cached after the one that was.
cat >late.yaml <<'END'
methods:
- name: 'App:Run()'
  calls:
  - {name: 'Cart:Total', hash: 0x2, offset: 1, inline: false, reason: ldsfld of value class}
  - {name: 'Cart:Total', hash: 0x2, offset: 2, inline: false, reason: unprofitable inline}
  - {name: 'Cart:Total', hash: 0x2, offset: 3, inline: false, reason: noinline per IL/cached result,
     attributes: {samples: '1'}}
END
run 0 inlay why late.yaml --json
assert_equal "$(jq -r '.calls[0].reason' out)" "ldsfld of value class"

# The calls of a log are grouped by name, and nobody is told to edit the runtime's libraries.
cat >log.csv <<'END'
MethodBeginCompiled,Inliner,Inlinee,FailureReason
App.Run,App.Run,Cart.Total,unprofitable inline
App.Stop,App.Stop,Cart.Total,unprofitable inline
END
run 0 inlay why log.csv
assert_contains out "1. Cart:Total, at 2 sites"
sed "s/attributes: {samples: '20'}/attributes: {samples: '20', assembly: System.Linq}/" sampled.yaml >library.yaml
run 0 inlay why library.yaml --json
assert_equal "$(jq -c '[.calls[:2][].cure | contains("you cannot edit it")]' out)" '[false,true]'

# Without samples, the callee with the most sites comes first.
sed "s/samples: '[0-9]*'/none: ''/" sampled.yaml >plain.yaml
run 0 inlay why plain.yaml
assert_contains out "The script has no CPU samples"
assert_contains out "1. Log:Marked, at 3 sites"

run 0 inlay why sampled.yaml --callee Log:Marked --json
assert_equal "$(jq -c '[.ranked_by, .calls[].callee]' out)" '["sites","Log:Marked"]'
run 1 inlay why sampled.yaml --callee Cart.Total
assert_contains err "did you mean 'Cart:Total'"
run 2 inlay why
run 2 inlay why sampled.yaml -- true
assert_contains err "either a script or"
run 2 inlay why dotnet app.dll
assert_contains err "a program to run goes after '--'"
run 2 inlay why sampled.yaml --repeatable
run 2 inlay why --depth deep -- touch started
[[ ! -e started ]] || fail "the program ran"

# A throw helper is told by what it does, at any of its sites, and never by its name.
cat >throws.yaml <<'END'
methods:
- name: 'App:Run()'
  calls:
  - {name: 'ThrowHelper:ThrowIfNull()', offset: 1, inline: false, reason: unprofitable inline}
  - {name: 'Errors:Marked()', offset: 2, inline: false, reason: noinline per IL/cached result, attributes: {only-throws: 'yes'}}
  - {name: 'Errors:Fail()', offset: 3, inline: false, reason: within catch region}
  - {name: 'Errors:Fail()', offset: 4, inline: false, reason: does not return}
  - {name: 'Stream:Seek()', offset: 5, inline: false, reason: target not direct}
  - {name: 'Stream:Seek()', offset: 6, inline: false, reason: does not return}
END
run 0 inlay why throws.yaml --json
assert_equal "$(jq -r '.calls[].callee' out | xargs)" "Stream:Seek() ThrowHelper:ThrowIfNull()"

# Below an inline, the root's budget may refuse a force.
cat >nested.yaml <<'END'
methods:
- name: 'App:Run()'
  calls:
  - {name: 'App:Direct()', offset: 1, inline: false, reason: too many il bytes}
  - {name: 'App:Middle()', offset: 2, calls: [{name: 'App:Nested()', offset: 1, inline: false, reason: too many il bytes}]}
END
run 0 inlay why nested.yaml --json
assert_equal "$(jq -c '[.calls[] | [.callee, .force_helps]]' out)" '[["App:Direct()","yes"],["App:Nested()","sometimes"]]'

# A ban is the attribute only if that was read, and a force is promised only where the limits allow it.
cat >causes.yaml <<'END'
version: 1
attributes: {dotnet-version: 10.0.12}
methods:
- name: 'App:Root()'
  id: 0x1
  il-size: 10
  calls:
  - {name: 'A:Unread', id: 0x2, offset: 1, inline: false, reason: noinline per IL/cached result}
  - {name: 'B:Unmarked', id: 0x3, offset: 2, inline: false, reason: noinline per IL/cached result,
     attributes: {modifiers: static}}
  - {name: 'C:Base', id: 0x4, offset: 3, inline: false, reason: noinline per IL/cached result,
     attributes: {first-reason: has exception handling, first-guess: 'D:Override'}}
  - {name: 'D:Catches', id: 0x5, offset: 4, il-size: 200, inline: false, reason: too many il bytes,
     attributes: {obstacle: has exception handling}}
  - {name: 'E:Direct', id: 0x6, offset: 5, il-size: 3000, inline: false, reason: too many il bytes}
  - name: 'App:Middle()'
    id: 0x7
    offset: 6
    il-size: 20
    calls:
    - {name: 'F:Fits', id: 0x8, offset: 1, il-size: 300, inline: false, reason: too many il bytes}
    - {name: 'G:Borderline', id: 0x9, offset: 2, il-size: 1000, inline: false, reason: too many il bytes}
    - {name: 'H:Huge', id: 0xa, offset: 3, il-size: 3000, inline: false, reason: too many il bytes}
END
run 0 inlay why causes.yaml --json --top 20
jq -r '.calls[] | "\(.callee)|\(.reason)|\(.force_helps)"' out | sort >causes
assert_same causes <<'END'
A:Unread|noinline per IL/cached result|sometimes
B:Unmarked|noinline per cached result (origin unknown)|sometimes
C:Base|noinline per cached result (an override was refused)|sometimes
D:Catches|too many il bytes|no
E:Direct|too many il bytes|yes
F:Fits|too many il bytes|yes
G:Borderline|too many il bytes|sometimes
H:Huge|too many il bytes|no
END

# The cure for a spent budget puts a force directly in a root, whatever used the budget up.
cat >budget.yaml <<'END'
version: 1
methods:
- name: 'App:Root()'
  il-size: 10
  calls:
  - {name: 'App:Largest()', offset: 1, il-size: 900}
  - {name: 'A:Direct()', offset: 2, il-size: 90, inline: false, reason: inline exceeds budget}
  - name: 'App:Twice()'
    offset: 3
    il-size: 20
    calls:
    - {name: 'B:Several()', offset: 1, il-size: 90, inline: false, reason: inline exceeds budget}
    - {name: 'B:Several()', offset: 2, il-size: 90, inline: false, reason: inline exceeds budget}
  - name: 'App:Once()'
    offset: 4
    il-size: 20
    calls: [{name: 'C:Single()', offset: 1, il-size: 90, inline: false, reason: inline exceeds budget}]
END
run 0 inlay why budget.yaml --json
jq -r '.calls | sort_by(.callee)[].command' out >commands
assert_same commands <<'END'
inlay try --inline 'A:Direct' -- COMMAND
inlay try --noinline 'App:Twice' --in 'App:Root' --inline 'B:Several' --in '*' -- COMMAND
null
END
# No veto can name a root that has only an id, and the force alone would cure nothing.
sed "s/name: 'App:Root()'/id: 0x1/" budget.yaml >nameless.yaml
run 0 inlay why nameless.yaml --json
assert_equal "$(jq -c '[.calls[] | select(.callee == "B:Several()").command]' out)" '[null]'
# The force must hold in the vetoed method once that is compiled alone.
cat >>budget.yaml <<'END'
- {name: 'App:Twice()', calls: [{name: 'B:Several()', offset: 1, inline: false}]}
END
sed -n 's/^inlay try \(--noinline.*\) -- COMMAND$/\1/p' commands | xargs "$BUILD_DIR/inlay" edit budget.yaml -o cured.yaml
run 0 inlay expect --inlined B:Several --in App:Twice cured.yaml

# Under a filter, the command that is offered changes only the calls that are listed.
cat >two-roots.yaml <<'END'
methods:
- {name: "A:One()", calls: [{name: "B:Leaf()", offset: 1, inline: false, reason: unprofitable inline}]}
- {name: "A:Two()", calls: [{name: "B:Leaf()", offset: 1, inline: false, reason: unprofitable inline}]}
END
run 0 inlay why two-roots.yaml --method A:Two
assert_contains out "inlay try --inline 'B:Leaf' --in 'A:Two' -- COMMAND"

# It runs the program in the mode of the recording.
echo 'attributes: {dotnet-mode: repeatable}' >>two-roots.yaml
run 0 inlay why two-roots.yaml
assert_contains out "--repeatable -- COMMAND"
