# Model-written and model-labelled.
questions:
  worry: {text: "What troubles you most?", options: {anx: Anxiety, low: Low mood, sleep: Sleep, anger: Anger, grief: Bereavement, rel: Relationships}}
  often: {text: "How often do you feel this way?", options: {rare: Rarely, some: Sometimes, most: Most days, all: Every day}}
  format: {text: "How would you like to meet?", options: {video: Video call, phone: Phone, face: In person}}
  work: {text: "Are you working?", options: {job: Employed, none: Unemployed, study: Studying, retired: Retired}}
  panic: Do you have panic attacks?
  therapy: Have you had therapy before?
  meds: Are you taking medication?
  alone: Do you live alone?
  appetite: Has your appetite changed?
  focus: Do you have difficulty concentrating?
  exercise: Do you exercise regularly?
  age: {text: "How old are you?", low: 16, high: 100}
  hours: {text: "How many hours do you sleep a night?", unit: hours, low: 0, high: 16}
messages: |
  I'm 27 and I feel anxious every day, I get panic attacks | age=27 worry=anx often=all panic=yes
  I've been depressed most days and I can't concentrate | worry=low often=most focus=yes
  I only sleep 4 hours a night | hours=4 worry~sleep
  my wife died in March and I live alone now | worry=grief alone=yes
  I've had counselling before and I'm on antidepressants | therapy=yes meds=yes
  I get angry sometimes, would prefer to meet in person | worry=anger often=some format=face
  unemployed, 41, no medication, never had therapy | work=none age=41 meds=no therapy=no
  I'm a student with insomnia, video is fine | work=study worry=sleep format=video
  problems in my marriage, I've lost my appetite | worry=rel appetite=yes
  I'd like to talk to someone |
  I'm retired, I live with my daughter and I exercise daily | work=retired alone=no exercise=yes
  feeling down, I don't exercise, no panic attacks | worry=low exercise=no panic=no
replies: |
  constant worrying ; nerves ; I'm always on edge | worry=anx
  depression ; feeling sad | worry=low
  insomnia ; lying awake at night | worry=sleep
  my temper ; I get furious | worry=anger
  losing my mum ; grief | worry=grief
  my boyfriend and I keep fighting ; my marriage | worry=rel
  daily ; all the time | often=all
  now and then ; occasionally | often=some
  almost never ; once in a blue moon | often=rare
  zoom ; over webcam | format=video
  face to face ; at your clinic | format=face
  ring me | format=phone
  I have a job ; full time nurse | work=job
  between jobs ; out of work | work=none
  at college | work=study
  sertraline ; some pills from my GP | meds=yes
  by myself ; on my own | alone=yes
  with my partner | alone=no
  I jog three times a week ; gym most days | exercise=yes
  saw a counsellor in 2019 | therapy=yes
