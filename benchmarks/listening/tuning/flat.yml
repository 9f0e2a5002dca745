# Model-written and model-labelled.
questions:
  deal: {text: "Do you want to rent or buy?", options: {rent: Rent, buy: Buy}}
  kind: {text: "What type of property?", options: {flat: Apartment, house: House, studio: Studio, room: Shared room}}
  area: {text: "Which area do you prefer?", options: {centre: City centre, suburb: Suburbs, rural: Countryside, coast: Coast}}
  beds: {text: "How many bedrooms?", low: 0, high: 10, whole: true}
  budget: {text: "What is your monthly budget?", unit: €, low: 100, high: 10000}
  garden: Do you need a garden?
  parking: Do you need parking?
  pets: Do you have pets?
  furnished: Should it be furnished?
  first: Are you a first-time buyer?
  student: Are you a student?
  when: {text: "When do you want to move?", options: {now: As soon as possible, soon: In a few months, later: Next year}}
messages: |
  looking to rent a 2 bedroom flat in the city centre | deal=rent beds=2 kind=flat area=centre
  We want to buy a house with a garden | deal=buy kind=house garden=yes
  I'm a student, need a furnished studio, budget €700 a month | student=yes furnished=yes kind=studio budget=700
  first time buyer, 3 bedrooms, somewhere in the suburbs | first=yes beds=3 area=suburb deal~buy
  I have two cats and need to move asap | pets=yes when=now
  a cottage by the sea, with parking | kind=house area=coast parking=yes
  unfurnished apartment downtown, no pets | furnished=no kind=flat area=centre pets=no
  I don't need parking or a garden | parking=no garden=no
  moving next year, we'd like to purchase somewhere rural | when=later deal=buy area=rural
  I need somewhere to live |
  renting, up to 1200 euros per month, we have a dog | deal=rent budget=1200 pets=yes
  I teach students and I'm after a room in a shared place | kind=room
replies: |
  lease ; renting for now | deal=rent
  purchase ; we want to own | deal=buy
  a flat ; condo | kind=flat
  bungalow ; a detached home | kind=house
  flatshare ; just a room | kind=room
  downtown ; central ; in town | area=centre
  outskirts ; suburban | area=suburb
  a village ; somewhere rural | area=rural
  near the beach ; seaside | area=coast
  right away ; immediately ; urgently | when=now
  in two or three months | when=soon
  a labrador ; one cat ; a rabbit | pets=yes
  a small yard would be nice | garden=yes
  I don't drive | parking=no
  space for two cars | parking=yes
  I have my own furniture | furnished=no
  at university ; doing my masters | student=yes
