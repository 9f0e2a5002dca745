# Model-written for the demo. The company and its rules are invented.
title: Expenses
intents:
  submit_claim:
    examples:
      - How do I submit an expense?
      - claim back a taxi fare
      - I paid for something with my own money
      - file an expense report
      - deadline for expense claims
      - upload a receipt
      - get reimbursed for a purchase
    answer: >-
      Photograph the receipt in the expenses app, choose a category and submit it within 60
      days.
    link: https://example.com/expenses/claims
  claim_status:
    examples:
      - When will I be reimbursed?
      - my expense claim is still pending
      - why was my claim rejected
      - status of my expense report
      - I haven't got my money back
      - who approves my expenses
    answer: >-
      Your manager approves each claim, and approved claims are paid every Friday. The expenses
      app shows the status, and the reason for any rejection.
    link: https://example.com/expenses/status
  meals:
    examples:
      - What is the meal allowance?
      - per diem rates
      - can I expense a client dinner
      - is alcohol reimbursed
      - how much can I spend on a team lunch
      - daily food limit when away
    answer: >-
      You can claim up to 60 a day for meals when away, 80 a head with clients and 30 a head for
      a team meal. Alcohol is covered only with clients.
    link: https://example.com/expenses/meals
  company_card:
    examples:
      - How do I get a corporate card?
      - my company credit card was declined
      - I lost my corporate card
      - raise my card limit
      - I used the company card by mistake
      - there's a charge I don't recognise
    answer: >-
      Order, freeze or raise the limit of a company card under Cards in the expenses app. Freeze
      a lost card at once. Mark a private purchase as personal to pay it back.
    link: https://example.com/expenses/card
  mileage:
    examples:
      - What is the mileage rate?
      - claim for driving my own car
      - can I expense fuel
      - are tolls reimbursed
      - log kilometres driven for work
      - petrol money for a customer visit
    answer: >-
      Driving your own car for work pays 0.40 a kilometre, fuel included, plus tolls. Commuting
      does not count.
    link: https://example.com/expenses/mileage
  lost_receipt:
    examples:
      - I lost a receipt
      - Can I claim without a receipt?
      - the shop gave me no invoice
      - is a bank statement enough as proof
      - missing receipt form
      - my receipt is unreadable
    answer: >-
      Tick "No receipt" on the claim and attach the line from your bank statement. Above 75, ask
      the seller for a copy first.
