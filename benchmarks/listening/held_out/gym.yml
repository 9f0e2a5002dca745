# Model-written and model-labelled. Chatty people, some writing in a second language.
title: Find a training plan
questions:
  goal: {text: "What is your main goal?", options: {lose: Lose weight, muscle: Build muscle, endurance: Improve endurance, flex: Flexibility, stress: Reduce stress}}
  level: {text: "How experienced are you?", options: {new: Beginner, mid: Intermediate, pro: Advanced}}
  time: {text: "When do you prefer to train?", options: {am: Morning, noon: Lunchtime, pm: Evening}}
  place: {text: "Where will you train?", options: {gym: At a gym, home: At home, out: Outdoors}}
  likes: {text: "Which activities do you enjoy?", multi: true, options: {run: Running, swim: Swimming, cycle: Cycling, yoga: Yoga, lift: Weightlifting, dance: Dancing}}
  diet: {text: "Which diet do you follow?", options: {any: No special diet, veg: Vegetarian, vegan: Vegan, keto: Low carb}}
  age: {text: "What is your age?", low: 14, high: 95, whole: true}
  weight: {text: "What is your weight?", unit: kg, low: 35, high: 220}
  height: {text: "How tall are you?", unit: cm, low: 130, high: 220}
  sessions: {text: "How many days a week can you train?", low: 1, high: 7, whole: true}
  minutes: {text: "How long can each session be?", unit: minutes, low: 10, high: 180}
  injury: Do you have any injuries?
  pregnant: Are you pregnant?
  asthma: Do you have asthma?
  desk: Do you sit at a desk for most of the day?
  equipment: Do you own any equipment, such as dumbbells?
  coach: Would you like a personal trainer?
messages: |
  I'm 34 and want to lose weight | age=34 goal=lose
  Total beginner here, looking to build some muscle at home | level=new goal=muscle place=home
  hey! i love swimming and cycling, can train 3 days a week | likes=swim,cycle sessions=3
  I am 45 years old, 92 kg and 180 cm | age=45 weight=92 height=180
  I have a knee injury so no running for me | injury=yes
  Need a plan please |
  I'm pregnant and I'd like to do gentle yoga in the mornings | pregnant=yes likes=yoga time=am
  Vegan, 28, advanced lifter, want to bulk up | diet=vegan age=28 level=pro goal=muscle likes~lift
  I sit at a desk all day and I'm really stiff, want to get more flexible | desk=yes goal=flex
  I only have 30 minutes at lunchtime | minutes=30 time=noon
  No injuries, no asthma, just unfit | injury=no asthma=no
  I want make my stamina better for marathon | goal=endurance likes~run
  My husband has a personal trainer but I don't want one | coach=no
  I've got dumbbells and a bench at home | equipment=yes place~home
  I'd like to drop 10 kg before my wedding | goal=lose
  evenings after work at the gym, about an hour each time | time=pm place=gym minutes=60
  I'm 5'6" and weigh 150 lbs | height=167.6 weight=68
  Work is stressing me out and I need to unwind. I enjoy dancing. | goal=stress likes=dance
  I have asthma and I have never exercised before | asthma=yes level=new
  vegetarian, intermediate, four days a week | diet=veg level=mid sessions=4
  I don't own any equipment and prefer to exercise outside | equipment=no place=out
  Can I work out if I get pregnant? |
  I used to have asthma as a kid. Now I'm 52 and want to slim down | age=52 goal=lose asthma~no
  I would like a personal trainer to help me get stronger | coach=yes goal=muscle
  I like running, yoga and weightlifting | likes=run,yoga,lift
  im on keto and trying to burn fat | diet=keto goal=lose
  Hello, I am woman of 61 years, I like to swim in the morning | age=61 likes=swim time=am
  I hurt my shoulder last month and it's still injured | injury=yes
  Office job, 105 kilos, need to shed some pounds | desk=yes weight=105 goal=lose
  I can do 45 min sessions, 5 days a week | minutes=45 sessions=5
  not pregnant, not injured, 29 years old | pregnant=no injury=no age=29
  I hate running but I love riding my bike | likes=cycle
  I've been training for ten years and compete nationally | level=pro
  My goal is to improve my endurance. I train outdoors, early morning. | goal=endurance place=out time=am
  What does the plan cost? |
  I'm new to all this and I don't have a special diet | level=new diet=any
  I'm 19, 175cm, 60kg and want to gain muscle | age=19 height=175 weight=60 goal=muscle
  I work out in my living room twice a week | place=home sessions=2
  I'm 20 weeks pregnant | pregnant=yes
  asthmatic, so I carry an inhaler. I like swimming | asthma=yes likes=swim
  I'm on my feet all day, never at a desk | desk=no
  my sister is vegan and lost loads of weight, I just want to reduce stress | goal=stress
  Beginner. Evenings. Home. No equipment. | level=new time=pm place=home equipment=no
  I'd love to touch my toes again, flexibility is my thing | goal=flex
  I joined a gym and want a coach to show me around | place=gym coach=yes
  I weigh 13 stone and I'm 6 ft tall | weight=82.6 height=182.9
  I jog and do a bit of salsa | likes=run,dance
  I can spare half an hour on my lunch break, three times a week | minutes=30 time=noon sessions=3
  I'm an intermediate runner with an ankle injury | level=mid injury=yes likes=run
  I eat low carb and lift weights | diet=keto likes=lift
  I'm not a beginner, I'd say intermediate | level=mid
  40 y/o, desk job, no injuries, want to lose some weight | age=40 desk=yes injury=no goal=lose
  I prefer training at night | time=pm
  We have a treadmill and kettlebells so I'll train at home | equipment=yes place=home
  I don't need a trainer, only a plan for building muscle | coach=no goal=muscle
  i dont eat meat. i am 1.68 m | diet=veg height=168
  Looking for yoga to reduce my stress, 20 minutes a session | likes=yoga goal=stress minutes=20
  good afternoon, I want to get fit |
  I have neither asthma nor any injuries | asthma=no injury=no
  I'm seventy and enjoy cycling outdoors | age=70 likes=cycle place=out
  I'm quite advanced and go to the gym 6 days a week | level=pro place=gym sessions=6
  Had a baby 3 months ago, want to lose the extra weight | goal=lose pregnant~no
  mornings work best for me and I'm vegetarian | time=am diet=veg
  My weight is 78 kg, height 165 cm, age 37 | weight=78 height=165 age=37
  I want to be able to run longer without getting tired | goal=endurance likes~run
  I've a bad back from an old injury, and sit at my desk 9 hours a day | injury=yes desk=yes
  a personal trainer would be great, I'm a complete novice | coach=yes level=new
  I enjoy dance and swimming but not weightlifting | likes=swim,dance
  Is yoga good for losing weight? | goal~lose likes~yoga
  I'm expecting in June and have mild asthma | pregnant=yes asthma=yes
replies: |
  get slimmer | goal=lose
  bigger arms | goal=muscle
  to relax | goal=stress
  never done this before | level=new
  I'm an expert | level=pro
  before breakfast | time=am
  after dinner | time=pm
  in the park | place=out
  in my garage | place=home
  jogging and biking | likes=run,cycle
  plant based | diet=vegan
  I eat everything | diet=any
  a sprained wrist | injury=yes
  just a yoga mat and some weights | equipment=yes
  I'm a programmer, so pretty much | desk=yes
  I could probably manage 3 most weeks | sessions=3
  I use an inhaler | asthma=yes
