# Model-written and model-labelled.
questions:
  site: {text: "Where is the pain?", options: {front: Forehead, side: One side of the head, back: Back of the head, eyes: Behind the eyes}}
  feel: {text: "What does it feel like?", options: {throb: Throbbing, dull: Dull, sharp: Sharp, tight: Pressure}}
  bad: {text: "How bad is it?", options: {mild: Mild, mid: Moderate, severe: Severe}}
  sex: {text: "Are you male or female?", options: {m: Male, f: Female}}
  age: {text: "What is your age?", low: 10, high: 100}
  days: {text: "How many days have you had it?", unit: days, low: 0, high: 365}
  nausea: Do you feel nauseous?
  light: Are you sensitive to light?
  vision: Is your vision blurred?
  neck: Do you have a stiff neck?
  injury: Did you hit your head?
  fever: Do you have a fever?
  dizzy: Do you feel dizzy?
  pregnant: Are you pregnant?
  smoker: Are you a smoker?
messages: |
  I'm a 34 year old woman with a throbbing headache and nausea | age=34 sex=f feel=throb nausea=yes
  severe pain behind my eyes for 3 days | bad=severe site=eyes days=3
  dull ache at the back of my head, no fever | feel=dull site=back fever=no
  I banged my head yesterday and now I'm dizzy | injury=yes dizzy=yes days~1
  headache with blurry vision, bright light hurts | vision=yes light=yes
  45 year old man, smoker, mild headache for a week | age=45 sex=m smoker=yes bad=mild days=7
  I'm pregnant and I've had a pounding head for two days | pregnant=yes feel=throb days=2 sex~f
  my neck is stiff and I have a high temperature | neck=yes fever=yes
  sharp pain in my forehead, I feel sick | feel=sharp site=front nausea=yes
  I have a headache |
  no nausea, no dizziness, just pressure in my forehead | nausea=no dizzy=no feel=tight site=front
  I'm 62, female, I don't smoke. My vision is fine. | age=62 sex=f smoker=no vision=no
  excruciating migraine on the left side of my head | bad=severe site=side
  feeling lightheaded and feverish | dizzy=yes fever=yes
  I smoke and I get headaches, my sister has blurred vision too | smoker=yes vision~yes
  I hit my knee and now my head aches as well |
replies: |
  at the front ; above my eyebrows | site=front
  left side ; right temple | site=side
  base of my skull ; at the back | site=back
  around my eyes | site=eyes
  pounding ; it pulses ; it throbs | feel=throb
  stabbing ; like a knife | feel=sharp
  like a tight band ; squeezing | feel=tight
  unbearable ; really bad ; terrible | bad=severe
  slight ; not too bad ; pretty minor | bad=mild
  medium ; somewhere in the middle | bad=mid
  woman ; I'm a girl ; lady | sex=f
  man ; I'm a guy | sex=m
  a bit queasy ; I threw up | nausea=yes
  the room spins ; lightheaded | dizzy=yes
  things look fuzzy | vision=yes
  I see perfectly | vision=no
  pack a day ; I smoke | smoker=yes
  gave up years ago | smoker=no
