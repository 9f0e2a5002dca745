# Model-written and model-labelled.
questions:
  fault: {text: "What seems to be the problem?", options: {rad: Radiators or pipes, water: Hot water, stat: Thermostat or timer, flame: Pilot light or flame}}
  drip: Is anything dripping?
  bled: Have they been bled lately?
  bang: Does it ever bang?
  frozen: Has anything frozen?
  reset: Has it been reset?
  soot: Is there any soot?
  service: Has it been serviced?
  whistle: Do you hear any whistling?
messages: |
  my radiators are lukewarm and I bled the ones upstairs | fault=rad bled=yes
  brown liquid is dripping onto the worktop | drip=yes
  the boiler bangs every morning | bang=yes
  the outside hose has frozen solid | frozen=yes fault~rad
  I reset the boiler twice and the thermostat is blank | reset=yes fault=stat
  I found soot on the ceiling and the flame is yellow | soot=yes fault=flame
  a gas fitter serviced the boiler in May | service=yes
  the tank is whistling like a kettle | whistle=yes
  my timer is stuck | fault=stat
  the pipes are rattling | fault=rad
  the hot water is brown | fault=water
replies: |
  the heating controls | fault=stat
