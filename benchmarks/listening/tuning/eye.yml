# Model-written and model-labelled.
questions:
  which: {text: "Which eye is affected?", options: {l: Left, r: Right, both: Both}}
  red: Is the eye red?
  pain: Is the eye painful?
  itch: Does it itch?
  goo: Is there any discharge?
  blur: Is your vision blurry?
  flash: Do you see flashes or floaters?
  lens: Do you wear contact lenses?
  glasses: Do you wear glasses?
  hit: Did something get into your eye?
  light: Does light bother you?
  dry: Do your eyes feel dry?
  start: {text: "When did it start?", options: {today: Today, yday: Yesterday, week: Last week, long: Longer ago}}
messages: |
  my left eye is red and painful | which=l red=yes pain=yes
  both eyes are itchy and dry | which=both itch=yes dry=yes
  I woke up today with sticky discharge in my right eye | start=today goo=yes which=r
  blurry vision and floaters since yesterday | blur=yes flash=yes start=yday
  I wear contact lenses and light really bothers me | lens=yes light=yes
  got some dust in my eye and it hurts | hit=yes pain=yes
  no pain, no discharge, it's just red | pain=no goo=no red=yes
  I wear glasses, not contacts | glasses=yes lens=no
  it started last week, my vision is clear | start=week blur=no
  my eye is bloodshot and I'm seeing flashing lights | red=yes flash=yes
  I left my glasses at work and my eyes are watery | glasses~yes
  something is wrong with my eye |
replies: |
  the two of them ; each one | which=both
  quite pink ; bloodshot | red=yes
  it stings ; very sore | pain=yes
  yellow pus | goo=yes
  a bit hazy | blur=yes
  this morning ; a few hours ago | start=today
  months ago | start=long
