# The demo assistant. Its skills are model-written, and its triage learns from synthetic data.
questionnaires:
  triage:
    path: triage
    examples:
      - my laptop is broken
      - Something is wrong with my computer
      - help me troubleshoot my laptop
      - my laptop won't turn on
      - my computer is very slow
      - my PC keeps crashing
      - the battery drains fast
      - my laptop isn't charging
      - the Wi-Fi keeps disconnecting
      - I have no internet connection
      - the VPN won't connect
      - my screen flickers or stays black
      - my external monitor isn't working
      - my laptop is overheating
      - I spilled a drink on my keyboard
      - my battery is swollen
      - there is smoke coming from my charger

skills:
  payroll: {kind: faq, path: skills/payroll.yml}
  travel: {kind: faq, path: skills/travel.yml}
  benefits: {kind: faq, path: skills/benefits.yml}
  time_off: {kind: faq, path: skills/time_off.yml}
  expenses: {kind: faq, path: skills/expenses.yml}
  accounts: {kind: faq, path: skills/accounts.yml}
  office: {kind: faq, path: skills/office.yml}
  learning: {kind: faq, path: skills/learning.yml}
  careers: {kind: faq, path: skills/careers.yml}

router:
  ask_share: 1.0  # Ask for stars after every answer, so that the learning is easy to see.
