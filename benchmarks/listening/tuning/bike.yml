# Model-written and model-labelled.
questions:
  part: {text: "Which part needs work?", options: {brakes: Brakes, gears: Gears, tyre: Tyres, chain: Chain, wheel: Wheels, seat: Saddle}}
  kind: {text: "What sort of bike is it?", options: {road: Road bike, mtb: Mountain bike, e: Electric bike, kid: Child's bike, fold: Folding bike}}
  use: {text: "What do you use it for?", options: {work: Commuting, race: Racing, fun: Leisure}}
  crash: Have you had a crash?
  ride: Can you still ride it?
  rust: Is there any rust?
  squeak: Does it squeak?
  serviced: Has it been serviced this year?
  bought: Did you buy it from us?
  outside: Is it stored outside?
  km: {text: "How far do you ride each week?", unit: km, low: 0, high: 1000}
messages: |
  the brakes on my mountain bike squeak | part=brakes kind=mtb squeak=yes
  flat tire on my e-bike, I use it for commuting | part=tyre kind=e use=work
  I crashed and the front wheel is bent, can't ride it | crash=yes part=wheel ride=no
  rusty chain, it's kept outside | rust=yes part=chain outside=yes
  gears keep slipping on my road bike, I ride 150 km a week | part=gears kind=road km=150
  I bought a folding bike from you and the seat is loose | bought=yes kind=fold part=seat
  my son's bike has a puncture | kind=kid part=tyre
  hasn't been serviced this year but it still rides | serviced=no ride=yes
  I race at weekends and the shifting is rough, no crashes | use=race part=gears crash=no
  my bike needs fixing |
  I ride to work and store it indoors, no rust | use=work outside=no rust=no
  hit a stone on the road and the chain snapped | part=chain crash~yes
replies: |
  it won't stop properly ; brake pads | part=brakes
  derailleur ; won't shift | part=gears
  puncture ; a flat | part=tyre
  broken spoke ; the rim is buckled | part=wheel
  the seat | part=seat
  the bell | part=
  MTB ; off-road | kind=mtb
  ebike ; it has a motor and battery | kind=e
  it's my daughter's | kind=kid
  getting to the office ; going to work | use=work
  competitions ; triathlons | use=race
  just for fun ; weekend rides | use=fun
  came off it on Sunday ; hit a car | crash=yes
  a bit of corrosion ; quite rusty | rust=yes
  in the garage | outside=no
  out in the yard | outside=yes
  got it on eBay | bought=no
  squeals like mad | squeak=yes
