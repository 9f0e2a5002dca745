# Model-written and model-labelled.
questions:
  main: {text: "What is the matter with your child?", options: {fever: Fever, cough: Cough, ear: Earache, rash: Rash, sick: Vomiting, hurt: An injury}}
  sex: {text: "Is your child a boy or a girl?", options: {m: Boy, f: Girl}}
  age: {text: "How old is your child?", unit: years, low: 0, high: 17}
  drinks: Is your child drinking normally?
  breath: Does your child have difficulty breathing?
  sleepy: Is your child unusually sleepy?
  jabs: Is your child vaccinated?
  nursery: Does your child go to nursery?
  para: Have you given paracetamol?
  asthma: Does your child have asthma?
  nose: Does your child have a runny nose?
messages: |
  my 3 year old daughter has a fever and is very sleepy | age=3 sex=f main=fever sleepy=yes
  my son has a bad cough and a runny nose | sex=m main=cough nose=yes
  she's 5, her ear hurts, I gave her paracetamol | sex=f age=5 main=ear para=yes
  he keeps vomiting and won't drink | sex=m main=sick drinks=no
  my boy has asthma and is struggling to breathe | sex=m asthma=yes breath=yes
  red spots all over, she's fully vaccinated and goes to nursery | main=rash sex=f jabs=yes nursery=yes
  my 8-year-old fell and cut his knee | age=8 main=hurt sex=m
  high temperature, drinking fine, no trouble breathing | main=fever drinks=yes breath=no
  my kid is ill |
  baby girl is coughing, not vaccinated yet | sex=f main=cough jabs=no
  I have asthma myself and my toddler has a rash | main=rash
  he's drowsy and throwing up, I haven't given any paracetamol | sex=m sleepy=yes main=sick para=no
replies: |
  burning up ; a high temperature | main=fever
  coughing all night ; a barking cough | main=cough
  pulling at her ear ; ear infection | main=ear
  spots on his tummy ; red itchy skin | main=rash
  keeps throwing up ; been sick twice | main=sick
  fell off the swing ; broke his arm | main=hurt
  my son ; male ; he's a lad | sex=m
  daughter ; female | sex=f
  refuses everything | drinks=no
  plenty of water | drinks=yes
  wheezing a lot ; gasping | breath=yes
  hard to wake ; very drowsy | sleepy=yes
  wide awake | sleepy=no
  had all her shots | jabs=yes
  Calpol an hour ago | para=yes
  lots of snot ; sniffly | nose=yes
