# Model-written and model-labelled. Worried owners, on a phone.
title: Pet triage
questions:
  species: {text: "What kind of animal is it?", options: {dog: Dog, cat: Cat, rabbit: Rabbit, bird: Bird}}
  age: {text: "How old is your pet?", unit: years, low: 0, high: 30}
  weight: {text: "How much does your pet weigh?", unit: kg, low: 0, high: 90}
  days: {text: "For how many days has this been going on?", unit: days, low: 0, high: 120}
  vomit: Has your pet been vomiting?
  diarrhoea: Does your pet have diarrhoea?
  eating: Is your pet eating?
  thirst: Is your pet drinking more than usual?
  limp: Is your pet limping?
  breath: Does your pet have difficulty breathing?
  itch: Is there any scratching or itching?
  toxic: Could your pet have swallowed something poisonous?
  vaccinated: Are the vaccinations up to date?
  neutered: Has your pet been neutered or spayed?
  energy: {text: "How is your pet's energy?", options: {normal: Normal, low: Tired or lethargic, restless: Restless}}
  lives: {text: "Where does your pet live?", options: {in: Indoors, out: Outdoors}}
messages: |
  My dog has been vomiting for two days | species=dog vomit=yes days=2
  cat not eating | species=cat eating=no
  Our 9 year old labrador is limping on his back leg | species=dog age=9 limp=yes
  Hi, my rabbit has diarrhoea and seems really lethargic | species=rabbit diarrhoea=yes energy=low
  my puppy ate some rat poison!! | species=dog toxic=yes
  She's a 4 kg indoor cat and she keeps scratching her ears | species=cat weight=4 lives=in itch=yes
  My parrot is struggling to breathe | species=bird breath=yes
  He threw up three times last night but no diarrhoea | vomit=yes diarrhoea=no days~1
  I have a 12-year-old cat who is drinking loads more water than usual | species=cat age=12 thirst=yes
  dog, 3 years, 25kg, neutered, vaccinations up to date | species=dog age=3 weight=25 neutered=yes vaccinated=yes
  My kitten won't eat and is very sleepy | species=cat eating=no energy=low
  Bella has been itchy for a week | itch=yes days=7
  I'm worried about my dog | species=dog
  Something is wrong with my pet, can you help? |
  My cat is eating normally but has started limping | species=cat eating=yes limp=yes
  No vomiting or diarrhoea, he's just tired all the time | vomit=no diarrhoea=no energy=low
  my bunny lives outside in a hutch and has stopped eating | species=rabbit lives=out eating=no
  The dog got into the chocolate and now she's restless and being sick | species=dog toxic=yes energy=restless vomit=yes
  Could my cat have worms? She is vomiting a lot | species=cat vomit=yes
  He's a spaniel, about 30 pounds, and he's had the runs for 3 days | species=dog weight=13.6 diarrhoea=yes days=3
  My cat hasn't been spayed and she isn't vaccinated | species=cat neutered=no vaccinated=no
  Breathing is fine, but my dog is limping badly | breath=no species=dog limp=yes
  my budgie is 2 years old and isn't eating | species=bird age=2 eating=no
  Our old dog is very thirsty lately and has no energy | species=dog thirst=yes energy=low
  I was sick myself last week and now the cat has diarrhoea | species=cat diarrhoea=yes
  What should I do if my dog starts vomiting? | species~dog
  6 month old puppy with diarrhea | species=dog age=0.5 diarrhoea=yes
  My cat is having trouble breathing, please hurry | species=cat breath=yes
  he's not limping any more but he's still scratching constantly | limp=no itch=yes
  Max weighs 32 kilos and is 7 years old. He has been off his food for four days. | weight=32 age=7 eating=no days=4
  outdoor cat came home with a limp | species=cat lives=out limp=yes
  My rabbit is lethargic | species=rabbit energy=low
  She swallowed some of my ibuprofen tablets | toxic=yes
  The neighbour's dog bit my cat | species=cat
  dog keeps throwing up, energy is normal though | species=dog vomit=yes energy=normal
  He has had all his jabs and was castrated last year | vaccinated=yes neutered=yes
  My cat has been vomiting and has diarrhoea, going on for 5 days now | species=cat vomit=yes diarrhoea=yes days=5
  Good morning. I would like some advice about my elderly cat, who is 17. | species=cat age=17
  my dog is pacing around and can't settle | species=dog energy=restless
  She eats well, no vomiting, but she's drinking much more | eating=yes vomit=no thirst=yes
  Itchy dog. Two weeks. | species=dog itch=yes days=14
  my cat used to vomit a lot but now the problem is her breathing, it's laboured | species=cat breath=yes vomit~no
  We keep our rabbit indoors. He's neutered and weighs 2 kg | species=rabbit lives=in neutered=yes weight=2
  I think my dog ate something toxic in the park | species=dog toxic=yes
  the bird seems tired and is not eating | species=bird energy=low eating=no
  He is lame in his front paw | limp=yes
  My 5 year old German shepherd has loose stools | species=dog age=5 diarrhoea=yes
  cat scratching herself raw, she never goes outside | species=cat itch=yes lives=in
  Is it normal for a dog to be limping after a walk? Mine has been limping for 2 days | species=dog limp=yes days=2
  His vaccinations are overdue and he's been coughing | vaccinated=no
  my dog refuses to eat | species=dog eating=no
  There's no way she swallowed anything poisonous, she's an indoor cat | toxic=no lives=in species=cat
  Vomiting since yesterday, 8 year old cat, spayed | vomit=yes age=8 species=cat neutered=yes days~1
  hello I need a vet |
  My dog has a lump on his side | species=dog
  He's neither eating nor drinking | eating=no thirst~no
  our kitten is 900 g and has watery diarrhoea | species=cat weight=0.9 diarrhoea=yes
  She is gasping for air and very weak | breath=yes energy~low
  Dog is restless at night and drinks more than he usually does | species=dog energy=restless thirst=yes
  My rabbit is 4 and he's been scratching for ten days | species=rabbit age=4 itch=yes days=10
  he isn't neutered, lives outdoors, and came back limping | neutered=no lives=out limp=yes
  my cat chewed a lily and vomited | species=cat vomit=yes toxic~yes
  I've got a beagle who is fully vaccinated but has had diarrhoea for 48 hours | species=dog vaccinated=yes diarrhoea=yes days=2
  no difficulty breathing, no limp, just not eating | breath=no limp=no eating=no
  My daughter's cockatiel is lethargic | species=bird energy=low
  My dog weighs 18kg, how much wormer does he need? | species=dog weight=18
  cat vomiting | species=cat vomit=yes
  She's been sluggish for three days and hasn't eaten | energy=low days=3 eating=no
  my ten year old dog is limping and doesn't want to go outside | species=dog age=10 limp=yes
  Appetite is good, but the itching is driving him mad | eating=yes itch=yes
replies: |
  a golden retriever | species=dog
  he's a tabby | species=cat
  guinea pig | species=
  a canary | species=bird
  sleeps all day | energy=low
  same as always | energy=normal
  very agitated | energy=restless
  in the garden | lives=out
  in our flat | lives=in
  she threw up twice | vomit=yes
  he hasn't touched his food | eating=no
  a bit, on the left leg | limp=yes
  he had his booster in May | vaccinated=yes
  he scratches all night | itch=yes
  she'll be turning 6 soon but is 5 now | age=5
  it started about a week ago | days=7
  her breathing is normal | breath=no
  last time we weighed him he was 12 kilos | weight=12
