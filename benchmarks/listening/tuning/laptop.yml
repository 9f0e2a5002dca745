# Model-written and model-labelled. The demo's questions.
title: Laptop check-up
questions:
  trouble: {text: "What is the main trouble?", options: {power: Power or battery, slow: It is slow, network: Internet or network, screen: Screen or monitor, crashes: It crashes or restarts}}
  light: Does the charging light come on when you plug it in?
  cable: Does charging start and stop when you move the cable?
  hours: {text: "About how many hours does a full battery last?", unit: hours, low: 0, high: 24}
  sudden: Does it switch off while the battery still shows some charge?
  spill: Has anything been spilled on it lately?
  keys: Do any keys stick or type the wrong thing?
  free: {text: "About how many gigabytes of storage are free?", unit: GB, low: 0, high: 2000}
  saves: Do downloads or saves fail?
  tabs: {text: "About how many browser tabs do you keep open?", low: 0, high: 300, whole: true}
  restart: Is it better for a while after a restart?
  popups: Do you see pop-ups or programs that you did not install?
  others: Do other devices on the same Wi-Fi have trouble too?
  signal: {text: "How strong is the Wi-Fi signal?", options: {strong: Strong, weak: Weak, none: No networks listed}}
  sites: {text: "Which sites fail to load?", options: {company: Only company sites, every: All sites, neither: They all load}}
  place: {text: "Where are you working?", options: {office: In the office, home: At home, away: On the road}}
  which: {text: "Which screen looks wrong?", options: {own: The laptop's own, external: An external monitor, both: Both, neither: Neither}}
  lid: Does the picture change when you tilt the lid?
  dock: Do you connect it through a dock?
  video: Do videos or calls show blocks or odd colours?
  fan: {text: "How does the fan sound?", options: {quiet: Quiet, sometimes: Loud at times, always: Loud all the time}}
  hot: Does the underside get too hot to hold?
  update: Did the trouble start right after an update?
  files: Have any files gone missing or refused to open?
  age: {text: "About how many years old is the laptop?", unit: years, low: 0, high: 15}
messages: |
  I spilled coffee on my laptop and now it won't turn on | spill=yes trouble=power
  my laptop is really slow and I keep getting pop-ups | trouble=slow popups=yes
  The battery only lasts 2 hours, it's 4 years old | trouble=power hours=2 age=4
  wifi keeps dropping at home, the signal is weak | trouble=network place=home signal=weak
  It crashes constantly since the last update | trouble=crashes update=yes
  My external monitor flickers, I use a dock | trouble=screen which=external dock=yes
  nothing was spilled, but the keys are sticky | spill=no keys=yes
  the charging light doesn't come on | light=no trouble~power
  laptop gets very hot underneath and the fan is loud all the time | hot=yes fan=always
  I have about 60 tabs open and only 3 GB free | tabs=60 free=3
  my laptop is broken |
  I need help with my computer |
  could it be a virus? everything takes forever to load | trouble=slow
  No internet. My phone can't connect to the wifi either | trouble=network others=yes
  I can't save files and downloads keep failing | saves=yes
  screen goes black when I tilt the lid | trouble=screen lid=yes which~own
  It keeps rebooting by itself. The fan is quiet. | trouble=crashes fan=quiet
  it only charges if I wiggle the cable | cable=yes trouble~power
  Some of my files have disappeared and others won't open | files=yes
  I'm in the office and company sites won't load | place=office sites=company trouble~network
  sluggish, though a restart helps for a bit | trouble=slow restart=yes
  It shuts off suddenly even with 40% battery left | sudden=yes trouble~power
  my colleague's laptop is slow but mine has a cracked display | trouble=screen which~own
  The screen is fine, it's the battery that's the problem | trouble=power
  video calls have weird colours and blocks | video=yes trouble~screen
  knocked a glass of water over the keyboard | spill=yes
  I don't use a dock. No pop-ups. | dock=no popups=no
  3 year old ThinkPad, blue screen crash twice a day | age=3 trouble=crashes
  Working from home and can't get online, other devices are fine | place=home trouble=network others=no
  It won't charge | trouble=power
  I have a meeting in 2 hours and my laptop is frozen | trouble~slow trouble~crashes
  restarting doesn't help, it's still slow | restart=no trouble=slow
  wifi signal is strong but no sites load at all | signal=strong sites=every trouble~network
  what if I spill something on it? |
  the charging light is on but the battery drains in 90 minutes | light=yes hours=1.5 trouble=power
  my battery is dead | trouble=power
  the screen is black | trouble=screen which~own
  the internet is down | trouble=network
  monitor keeps flashing | trouble=screen which~external
  the network keeps cutting out | trouble=network
  my computer crashed | trouble=crashes
  battery swollen | trouble=power
replies: |
  wifi | trouble=network
  no internet | trouble=network
  battery dies quickly | trouble=power
  it takes ages to do anything | trouble=slow
  the display flickers | trouble=screen
  blue screen of death and reboots | trouble=crashes
  won't turn on | trouble=power
  can't get online | trouble=network
  laggy | trouble=slow
  the printer is jammed | trouble=
  not the screen | trouble=
  some coffee yesterday | spill=yes
  a bit of water | spill=yes
  it has stayed dry | spill=no
  in a hotel | place=away
  at my desk at headquarters | place=office
  from my kitchen | place=home
  on a train | place=away
  only one bar | signal=weak
  full bars | signal=strong
  pretty poor | signal=weak
  constantly noisy | fan=always
  silent | fan=quiet
  the space bar sticks | keys=yes
  it's burning | hot=yes
  lots of ads | popups=yes
  my phone works fine | others=no
  I bought it about 3 years ago I think | age=3
  the second monitor | which=external
