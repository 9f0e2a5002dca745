# Model-written and model-labelled.
questions:
  where: {text: "Where does it hurt?", options: {neck: Neck, upper: Upper back, lower: Lower back, shoulder: Shoulder, hip: Hip, knee: Knee}}
  cause: {text: "How did it happen?", options: {lift: Lifting something, fall: A fall, sport: Playing sport, none: No clear cause}}
  level: {text: "How strong is the pain, from 0 to 10?", low: 0, high: 10}
  weeks: {text: "For how many weeks have you had it?", unit: weeks, low: 0, high: 500}
  numb: Do you have numbness or tingling?
  leg: Does the pain go down your leg?
  night: Is it worse at night?
  stiff: Are you stiff in the morning?
  walk: Can you walk?
  swell: Is there any swelling?
  desk: Do you have a desk job?
  pills: Are you taking painkillers?
  physio: Have you seen a physiotherapist?
messages: |
  lower back pain for 3 weeks after lifting a box | where=lower weeks=3 cause=lift
  I fell on my hip and I can't walk | cause=fall where=hip walk=no
  my knee is swollen, hurt it playing football | where=knee swell=yes cause=sport
  neck pain with tingling in my fingers | where=neck numb=yes
  the pain goes down my leg and it's worse at night | leg=yes night=yes
  shoulder pain, about 6 out of 10, I take ibuprofen | where=shoulder level=6 pills=yes
  I'm stiff every morning and I work at a desk | stiff=yes desk=yes
  I saw a physio for my upper back, no numbness | physio=yes where=upper numb=no
  I can walk but there's some swelling | walk=yes swell=yes
  no swelling, not taking any painkillers | swell=no pills=no
  my foot feels numb, it's been 2 months | numb=yes weeks=8.7
  it's better at night, I haven't seen a physiotherapist | night=no physio=no
  everything hurts |
replies: |
  the small of my back ; lumbar | where=lower
  my left knee | where=knee
  I slipped on ice ; tripped on the stairs | cause=fall
  carrying heavy boxes | cause=lift
  tennis ; during a rugby match | cause=sport
  pins and needles | numb=yes
  with a limp | walk=yes
