version: 2
unlisted-methods: jit
attributes:
  "dotnet-mode": "default"
  "dotnet-version": "10.0.12"
  "id-scheme": "dotnet-2"
methods:
- name: "Shop:Main():int"
  variant: "tier0"
  il-size: 61
  token: 0x0600000a
  hash: 0x09bea658
  id: 0x26b7f00ace5a7709
  attributes: {"assembly": "shop", "hot-size": "332"}
  calls: []
- name: "Plain:.ctor():this"
  variant: "tier0"
  il-size: 7
  token: 0x06000003
  hash: 0x5c4dd49c
  id: 0x545c057ec1fc3c9d
  attributes: {"assembly": "shop", "hot-size": "31"}
  calls: []
- name: "Bulk:.ctor():this"
  variant: "tier0"
  il-size: 7
  token: 0x06000005
  hash: 0x6756e8f6
  id: 0xdd97678bb3f9675b
  attributes: {"assembly": "shop", "hot-size": "31"}
  calls: []
- name: "Shop:Total(IPrice,int):int"
  variant: "tier0"
  il-size: 18
  token: 0x06000009
  hash: 0xad548dea
  id: 0x19e4c7df935344ab
  attributes: {"assembly": "shop", "hot-size": "60"}
  calls: []
- name: "Bulk:Of(int):int:this"
  variant: "tier0"
  il-size: 4
  token: 0x06000004
  hash: 0xb209c5c1
  id: 0x8a102ca232f0f732
  attributes: {"assembly": "shop", "hot-size": "28"}
  calls: []
- name: "Shop:Gross(int):int"
  variant: "tier0"
  il-size: 9
  token: 0x06000007
  hash: 0xa91e56da
  id: 0x6325309b8e54b11a
  attributes: {"assembly": "shop", "hot-size": "31"}
  calls: []
- name: "Shop:Tax(int):int"
  variant: "tier0"
  il-size: 4
  token: 0x06000006
  hash: 0x55d74ced
  id: 0xea0b063e41559363
  attributes: {"assembly": "shop", "hot-size": "30"}
  calls: []
- name: "Shop:Round(int):int"
  variant: "tier0"
  il-size: 5
  token: 0x06000008
  hash: 0x53a19442
  id: 0x3e46311e551a0581
  attributes: {"assembly": "shop", "hot-size": "25"}
  calls: []
- name: "Plain:Of(int):int:this"
  variant: "tier0"
  il-size: 4
  token: 0x06000002
  hash: 0xe4f9e8ab
  id: 0xc58f1f8da2426a2d
  attributes: {"assembly": "shop", "hot-size": "29"}
  calls: []
- name: "Shop:Total(IPrice,int):int"
  variant: "tier0+instrumented"
  il-size: 18
  token: 0x06000009
  hash: 0xad548dea
  id: 0x19e4c7df935344ab
  attributes: {"assembly": "shop", "hot-size": "105"}
  calls: []
- name: "Shop:Gross(int):int"
  variant: "tier0+instrumented"
  il-size: 9
  token: 0x06000007
  hash: 0xa91e56da
  id: 0x6325309b8e54b11a
  attributes: {"assembly": "shop", "hot-size": "31"}
  calls: []
- name: "Shop:Tax(int):int"
  variant: "tier0+instrumented"
  il-size: 4
  token: 0x06000006
  hash: 0x55d74ced
  id: 0xea0b063e41559363
  attributes: {"assembly": "shop", "hot-size": "30"}
  calls: []
- name: "Shop:Round(int):int"
  variant: "tier0+instrumented"
  il-size: 5
  token: 0x06000008
  hash: 0x53a19442
  id: 0x3e46311e551a0581
  attributes: {"assembly": "shop", "hot-size": "25"}
  calls: []
- name: "Plain:Of(int):int:this"
  variant: "tier0+instrumented"
  il-size: 4
  token: 0x06000002
  hash: 0xe4f9e8ab
  id: 0xc58f1f8da2426a2d
  attributes: {"assembly": "shop", "hot-size": "29"}
  calls: []
- name: "Shop:Total(IPrice,int):int"
  variant: "tier1"
  il-size: 18
  token: 0x06000009
  hash: 0xad548dea
  id: 0x19e4c7df935344ab
  profile: 0x29160137
  attributes: {"assembly": "shop", "hot-size": "68", "il-shape": "3e6cd79fa4ed7488"}
  calls:
  - {name: "Plain:Of(int):int:this", offset: 2, reason: "below ALWAYS_INLINE size", guarded: true, devirt: true, il-size: 4, token: 0x06000002, hash: 0xe4f9e8ab, id: 0xc58f1f8da2426a2d, attributes: {"likelihood": "100"}, calls: []}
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
- name: "Shop:Gross(int):int"
  variant: "tier1"
  il-size: 9
  token: 0x06000007
  hash: 0xa91e56da
  id: 0x6325309b8e54b11a
  profile: 0xe97f9c2a
  attributes: {"assembly": "shop", "hot-size": "21", "il-shape": "71bc5ce34b373901"}
  calls:
  - {name: "Shop:Tax(int):int", offset: 2, reason: "below ALWAYS_INLINE size", il-size: 4, token: 0x06000006, hash: 0x55d74ced, id: 0xea0b063e41559363, calls: []}
- name: "Shop:Tax(int):int"
  variant: "tier1"
  il-size: 4
  token: 0x06000006
  hash: 0x55d74ced
  id: 0xea0b063e41559363
  profile: 0xfcabb9a1
  attributes: {"assembly": "shop", "hot-size": "19", "il-shape": "72d55d31d9e1f8ce"}
  calls: []
- name: "Shop:Round(int):int"
  variant: "tier1"
  il-size: 5
  token: 0x06000008
  hash: 0x53a19442
  id: 0x3e46311e551a0581
  profile: 0x523f54ca
  attributes: {"assembly": "shop", "hot-size": "6", "il-shape": "20945cd5791ad995"}
  calls: []
- name: "Plain:Of(int):int:this"
  variant: "tier1"
  il-size: 4
  token: 0x06000002
  hash: 0xe4f9e8ab
  id: 0xc58f1f8da2426a2d
  profile: 0x716f514c
  attributes: {"assembly": "shop", "hot-size": "4", "il-shape": "27d9b33accf73940"}
  calls: []
- name: "System.Threading.Thread:GetThreadStaticsBase():ptr"
  variant: "tier0"
  il-size: 18
  token: 0x06003d1c
  hash: 0xa975f691
  id: 0xa7f132c3102c2cc5
  attributes: {"assembly": "System.Private.CoreLib", "hot-size": "24"}
  calls: []
profiles:
  0x29160137: "v1:fda1e63c3f3ed529/19e4c7df935344ab,a2a317b01c31d98,2,2;b1,2,c0000000,1=20;c3,2,c0000000,20=f33feff6646e69d4*20/c58f1f8da2426a2d/6325309b8e54b11a/ea0b063e41559363@f33feff6646e69d4,5:Plain"
  0xe97f9c2a: "v1:7b7c6c8e793b78f0/6325309b8e54b11a/ea0b063e41559363"
  0xfcabb9a1: "v1:246e90ad5a23d065/ea0b063e41559363"
  0x523f54ca: "v1:9f00ffd193661f1c/3e46311e551a0581"
  0x716f514c: "v1:951ae074459623e9/c58f1f8da2426a2d"
