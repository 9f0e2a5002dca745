# Model-written for the demo. The company and its rules are invented.
title: Benefits
intents:
  health_insurance:
    examples:
      - What does my health insurance cover?
      - is dental included
      - I lost my insurance card
      - find a doctor in our network
      - are glasses covered
      - make a medical claim
      - when is open enrolment
    answer: >-
      The health plan covers doctors, hospitals, prescriptions, dental care and one pair of
      glasses a year. Your card and your claims are in the benefits portal. You can switch plans
      each November.
    link: https://example.com/benefits/health
  pension:
    examples:
      - How does the pension work?
      - change my 401k contribution
      - what is the employer match
      - see my retirement savings
      - opt out of the pension scheme
      - transfer in an old pension
    answer: >-
      The company matches what you pay into your pension, up to 6% of your salary. You can
      change your contribution in any month.
    link: https://example.com/benefits/pension
  dependants:
    examples:
      - Add my spouse to my insurance
      - Can my children be covered?
      - I just got married
      - put my newborn on the plan
      - is my partner eligible for benefits
      - change my life insurance beneficiary
    answer: >-
      Add a partner or a child, or change a beneficiary, under Family in the benefits portal,
      within 30 days of a marriage or a birth.
    link: https://example.com/benefits/family
  wellbeing:
    examples:
      - Do we get a gym discount?
      - I would like to talk to a counsellor
      - mental health support
      - what is the wellness allowance
      - I'm feeling stressed and burnt out
      - is therapy paid for
    answer: >-
      You have 40 a month for sport or wellbeing, and eight confidential counselling sessions a
      year. Your manager is not told.
    link: https://example.com/benefits/wellbeing
  perks:
    examples:
      - What perks do employees get?
      - is there a cycle to work scheme
      - staff discounts
      - subsidised transit pass
      - help with childcare costs
      - can I buy company shares
    answer: >-
      Perks include a half-price transit pass, a bicycle scheme, childcare vouchers, shop
      discounts and a share plan. Sign up in the benefits portal.
    link: https://example.com/benefits/perks
