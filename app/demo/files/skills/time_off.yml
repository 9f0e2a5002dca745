# Model-written for the demo. The company and its rules are invented.
title: Time off
intents:
  request_leave:
    examples:
      - How do I request time off?
      - book a vacation
      - I want to take next Friday off
      - apply for annual leave
      - cancel my approved holiday
      - who approves my PTO
      - I need two days off
    answer: >-
      Request or cancel time off in the leave calendar. Your manager approves it, usually within
      two days. Give two weeks' notice for a week or more.
    link: https://example.com/time-off/request
  balance:
    examples:
      - How many vacation days do I have left?
      - check my leave balance
      - can I carry over unused days
      - how much PTO do I get a year
      - do my holiday days expire
      - remaining annual leave allowance
    answer: >-
      You have 26 days a year, and the leave calendar shows what is left. Up to five unused days
      carry over until 31 March.
    link: https://example.com/time-off/balance
  sick_leave:
    examples:
      - I'm sick today
      - How do I call in sick?
      - do I need a doctor's note
      - I have the flu and can't work
      - my child is ill and I have to stay home
      - how many paid sick days are there
    answer: >-
      Tell your manager before 10:00 and record the day in the leave calendar. You need a
      doctor's note from the fourth day. The same goes for caring for a sick child. Get well
      soon.
    link: https://example.com/time-off/sick
  parental_leave:
    examples:
      - How long is maternity leave?
      - paternity leave policy
      - I'm expecting a baby
      - time off for adoption
      - is parental leave paid
      - I am pregnant, who do I tell
    answer: >-
      Every new parent has 20 weeks on full pay, to take within two years of the birth or
      adoption. Tell the People team ten weeks before you want to start.
    link: https://example.com/time-off/parental
  public_holidays:
    examples:
      - When is the next public holiday?
      - list of bank holidays
      - do we work on Christmas Eve
      - is Easter Monday a day off
      - company holiday calendar
      - which days are we closed this year
    answer: >-
      The leave calendar marks the public holidays of your country. The company also closes from
      24 December to 1 January, which costs you no leave.
    link: https://example.com/time-off/holidays
