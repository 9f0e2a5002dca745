# Model-written and model-labelled.
title: Plan a stay
questions:
  trip: {text: "What kind of trip is it?", options: {work: Business, family: Family holiday, romance: Romantic break, solo: Travelling alone}}
  area: {text: "Where would you like to stay?", options: {beach: By the beach, city: In the city, hills: In the mountains, country: In the countryside}}
  room: {text: "Which room would you like?", options: {single: Single, double: Double, twin: Twin, suite: Suite}}
  extras: {text: "Which facilities matter to you?", multi: true, options: {pool: Pool, spa: Spa, gym: Gym, parking: Parking, wifi: Wi-Fi, restaurant: Restaurant}}
  season: {text: "When are you travelling?", options: {spring: Spring, summer: Summer, autumn: Autumn, winter: Winter}}
  travel: {text: "How will you get there?", options: {car: By car, train: By train, plane: By plane}}
  nights: {text: "How many nights will you stay?", low: 1, high: 60, whole: true}
  adults: {text: "How many adults are coming?", low: 1, high: 12, whole: true}
  budget: {text: "What is your budget per night?", unit: £, low: 20, high: 2000}
  breakfast: Would you like breakfast included?
  pet: Are you bringing a pet?
  access: Do you need wheelchair access?
  stayed: Have you stayed with us before?
  flexible: Are your dates flexible?
  allergy: Do you have any food allergies?
  mood: {text: "In the past week, how often did you feel you needed a break?", options: {a: Rarely or none of the time (less than 1 day), b: Some or a little of the time (1-2 days), c: Occasionally or a moderate amount of time (3-4 days), d: Most or all of the time (5-7 days)}}
messages: |
  Double room for 3 nights, 2 adults, with breakfast | room=double nights=3 adults=2 breakfast=yes
  We want a family holiday by the sea this summer, must have a pool | trip=family area=beach season=summer extras=pool
  I'm coming for a conference, arriving by train, need good wifi and a gym | trip=work travel=train extras=gym,wifi
  honeymoon suite, budget £300 a night | trip=romance room=suite budget=300
  I'd like to book a stay |
  Bringing our dog, driving up, so we need parking | pet=yes travel=car extras=parking
  skiing in the Alps in January for seven nights | area=hills season=winter nights=7
  I use a wheelchair and I'm allergic to nuts | access=yes allergy=yes
  We've stayed with you before. Dates are flexible. | stayed=yes flexible=yes
  no breakfast, no pets, single room downtown | breakfast=no pet=no room=single area=city
  Can I book a twin room for two nights? | room=twin nights=2
  I don't care about a pool but a spa would be lovely | extras=spa
  flying in on the 14th, 4 adults, up to 150 pounds per night | travel=plane adults=4 budget=150
  first time staying with you, travelling on my own in the autumn | stayed=no trip=solo season=autumn
  do you allow pets? |
  Our dates are fixed and we don't need wheelchair access | flexible=no access=no
  quiet rural place for our anniversary in spring, with a nice restaurant | area=country trip=romance season=spring extras=restaurant
  my friend stayed with you and loved it |
  business trip, 1 night, city centre, breakfast please | trip=work nights=1 area=city breakfast=yes
  I have no allergies. We're going by car with the kids | allergy=no travel=car trip~family
  let me double check with my boss first |
  somewhere with a pool, spa and parking near the beach | extras=pool,spa,parking area=beach
replies: |
  for work | trip=work
  with the kids | trip=family
  our anniversary | trip=romance
  just me | trip=solo
  on the coast | area=beach
  somewhere rural | area=country
  two separate beds | room=twin
  swimming and a sauna | extras=pool,spa
  in July | season=summer
  around Christmas | season=winter
  we'll drive | travel=car
  flying | travel=plane
  by boat | travel=
  our labrador | pet=yes
  gluten and shellfish | allergy=yes
  we came last year | stayed=yes
  it's my first visit | stayed=no
  hardly ever | mood=a
  nearly always | mood=d
  we were thinking of staying 4 nights or so | nights=4
