# Model-written and model-labelled.
questions:
  age: {text: "Age", low: 18, high: 100}
  sex: {text: "Sex", options: {m: Male, f: Female}}
  kind: {text: "What kind of chest pain do you have?", options: {sharp: Sharp, crush: Crushing, burn: Burning, none: No chest pain}}
  smoker: Smoker?
  sugar: Do you have diabetes?
  bp: Do you have high blood pressure?
  chol: Is your cholesterol high?
  effort: Does the pain come on with exercise?
  arm: Does the pain spread to your arm?
  sweat: Are you sweating?
  flutter: Do you get palpitations?
  faint: Have you fainted?
  ankles: Are your ankles swollen?
  fat: Are you overweight?
messages: |
  I'm a 54 year old smoker with crushing chest pain | age=54 smoker=yes kind=crush
  67, female, diabetic, high blood pressure | age=67 sex=f sugar=yes bp=yes
  I get a burning pain in my chest when I exercise | kind=burn effort=yes
  sharp pain spreading down my left arm and I'm sweating | kind=sharp arm=yes sweat=yes
  I'm a 70 year old man and I fainted this morning | age=70 sex=m faint=yes
  I have palpitations and swollen ankles but no chest pain | flutter=yes ankles=yes kind=none
  non-smoker, 48 years old, high cholesterol | smoker=no age=48 chol=yes
  I'm overweight and have type 2 diabetes | fat=yes sugar=yes
  my blood pressure is normal and I don't have diabetes | bp=no sugar=no
  I smoke a pack a day and have hypertension | smoker=yes bp=yes
  My dad had diabetes. I'm 39 and my heart races | age=39 flutter=yes
  I've never fainted, and I'm not overweight | faint=no fat=no
  woman, 61, very sweaty | sex=f age=61 sweat=yes
  my cholesterol is low, I have a swollen knee | chol=no
  I'm worried about my heart |
replies: |
  like a weight on my chest ; crushing pressure | kind=crush
  stabbing | kind=sharp
  ten a day | smoker=yes
  type 2 ; I take insulin | sugar=yes
  when I climb stairs ; only when running | effort=yes
  down the left arm | arm=yes
  I passed out twice | faint=yes
  a bit heavy ; I'm obese | fat=yes
  I'm slim | fat=no
