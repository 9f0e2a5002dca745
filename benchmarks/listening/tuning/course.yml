# Model-written and model-labelled.
questions:
  subject: {text: "What would you like to learn?", options: {code: Programming, lang: A language, art: Drawing or painting, music: Music, photo: Photography, cook: Cooking}}
  level: {text: "What is your level?", options: {new: Beginner, mid: Intermediate, top: Advanced}}
  mode: {text: "How do you want to study?", options: {web: Online, room: In a classroom}}
  days: {text: "Which days are you free?", multi: true, options: {mon: Monday, tue: Tuesday, wed: Wednesday, thu: Thursday, fri: Friday}}
  why: {text: "Why are you taking the course?", options: {job: For my career, fun: As a hobby, exam: To pass an exam}}
  cert: Do you need a certificate?
  laptop: Do you have a computer?
  employer: Is your employer paying?
  before: Have you studied with us before?
  hours: {text: "How many hours a week can you study?", unit: hours, low: 0, high: 60}
messages: |
  I'm a complete beginner and want to learn Python online | level=new subject=code mode=web
  intermediate Spanish, Mondays and Wednesdays | level=mid subject=lang days=mon,wed
  I'd like to take up guitar as a hobby | subject=music why=fun
  advanced photography, I need a certificate for my career | level=top subject=photo cert=yes why=job
  my employer is paying and I can do 5 hours a week | employer=yes hours=5
  watercolour classes in a classroom, I've studied with you before | subject=art mode=room before=yes
  I don't have a computer and I'm only free on Friday | laptop=no days=fri
  want to learn to bake, just for fun, no certificate needed | subject=cook why=fun cert=no
  I have a French exam in June | subject=lang why=exam
  what courses do you have |
  coding for work, I have a laptop | subject=code why=job laptop=yes
  I work on Tuesdays, and I have never done any drawing | subject~art level~new
replies: |
  javascript ; software development ; coding | subject=code
  German ; to speak Italian | subject=lang
  sketching ; oils and acrylics | subject=art
  piano ; singing | subject=music
  taking better pictures ; using my camera | subject=photo
  baking bread ; making Thai food | subject=cook
  yoga | subject=
  total novice ; just starting out ; never done it | level=new
  expert ; very experienced | level=top
  somewhere in between ; average | level=mid
  over the internet ; remotely | mode=web
  in person ; face to face | mode=room
  to get a better job ; for work | why=job
  for pleasure ; just an interest | why=fun
  I have a test coming up | why=exam
  a MacBook ; an old desktop | laptop=yes
  paying myself | employer=no
  the company covers it | employer=yes
