version: 1
unlisted-methods: jit
attributes:
  "dotnet-mode": "default"
  "dotnet-version": "10.0.12"
  "id-scheme": "dotnet-1"
methods:
- name: "Shop:Main():int"
  variant: "untiered"
  il-size: 61
  token: 0x0600000a
  hash: 0x09bea658
  id: 0x26b7f00ace5a7709
  attributes: {"hot-size": "132"}
  calls:
  - name: "Plain:.ctor():this"
    offset: 0
    reason: "below ALWAYS_INLINE size"
    il-size: 7
    token: 0x06000003
    hash: 0x5c4dd49c
    id: 0x545c057ec1fc3c9d
    calls:
    - {name: "System.Object:.ctor():this", offset: 1, reason: "below ALWAYS_INLINE size", il-size: 1, token: 0x060005fb, hash: 0xaefc0dd8, id: 0xf79c3ade8fe9ce1f, calls: []}
  - name: "Bulk:.ctor():this"
    offset: 6
    reason: "below ALWAYS_INLINE size"
    il-size: 7
    token: 0x06000005
    hash: 0x6756e8f6
    id: 0xdd97678bb3f9675b
    calls:
    - {name: "System.Object:.ctor():this", offset: 1, reason: "below ALWAYS_INLINE size", il-size: 1, token: 0x060005fb, hash: 0xaefc0dd8, id: 0xf79c3ade8fe9ce1f, calls: []}
  - {name: "Shop:Total", offset: 28, inline: false, reason: "noinline per IL/cached result", token: 0x06000009, id: 0x19e4c7df935344ab}
  - {name: "System.Threading.Thread:Sleep", offset: 45, inline: false, reason: "noinline per IL/cached result", token: 0x06003d36, id: 0x9044d02bc83416df}
- name: "Shop:Total(IPrice,int):int"
  variant: "untiered"
  il-size: 18
  token: 0x06000009
  hash: 0xad548dea
  id: 0x19e4c7df935344ab
  attributes: {"hot-size": "48"}
  calls:
  - {name: "IPrice:Of", offset: 2, inline: false, reason: "target not direct", token: 0x06000001, id: 0x13bd3b9586326f5d}
  - name: "Shop:Gross(int):int"
    offset: 7
    reason: "below ALWAYS_INLINE size"
    il-size: 9
    token: 0x06000007
    hash: 0xa91e56da
    id: 0x6325309b8e54b11a
    calls:
    - {name: "Shop:Tax(int):int", offset: 2, reason: "below ALWAYS_INLINE size", il-size: 4, token: 0x06000006, hash: 0x55d74ced, id: 0xea0b063e41559363, calls: []}
  - {name: "Shop:Round", offset: 12, inline: false, reason: "noinline per IL/cached result", token: 0x06000008, id: 0x3e46311e551a0581}
- name: "Bulk:Of(int):int:this"
  variant: "untiered"
  il-size: 4
  token: 0x06000004
  hash: 0xb209c5c1
  id: 0x8a102ca232f0f732
  attributes: {"hot-size": "4"}
  calls: []
- name: "Shop:Round(int):int"
  variant: "untiered"
  il-size: 5
  token: 0x06000008
  hash: 0x53a19442
  id: 0x3e46311e551a0581
  attributes: {"hot-size": "6"}
  calls: []
- name: "Plain:Of(int):int:this"
  variant: "untiered"
  il-size: 4
  token: 0x06000002
  hash: 0xe4f9e8ab
  id: 0xc58f1f8da2426a2d
  attributes: {"hot-size": "4"}
  calls: []
- name: "System.Threading.Thread:GetThreadStaticsBase():ptr"
  variant: "untiered"
  il-size: 18
  token: 0x06003d1c
  hash: 0xa975f691
  id: 0xa7f132c3102c2cc5
  attributes: {"hot-size": "36"}
  calls: []
