# Model-written and model-labelled. Parents answer for a child.
title: Find a tutor
questions:
  subjects: {text: "Which subjects does your child need help with?", multi: true, options: {math: Maths, eng: English, sci: Science, hist: History, lang: Foreign languages, music: Music}}
  format: {text: "How should lessons be held?", options: {online: Online, person: In person}}
  size: {text: "What size of class?", options: {one: One to one, group: Small group}}
  aim: {text: "What is the aim?", options: {catch: Catching up, exam: Exam preparation, ahead: Getting ahead, conf: Building confidence}}
  school: {text: "What type of school does your child attend?", options: {state: Public, private: Private, home: Home schooled}}
  grade: {text: "What grade is your child in?", low: 1, high: 12, whole: true}
  age: {text: "How old is your child?", low: 4, high: 19, whole: true}
  hours: {text: "How many hours of tutoring per week?", unit: hours, low: 1, high: 20}
  budget: {text: "What can you pay per hour?", unit: $, low: 5, high: 200}
  dyslexia: Does your child have dyslexia?
  focus: Does your child find it hard to concentrate?
  homework: Does your child do homework on time?
  enjoys: Does your child enjoy school?
  tutor: Has your child had a tutor before?
  computer: Is there a computer at home?
  weekend: Are weekends possible?
messages: |
  My son is in 8th grade and struggles with maths | grade=8 subjects=math
  my daughter is 12 and needs help with English and history | age=12 subjects=eng,hist
  Looking for online lessons, 2 hours a week, up to $40 an hour | format=online hours=2 budget=40
  She has dyslexia and hates school | dyslexia=yes enjoys=no
  He can't concentrate and never does his homework | focus=yes homework=no
  I found you online and wanted to know more |
  we want one to one, face to face, to prepare for his exams | size=one format=person aim=exam
  I have dyslexia myself so I can't help him |
  10-year-old, home schooled, chemistry and physics | age=10 school=home subjects=sci
  He has never had a tutor. Weekends are possible. | tutor=no weekend=yes
  she loves school but has fallen behind in French | enjoys=yes aim=catch subjects=lang
  sorry for my English, I need a tutor for my boy |
  We don't have a computer at home so it must be in person | computer=no format=person
  My child has ADHD | focus~yes
  he goes to a private school and wants to get ahead in algebra | school=private aim=ahead subjects=math
  please keep this private, he was bullied |
  piano lessons for a 7 year old, small group preferred | subjects=music age=7 size=group
  her homework is always late | homework=no
  weekends are impossible for us. She's had a tutor before | weekend=no tutor=yes
  he has a history of anxiety and needs more confidence | aim=conf
  I'm 41 and have 3 children |
  fifth grade, public school, no dyslexia | grade=5 school=state dyslexia=no
  He's good at maths, it's science he needs help with | subjects=sci
  she concentrates well and does her homework on time | focus=no homework=yes
  he plays computer games 5 hours a day | computer~yes
  weekdays only please | weekend=no
  maths tutor wanted | subjects=math
  science is a nightmare | subjects=sci
replies: |
  algebra and biology | subjects=math,sci
  Spanish | subjects=lang
  reading and writing | subjects=eng
  over zoom | format=online
  at our house | format=person
  individual | size=one
  with a few other kids | size=group
  she has her finals in June | aim=exam
  he's behind the class | aim=catch
  we teach him ourselves | school=home
  he gets distracted easily | focus=yes
  she hates it | enjoys=no
  he loves it | enjoys=yes
  we have a laptop | computer=yes
  Saturdays are fine | weekend=yes
  she is going into 6th grade soon | grade=6
  football | subjects=
