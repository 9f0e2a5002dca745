# Model-written and model-labelled.
questions:
  what: {text: "What's the problem?", options: {display: Display problem, boot: Won't start, perf: Running slowly, net: No internet, audio: No sound, keys: Keyboard or mouse}}
  device: {text: "What device are you using?", options: {laptop: Laptop, desktop: Desktop, tablet: Tablet, phone: Phone}}
  os: {text: "Operating system?", options: {win: Windows, mac: Mac, linux: Linux}}
  drop: Was the device dropped?
  liquid: Was there any liquid damage?
  reboot: Have you tried restarting it?
  update: Did you recently install an update?
  hot: Is it overheating?
  charge: Does it charge?
  virus: Do you have antivirus software?
  lost: Have you lost any data?
messages: |
  my MacBook's screen keeps flickering since I dropped it | what=display os=mac drop=yes device=laptop
  my Windows laptop is really slow and it's overheating | os=win device=laptop what=perf hot=yes
  desktop won't start, I already tried restarting | device=desktop what=boot reboot=yes
  no internet on my tablet since the latest update | what=net device=tablet update=yes
  I spilled water on the keyboard | liquid=yes what~keys
  there's no sound on my Linux machine | what=audio os=linux
  my laptop doesn't charge and won't turn on | device=laptop charge=no what=boot
  the mouse has stopped working, I rebooted twice | what=keys reboot=yes
  PC takes forever to open anything and I have no antivirus | what=perf virus=no device~desktop os~win
  wifi keeps disconnecting on my phone | what=net device=phone
  I lost all my files after installing an update | lost=yes update=yes
  the monitor is blank, it was never dropped | what=display drop=no
  it charges fine but gets very hot | charge=yes hot=yes
  I haven't restarted it yet, the speakers are silent | reboot=no what=audio
  my computer is acting weird |
replies: |
  my screen is black ; lines across the screen | what=display
  doesn't boot ; it won't power on | what=boot
  it's sluggish ; really laggy ; slow | what=perf
  wifi is down ; can't get online | what=net
  the audio is gone | what=audio
  the trackpad ; some keys don't type | what=keys
  an iPad | device=tablet
  a notebook | device=laptop
  it fell off my desk | drop=yes
  spilled some tea | liquid=yes
