#!/usr/bin/env bash
# --since subtracts an earlier snapshot from the stacks and from every sampled fact.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

main='f,method,optimised,Svc:Main(),,,;'
load='f,method,optimised,Svc:Load(),,,;'
steady='f,method,optimised,Svc:Steady(),,,;'
code='c,1,tier1,x64,4096,90c3;'

cat >early.yaml <<END
attributes: {id-scheme: dotnet-2, samples: '1000',
  time-tree: '1,run-1;$main${load}n,1,0,0;n,1,1,0,1000000000,1000;h,0,1000000000,1000;${code}end'}
methods:
- name: 'Svc:Main()'
  id: 0x1
  variant: tier1
  attributes: {compile-microseconds: '90000'}
  calls:
  - {name: 'Svc:Load()', id: 0x2, offset: 1, inline: false, reason: too many il bytes, attributes: {samples: '600'}}
  - {name: 'Svc:Load()', id: 0x2, offset: 1, inline: false, reason: too many il bytes, attributes: {samples: '100'}}
  - {name: 'IJob:Run()', id: 0x4, offset: 9, inline: false, reason: target not direct,
     attributes: {samples: '300', sampled-targets: '100% Cold:Run'}}
- {name: 'Svc:Load()', id: 0x2, variant: tier1, attributes: {samples: '1000'}}
END

# A second process has started since, so the first now has a name. Its frames have other numbers too.
cat >late.yaml <<END
attributes: {id-scheme: dotnet-2, samples: '1500',
  time-tree: '1,run-1;$steady$load${main}n,1,2,0;n,1,0,0,400000000,400;n,2,1,0,1100000000,1100;h,0,1000000000,1000;h,1,100000000,100;${code}end'}
methods:
- {name: 'Svc:Load()', id: 0x2, variant: tier1, attributes: {samples: '30', process: worker (10)}}
- name: 'Svc:Main()'
  id: 0x1
  variant: tier1
  attributes: {compile-microseconds: '90000', process: service (9)}
  calls:
  - {name: 'Svc:Load()', id: 0x2, offset: 1, inline: false, reason: too many il bytes, attributes: {samples: '600'}}
  - {name: 'Svc:Load()', id: 0x2, offset: 1, inline: false, reason: too many il bytes, attributes: {samples: '170'}}
  - {name: 'IJob:Run()', id: 0x4, offset: 9, inline: false, reason: target not direct,
     attributes: {samples: '600', sampled-targets: '60% Cold:Run; 40% Hot:Run'}}
- {name: 'Svc:Load()', id: 0x2, variant: tier1, attributes: {samples: '1070', process: service (9)}}
- {name: 'Svc:Steady()', id: 0x3, variant: tier1, attributes: {samples: '400', process: service (9)}}
END

run 0 inlay heat late.yaml --since early.yaml --json
assert_equal "$(jq -c '[.samples, .seconds, (.methods[] | [.name, .own])]' out)" \
    '[500,0.5,["Svc:Steady()",0.8],["Svc:Load()",0.2],["Svc:Main()",0]]'
# The same if the later stacks start with their process.
sed "s/${main}n,1,2,0;/${main}f,thread,unexplained,service%20(9),,,;n,1,3,0;n,1,2,0;/" late.yaml >named.yaml
run 0 inlay heat named.yaml --since early.yaml --folded
assert_same out <<'END'
service (9);Svc:Main;Svc:Steady 400000
service (9);Svc:Main;Svc:Load 100000
END
run 0 inlay heat late.yaml --since early.yaml --method Load --asm
assert_matches out '^ +0000  nop$'
assert_matches out '^ 20.0% +100  0001  ret$'
run 0 inlay heat late.yaml --since early.yaml
assert_contains out "inlay heat --method 'Svc:Steady' late.yaml --since early.yaml"

run 0 inlay why late.yaml --since early.yaml --json
assert_same <(jq -c '.samples, (.calls[] | [.callee, .share, .targets])' out) <<'END'
500
["IJob:Run()",0.6,"80% Hot:Run; 20% Cold:Run"]
["Svc:Load()",0.14,null]
END
assert_equal "$(jq .optimised out)" 1
run 0 inlay explore late.yaml --since early.yaml -o page.html
assert_equal "$(page_data page.html .heat.all)" 500

run 1 inlay heat late.yaml --since late.yaml
assert_contains err 'no CPU samples were taken between the two snapshots'
run 2 inlay heat early.yaml --since late.yaml
assert_contains err 'cannot subtract late.yaml from early.yaml: it is the later of the two'
sed s/run-1/run-2/ early.yaml >other.yaml
sed 's/time-tree/other/' early.yaml >old.yaml
for command in heat why explore; do
    run 2 inlay $command late.yaml --since other.yaml
    assert_contains err 'cannot subtract other.yaml from late.yaml: they are from different runs'
done
run 2 inlay heat late.yaml --since old.yaml
assert_contains err 'the earlier one has no stacks'
run 2 inlay heat --since early.yaml -- true
assert_contains err '--since needs a script'
