# With no data yet, this collects answers and predicts nothing. To learn which questions to ask,
# and the outcome, from a table that has these columns:
#   askfew train tickets.csv --target fault --budget 3 --out questionnaires/triage
title: Laptop triage
budget: 3

outcome:
  name: fault
  classes: [battery, screen, software]

questions:
  starts: {text: "Does the laptop start?", kind: yesno}
  dropped: {text: "Has it been dropped?", kind: yesno}
  age: {text: "How old is it?", kind: number, unit: years, low: 0, high: 15}
  screen: {text: "How does the screen look?", kind: choice, options: [normal, flickering, black]}
