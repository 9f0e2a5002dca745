# Model-written for the demo. The model beside this file learns from synthetic tickets,
# so its advice is an illustration. Edit any wording: it needs no retraining.
title: Laptop check-up
intro: A few quick questions should find what is wrong. This demo learned from synthetic tickets.
budget: 6
stop: 0.85  # Ask no more once one cause is this likely.

questions:
  trouble:
    text: What is the main trouble?
    kind: choice
    options:
      power:
        label: Power or battery
        also: ["won't turn on", "won't charge", not charging, dead battery, charger]
      slow:
        label: It is slow
        also: [sluggish, laggy, takes ages]
      network:
        label: Internet or network
        also: [wifi, offline, no connection, VPN]
      screen:
        label: Screen or monitor
        also: [display, flickers]
      crashes:
        label: It crashes or restarts
        also: [freezes, blue screen, reboots, shuts down]
  charging_light:
    text: Does the charging light come on when you plug it in?
    kind: yesno
  cable_wiggle:
    text: Does charging start and stop when you move the cable?
    kind: yesno
  battery_hours:
    text: About how many hours does a full battery last?
    kind: number
    unit: hours
    low: 0
    high: 24
  sudden_off:
    text: Does it switch off while the battery still shows some charge?
    kind: yesno
  spill:
    text: Has anything been spilled on it lately?
    kind: yesno
  sticky_keys:
    text: Do any keys stick or type the wrong thing?
    kind: yesno
  free_space:
    text: About how many gigabytes of storage are free?
    kind: number
    unit: GB
    low: 0
    high: 2000
    hint: Look under Storage in the system settings.
  save_errors:
    text: Do downloads or saves fail?
    kind: yesno
  open_tabs:
    text: About how many browser tabs do you keep open?
    kind: number
    low: 0
    high: 300
    whole: true
  restart_helps:
    text: Is it better for a while after a restart?
    kind: yesno
  pop_ups:
    text: Do you see pop-ups or programs that you did not install?
    kind: yesno
  others_offline:
    text: Do other devices on the same Wi-Fi have trouble too?
    kind: yesno
  signal:
    text: How strong is the Wi-Fi signal?
    kind: choice
    options: {strong: Strong, weak: Weak, none: No networks listed}
  sites:
    text: Which sites fail to load?
    kind: choice
    options: {company: Only company sites, every: All sites, neither: They all load}
  place:
    text: Where are you working?
    kind: choice
    options:
      office: In the office
      home: At home
      away: {label: On the road, also: [hotel, train, airport, travelling]}
  which_screen:
    text: Which screen looks wrong?
    kind: choice
    options: {built_in: The laptop's own, external: An external monitor, both: Both, neither: Neither}
  lid_angle:
    text: Does the picture change when you tilt the lid?
    kind: yesno
  dock:
    text: Do you connect it through a dock?
    kind: yesno
  video_glitches:
    text: Do videos or calls show blocks or odd colours?
    kind: yesno
  fan:
    text: How does the fan sound?
    kind: choice
    options: {quiet: Quiet, sometimes: Loud at times, always: Loud all the time}
  hot:
    text: Does the underside get too hot to hold?
    kind: yesno
  after_update:
    text: Did the trouble start right after an update?
    kind: yesno
  damaged_files:
    text: Have any files gone missing or refused to open?
    kind: yesno
  laptop_age:
    text: About how many years old is the laptop?
    kind: number
    unit: years
    low: 0
    high: 15
  smoke:
    text: Is there smoke or a burning smell?
    kind: yesno
  swollen:
    text: Is the battery swollen or bulging?
    kind: yesno

red_flags:
  - question: smoke
    answer: yes
    only_if_mentioned: true
    say: Unplug it if that is safe, move away from it and call security now.
  - question: swollen
    answer: yes
    only_if_mentioned: true
    say: Switch it off and unplug it now. Do not charge it or press on it, and call the service desk.

collect:
  email:
    text: Where can the service desk reach you?
    kind: email
    hint: This demo sends nothing, so any address will do.

outcome:
  column: cause
  name: Likely cause
  classes:
    worn_battery:
      label: A worn battery
      text: Keep it plugged in for now, and ask the service desk for a new battery. If the case bulges, stop using it.
    faulty_charger:
      label: A faulty charger
      text: Try a colleague's charger. If that works, pick up a new one at the service desk.
    liquid_damage:
      label: Liquid damage
      text: Switch it off, unplug it and do not charge it. Bring it to the service desk today.
    full_disk:
      label: A full disk
      text: Empty the bin and your downloads, and move large files to the shared drive until 20 GB are free.
    low_memory:
      label: Too little memory
      text: Close the tabs and programs that you are not using, and restart daily. If you need them all, ask for more memory.
    malware:
      label: Unwanted software
      text: Disconnect from the network and call the service desk. Change your password from another device.
    router:
      label: The Wi-Fi network, not the laptop
      text: Move closer to the router, or unplug it for 30 seconds. In the office, report the spot to the service desk.
    wifi_driver:
      label: The Wi-Fi driver
      text: Connect by cable or through your phone, install the wireless driver from the software centre, and restart.
    vpn:
      label: The VPN
      text: Sign out of the VPN, quit it and sign in again. If that fails, reinstall it from the software centre.
    display_cable:
      label: A loose display cable
      text: The cable in the hinge needs a repair, which takes about a day. An external monitor will work until then.
    faulty_dock:
      label: The dock
      text: Unplug the dock's power for 30 seconds. If the monitor works when plugged straight in, swap the dock.
    graphics_driver:
      label: The graphics driver
      text: Install the graphics driver from the software centre, and restart.
    overheating:
      label: Overheating
      text: Use it on a hard surface with the vents clear, and ask the service desk to clean the fan.
    failing_disk:
      label: A failing disk
      text: Copy your files to the shared drive now, then ask the service desk for a new disk.
    bad_update:
      label: A bad update
      text: Remove the latest update under Update history, restart, and tell the service desk which one it was.
