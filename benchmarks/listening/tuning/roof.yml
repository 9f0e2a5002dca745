# Model-written and model-labelled.
questions:
  job: {text: "What work do you need?", options: {plumb: Plumbing, elec: Electrical, roof: Roofing, paint: Painting, floor: Flooring, garden: Gardening}}
  place: {text: "What type of building is it?", options: {house: House, apt: Apartment, office: Office, shop: Shop}}
  when: {text: "How soon do you need it?", options: {now: Today, week: This week, any: No rush}}
  owner: Are you the owner?
  emergency: Is this an emergency?
  materials: Do you have the materials?
  quote: Have you had another quote?
  parking: Is parking available?
  insurance: Is it an insurance claim?
  area: {text: "How many square metres?", low: 1, high: 2000}
  budget: {text: "What's your budget?", unit: $, low: 50, high: 100000}
messages: |
  I need a plumber today, it's an emergency | job=plumb when=now emergency=yes
  the roof of my house is leaking, it's an insurance claim | job=roof place=house insurance=yes
  want my apartment painted, budget $2000 | place=apt job=paint budget=2000
  new floor for our office, about 80 square metres | job=floor place=office area=80
  I own a shop and need an electrician this week | owner=yes place=shop job=elec when=week
  lawn and hedges need cutting, no rush | job=garden when=any
  I already bought the materials and there's parking outside | materials=yes parking=yes
  I'm not the owner, I rent the house | owner=no place=house
  got a quote from another firm for the rewiring | quote=yes job=elec
  burst pipe in my flat | job=plumb place=apt emergency~yes
  it's not an emergency, there is no parking | emergency=no parking=no
  can you give me a quote |
  we live on the second floor and the toilet is blocked | job=plumb place~apt
replies: |
  a leaking tap ; fix my toilet | job=plumb
  wiring ; new sockets | job=elec
  laying laminate ; carpets | job=floor
  decorating the walls | job=paint
  a store | place=shop
  right now ; immediately | when=now
  whenever | when=any
  I'm a tenant | owner=no
