# Model-written and model-labelled. Many messages come close to an answer without giving it.
title: Dental triage
questions:
  reason: {text: "What brings you in?", options: {ache: Toothache, broken: A broken tooth, gums: Gum trouble, check: A check-up, white: Whitening, braces: Braces}}
  side: {text: "Which side is it on?", options: {left: Left, right: Right, both: Both}}
  jaw: {text: "Upper or lower jaw?", options: {up: Upper, down: Lower}}
  brush: {text: "How often do you brush?", options: {rare: Rarely, once: Once a day, twice: Twice a day}}
  health: {text: "How is your general health?", options: {poor: Poor, fair: Fair, good: Good}}
  constant: Is the pain constant?
  cold: Is the tooth sensitive to cold?
  swollen: Is your face swollen?
  bleed: Do your gums bleed?
  loose: Is the tooth loose?
  night: Does it wake you at night?
  pills: Have you taken painkillers?
  allergy: Are you allergic to penicillin?
  insured: Do you have dental insurance?
  nervous: Are you nervous about the dentist?
  registered: Are you registered with us?
  grind: Do you grind your teeth?
  open: Can you open your mouth fully?
  days: {text: "How many days has it hurt?", unit: days, low: 0, high: 200}
  score: {text: "Rate the pain from 1 to 10", low: 1, high: 10}
  visit: {text: "How many months since your last visit?", unit: months, low: 0, high: 240}
messages: |
  I've had toothache for 4 days, lower left, and it wakes me up at night | reason=ache days=4 jaw=down side=left night=yes
  Good morning, I'd like a check-up | reason=check
  I left it too long and now my gums bleed | bleed=yes reason~gums
  the pain comes and goes | constant=no reason~ache
  The pain is constant, 7/10, and ibuprofen isn't helping | constant=yes score=7 pills=yes reason~ache
  chipped my front tooth, I need someone right away | reason=broken
  I'm allergic to latex | 
  I have car insurance with the same company |
  my face is swollen on the right side and I can't open my mouth | swollen=yes side=right open=no
  I have a cold so I had to cancel |
  cold drinks make the tooth hurt | cold=yes reason~ache
  the tooth is sensitive to heat | reason~ache
  I'm terrified of dentists and my last visit was 3 years ago | nervous=yes visit=36
  uninsured, not registered, want my teeth whitened | insured=no registered=no reason=white
  I brush twice a day and my health is good | brush=twice health=good
  my nose bleeds a lot |
  the tooth feels firm but it aches | loose=no reason=ache
  My tooth is wobbly and I grind my teeth | loose=yes grind=yes
  I work at night so need a day appointment |
  I haven't taken any painkillers. I'm allergic to penicillin. | pills=no allergy=yes
  my husband grinds his teeth and is registered with you |
  I'm relaxed about the dentist, just need braces | nervous=no reason=braces
  my ankle is swollen so I can't do stairs |
  can you lower the price? I have dental insurance | insured=yes
  upper molar broke in half two days ago, no pain at night | jaw=up reason=broken days~2 night~no
  I'm an existing patient. My gums don't bleed | registered=yes bleed=no
  are you open on Saturday? I can come at 10 |
  my filling is loose | loose~yes reason~broken
  it's not sensitive to cold and my face isn't swollen | cold=no swollen=no
  I need an appointment in 3 days |
  terrible toothache | reason=ache
  my braces snapped | reason=braces
replies: |
  my molar is killing me | reason=ache
  I cracked one on a nut | reason=broken
  routine exam | reason=check
  I want them straightened | reason=braces
  a brighter smile | reason=white
  top | jaw=up
  at the bottom | jaw=down
  morning and night | brush=twice
  hardly ever | brush=rare
  pretty healthy | health=good
  not great | health=poor
  it never stops | constant=yes
  only on and off | constant=no
  ice cream hurts | cold=yes
  my cheek is puffy | swollen=yes
  when I floss | bleed=yes
  two paracetamol | pills=yes
  through my employer | insured=yes
  I'm terrified | nervous=yes
  I'm calm | nervous=no
  it wiggles | loose=yes
  I sleep through | night=no
