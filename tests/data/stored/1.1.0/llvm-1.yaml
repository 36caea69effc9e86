version: 1
unlisted-methods: jit
attributes:
  "host": "llvm"
  "id-scheme": "llvm-1"
methods:
- name: "gross"
  hash: 0x0a46b17f
  id: 0xaaa952c80e647223
  attributes: {"assembly": "shop.c"}
  calls:
  - {name: "tax", offset: 1, reason: "cost below threshold", hash: 0x0b8761e8, id: 0x6c0fcc6c86844577, calls: []}
- name: "total"
  hash: 0x0aecc907
  id: 0x8a84172c94216437
  attributes: {"assembly": "shop.c"}
  calls:
  - {name: "gross", offset: 1, reason: "cost below threshold", hash: 0x0a46b17f, id: 0xec0f4037da4cfe27, calls: []}
  - {name: "round_down", offset: 2, inline: false, reason: "noinline function attribute", id: 0x06ceb40be81f41c5}
