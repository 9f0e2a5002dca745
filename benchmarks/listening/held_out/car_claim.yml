# Model-written and model-labelled. Drivers, some formal and some shaken.
title: Motor claim
questions:
  event: {text: "What happened?", options: {collision: Collision with another vehicle, theft: Theft, vandalism: Vandalism, weather: Storm or flood, fire: Fire, animal: Hit an animal}}
  where: {text: "Where did it happen?", options: {motorway: On a motorway, town: On a town street, park: In a car park, home: At home, country: On a country road}}
  parts: {text: "Which parts are damaged?", multi: true, options: {bumper: Bumper, door: Doors, glass: Windscreen or windows, lights: Lights, roof: Roof, wheels: Wheels or tyres, mirror: Mirrors}}
  injured: Was anyone injured?
  police: Have you reported it to the police?
  drivable: Can the car still be driven?
  witness: Were there any witnesses?
  photos: Do you have photos of the damage?
  airbags: Did the airbags deploy?
  dashcam: Is there dashcam footage?
  courtesy: Do you need a courtesy car?
  speed: {text: "How fast were you going, in mph?", unit: mph, low: 0, high: 120}
  car_age: {text: "How old is the car?", unit: years, low: 0, high: 40}
  cost: {text: "What is the repair estimate?", unit: £, low: 0, high: 50000}
  passengers: {text: "How many passengers were in the car?", low: 0, high: 8, whole: true}
messages: |
  Someone crashed into me on the motorway, nobody was hurt | event=collision where=motorway injured=no
  My car was stolen from my driveway last night. I've told the police. | event=theft where=home police=yes
  I hit a deer on a country road and the bumper is smashed | event=animal where=country parts=bumper
  I wish to make a claim. |
  Vandals smashed my windscreen and snapped off a mirror | event=vandalism parts=glass,mirror
  a tree fell on the roof in the storm | event=weather parts=roof
  Rear-ended in the supermarket car park. No injuries, car is still drivable. | event=collision where=park injured=no drivable=yes
  The engine caught fire and the car can't be driven | event=fire drivable=no
  I had a collision at about 30 mph and the airbags went off | event=collision speed=30 airbags=yes
  Garage quoted £1,200 to repair the door | cost=1200 parts=door
  somebody keyed both doors, I have photos | event=vandalism parts=door photos=yes
  My 5 year old Golf was flooded | car_age=5 event=weather
  A van hit us on the high street. I had two passengers and one of them has whiplash. | event=collision where=town passengers=2 injured=yes
  I need a courtesy car, mine's been stolen | courtesy=yes event=theft
  There were no witnesses but I've got it all on dashcam | witness=no dashcam=yes
  I haven't reported it to the police yet | police=no
  Dear Sir or Madam, my vehicle was involved in a collision with a lorry on the M6. The police attended. | event=collision where=motorway police=yes
  hail cracked my windshield | event=weather parts=glass
  Do I need to call the police? |
  Crash with another car, headlights and bumper broken, no one injured | event=collision parts=bumper,lights injured=no
  My tyres were slashed outside my house | event=vandalism parts=wheels where=home
  I was doing 60 on the motorway when a badger ran out | speed=60 where=motorway event=animal
  the car is 3 years old and the repair estimate is 2500 pounds | car_age=3 cost=2500
  Airbags didn't deploy. Two people witnessed it. | airbags=no witness=yes
  my car got nicked | event=theft
  I was injured in a crash and the car had to be towed | injured=yes event=collision drivable=no
  I've taken pictures of the damage to the bumper | photos=yes parts=bumper
  Another driver reversed into my door in a multi-storey car park | event=collision parts=door where=park
  No passengers, no injuries, just a broken wing mirror | passengers=0 injured=no parts=mirror
  There was a fire in my garage at home and the car burned | event=fire where=home
  I don't need a courtesy car, it still drives | courtesy=no drivable=yes
  If anyone had been injured I'd have called an ambulance |  injured~no
  Storm damage to the roof and windscreen. Estimate is £3k. | event=weather parts=glass,roof cost=3000
  hit a dog, 20mph, front light cracked | event=animal speed=20 parts=lights
  Theft. Reported to police this morning. No witnesses. | event=theft police=yes witness=no
  We collided with a taxi in the city centre with 3 passengers on board | event=collision where=town passengers=3
  I don't have a dashcam and I didn't take any photos | dashcam=no photos=no
  Someone spray painted my car while it was in the station car park | event=vandalism where=park
  my brother had a crash last year and you were great, now I need to claim for a stolen car | event=theft
  The car is undriveable after the accident and I'll need a replacement car for work | drivable=no courtesy=yes event~collision
  I drove into flood water on a rural lane | event=weather where=country
  How long does a claim take? |
  A witness gave me her number. The other car hit my back wheel. | witness=yes event=collision parts=wheels
  both airbags deployed and my wife was hurt | airbags=yes injured=yes
  It's a ten year old Fiesta and it was vandalised | car_age=10 event=vandalism
  Minor bump with another vehicle at 5 mph, bumper scuffed, have dashcam footage | event=collision speed=5 parts=bumper dashcam=yes
  Thieves took my car from the airport car park | event=theft where=park
  Everyone is fine, but the doors won't open and the windows are shattered | injured=no parts=door,glass
  I reported the vandalism to the police and have a crime number | event=vandalism police=yes
  A pheasant flew into my windscreen on a country lane | event=animal parts=glass where=country
  car went up in flames on the motorway | event=fire where=motorway
  The body shop says about 800 quid for the bumper and lights | cost=800 parts=bumper,lights
  I was alone in the car, going 40 miles an hour, when a bus pulled out and hit me | passengers=0 speed=40 event=collision
  The roof is fine but the windscreen is cracked | parts=glass
  had a prang, can still drive it | drivable=yes event~collision
  I'd like a courtesy car please. The police have been informed. | courtesy=yes police=yes
  No one saw it happen, it was parked at home | witness=no where=home
  Three-car pile-up on the motorway, several people injured, airbags deployed | event=collision where=motorway injured=yes airbags=yes
  My policy number is 4471 and I want to report a theft | event=theft
  wind blew a fence panel into the passenger door | event=weather parts=door
  I can send photos and dashcam video | photos=yes dashcam=yes
  The car cannot be driven because two wheels are buckled | drivable=no parts=wheels
  I struck a sheep. Nobody was injured. | event=animal injured=no
  Neither the police nor any witnesses were there | witness=no police~no
  Is a cracked windscreen covered? Mine got cracked in a storm | parts=glass event=weather
  collision in town yesterday, estimate £4,500, car's 2 years old | event=collision where=town cost=4500 car_age=2
  someone broke my mirror on purpose | event=vandalism parts=mirror
  I have no photos, sorry. It was a fire. | photos=no event=fire
  We had 4 passengers and thankfully none were injured | passengers=4 injured=no
  hi, had an accident, not sure what to do | event~collision
replies: |
  it got stolen | event=theft
  a lorry went into the back of me | event=collision
  a fox ran in front of me | event=animal
  lightning and heavy rain | event=weather
  on my drive | where=home
  on the highway | where=motorway
  in the parking lot at work | where=park
  the headlamp and the windshield | parts=glass,lights
  front tire | parts=wheels
  my neck hurts | injured=yes
  I rang them this morning | police=yes
  it won't start | drivable=no
  a man at the bus stop saw it | witness=yes
  took a few on my phone | photos=yes
  I was doing roughly 35 at the time | speed=35
  the garage reckons around £950 all in | cost=950
  it was keyed | event=vandalism
