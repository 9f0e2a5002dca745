# Model-written and model-labelled.
title: Report a repair
questions:
  problem: {text: "What is the problem?", options: {leak: A leak, heat: Heating or hot water, elec: Electrics, damp: Damp or mould, pests: Pests, lock: Doors and locks, drain: Blocked drain}}
  rooms: {text: "Which rooms are affected?", multi: true, options: {kitchen: Kitchen, bath: Bathroom, bed: Bedroom, living: Living room, hall: Hallway}}
  home: {text: "What type of home is it?", options: {flat: Flat, house: House, bungalow: Bungalow}}
  floor: {text: "Which floor do you live on?", low: 0, high: 40, whole: true}
  people: {text: "How many people live there?", low: 1, high: 12, whole: true}
  days: {text: "How many days ago did it start?", unit: days, low: 0, high: 365}
  gas: Can you smell gas?
  water: Do you have running water?
  power: Is the electricity working?
  children: Are there children in the home?
  disabled: Is anyone in the household disabled?
  pets: Do you have pets?
  before: Have you reported this before?
  worse: Is it getting worse?
  visit: {text: "When can we visit?", options: {am: Mornings, pm: Afternoons, weekend: Weekends}}
  urgency: {text: "How urgent is it?", options: {low: Not urgent, mid: Fairly urgent, high: Emergency}}
messages: |
  There's water dripping through the bathroom ceiling and it's getting worse | problem=leak rooms=bath worse=yes
  boiler broke 3 days ago, I have two kids | problem=heat days=3 children=yes
  We have mice in the kitchen | problem=pests rooms=kitchen
  black mould in the bedroom and living room, I've reported it before | problem=damp rooms=bed,living before=yes
  I live in a flat on the second floor and my front door won't lock | home=flat floor=2 problem=lock
  I can smell gas, this is an emergency | gas=yes urgency=high
  no hot water for a week. No smell of gas. | problem=heat days=7 gas=no
  The sockets are sparking and the electricity is not working | problem=elec power=no
  I need a repair |
  kitchen sink is blocked, not urgent, mornings are best | rooms=kitchen problem=drain urgency=low visit=am
  Four people live here including my disabled mother | people=4 disabled=yes
  we have no running water in the house | water=no home=house problem~leak
  I have a dog so please knock. The radiators are cold. | pets=yes problem=heat
  my neighbour has rats but my issue is a leaking pipe in the hall | problem=leak rooms=hall
  This is the first time I'm reporting it. No children or pets. | before=no children=no pets=no
  The toilet won't drain, I'm only home at weekends | problem=drain visit=weekend rooms~bath
  bungalow, damp walls, started about 2 months ago | home=bungalow problem=damp days=61
  The electricity works fine but the heating doesn't | power=yes problem=heat
  will you charge me if it gets worse? |
  cockroaches everywhere in my apartment, 5th floor | problem=pests home=flat floor=5
  I live at number 12 and the key snapped in the lock | problem=lock
  It isn't getting any worse. You can come any afternoon. | worse=no visit=pm
  I use a wheelchair and the lights keep tripping the fuse | disabled=yes problem=elec
  there are 6 of us and the lounge is freezing | people=6 rooms=living problem=heat
  I already told you about this leak twice | before=yes problem=leak
  leak under the sink, the bedroom is not affected | problem=leak rooms~kitchen
  the bathroom is flooded | rooms=bath problem~leak
  my heating is dead | problem=heat
  mould everywhere | problem=damp
  the lock is jammed | problem=lock
  my flat is damp | home=flat problem=damp
replies: |
  rats | problem=pests
  the boiler is dead | problem=heat
  a burst pipe | problem=leak
  the toilet is clogged | problem=drain
  fuse keeps blowing | problem=elec
  noisy neighbours | problem=
  the lounge and the shower room | rooms=bath,living
  where we sleep | rooms=bed
  an apartment | home=flat
  semi-detached | home=house
  saturday | visit=weekend
  before 11am | visit=am
  after lunch | visit=pm
  it can wait | urgency=low
  two cats | pets=yes
  a baby and a toddler | children=yes
  I phoned last week | before=yes
  it's spreading | worse=yes
  nothing comes out of the taps | water=no
  there are three of us living here | people=3
