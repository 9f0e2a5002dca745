# Model-written and model-labelled.
questions:
  main: {text: "What is your main symptom?", options: {pain: Abdominal pain, runs: Diarrhoea, stuck: Constipation, vomit: Vomiting, burn: Heartburn, gas: Bloating}}
  onset: {text: "How did it start?", options: {fast: Suddenly, slow: Gradually}}
  trend: {text: "Is it getting better or worse?", options: {better: Better, same: The same, worse: Worse}}
  blood: Is there blood in your stool?
  weight: Have you lost weight?
  travel: Have you travelled recently?
  meals: Is it worse after eating?
  drink: Do you drink alcohol?
  abx: Are you taking antibiotics?
  fluids: Can you keep fluids down?
  surgery: Have you ever had surgery?
  tired: Do you feel tired?
  age: {text: "How old are you?", low: 1, high: 110}
  temp: {text: "What is your temperature?", unit: °C, low: 34, high: 43}
messages: |
  I've had diarrhea since I travelled to India | main=runs travel=yes
  stomach pain that came on suddenly and is getting worse | main=pain onset=fast trend=worse
  I'm 58 and I've been losing weight, there's blood in my poo | age=58 weight=yes blood=yes
  heartburn after meals, I drink wine most nights | main=burn meals=yes drink=yes
  been throwing up all night, can't keep water down, temperature 38.5 | main=vomit fluids=no temp=38.5
  constipated and exhausted | main=stuck tired=yes
  I feel bloated, I'm on antibiotics | main=gas abx=yes
  no blood, no weight loss, just tummy cramps | blood=no weight=no main=pain
  I had an operation last year. I don't drink. | surgery=yes drink=no
  29 year old with acid reflux, it started gradually | age=29 main=burn onset=slow
  I don't feel well |
  my belly hurts but it's improving | main=pain trend=better
  I haven't been abroad and I drink plenty of water | travel=no fluids~yes
  I've gained weight and I'm always tired | weight=no tired=yes
replies: |
  tummy ache ; cramps ; my stomach hurts | main=pain
  the runs ; loose stools | main=runs
  can't poo ; haven't been to the toilet in days | main=stuck
  puking ; being sick ; throwing up | main=vomit
  reflux ; burning in my chest | main=burn
  gassy ; swollen belly | main=gas
  a rash | main=
  out of nowhere ; all at once ; very quickly | onset=fast
  slowly ; bit by bit ; over several weeks | onset=slow
  improving ; easing off | trend=better
  no change ; unchanged | trend=same
  deteriorating ; much worse today | trend=worse
  about 5 kilos ; dropped a few pounds | weight=yes
  I've put some on | weight=no
  just got back from Peru ; a trip to Egypt | travel=yes
  a few beers at the weekend ; socially | drink=yes
  teetotal | drink=no
  amoxicillin | abx=yes
  shattered ; exhausted all day | tired=yes
  full of energy | tired=no
