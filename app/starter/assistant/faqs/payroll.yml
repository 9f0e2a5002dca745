title: Payroll
intents:
  pay_day:
    examples: [when do I get paid, what day is pay day, when does my salary arrive]
    answer: Salaries are paid on the last working day of each month.
  payslip:
    examples: [where can I find my payslip, I need a copy of my payslip]
    answer: Your payslips are in the payroll portal.
    link: https://example.com/payslips
