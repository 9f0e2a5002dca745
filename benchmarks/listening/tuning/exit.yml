# Model-written and model-labelled.
questions:
  why: {text: "Why are you leaving?", options: {pay: Salary, boss: My manager, growth: Career growth, load: Workload, move: Relocation, retire: Retirement}}
  dept: {text: "Which department are you in?", options: {eng: Engineering, sales: Sales, hr: Human resources, fin: Finance, mkt: Marketing}}
  mode: {text: "Where do you work?", options: {remote: Remotely, office: On site, mix: Hybrid}}
  happy: {text: "How happy were you here?", options: {no: Unhappy, mid: Neutral, yes: Happy}}
  years: {text: "How many years have you worked here?", unit: years, low: 0, high: 50}
  offer: Do you have another job lined up?
  recommend: Would you recommend us as an employer?
  promoted: Were you ever promoted?
  overtime: Did you work overtime?
  training: Did you receive enough training?
  stress: Did you feel stressed?
  lead: Do you manage people?
messages: |
  I'm leaving because the pay is too low, I've been here 4 years | why=pay years=4
  I work in sales and my boss is a bully | dept=sales why=boss
  too much work, constant overtime, I was really stressed | why=load overtime=yes stress=yes
  retiring after 30 years in finance, I was very happy here | why=retire years=30 dept=fin happy=yes
  I'm a software engineer, fully remote, and I was never promoted | dept=eng mode=remote promoted=no why~growth
  we're relocating to Canada. I would recommend the company | why=move recommend=yes
  I have a new job lined up with better career prospects | offer=yes why=growth
  HR, hybrid, I manage a team of five people | dept=hr mode=mix lead=yes
  I got no training and I was miserable | training=no happy=no
  I want to hand in my notice |
  I wouldn't recommend this place, and I don't have another job yet | recommend=no offer=no
  got promoted twice in marketing but the workload is insane | promoted=yes dept=mkt why=load
  my manager was great and the salary was fine |
replies: |
  money ; underpaid ; better wages elsewhere | why=pay
  my supervisor ; bad leadership | why=boss
  no way to progress ; lack of promotion | why=growth
  burnout ; too many hours ; overworked | why=load
  moving to another city ; emigrating | why=move
  I'm 66 and taking my pension | why=retire
  the food | why=
  software development ; I'm an engineer | dept=eng
  accounting ; payroll and accounts | dept=fin
  recruitment ; HR | dept=hr
  advertising | dept=mkt
  from home ; remote | mode=remote
  in the office ; at the factory | mode=office
  a mix of both ; half and half | mode=mix
  loved it ; very content | happy=yes
  hated it ; miserable ; pretty sad | happy=no
  so so ; indifferent | happy=mid
  starting at Google next month | offer=yes
  still looking | offer=no
  most evenings and weekends ; lots of extra hours | overtime=yes
  under constant pressure | stress=yes
  it was quite relaxed | stress=no
