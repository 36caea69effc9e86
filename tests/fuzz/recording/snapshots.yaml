attributes: {id-scheme: dotnet-2, samples: '100', case-1: A.Run, case-1.samples: '10',
  time-tree: '1,run;f,thread,other,app%20(1),,,;f,method,optimised,A:Run(),App,A.cs,;n,1,0,0;n,1,1,3,1000,100;h,0,1000,1;c,1,tier1,x64,4096,c3;end'}
rules:
- {callee: '06000002 *b__1_0', root: 'A:Run', offset: 4, inline: true}
- {callee: 'B:Add', via: ['*b__1_0@4'], inline: false}
methods:
- name: 'A:Run()'
  token: 0x06000001
  variant: tier1
  attributes: {assembly: App, process: app (1), case-1: 'yes', samples: '10', unlisted-calls: '1 @0:21 New'}
  calls:
  - {name: 'A+<>c:<Run>b__1_0()', token: 0x06000002, offset: 4, calls: [{name: 'B:Add(int)', offset: 2, inline: false, force-inline: true}]}
  - {name: 'I:Area()', offset: 30, inline: false, attributes: {samples: '15', case-1.samples: '3', sampled-targets: '60% C:Area; 40% D:Area'}}
attributes: {id-scheme: dotnet-2, samples: '300', case-1: A.Run, case-1.samples: '30',
  time-tree: '1,run;f,thread,other,app%20(1),,,;f,method,optimised,A:Run(),App,A.cs,;n,1,0,0;n,1,1,3,3000,300;h,0,3000,3;c,1,tier1,x64,4096,c3;end'}
methods:
- name: 'A:Run()'
  token: 0x06000001
  variant: tier1
  attributes: {assembly: App, process: app (1), case-1: 'yes', samples: '30', unlisted-calls: '3 @0:21 New'}
  calls:
  - {name: 'A+<>c:<Run>b__2_0()', token: 0x06000003, offset: 9, calls: [{name: 'B:Add(int)', offset: 2, inline: false, force-inline: true}]}
  - {name: 'I:Area()', offset: 30, inline: false, attributes: {samples: '35', case-1.samples: '3', sampled-targets: '60% C:Area; 40% D:Area'}}
