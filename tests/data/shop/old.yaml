# Before the change that led to new.yaml: Tax:Rate was small enough to inline, and Cart:Clear called Log:Write.
unlisted-methods: jit
methods:
- name: "Shop.Cart:Total():int:this"
  variant: tier1
  attributes: {hot-size: "450"}
  calls:
  - name: "Shop.Book:Price():int:this"
    offset: 10
    guarded: true
    calls:
    - {name: "Shop.Money:Round(int):int", offset: 3, calls: []}
    - {name: "Util.Log:Write(int)", offset: 9, inline: false}
  - name: "Shop.Tax:Rate(Shop.Item):int"
    offset: 20
    il-size: 40
    reason: profitable inline
    calls:
    - {name: "Shop.Tax:Table():int", offset: 2, il-size: 30, reason: profitable inline, calls: []}
  - {name: "Util.Log:Write(int)", offset: 30, inline: false}
- name: "Shop.Cart:Clear():this"
  variant: tier1
  attributes: {hot-size: "880"}
  calls:
  - {name: "Util.Log:Write(int)", offset: 1, inline: false, reason: unprofitable inline}
  - {name: "Shop.Money:Round(int):int", offset: 5, calls: []}
  - {name: "Shop.Money:Round(int):int", offset: 9, calls: []}
- name: "Shop.Cart:Removed():this"
  variant: tier1
  calls:
  - {name: "Shop.Money:Round(int):int", offset: 5, calls: []}
