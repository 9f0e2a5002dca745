# Model-written and model-labelled.
questions:
  machine: {text: "Which appliance is it?", options: {wash: Washing machine, dish: Dishwasher, fridge: Fridge or freezer, oven: Oven, dryer: Tumble dryer}}
  sign: {text: "What is it doing?", options: {leak: Leaking, noise: Making a noise, dead: Not starting, smell: Smelling, heat: Not heating}}
  code: Is there an error code on the display?
  door: Does the door close properly?
  filter: Have you cleaned the filter?
  fuse: Has it tripped the fuse?
  plugged: Is it plugged in?
  repaired: Has it been repaired before?
  years: {text: "How many years have you had it?", unit: years, low: 0, high: 40}
  slot: {text: "When can we visit?", options: {am: Morning, pm: Afternoon, eve: Evening, weekend: Weekend}}
messages: |
  my washing machine is leaking | machine=wash sign=leak
  dishwasher won't start and shows error E24 | machine=dish sign=dead code=yes
  The fridge is making a loud buzzing noise, we've had it 6 years | machine=fridge sign=noise years=6
  oven doesn't heat up and it tripped the fuse | machine=oven sign=heat fuse=yes
  dryer smells of burning. I cleaned the filter already | machine=dryer sign=smell filter=yes
  water all over the floor from the washer, the door won't shut | sign=leak machine=wash door=no
  It's plugged in but it doesn't start, no error code | plugged=yes sign=dead code=no
  you repaired my freezer last year and it's noisy again | repaired=yes machine=fridge sign=noise
  can someone come in the morning? my cooker is broken | slot=am machine=oven
  refrigerator stinks, evenings suit me best | machine=fridge sign=smell slot=eve
  10 year old dishwasher, never been repaired, rattles a lot | years=10 machine=dish repaired=no sign=noise
  my microwave is broken |
  haven't cleaned the filter, door closes fine | filter=no door=yes
  the tumble dryer stays cold, I'm free on Saturday | machine=dryer sign=heat slot=weekend
  it broke this morning while I was washing up |
replies: |
  washer ; the one for laundry | machine=wash
  refrigerator ; our deep freeze | machine=fridge
  the stove ; cooker | machine=oven
  clothes drier | machine=dryer
  the kettle | machine=
  dripping water ; there's a puddle under it ; it leaks | sign=leak
  banging ; it's very loud ; a grinding sound | sign=noise
  won't turn on ; doesn't start | sign=dead
  it stinks ; bad odour | sign=smell
  stays cold ; no heat | sign=heat
  before noon ; 9am ; early in the day | slot=am
  after lunch | slot=pm
  after work ; at night | slot=eve
  Saturday ; Sunday is best | slot=weekend
  it says F21 ; shows an error | code=yes
  it shuts tight | door=yes
  it swings open ; won't latch | door=no
  cleaned it yesterday | filter=yes
