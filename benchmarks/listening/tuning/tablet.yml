# Model-written and model-labelled.
questions:
  part: {text: "What is giving you trouble?", options: {glass: Glass or casing, charge: Charger or port, pen: Pen or touch, speaker: Speaker or microphone}}
  drop: Has it ever been dropped?
  bent: Is anything bent?
  scratch: Is it scratched anywhere?
  smoke: Has there been any smoke?
  soak: Has it been soaked recently?
  install: Have you installed anything lately?
  freeze: Does it ever freeze?
  beep: Does it beep at all?
  lend: Have you lent it to anyone?
messages: |
  I dropped my tablet on the kitchen tiles and the glass is shattered | drop=yes part=glass
  the charger is sparking and I saw smoke near the socket | part=charge smoke=yes
  my speaker crackles and I installed a game yesterday | part=speaker install=yes
  I soaked my bag in the rain with the tablet inside | soak=yes
  the corner got bent in my suitcase | bent=yes part~glass
  my keys scratched the back cover | scratch=yes part~glass
  the tablet freezes during films | freeze=yes
  my tablet beeps three times at startup | beep=yes
  I lent the tablet to a classmate and the pen is dead | lend=yes part=pen
  the microphone is muffled | part=speaker
  my port is loose | part=charge
  I dropped a hammer on the tablet | drop~yes
replies: |
  the stylus | part=pen
