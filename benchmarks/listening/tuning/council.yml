# Model-written and model-labelled.
questions:
  what: {text: "What are you reporting?", options: {hole: A pothole, light: A broken street light, bins: Missed bin collection, noise: Noise, paint: Graffiti, dump: Dumped rubbish, tree: A fallen tree}}
  where: {text: "Where is it?", options: {road: On a road, path: On a pavement, park: In a park, private: On private land}}
  size: {text: "How big is it?", options: {s: Small, m: Medium, l: Large}}
  danger: Is it dangerous?
  blocked: Is it blocking traffic?
  hurt: Was anyone injured?
  before: Have you reported it before?
  photo: Can you send a photo?
  school: Is it near a school?
  resident: Are you a local resident?
  days: {text: "For how many days has it been there?", unit: days, low: 0, high: 999}
messages: |
  there's a huge pothole on the road near the school | what=hole size=l where=road school=yes
  street light has been out for 10 days, I reported it before | what=light days=10 before=yes
  our bins weren't collected | what=bins
  a tree has fallen and is blocking traffic, nobody was hurt | what=tree blocked=yes hurt=no where~road
  graffiti in the park, I can send a photo | what=paint where=park photo=yes
  someone dumped a mattress on the pavement | what=dump where=path
  loud music from next door every night | what=noise
  small pothole but it's dangerous, a cyclist was injured | size=s what=hole danger=yes hurt=yes
  I'm a resident and the lamp post is flickering | resident=yes what=light
  I want to report something |
  fly tipping on private land for two weeks, not dangerous | what=dump where=private days=14 danger=no
  first time reporting this, big branch down on the footpath | before=no size=l what=tree where=path
replies: |
  a hole in the tarmac ; crater in the street | what=hole
  lamp not working ; the streetlight | what=light
  garbage wasn't picked up ; recycling not taken | what=bins
  barking dogs ; loud parties | what=noise
  spray paint on a wall ; tagging | what=paint
  fly tipping ; an old sofa left in the lane | what=dump
  an oak came down | what=tree
  a stray cat | what=
  middle of the street ; on the highway | where=road
  sidewalk ; the footpath | where=path
  by the playground | where=park
  tiny ; quite little | size=s
  massive ; enormous ; pretty big | size=l
  average | size=m
  someone could get hurt ; a real hazard | danger=yes
  it's harmless ; quite safe | danger=no
  cars can't get past | blocked=yes
  a man broke his wrist | hurt=yes
  everyone is fine | hurt=no
  called you twice already | before=yes
  I live on this street | resident=yes
