#!/usr/bin/env bash
# How heat adds up, filters and prints the stacks of a recording.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >App.cs <<'END'
class App {
	static void Main() => Scan(Walk());
  static long Scan(long s) { for (;;) s = Slow(s) + meter.Read(); }
  static long Slow(long s) => s / 3;
}
END
source=/build/App.cs,sha256:$(sha256sum App.cs | cut -d' ' -f1)

# recording RECORDS: a script whose time tree has these records, which may be spread over lines and have comments.
recording() {
    echo "attributes: {id-scheme: dotnet-2, time-tree: '$(sed 's/ *#.*//' | tr -d ' \n')end'}"
    cat <<'END'
methods:
- name: 'App:Main()'
  id: 0x1
  token: 0x06000001
  variant: tier1
  calls:
  - {name: 'App:Scan(long):long', id: 0x2, offset: 5, inline: false, reason: too many il bytes}
  - {name: 'App:Cold()', id: 0x3, offset: 9, inline: false, reason: unprofitable inline}
END
}

# A millisecond is one sample, and there are 1000.
recording >app.yaml <<END
1,run-1;
f,method,optimised,App:Main(),App,$source;                    # 0
f,method,optimised,App:Scan(long):long,App,$source;           # 1
f,inline,optimised,App:Slow(long):long,App,$source;           # 2
f,method,unoptimised,App:Slow(long):long,App,$source;         # 3
f,shared,optimised,,,,,1,3,2,4;                               # 4
f,other,stubs,interface%20dispatch,,,;                        # 5
f,method,optimised,Lib.Tree\`1[int]:Walk(int),Lib,,;          # 6
f,method,optimised,Lib.Tree\`1[long]:Walk(long),Lib,,;        # 7
f,method,precompiled,Lib.Tree\`1:Walk,Lib,,;                  # 8
f,method,optimised,App:Scan(int):long,App,,;                  # 9
f,other,compiling,libclrjit.so,,,;                            # 10
n,1,0,2;                                                      # 1: Main
n,1,1,3,50000000,50;                                          # 2: Main > Scan
n,1,2,4,400000000,400;                                        # 3: Main > Scan > Slow
n,2,4,0,200000000,200;                                        # 4: Main > Scan > Scan or Slow
n,3,5,0,100000000,100;                                        # 5: Main > Scan > a stub
n,5,3,4,20000000,20;                                          # 6: Main > Slow
n,6,6,0,60000000,60;                                          # 7: Main > Walk
n,1,7,0,50000000,50;                                          # 8: Main > Walk > Walk
n,1,8,0,40000000,40;                                          # 9: Main > Walk > Walk > Walk
n,9,9,0,70000000,70;                                          # 10: Main > the other Scan
n,11,10,0,10000000,10;                                        # 11: the JIT
n,12,1,3;n,1,2,4;n,2,4,0;                                     # 12 to 14: the places in the code of Scan
r,0,12;r,1,13;r,4,14;r,7,12;
h,1,400000000,400;h,4,200000000,200;h,12,50000000,50;t,11,5;
c,1,tier1,x64,4096,5548f7f94801c8e8f4000000ebf306;
END

# Tiers, instantiations and inlined copies add up, overloads do not, and recursion counts once.
run 0 inlay heat app.yaml
assert_same out <<'END'
1.00 s of CPU time, in 1000 samples.

 83.0%  optimised code
 10.0%  call stubs
        10.0%  interface dispatch, from App:Scan(long) (App.cs:3)
  4.0%  precompiled code
  2.0%  unoptimised code
  1.0%  the JIT

   own   total  method              hottest line
 42.0%   42.0%  App:Slow (inlined)  App.cs:4
 20.0%  either  App:Scan(long)      App.cs:3
            or  App:Slow (inlined)  App.cs:4
 15.0%   15.0%  Tree`1:Walk
  7.0%    7.0%  App:Scan(int)
  5.0%   75.0%  App:Scan(long)      App.cs:3

With "either", the JIT's map of its code cannot tell these methods apart.

For a method's lines and callers: inlay heat --method 'App:Slow' app.yaml
For what is worth changing: inlay why app.yaml
END

