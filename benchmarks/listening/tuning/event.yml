# Model-written and model-labelled.
questions:
  kind: {text: "What is the event?", options: {wed: Wedding, bday: Birthday party, conf: Conference, funeral: Funeral}}
  venue: {text: "Indoors or outdoors?", options: {in: Indoors, out: Outdoors}}
  food: {text: "What catering do you want?", options: {buffet: Buffet, sit: Sit-down meal, snacks: Snacks only}}
  extras: {text: "Which extras do you need?", multi: true, options: {dj: DJ, photo: Photographer, flowers: Flowers, cake: Cake, beamer: Projector}}
  time: {text: "What time of day?", options: {am: Morning, pm: Afternoon, eve: Evening}}
  guests: {text: "How many guests?", low: 1, high: 2000, whole: true}
  bar: Do you want a bar?
  date: Have you set a date?
  rooms: Do guests need accommodation?
  veg: Are there vegetarian guests?
messages: |
  planning an outdoor wedding for 120 guests | venue=out kind=wed guests=120
  birthday party in the evening with a DJ and a cake | kind=bday time=eve extras=dj,cake
  a conference for 300 people, we need a projector and a buffet | kind=conf guests=300 extras=beamer food=buffet
  my grandmother's funeral, morning, just snacks | kind=funeral time=am food=snacks
  we're getting married and want a sit-down meal and an open bar | kind=wed food=sit bar=yes
  we haven't set a date, some guests are vegetarian | date=no veg=yes
  indoors, afternoon, about 40 guests, no bar | venue=in time=pm guests=40 bar=no
  we need flowers and a photographer | extras=photo,flowers
  the date is set and our guests will need accommodation | date=yes rooms=yes
  good morning, I'd like to book an event |
  my 50th birthday, outside if possible | kind=bday venue=out
replies: |
  our marriage ; we're tying the knot | kind=wed
  a business seminar | kind=conf
  a memorial service | kind=funeral
  in the garden ; open air | venue=out
  inside | venue=in
  finger food ; nibbles | food=snacks
  a three course dinner | food=sit
  June 12th | date=yes
