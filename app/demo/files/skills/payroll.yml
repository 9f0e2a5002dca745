# Model-written for the demo. The company and its rules are invented.
title: Payroll
intents:
  payday:
    examples:
      - When is payday?
      - What day do we get paid?
      - when does my salary arrive
      - Is pay early in December?
      - my wages haven't come in yet
      - date of the next pay run
      - do we get paid monthly or weekly
    answer: >-
      Salaries are paid on the 25th of each month, or on the working day before if that is a
      weekend or a holiday. If yours has not arrived by noon the next day, tell Payroll.
    link: https://example.com/payroll/pay-dates
  payslip:
    examples:
      - Where can I find my payslip?
      - download last month's pay stub
      - I need a copy of my salary statement
      - show my earnings and deductions
      - payslips from last year
      - proof of income for my landlord
      - explain the lines on my paycheck
    answer: >-
      Your payslips are in the payroll portal under Documents, from two days before payday. Each
      lists your earnings and deductions, and serves as proof of income.
    link: https://example.com/payroll/payslips
  bank_details:
    examples:
      - How do I change my bank account?
      - update my direct deposit
      - I switched banks
      - send my salary to a different account
      - new IBAN for my pay
      - my account number is wrong
    answer: >-
      Change your account in the payroll portal under Payment details. Changes made by the 15th
      apply to that month's pay.
    link: https://example.com/payroll/bank-details
  tax_forms:
    examples:
      - Where is my annual tax statement?
      - I need my W-2
      - too much tax was taken from my pay
      - change my tax withholding
      - my tax code looks wrong
      - documents for my tax return
    answer: >-
      Annual tax statements appear in the payroll portal by 31 January. To change your
      withholding or correct your tax code, send the form under Tax.
    link: https://example.com/payroll/tax
  overtime_and_bonus:
    examples:
      - How is overtime paid?
      - when are bonuses paid out
      - I worked extra hours last weekend
      - my bonus is missing
      - what is the on-call pay rate
      - submit overtime on my timesheet
    answer: >-
      Approved overtime is paid at one and a half times your rate, in the next month's pay. Put
      it on your timesheet by the 10th. Bonuses come with March's pay.
    link: https://example.com/payroll/overtime
