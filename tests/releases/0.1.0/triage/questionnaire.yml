# Edit freely: training again keeps your changes and comments.
# Wording is used at once: title, intro, text, labels (right of the colon), unit, hint, low, high.
# Rules need `askfew train` again: kind, ordered, cost, ask_if, known, always, groups, ignore, stop.
# Leave the keys (left of the colon) as they are: they tie the wording to the table.

title: Cause
budget: 2
always: [powers_on]
outcome:
  column: cause
  name: Cause
  kind: classes
  classes:
    charger:
      label: charger
      text: ''
    display:
      label: display
      text: ''
    software:
      label: software
      text: ''
    worn out:
      label: worn out
      text: ''
questions:
  powers_on:
    text: Powers on?
    kind: yesno
    options:
      'yes': 'Yes'
      'no': 'No'
  light:
    text: Light?
    kind: choice
    options:
      amber: amber
      dark: dark
      green: green
  age:
    text: Age?
    kind: number
    low: 0
    high: 11
    whole: true
