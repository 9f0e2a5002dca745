# Model-written and model-labelled.
questions:
  look: {text: "What does it look like?", options: {rash: A red rash, blister: Blisters, dry: Dry patches, spots: Pimples, mole: A mole, lump: A lump}}
  part: {text: "Where on your body is it?", options: {face: Face, arms: Arms or hands, legs: Legs or feet, back: Back, chest: Chest, scalp: Scalp}}
  long: {text: "How long have you had it?", options: {a: Less than a week, b: 1-4 weeks, c: More than 4 weeks}}
  itch: Is it itchy?
  pain: Is it painful?
  spread: Is it spreading?
  bleed: Does it bleed?
  sun: Have you been in the sun?
  soap: Have you changed your soap or detergent?
  cream: Have you tried any cream?
  allergy: Do you have any allergies?
  eczema: Do you have a history of eczema?
messages: |
  itchy red rash on my arms for 3 days | itch=yes look=rash part=arms long=a
  I have a mole on my back that bleeds | look=mole part=back bleed=yes
  painful blisters on my feet | pain=yes look=blister part=legs
  acne on my face, I tried a cream but it didn't help | look=spots part=face cream=yes
  dry flaky skin on my scalp for 2 months, I've had eczema before | look=dry part=scalp long=c eczema=yes
  a rash that's spreading across my chest since I changed detergent | look=rash spread=yes part=chest soap=yes
  there's a lump on my leg, it doesn't hurt or itch | look=lump part=legs pain=no itch=no
  got sunburnt and now my cheeks are blistering | sun=yes part=face look=blister
  it itches like mad and I'm allergic to pollen | itch=yes allergy=yes
  something's wrong with my skin |
  sore bump on my wrist, two weeks now, no bleeding | pain=yes look=lump part=arms long=b bleed=no
  my rash came back, no allergies | look=rash allergy=no
replies: |
  red and blotchy ; hives | look=rash
  little bubbles with fluid | look=blister
  flaky ; scaly and rough | look=dry
  zits ; acne | look=spots
  a bump ; a swelling under the skin | look=lump
  on my cheek ; forehead ; nose and chin | part=face
  elbow ; my fingers | part=arms
  knee ; on my ankle ; thighs | part=legs
  top of my head ; under my hair | part=scalp
  between the shoulder blades | part=back
  my stomach | part=
  can't stop scratching ; itches terribly ; very itchy | itch=yes
  it stings ; hurts to touch ; quite sore | pain=yes
  painless | pain=no
  it's getting bigger ; moving up my arm | spread=yes
  stays in one place | spread=no
  hydrocortisone ; some moisturiser | cream=yes
  hay fever ; peanuts | allergy=yes
