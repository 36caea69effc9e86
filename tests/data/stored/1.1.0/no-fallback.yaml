version: 1
rules:
- {callee: "Shop:Tax", inline: false}
methods:
- name: "Shop:Main():int"
  calls: []
