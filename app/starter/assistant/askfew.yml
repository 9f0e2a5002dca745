# Paths are relative to this file. After an edit, run `askfew check`.

questionnaires:
  triage:
    path: questionnaires/triage
    examples: [my laptop is broken, my computer will not start]
    online: true  # It has no data yet, so it learns as it asks.

skills:
  payroll: {kind: faq, path: faqs/payroll.yml}
  travel: {kind: faq, path: faqs/travel.yml}
  # A bot that you already run:
  # banking: {kind: rasa, url: "http://127.0.0.1:5006", examples: [what is my balance]}

# Where people reach this server. With it, Rasa's users get links that the router learns from.
# public_url: https://bot.example.com
