# Model-written and model-labelled.
questions:
  fever: Do you have a fever?
  cough: {text: "Do you have a cough?", options: {dry: Dry cough, wet: Cough with phlegm, none: No cough}}
  throat: Do you have a sore throat?
  nose: Is your nose runny or blocked?
  ache: Do your muscles ache?
  head: Do you have a headache?
  smell: Have you lost your sense of smell?
  breath: Are you short of breath?
  sneeze: Are you sneezing?
  eyes: Are your eyes itchy?
  contact: Have you been in contact with someone who is ill?
  jab: Have you had a flu vaccine?
  days: {text: "How many days have you been ill?", unit: days, low: 0, high: 90}
messages: |
  I've had a fever and a dry cough for 3 days | fever=yes cough=dry days=3
  sore throat, runny nose and a headache | throat=yes nose=yes head=yes
  I keep sneezing and my eyes are itchy, no fever | sneeze=yes eyes=yes fever=no
  my muscles ache all over and I'm coughing up phlegm | ache=yes cough=wet
  I can't smell anything and I'm short of breath | smell=yes breath=yes
  my throat hurts, I don't have a cough | throat=yes cough=none
  been ill for a week, I had the flu shot | days=7 jab=yes
  stuffy nose and body aches since Monday | nose=yes ache=yes
  my head is pounding and I'm breathless | head=yes breath=yes
  my husband has a fever, I just have a sore throat | throat=yes contact~yes
  no headache or sore throat, only sneezing | head=no throat=no sneeze=yes
  I wasn't vaccinated and I have a high fever | jab=no fever=yes
  my eyes are fine but my nose is blocked | eyes=no nose=yes
  I think I have a cold |
replies: |
  39 degrees ; a slight temperature | fever=yes
  a tickly one ; it's dry | cough=dry
  lots of mucus ; chesty | cough=wet
  it hurts to swallow ; very scratchy | throat=yes
  completely bunged up ; congested | nose=yes
  I breathe normally | breath=no
