# Model-written and model-labelled.
questions:
  visit: {text: "When did you visit?", options: {am: Breakfast, noon: Lunch, pm: Dinner}}
  food: {text: "How was the food?", options: {bad: Poor, ok: Average, good: Good, top: Excellent}}
  staff: {text: "How were the staff?", options: {rude: Rude, nice: Friendly}}
  price: {text: "How were the prices?", options: {low: Cheap, ok: Reasonable, high: Expensive}}
  wait: {text: "How many minutes did you wait?", unit: minutes, low: 0, high: 240}
  booked: Did you book a table?
  clean: Was the restaurant clean?
  noisy: Was it too noisy?
  cold: Was your food cold?
  again: Would you come again?
  manager: Did you speak to the manager?
messages: |
  came for dinner, the food was excellent and the staff were friendly | visit=pm food=top staff=nice
  we waited 45 minutes and the food was cold | wait=45 cold=yes
  the waiter was rude and it was very expensive | staff=rude price=high
  lunch was average, prices reasonable | visit=noon food=ok price=ok
  I booked a table but it was dirty and noisy | booked=yes clean=no noisy=yes
  terrible food, I won't come again | food=bad again=no
  I spoke to the manager about the long wait | manager=yes
  good breakfast, cheap, I'd definitely come again | food=good visit=am price=low again=yes
  the staff were good but the food was poor | staff=nice food=bad
  we didn't book, the place was spotless | booked=no clean=yes
  I want to leave some feedback |
  the service was poor and the drinks were cold | staff~rude
replies: |
  delicious ; superb ; amazing | food=top food~good
  awful ; disgusting | food=bad
  so so ; mediocre | food=ok
  lovely ; very kind | staff=nice
  impolite ; unfriendly | staff=rude
  overpriced ; a rip off | price=high
  fair | price=ok
  filthy | clean=no
