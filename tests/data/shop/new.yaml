# A small sampled run with source lines, for the tests of inlay explore. old.yaml is the same program before a change.
unlisted-methods: jit
attributes: {samples: "1000", samples-outside: "100"}
methods:
- name: "Shop.Cart:Total():int:this"
  variant: tier0
  il-size: 60
  attributes: {assembly: Shop, hot-size: "150", samples: "50"}
  calls: []
- name: "Shop.Cart:Total():int:this"
  variant: tier1
  il-size: 60
  attributes: {assembly: Shop, hot-size: "400", samples: "200", file: Shop.cs, first-line: "8"}
  calls:
  - name: "Shop.Book:Price():int:this"
    offset: 10
    guarded: true
    il-size: 20
    reason: profitable inline
    attributes: {likelihood: "87", call-line: "10"}
    calls:
    - {name: "Shop.Money:Round(int):int", offset: 3, il-size: 10, reason: below ALWAYS_INLINE size, calls: []}
    - {name: "Util.Log:Write(int)", offset: 9, il-size: 10, inline: false, reason: unprofitable inline}
  - name: "Shop.Tax:Rate(Shop.Item):int"
    offset: 20
    il-size: 290
    inline: false
    reason: too many il bytes
    attributes: {samples: "500", call-line: "10", in-loop: "yes"}
  - name: "Util.Log:Write(int)"
    offset: 30
    il-size: 10
    inline: false
    reason: unprofitable inline
    attributes: {samples: "100", call-line: "11"}
- name: "Shop.Cart:Clear():this"
  variant: tier1
  attributes: {assembly: Shop, hot-size: "900", samples: "10", file: Shop.cs, first-line: "22"}
  calls:
  - {name: "Util.Log:Write(int)", offset: 1, il-size: 10, reason: profitable inline, calls: []}
  - {name: "Shop.Money:Round(int):int", offset: 5, il-size: 10, reason: below ALWAYS_INLINE size, calls: []}
  - {name: "Shop.Money:Round(int):int", offset: 9, il-size: 10, reason: below ALWAYS_INLINE size, calls: []}
- name: "Shop.Tax:Rate(Shop.Item):int"
  variant: tier1
  il-size: 290
  attributes: {assembly: Shop, hot-size: "600", samples: "500"}
  calls: []
- name: "Util.Log:Write(int)"
  variant: tier1
  il-size: 10
  attributes: {assembly: Util, hot-size: "30", samples: "140"}
  calls:
  - {name: "Util.Sink:Put(int):this", inline: false, reason: target not direct}
