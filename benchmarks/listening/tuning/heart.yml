# Model-written and model-labelled.
title: Heart check
groups: [[sys, dia]]
questions:
  age: {text: "How old are you?", low: 18, high: 100, whole: true}
  sex: {text: "What is your sex?", options: {m: Male, f: Female}}
  smoke: Do you smoke?
  cigs: {text: "How many cigarettes do you smoke per day?", low: 0, high: 80}
  sys: {text: "What is your systolic blood pressure?", unit: mmHg, low: 80, high: 260}
  dia: {text: "What is your diastolic blood pressure?", unit: mmHg, low: 40, high: 150}
  meds: Do you take blood pressure medication?
  diabetes: Do you have diabetes?
  stroke: Have you ever had a stroke?
  family: Has anyone in your family had heart disease?
  chest: Do you get chest pain?
  breath: Do you get short of breath?
  sleep: Do you have trouble sleeping?
  chol: {text: "What is your total cholesterol?", unit: mg/dL, low: 100, high: 500}
  weight: {text: "How much do you weigh?", unit: kg, low: 35, high: 250}
  pulse: {text: "What is your resting heart rate?", low: 35, high: 160}
  alcohol: {text: "How often do you drink alcohol?", options: {never: Never, some: Occasionally, week: Weekly, day: Daily}}
  exercise: {text: "How often do you exercise?", options: {never: Never, some: Sometimes, often: Often}}
messages: |
  I'm 54 and I smoke | age=54 smoke=yes
  62 year old man, diabetic, BP 170/100 | age=62 sex=m diabetes=yes sys=170 dia=100
  I don't smoke and I never drink | smoke=no alcohol=never
  my wife smokes and she has diabetes | 
  I used to smoke | smoke~no
  I'm a 47-year-old woman with chest pain and shortness of breath | age=47 sex=f chest=yes breath=yes
  I smoke 20 cigarettes a day and weigh 95 kg | smoke=yes cigs=20 weight=95
  My father had a heart attack at 60 | family=yes
  non-smoker, female, 39, cholesterol 240 | smoke=no sex=f age=39 chol=240
  I have neither diabetes nor chest pain | diabetes=no chest=no
  I'm on tablets for my blood pressure | meds=yes
  I had a stroke two years ago | stroke=yes
  am I at risk of a stroke? |
  I can't sleep and my resting pulse is 88 | sleep=yes pulse=88
  I sleep fine, exercise often and drink occasionally | sleep=no exercise=often alcohol=some
  blood pressure was 135 over 85 this morning, no medication | sys=135 dia=85 meds=no
  I want to check my heart |
  I get out of breath on the stairs, no chest pain though | breath=yes chest=no
  No heart disease in my family. I have type 2 diabetes. | family=no diabetes=yes
  I have a glass of wine every day and never exercise | alcohol=day exercise=never
  I'm worried I might get diabetes like my mum |
  male, aged 71, 180 pounds, heavy smoker | sex=m age=71 weight=81.6 smoke=yes
  I quit smoking 5 years ago | smoke=no
  My doctor says my cholesterol is 210 and I should lose 10 kg | chol=210
  never had a stroke, never smoked | stroke=no smoke=no
  my chest hurts when I walk | chest=yes
  I've had insomnia for 3 months | sleep=yes
  I'm not diabetic but my brother is | diabetes=no
  my son is 30 and thinks I should do this test |
  I'm sixty-five, I smoke about 10 a day | age=65 smoke=yes cigs=10
  I don't take any blood pressure pills, and have no trouble sleeping | meds=no sleep=no
  I have back pain and a headache |
  58F, systolic 150, heart rate 72 | age=58 sex=f sys=150 pulse=72
  I am a smoker with high blood pressure | smoke=yes
  I've been overweight for 20 years |
replies: |
  I'm a man | sex=m
  lady | sex=f
  a pack a day | smoke=yes
  gave up years ago | smoke=no
  only at Christmas | alcohol=some
  every night | alcohol=day
  I'm teetotal | alcohol=never
  at weekends | alcohol=week
  now and then | exercise=some
  all the time | exercise=often
  type 2 | diabetes=yes
  I take ramipril | meds=yes
  my dad had a bypass | family=yes
  I lie awake for hours | sleep=yes
  I sleep well | sleep=no
  when I climb stairs | breath=yes
  the nurse measured it at 230 last month | chol=230
  my wife does | smoke=
  I had my birthday last week so I am 61 now | age=61
