# Model-written and model-labelled.
questions:
  matter: {text: "What is your case about?", options: {family: Divorce or custody, job: Employment, home: Housing, injury: Personal injury, will: Wills and inheritance, visa: Immigration, crime: A criminal charge}}
  role: {text: "Are you making the claim or defending it?", options: {claim: Making the claim, defend: Defending}}
  income: {text: "What is your annual income?", unit: $, low: 0, high: 900000}
  reach: {text: "How can we reach you?", options: {mail: Email, phone: Phone, post: Post}}
  court: Do you have a court date?
  lawyer: Do you already have a lawyer?
  contract: Do you have a written contract?
  witness: Were there witnesses?
  kids: Do you have children?
  benefits: Do you receive benefits?
  interpreter: Do you need an interpreter?
messages: |
  I want a divorce, we have two children | matter=family kids=yes
  I was fired unfairly and I have a written contract | matter=job contract=yes role~claim
  my landlord is evicting me, I have a court date next week | matter=home court=yes role~defend
  I slipped in a shop and broke my hip, there were witnesses | matter=injury witness=yes role~claim
  dispute over my late father's will, I don't have a lawyer | matter=will lawyer=no
  my visa was refused and I need an interpreter | matter=visa interpreter=yes
  I've been charged with theft, please phone me | matter=crime reach=phone role~defend
  I earn $28,000 a year and I'm on benefits | income=28000 benefits=yes
  I'm being sued by my former employer, email is best | role=defend matter=job reach=mail
  I need legal advice |
  custody of my kids, I already have a solicitor | matter=family kids=yes lawyer=yes
  no contract, no witnesses, no children | contract=no witness=no kids=no
replies: |
  splitting up with my husband ; child access | matter=family
  got sacked ; unpaid wages ; my employer | matter=job
  eviction ; my landlord | matter=home
  I was hurt in an accident | matter=injury
  my mother's estate ; probate | matter=will
  asylum ; a green card | matter=visa
  I was arrested ; drink driving | matter=crime
  a patent | matter=
  I'm suing them ; claimant | role=claim
  I'm the defendant | role=defend
  call me ; on my mobile | reach=phone
  send a letter | reach=post
  by e-mail please ; gmail | reach=mail
  hearing on the 5th | court=yes
  I have an attorney | lawyer=yes
  it was only verbal | contract=no
  two people saw it | witness=yes
  a son and a daughter ; three kids | kids=yes
  my English is fine | interpreter=no
