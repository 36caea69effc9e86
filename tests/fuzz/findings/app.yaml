attributes: {id-scheme: dotnet-2, samples: '1000', samples-outside: '450'}
methods:
- name: 'App:Main()'
  id: 0x1
  variant: tier0
  attributes: {assembly: App, file: /home/ann/shop/App/App.cs, first-line: '5'}
- name: 'App:Make()'
  id: 0x2
  variant: tier1
  il-size: 40
  attributes: {assembly: App, file: /home/ann/shop/App/App.cs, first-line: '20', samples: '10',
               unlisted-calls: '200 @0:21 CORINFO_HELP_NEWSFAST'}
  calls:
  - {name: 'Box:.ctor()', id: 0x3, offset: 0, il-size: 7, attributes: {call-line: '21'}}
  - {name: 'Box:Score()', id: 0x4, offset: 9, inline: false, reason: too many il bytes, il-size: 300,
     attributes: {call-line: '21', samples: '10', receives-new: Box, new-at: 0-0, new-arguments: '1', only-escape: 'yes'}}
- name: 'App:Poll()'
  id: 0x5
  variant: tier0+optimised
  attributes: {assembly: App, samples: '20', untiered: stackalloc}
  calls:
  - {name: 'IMeter:Read()', id: 0x6, offset: 4, inline: false, reason: target not direct,
     attributes: {samples: '150', stub-samples: '150', sampled-targets: '100% Gauge:Read'}}
- {name: 'Gauge:Read()', id: 0x7, variant: tier1, il-size: 4,
   attributes: {assembly: App, modifiers: instance virtual in-sealed-class}}
- name: 'App:Apply()'
  id: 0x8
  variant: tier1
  il-size: 40
  attributes: {assembly: App, samples: '20'}
  calls:
  - {name: 'Func`2[int,int]:Invoke', id: 0x9, offset: 4, inline: false, reason: has no body,
     attributes: {samples: '100', stub-samples: '100', sampled-targets: '100% App:Tax'}}
  - {name: 'Rates:Of()', id: 0xa, offset: 12, inline: false, reason: unprofitable inline, il-size: 48,
     attributes: {samples: '120', assembly: Rates, file: /home/ann/shop/Rates/Rates.cs, first-line: '3'}}
  - {name: 'App:Scan()', id: 0xb, offset: 20, inline: false, reason: too many il bytes, il-size: 140,
     attributes: {samples: '380', long-running: 'yes'}}
- {name: 'App:Tax()', id: 0xc, variant: tier1, il-size: 6, attributes: {assembly: App, modifiers: static}}
- {name: 'App:Scan()', id: 0xb, variant: tier1, il-size: 140, attributes: {assembly: App, samples: '380'}}
