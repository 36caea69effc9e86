version: 1
unlisted-methods: jit
unlisted-calls: legacy
attributes:
  "data-schema": "Method,Version"
  "id-scheme": "example-1"
  "key <&\"> \\xff": ""
  "policy": "ExtendedDefaultPolicy"
rules:
- {callee: "Log:*", inline: false}
- {callee: "Cart:Total(int)", root: "App:M??n", offset: 12, inline: true}
- {callee: "*", offset: unknown, inline: false}
methods:
- name: "Demo.App:Main():int"
  variant: "tier1+instrumented+osr@42"
  reason: "hot"
  il-size: 70
  token: 0x06000001
  hash: 0xf793b2d0
  id: 0xfedcba9876543210
  attributes: {"call-count": "3", "cold-size": "8", "hot-size": "96", "jit-time": "410", "policy": "ReplayPolicy", "prejit-decision": "will not inline", "prejit-observation": "too many il bytes", "size-estimate": "88", "time-estimate": "200"}
  unlisted-calls: noinline
  calls:
  - {name: "Demo.App:Add(int,int):int", offset: 0, calls: []}
  - {name: "Demo.App:Add(int,int):int", offset: 12, collect-data: true, attributes: {"data": "06000001,2"}}
  - name: "Demo.Box`1[int]:Get():int:this"
    offset: 24
    reason: "profitable inline"
    guarded: true
    devirt: true
    unboxed: true
    il-size: 15
    token: 0x06000003
    hash: 0xd48cf4e1
    id: 0x0000000000000003
    attributes: {"m_Multiplier": "4.30", "mode": "no", "policy": "DefaultPolicy"}
    unlisted-calls: inline
    calls:
    - {name: "Demo.App:<Main>g__Twice|0_0(int):int", offset: 1, force-inline: true, token: 0x06000004, calls: []}
    - {name: "Demo.App:Fail()", offset: 9, inline: false, reason: "too many il bytes", unlisted-calls: jit}
  - {offset: 24, inline: false, reason: "target not direct", unidentified: true}
  - {name: "Demo.App:Zero():int", offset: unknown, calls: []}
  - {name: "Démo:\U0001F600 ]]> & \"it's\" \\x0a\\xe2\\x82 \\x5cx41\\x20", id: 0x0000000000000007, calls: []}
- name: "Demo.App:Main():int"
  variant: "tier0"
  calls: []
- name: "Demo.App:Idle()"
  variant: "untiered"
- variant: "prejit"
  token: 0x12345678
  hash: 0x00000010
  calls: []
- name: "no"
  unidentified: true
  calls:
  - {offset: 5, token: 0x06000002, calls: []}
- variant: "0x40"
  token: 0x06000009
  calls:
  - {offset: 16, token: 0x06000002, calls: []}
  - {offset: 32, token: 0x06000002, calls: []}
  - {offset: 48, token: 0x06000002, calls: []}
  - {offset: 64, token: 0x06000002, calls: []}
  - {offset: 80, token: 0x06000002, calls: []}
  - {offset: 96, token: 0x06000002, calls: []}
  - {offset: 112, token: 0x06000002, calls: []}
  - {offset: 128, token: 0x06000002, calls: []}
  - {offset: 144, token: 0x06000002, calls: []}
  - {offset: 160, token: 0x06000002, calls: []}
  - {offset: 176, token: 0x06000002, calls: []}
  - {offset: 192, token: 0x06000002, calls: []}
  - {offset: 208, token: 0x06000002, calls: []}
  - {offset: 224, token: 0x06000002, calls: []}
  - {offset: 240, token: 0x06000002, calls: []}
  - {offset: 256, token: 0x06000002, calls: []}
  - {offset: 272, token: 0x06000002, calls: []}
