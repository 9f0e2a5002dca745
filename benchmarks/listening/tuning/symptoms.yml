# Model-written and model-labelled. Bare column names, as an unworded table gives.
title: Symptom check
questions:
  fever: Fever?
  cough: Cough?
  throat: Sore throat?
  head: Headache?
  nausea: Nausea?
  vomit: Vomiting?
  dizzy: Dizziness?
  rash: Skin rash?
  back: Back pain?
  knee: Knee pain?
  kneesw: Knee swelling?
  ankle: Ankle pain?
  anklesw: Ankle swelling?
  ear: Ear pain?
  belly: Abdominal pain?
  chest: Chest tightness?
  tired: Fatigue?
  nose: Nasal congestion?
  chills: Chills?
  urine: Blood in urine?
  pee: Painful urination?
  appetite: Loss of appetite?
  swallow: Difficulty in swallowing?
  anxiety: Anxiety and nervousness?
  vision: Blurred vision?
  eye: Eye redness?
  days: {text: "How long have you felt ill?", options: {a: Less than a day, b: 1-3 days, c: 4-7 days, d: More than a week}}
  temp: {text: "What is your temperature?", unit: °C, low: 34, high: 43}
  pain: {text: "How bad is the pain, from 0 to 10?", low: 0, high: 10}
  severity: {text: "How severe are your symptoms?", options: {mild: Mild, mod: Moderate, severe: Severe}}
messages: |
  I've had a fever and a cough for three days | fever=yes cough=yes days=b
  sore throat, headache, no fever | throat=yes head=yes fever=no
  my knee hurts and it's swollen | knee=yes kneesw=yes
  I feel dizzy and nauseous | dizzy=yes nausea=yes
  no fever, cough or chills, just a rash on my arm | fever=no cough=no chills=no rash=yes
  I've been throwing up for 5 days and my stomach aches | vomit=yes days=c belly=yes
  exhausted for two weeks and I've lost my appetite | tired=yes days=d appetite=yes
  My temperature is 39.2 and I'm shivering | temp=39.2 chills=yes fever~yes
  it burns when I pee and there's blood in my urine | pee=yes urine=yes
  blocked nose and earache | nose=yes ear=yes
  My daughter has a fever and I have a headache | head=yes
  severe back pain, about 8 out of 10 | back=yes pain=8 severity=severe
  I can't swallow and my throat is sore | swallow=yes throat=yes
  twisted my ankle, it's painful but not swollen | ankle=yes anklesw=no
  I feel unwell |
  could this be flu? I have chills and a mild cough | chills=yes cough=yes severity~mild
  my eyes are red and my vision is blurry | eye=yes vision=yes
  I'm anxious and my chest feels tight | anxiety=yes chest=yes
  a headache that won't go away | head=yes
  I have a cough without fever | cough=yes fever=no
  I had a rash last year but it cleared up | rash~no
  my shoulder hurts |
  coughing for 6 hours, temp 101 F | cough=yes days=a temp=38.3 fever~yes
  I'm not vomiting but I do feel sick to my stomach | vomit=no nausea=yes belly~yes
  my appetite is fine, I'm just very tired | appetite=no tired=yes
  I can't stop coughing | cough=yes
  I have neck pain and a swollen wrist |
  I don't have a headache or any dizziness | head=no dizzy=no
  lower back is killing me, symptoms are moderate | back=yes severity=mod
  feverish with a stuffy nose and tummy pain | fever=yes nose=yes belly=yes
replies: |
  since this morning | days=a
  about a fortnight | days=d
  it has been 2 weeks now | days=d
  really bad | severity=severe
  only slight | severity=mild
  somewhere in the middle | severity=mod
  I'm burning up | fever=yes
  a dry one at night | cough=yes
  the room spins | dizzy=yes
  my head is pounding | head=yes
  my knee is fine | knee=no
  I have a rash | fever=
  the thermometer says 38.5 at the moment | temp=38.5
