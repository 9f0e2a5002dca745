# Model-written and model-labelled.
questions:
  kind: {text: "What do you want to insure?", options: {home: My home, life: My life, trip: A trip, health: My health, biz: My business}}
  status: {text: "Marital status", options: {single: Single, married: Married, divorced: Divorced}}
  job: {text: "Occupation", options: {office: Office worker, manual: Manual worker, care: Healthcare, edu: Teacher, none: Not working}}
  age: {text: "How old are you?", low: 18, high: 99}
  kids: {text: "How many children do you have?", low: 0, high: 12, whole: true}
  smoke: Do you smoke?
  mortgage: Do you have a mortgage?
  claims: Have you made a claim in the last five years?
  ill: Do you have any medical conditions?
  sports: Do you do any dangerous sports?
  alarm: Do you have a burglar alarm?
messages: |
  I'm 35, married with 2 children, and want life insurance | age=35 status=married kids=2 kind=life
  home insurance please, we have a mortgage and a burglar alarm | kind=home mortgage=yes alarm=yes
  single, 28, non smoker, office worker | status=single age=28 smoke=no job=office
  I need travel insurance, I go skydiving | kind=trip sports=yes
  I'm a nurse with no medical conditions | job=care ill=no
  divorced teacher, I smoke, I made a claim last year | status=divorced job=edu smoke=yes claims=yes
  health cover for a 60 year old with asthma | kind=health age=60 ill=yes
  I'm a builder and want to insure my business | job=manual kind=biz
  no claims, no mortgage, no children | claims=no mortgage=no kids=0
  I have three kids and I don't do any dangerous sports | kids=3 sports=no
  I'd like a quote |
  we have smoke alarms at the house | kind~home
replies: |
  the house ; my flat and its contents | kind=home
  a holiday ; our vacation | kind=trip
  my company | kind=biz
  I have a wife | status=married
  doctor ; I'm a paramedic | job=care
  bricklayer | job=manual
  unemployed ; retired | job=none
  diabetes and high blood pressure | ill=yes
  rock climbing | sports=yes
