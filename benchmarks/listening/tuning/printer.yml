# Model-written and model-labelled.
questions:
  problem: {text: "What is the problem?", options: {jam: Paper jam, quality: Poor print quality, offline: Printer is offline, scan: Scanning, ink: Ink or toner}}
  link: {text: "How is it connected?", options: {usb: USB cable, wifi: Wireless, lan: Ethernet}}
  kind: {text: "What kind of printer is it?", options: {laser: Laser, inkjet: Inkjet}}
  lamp: {text: "What colour is the status light?", options: {green: Green, orange: Orange, red: Red, off: It is off}}
  restarted: Have you restarted the printer?
  driver: Is the driver up to date?
  paper: Is there paper in the tray?
  noise: Does it make unusual noises?
  shared: Do other people use this printer?
  test: Can you print a test page?
  floor: {text: "Which floor are you on?", low: 0, high: 40, whole: true}
messages: |
  the printer on floor 3 keeps jamming | floor=3 problem=jam
  my wireless printer says offline, I restarted it | link=wifi problem=offline restarted=yes
  prints are streaky and faded, it's a laser | problem=quality kind=laser
  out of toner and the light is orange | problem=ink lamp=orange
  scanner doesn't work over USB, I updated the driver | problem=scan link=usb driver=yes
  paper is stuck and it's making a grinding noise | problem=jam noise=yes
  there's paper in the tray but I can't print a test page | paper=yes test=no
  red light flashing on my inkjet | lamp=red kind=inkjet
  I turned it off and on again, still offline | restarted=yes problem=offline
  printer trouble |
  the tray is empty, and I haven't restarted it | paper=no restarted=no
  cartridge is empty, test page prints fine | problem=ink test=yes
  everything prints in red | problem=quality
replies: |
  sheets get stuck ; it's jammed ; chews up the pages | problem=jam
  blurry text ; smudges and lines ; faded printouts | problem=quality
  computer can't find it ; not connecting | problem=offline
  can't scan ; the scanner | problem=scan
  needs a new cartridge ; ran out of black | problem=ink
  wifi ; over the air ; bluetooth or wifi | link=wifi
  network cable ; LAN | link=lan
  plugged into my laptop | link=usb
  amber ; yellowish orange | lamp=orange
  no light ; it's dark | lamp=off
  blue | lamp=
  rebooted it twice ; power cycled it | restarted=yes
  it's full | paper=yes
  it's empty | paper=no
  clicking ; a loud squeak | noise=yes
  it's silent | noise=no
  installed the latest one | driver=yes
