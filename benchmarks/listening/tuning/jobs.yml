# Model-written and model-labelled.
title: Job screening
questions:
  role: {text: "Which role interests you?", options: {driver: Driver, warehouse: Warehouse, sales: Sales, support: Customer support, dev: Software developer, cook: Kitchen staff}}
  contract: {text: "What hours do you want?", options: {full: Full-time, part: Part-time, temp: Temporary}}
  shift: {text: "Which shift suits you?", options: {day: Day, evening: Evening, night: Night}}
  education: {text: "What is your highest level of education?", options: {school: High school, ba: Bachelor's degree, ma: Master's degree, phd: Doctorate}}
  languages: {text: "Which languages do you speak?", multi: true, options: {en: English, es: Spanish, fr: French, de: German, pl: Polish}}
  start: {text: "When can you start?", options: {now: Immediately, month: Within a month, later: Later}}
  years: {text: "How many years of experience do you have?", unit: years, low: 0, high: 50}
  age: {text: "Age?", low: 16, high: 75, whole: true}
  salary: {text: "What salary do you expect?", unit: £, low: 10000, high: 200000}
  commute: {text: "How far can you commute?", unit: km, low: 0, high: 200}
  licence: Do you have a driving licence?
  permit: Do you have the right to work in the UK?
  record: Do you have a criminal record?
  relocate: Are you willing to relocate?
  lift: Can you lift heavy loads?
  managed: Have you managed a team?
  employed: Are you currently employed?
  car: Do you own a car?
messages: |
  I'm a driver with 8 years of experience and a clean driving licence | role=driver years=8 licence=yes
  looking for part time warehouse work, nights preferred | contract=part role=warehouse shift=night
  Good evening, I saw your advert the other day |
  I have a master's in computer science and want a developer job, around £55k | education=ma role=dev salary=55000
  I speak Spanish and French and can start immediately | languages=es,fr start=now
  I'm unemployed, 29, no criminal record | employed=no age=29 record=no
  I'm happy to relocate and I have the right to work in the UK | relocate=yes permit=yes
  I can't lift anything heavy and I don't have a car | lift=no car=no
  I've managed a team of 12 in a call centre | managed=yes role~support
  I have a forklift licence |
  I was part of a great team at my last job | employed~no
  I want to polish my CV first, I'll write later |
  chef, 15 years in restaurants, full-time please | role=cook years=15 contract=full
  I can travel up to 20 miles and I own a car | commute=32.2 car=yes
  I have a proven track record in sales | role=sales
  I'd rather stay where I am than move | relocate=no
  my partner has a car and a driving licence |
  I finished high school, speak English and Polish, no licence | education=school languages=en,pl licence=no
  thanks for your support. I'm 45 years old and currently employed | age=45 employed=yes
  I don't speak German. Temporary work is fine. | contract=temp
  I'm learning to drive | licence~no
  I hope to get a degree one day |
  I have a PhD but I've never managed anyone | education=phd managed=no
  I lived in Spain for 10 years |
  I sold my car last month | car=no
  I prefer the day shift and I'm not willing to relocate | shift=day relocate=no
  I was convicted of theft in 2010 | record=yes
  I own a bike | car~no
  I'm a van driver | role=driver
  fluent German | languages=de
replies: |
  deliveries | role=driver
  programming | role=dev
  picking and packing | role=warehouse
  cooking | role=cook
  help desk | role=support
  astronaut | role=
  40 hours a week | contract=full
  just for the summer | contract=temp
  overnight | shift=night
  nine to five | shift=day
  a BSc | education=ba
  PhD | education=phd
  right away | start=now
  tomorrow | start=now
  next year | start=later
  I passed my test in 2019 | licence=yes
  I'm a British citizen | permit=yes
  it's clean | record=no
  I'd move anywhere | relocate=yes
  I was a supervisor | managed=yes
  I got laid off | employed=no
  a Ford Focus | car=yes
  I have been doing this for 6 years altogether | years=6