run 0 inlay heat app.yaml --method 'Scan(long)' --asm
assert_same out <<'END'
App:Scan(long):long, in App
Its own time is 5.0% of the run, in optimised code. With all that it inlines and
calls, it has 75.0%. It shares 20.0% with other methods, which the JIT's map of
its code cannot tell from it.

   own  shared   total  line
  5.0%   20.0%   75.0%  App.cs:3  static long Scan(long s) { for (;;) s = Slow(s) + meter.Read(); ...
 40.0%           40.0%    inlines App:Slow
         20.0%            either App:Scan(long) or App:Slow
 10.0%           10.0%    runs interface dispatch

  5.0%           75.0%  called by App:Main (App.cs:2)

Machine code of App:Scan(long) [tier1]: 15 bytes, 65.0% of the time
   own samples  offset
                ; App:Scan(long) (App.cs:3)
                0000  push rbp
                ; App:Scan(long) (App.cs:3) > App:Slow (App.cs:4)
 40.0%     400  0001  idiv rcx
                ; App:Scan(long) (App.cs:3) > either App:Scan(long) or App:Slow
 20.0%     200  0004  add rax, rcx
                ; App:Scan(long) (App.cs:3)
                0007  call 0x1100                           ; interface dispatch
  5.0%      50  000c  jmp 0001
                000e  .byte 06

A sample usually lands just after the instruction that took the time. The tables
of methods and lines allow for that, and this listing does not.
END
run 0 inlay heat app.yaml --method Slow --asm
assert_contains out ' 40.0%   20.0%   40.0%  inlined into App:Scan(long) (App.cs:3)'
assert_contains out '  2.0%            2.0%  called by App:Main (App.cs:2)'
assert_contains out ' 40.0%     400  0001  idiv rcx'

# The text of a file that has changed is not the line that ran.
echo '// edited' >>App.cs
run 0 inlay heat app.yaml --method Slow
assert_matches out '42.0%  App.cs:4$'

run 0 inlay heat app.yaml --folded
assert_same out <<'END'
App:Main;App:Scan(long) 50000
App:Main;App:Scan(long);App:Slow_[i] 400000
App:Main;App:Scan(long);App:Scan(long) or App:Slow_[i] 200000
App:Main;App:Scan(long);interface dispatch 100000
App:Main;App:Slow 20000
App:Main;Tree`1:Walk 60000
App:Main;Tree`1:Walk;Tree`1:Walk 50000
App:Main;Tree`1:Walk;Tree`1:Walk;Tree`1:Walk 40000
App:Main;App:Scan(int) 70000
libclrjit.so 10000
END

run 0 inlay heat app.yaml --json
cp out app.json
assert_same <(jq -c '.methods[] | [.name, .own, .total, .inlined, .shared, [.lines[] | [.line, .own]]]' out) <<'END'
["App:Slow(long):long",0.42,0.42,0.4,0.2,[[4,0.42]]]
["App:Scan(long):long",0.05,0.75,0,0.2,[[3,0.05]]]
["Lib.Tree`1:Walk",0.15,0.15,0,0,[]]
["App:Scan(int):long",0.07,0.07,0,0,[]]
["App:Main()",0,0.99,0,0,[[2,0]]]
END
assert_equal "$(jq -c '.kinds | with_entries(select(.value > 0))' out)" \
    '{"optimised":0.83,"unoptimised":0.02,"precompiled":0.04,"stubs":0.1,"compiling":0.01}'
assert_equal "$(jq -c '.shared[] | [.own, [.candidates[].line]]' out)" '[0.2,[3,4]]'
assert_equal "$(jq -c '.others[0] | [.name, .callers[0].line]' out)" '["interface dispatch",3]'

# ---- Filters ----

listed() {
    inlay heat app.yaml --json "$@" | jq -r '[.methods[] | "\(.name) \(.own)"] | join("; ")'
}
assert_equal "$(listed --assembly Lib.dll)" 'Lib.Tree`1:Walk 0.15'
assert_equal "$(listed --callee Slow)" 'App:Slow(long):long 0.42'
assert_equal "$(listed --failed)" 'App:Scan(long):long 0.05'
assert_equal "$(listed --reason 'il bytes')" 'App:Scan(long):long 0.05'
assert_equal "$(listed --method 06000001)" 'App:Main() 0'
assert_equal "$(listed --depth 0 --top 1)" 'App:Scan(long):long 0.65'
assert_equal "$(listed --final --method 'Slow Walk')" 'App:Slow(long):long 0.4; Lib.Tree`1:Walk 0.11'
run 0 inlay heat app.yaml --method Main --callee Walk
assert_contains out 'calls Tree`1:Walk'
assert_lacks out Scan
run 0 inlay heat app.yaml --folded --method 'Scan(long)' --callee Slow
assert_equal "$(awk '{ sum += $NF } END { print sum }' out)" 600000
run 1 inlay heat app.yaml --method Slov
assert_contains err "no method matches 'Slov'; did you mean"
run 1 inlay heat app.yaml --method Cold
assert_contains err 'no sample fell in a method that passes the filters'
run 2 inlay heat app.yaml --asm
assert_contains err '--asm needs --method'

# ---- The stacks stay whole in other scripts ----

inlay convert app.yaml -o app.xml
inlay convert app.xml -o app.inlay
inlay convert app.inlay -o again.yaml
inlay edit app.xml --inline Scan -o edited.xml 2>/dev/null
inlay rebase edited.xml app.xml -o rebased.xml >/dev/null 2>&1
for script in app.xml app.inlay again.yaml edited.xml rebased.xml; do
    assert_same <(inlay heat $script --json) app.json
done

# A large tree is cut into several attributes.
{
    echo '1,run-3;f,method,optimised,A:Deep(),,,;'
    printf 'n,1,0,0,1000000,1;%.0s' {1..8000}
} | recording | python3 -c '
import re, sys
def cut(tree):
    return ", ".join(f"time-tree{-(at // 60000 + 1) if at else str()}: {tree[1][at:at + 60000]!r}"
                     for at in range(0, len(tree[1]), 60000))
print(re.sub("time-tree: .([^ ]*end).", cut, sys.stdin.read()))' >deep.yaml
inlay convert deep.yaml -o deep.xml
assert_equal "$(inlay heat deep.xml --json | jq -c '[.samples, .methods[].total]')" '[8000,1]'

# ---- Helpers, compilations, namesakes, and a call in shared code ----

recording <<'END' | sed "s/^  variant: tier1/&\n  attributes: {compile-microseconds: '150000'}/" >more.yaml
1,run-4;
f,method,optimised,N.Log:Put(N.Item%2cint):bool:this,One,,;  # 0
f,method,optimised,N.Log:Put(N.Item%2cint):bool:this,Two,,;  # 1
f,inline,optimised,N.Log:Put(),One,,;                        # 2
f,shared,optimised,,,,,0,0,2,0;                              # 3
f,other,memory,CORINFO_HELP_NEWARR_1_VC,,,;                  # 4
f,other,compiling,compiler,,,;                               # 5
n,1,0,0,300000000,300;n,1,3,0,100000000,100;n,1,4,0,150000000,150;n,4,1,0,250000000,250;n,5,5,0,200000000,200;
END
run 0 inlay heat more.yaml
assert_contains out '15.0%  compiling App:Main [tier1], in 150 ms'
assert_contains out '15.0%  CORINFO_HELP_NEWARR_1_VC (new arrays), from One!'
assert_matches out '^ 25.0%   25.0%  Two!'
assert_contains out 'or  Log:Put() (inlined)'
run 0 inlay heat more.yaml --method 'One!Put(*,int)'
assert_contains out ' 15.0%           15.0%    runs CORINFO_HELP_NEWARR_1_VC'

# ---- Odd names, few samples, damage and no stacks ----

recording >odd.yaml <<'END'
1,run-2;
f,thread,native,%23pool%202,,,;
f,method,optimised,A%3bB:Line%0abreak%1b,,,;
f,other,native,x_[i],,,;
n,1,0,0,5000000,5;n,1,1,0;n,1,2,0,20000000,20;
END
run 0 inlay heat odd.yaml --folded
assert_same out <<'END'
_#pool_2 5000
_#pool_2;A,B:Line\x0abreak\x1b;x-[i] 20000
END
run 0 inlay heat odd.yaml
assert_contains out 'These samples are too few to trust: a share may be off by 20 points.'

sed 's/n,9,9,0,/n,99,9,0,/' app.yaml >damaged.yaml
run 0 inlay heat damaged.yaml
assert_contains err "the recording's stacks are damaged"
assert_contains out 'in 920 samples'

cat >flat.yaml <<'END'
attributes: {id-scheme: dotnet-2, samples: '1000', samples-outside: '250'}
methods:
- {name: 'App:Run()', id: 0x1, variant: tier0, attributes: {samples: '50'}}
- {name: 'App:Run()', id: 0x1, variant: tier1, attributes: {samples: '700'}}
END
run 0 inlay heat flat.yaml
assert_same out <<'END'
1000 CPU samples.
The recording has no stacks, so a method's time includes its inlines, and its
lines and callers are not known. To get them, run 'inlay heat -- COMMAND'.

 70.0%  optimised code
 25.0%  precompiled or native code
  5.0%  unoptimised code

   own  method
 75.0%  App:Run

For what is worth changing: inlay why flat.yaml
END

sed 1d flat.yaml >unsampled.yaml
run 1 inlay heat unsampled.yaml
assert_contains err "the script has no CPU samples; run 'inlay heat -- COMMAND'"
