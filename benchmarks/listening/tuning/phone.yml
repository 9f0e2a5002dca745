# Model-written and model-labelled.
questions:
  fault: {text: "What is wrong with the phone?", options: {screen: Display, battery: Battery, sound: Sound, camera: Camera, signal: Reception, apps: Apps}}
  make: {text: "Which make is it?", options: {apple: Apple, samsung: Samsung, google: Google, other: Other}}
  when: {text: "When does it happen?", options: {always: All the time, some: Now and then, once: It happened once}}
  dropped: Has the phone been dropped?
  wet: Did it get wet?
  boots: Does it turn on?
  hot: Does it overheat?
  warranty: Is it under warranty?
  backup: Have you backed up your data?
  reset: Have you tried a factory reset?
  age: {text: "How old is the phone?", unit: months, low: 0, high: 120}
messages: |
  my iPhone's screen keeps flickering since I dropped it | fault=screen make=apple dropped=yes when~always when~some
  Samsung Galaxy, battery drains really fast and it gets hot | make=samsung fault=battery hot=yes
  dropped it in the sink and now it won't turn on | wet=yes boots=no dropped~yes
  The camera is blurry. It's 8 months old and still under warranty | fault=camera age=8 warranty=yes
  no sound from the speaker, I already did a factory reset | fault=sound reset=yes
  my apps crash all the time | fault=apps when=always
  I get no signal at home on my Pixel | fault=signal make=google
  cracked screen, it fell on the pavement | fault=screen dropped=yes
  It turns on but the display is green. Never dropped it. | boots=yes fault=screen dropped=no
  phone is overheating and I haven't backed anything up | hot=yes backup=no
  the battery is swollen, phone is 3 years old, out of warranty | fault=battery age=36 warranty=no
  Hi, I need my phone fixed please |
  bad reception now and then, it hasn't been wet or dropped | fault=signal when=some wet=no dropped=no
  it got soaked in the rain and the audio is crackly | wet=yes fault=sound
  my phone won't hold a charge | fault=battery
  photos come out black, everything is backed up | fault=camera backup=yes
  I have a Nokia and the screen is frozen | make~other fault=screen
replies: |
  the screen ; it's cracked down the middle ; touchscreen is dead | fault=screen
  doesn't charge ; runs flat by noon ; the battery I think | fault=battery
  can't hear anything ; speaker ; the volume is very low | fault=sound
  pictures are fuzzy ; front lens | fault=camera
  no signal ; calls keep dropping out | fault=signal
  iphone 13 ; it's an iPhone | make=apple
  galaxy s21 | make=samsung
  a Motorola ; Huawei | make=other
  constantly ; always ; nonstop | when=always
  occasionally ; sometimes ; every so often | when=some
  just the one time ; only once | when=once
  it fell off the table ; dropped it last week | dropped=yes
  it fell in the bath ; got splashed | wet=yes
  bone dry | wet=no
  gets really hot ; it's boiling | hot=yes
  stays cool | hot=no
  completely dead | boots=no
  the warranty ran out | warranty=no
