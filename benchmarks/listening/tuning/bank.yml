# Model-written and model-labelled.
questions:
  topic: {text: "What is it about?", options: {card: Lost or stolen card, fraud: A payment I don't recognise, login: Logging in, transfer: A transfer, fees: Fees}}
  account: {text: "Which account?", options: {current: Current account, savings: Savings, credit: Credit card, business: Business account}}
  via: {text: "How do you usually bank?", options: {app: Mobile app, web: Website, branch: In a branch, phone: By telephone}}
  frozen: Have you frozen your card?
  pin: Have you shared your PIN with anyone?
  police: Have you reported it to the police?
  abroad: Are you abroad?
  urgent: Is it urgent?
  joint: Is it a joint account?
  amount: {text: "How much money is involved?", unit: £, low: 0, high: 100000}
messages: |
  my card was stolen and I've told the police | topic=card police=yes
  There's a £450 payment I don't recognise on my credit card | amount=450 topic=fraud account=credit
  can't log in to the mobile app | topic=login via=app
  I lost my card, I'm abroad and it's urgent | topic=card abroad=yes urgent=yes
  a transfer of £2000 from my savings hasn't arrived | topic=transfer amount=2000 account=savings
  I was charged an overdraft fee on my current account | topic=fees account=current
  someone took money from our joint account, I froze the card | topic=fraud joint=yes frozen=yes
  forgot my password for the website, no rush | topic=login via=web urgent=no
  I never shared my PIN and I haven't gone to the police | pin=no police=no
  suspicious transaction on my business account | topic=fraud account=business
  I have a question |
  I'm on holiday in Spain and my wallet got nicked | abroad=yes topic=card
  I gave my PIN to a caller and now £900 is gone | pin=yes amount=900 topic~fraud
  your charges are too high, I normally go to the branch | topic=fees via=branch
replies: |
  can't find my debit card ; wallet was taken | topic=card
  fraud ; a strange transaction | topic=fraud
  locked out ; my password doesn't work ; can't sign in | topic=login
  sending money ; a wire to my sister | topic=transfer
  charges ; you billed me £5 for nothing | topic=fees
  mortgages | topic=
  checking ; my everyday one | account=current
  the company one | account=business
  visa card | account=credit
  on my smartphone ; with the app | via=app
  online ; on the computer | via=web
  in person ; at the counter | via=branch
  I ring up ; I call you | via=phone
  blocked it already ; froze it in the app | frozen=yes
  I'm in France ; overseas right now | abroad=yes
  it can wait | urgent=no
  it's an emergency ; very urgent | urgent=yes
