attributes: {id-scheme: llvm-2, host: llvm, 'files-named:a.c': "x/a.c\ny/a.c"}
methods:
- name: 'shop::Cart<int>::operator()(int) const'
  id: 0x2
  attributes: {assembly: x/a.c, callee-id: '3', lto: before, instructions: '9', stack-bytes: '16'}
  calls: [{name: leaf, id: 0x5, offset: 1, attributes: {instructions: '4', cost: '-5', threshold: '225'}}]
- name: main
  id: 0x4
  attributes: {assembly: y/a.c, kept: 'yes', lto: during, hot-size: '40', frame-size: '24', instructions: '20'}
  calls:
  - {name: 'shop::Cart<int>::operator()(int) const', id: 0x3, offset: 1, attributes: {instructions: '9', stack-bytes: '16'}}
  - {name: 'helper(int)', id: 0x7, offset: 2, inline: false, attributes: {runs: '12', loop-depth: '1'}}
