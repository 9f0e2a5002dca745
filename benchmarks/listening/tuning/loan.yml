# Model-written and model-labelled.
title: Loan check
questions:
  purpose: {text: "What is the loan for?", options: {car: A car, home: Home improvements, debt: Paying off debts, study: Education, wedding: A wedding, business: Starting a business}}
  amount: {text: "How much do you want to borrow?", unit: €, low: 500, high: 100000}
  income: {text: "What is your yearly income?", unit: €, low: 0, high: 500000}
  term: {text: "Over how many months would you repay it?", unit: months, low: 6, high: 120}
  age: {text: "Your age?", options: {a: Under 25, b: 25-39, c: 40-59, d: 60 or over}}
  work: {text: "What is your employment status?", options: {full: Employed full-time, part: Employed part-time, self: Self-employed, none: Unemployed, retired: Retired, student: Student}}
  status: {text: "What is your marital status?", options: {single: Single, married: Married, divorced: Divorced, widowed: Widowed}}
  housing: {text: "Do you own or rent your home?", options: {own: Own, rent: Rent, parents: Live with parents}}
  kids: {text: "How many children do you have?", low: 0, high: 12, whole: true}
  credit: {text: "How is your credit score?", options: {poor: Poor, fair: Fair, good: Good, top: Excellent}}
  missed: Have you missed any payments in the last year?
  bankrupt: Have you ever been declared bankrupt?
  customer: Do you already have an account with us?
  loans: Do you have any other loans?
  guarantor: Can someone act as a guarantor?
  savings: Do you have savings?
messages: |
  I'd like to borrow €10,000 for a car | amount=10000 purpose=car
  I'm 31, married with two children, and earn 45k a year | age=b status=married kids=2 income=45000
  self-employed, renting, credit score is good | work=self housing=rent credit=good
  Need 5000 euros over 24 months to redo the kitchen | amount=5000 term=24 purpose=home
  I'm retired and own my house. Never been bankrupt. | work=retired housing=own bankrupt=no
  I want a loan |
  good morning, I have a question about loans |
  I missed a couple of payments and my credit is bad | missed=yes credit=poor
  22 year old student, living with my parents, need money for tuition | age=a work=student housing=parents purpose=study
  I've banked with you for 15 years and have no other loans | customer=yes loans=no
  We're getting married next June and need about 15k | purpose=wedding amount=15000
  I work full time, salary 62,000, no kids | work=full income=62000 kids=0
  My dad can be a guarantor. I don't have any savings | guarantor=yes savings=no
  I want to consolidate my credit card debt and repay over 5 years | purpose=debt term=60 loans~yes
  I lost my job and I'm divorced | work=none status=divorced
  my husband is self-employed and I work part-time | work=part status~married
  I'm not married and I don't own a home | status~single housing~rent
  would bankruptcy stop me getting a loan? |
  opening a bakery, need to borrow 40000, excellent credit | purpose=business amount=40000 credit=top
  I'm a widow, 68, with some savings | status=widowed age=d savings=yes
  I have never missed a payment and I already have an account with you | missed=no customer=yes
  I'm single, I rent a flat and I'm still paying off another loan | status=single housing=rent loans=yes
  I was declared bankrupt in 2015 | bankrupt=yes
  I'm a freelancer aged 44 with an income of €38,000 | work=self age=c income=38000
  I used to be a student, now I'm unemployed | work=none
  is that a fair rate? it seems a poor deal to me |
  I have 3 kids and no guarantor | kids=3 guarantor=no
  I'm a nursing student | work=student
  recently divorced | status=divorced
  I want to retire soon |
  my wedding is in May | purpose~wedding
replies: |
  a new van | purpose=car
  a loft conversion | purpose=home
  university fees | purpose=study
  clear my credit cards | purpose=debt
  a holiday | purpose=
  I run my own company | work=self
  on a pension | work=retired
  between jobs | work=none
  not retired | work=
  my husband died | status=widowed
  I have a wife | status=married
  I'm a tenant | housing=rent
  I have a mortgage | housing=own
  with mum and dad | housing=parents
  terrible | credit=poor
  average | credit=fair
  perfect | credit=top
  always paid on time | missed=no
  about 2000 put aside | savings=yes
  just a car loan | loans=yes
  I make around 30k before tax | income=30000
