# Model-written and model-labelled.
questions:
  role: {text: "Who are you?", options: {student: Student, teacher: Teacher, parent: Parent, staff: Office staff}}
  system: {text: "Which system is it about?", options: {mail: Email, wifi: Wi-Fi, print: Printing, lms: Learning platform, grades: Grade book}}
  where: {text: "Where are you?", options: {campus: On campus, home: At home, lib: In the library}}
  pw: Have you forgotten your password?
  locked: Is your account locked?
  own: Are you using your own device?
  exam: Do you have an exam today?
  others: Are other people affected?
  mfa: Have you set up two-factor authentication?
  new: Are you new here?
messages: |
  I'm a student and I forgot my email password | role=student pw=yes system=mail
  teacher here, the grade book is down for everyone | role=teacher system=grades others=yes
  the wifi in the library is not working | system=wifi where=lib
  I'm a parent and my account is locked | role=parent locked=yes
  I can't print and I have an exam today | system=print exam=yes
  I'm at home using my own laptop | where=home own=yes
  I'm new and haven't set up two-factor authentication | new=yes mfa=no
  learning platform is slow on campus | system=lms where=campus
  I know my password, my account isn't locked | pw=no locked=no
  my teacher told me to contact you |
  locked out of Outlook | locked=yes system=mail
  I got a new phone and the wifi drops | system=wifi own~yes
replies: |
  a pupil ; I study here | role=student
  I teach maths ; lecturer | role=teacher
  her mother ; a dad | role=parent
  my inbox | system=mail
  the printers | system=print
  wireless internet | system=wifi
  in my bedroom | where=home
  can't remember it at all | pw=yes
