version: 2
methods:
- name: "Demo.App:Main():int"
  variant: "tier1"
  profile: 0xc49d9ba7
  attributes: {"hot-size": "12"}
  calls:
  - {name: "Demo.App:Add(int,int):int", offset: 5, attributes: {"profile": "on a call"}, calls: []}
- token: 0x06000002
  profile: 0xa5fa509f
  attributes: {"profile-4": "after a gap"}
  calls: []
- token: 0x06000003
  profile: 0xc49d9ba7
  calls: []
- token: 0x06000004
  calls: []
profiles:
  0xc49d9ba7: "first"
  0xa5fa509f:
  - "long"
  - "in two parts"
