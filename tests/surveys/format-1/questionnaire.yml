# Edit freely: training again keeps your changes and comments.
# Wording is used at once: title, intro, text, labels (right of the colon), unit, hint, low, high.
# Rules need `askfew train` again: kind, ordered, cost, ask_if, known, always, groups, ignore, stop.
# Leave the keys (left of the colon) as they are: they tie the wording to the table.

title: Risk
budget: 1
outcome:
  column: risk
  name: Risk
  kind: classes
  classes:
    low:
      label: low
      text: ''
    high:
      label: high
      text: ''
questions:
  smoker:
    text: Smoker?
    kind: yesno
    options:
      'yes': 'Yes'
      'no': 'No'
  tea:
    text: Tea?
    kind: yesno
    options:
      'yes': 'Yes'
      'no': 'No'
