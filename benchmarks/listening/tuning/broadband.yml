# Model-written and model-labelled.
title: Why are you leaving?
questions:
  why: {text: "Why do you want to leave?", options: {price: Too expensive, speed: Slow speeds, moving: Moving house, service: Poor customer service, outage: Frequent outages}}
  plan: {text: "Which plan are you on?", options: {basic: Basic, standard: Standard, premium: Premium}}
  services: {text: "Which services do you have?", multi: true, options: {net: Broadband, tv: TV, mobile: Mobile, phone: Landline}}
  happy: {text: "How satisfied are you overall?", options: {no: Dissatisfied, mid: Neutral, yes: Satisfied}}
  contact: {text: "How should we contact you?", options: {email: Email, call: Phone call, text: Text message}}
  billing: {text: "How are you billed?", options: {month: Monthly, year: Yearly}}
  tenure: {text: "How long have you been a customer?", options: {a: Under 1 year, b: 1-3 years, c: Over 3 years}}
  bill: {text: "How much is your monthly bill?", unit: $, low: 0, high: 400}
  devices: {text: "How many devices are connected?", low: 1, high: 60, whole: true}
  contract: Are you still under contract?
  offer: Have you had an offer from another provider?
  complained: Have you made a complaint?
  restarted: Have you restarted the router?
  engineer: Has an engineer visited?
  wfh: Do you work from home?
  stream: Do you stream video?
  autopay: Is automatic payment turned on?
  discount: Would you stay for a discount?
messages: |
  It's too expensive, I pay $95 a month | why=price bill=95 billing~month
  I'm moving house next month and need to cancel my broadband and TV | why=moving services=net,tv
  been a customer for 5 years and I'm very dissatisfied | tenure=c happy=no
  The connection drops every day. I've restarted the router and an engineer came out. | why=outage restarted=yes engineer=yes
  I have a basic question about my account |
  I'm on the premium plan, out of contract, and got a better offer from another provider | plan=premium contract=no offer=yes
  I work from home and the speed is terrible | wfh=yes why=speed
  I'm an engineer so I know what I'm talking about |
  I got your email yesterday |
  please contact me by text, I'm not satisfied | contact=text happy=no
  we have 12 devices and stream a lot of Netflix | devices=12 stream=yes
  automatic payment is turned off and I'm billed yearly | autopay=no billing=year
  I complained twice and your staff were rude | complained=yes why=service
  I'd stay if you gave me a discount | discount=yes
  I restarted my computer |
  no engineer has visited and I haven't made a complaint | engineer=no complained=no
  I want to cancel |
  joined 6 months ago on the standard plan, still under contract | tenure=a plan=standard contract=yes
  the standard of your help is a joke | why~service happy~no
  I work in an office so I hardly use it | wfh=no
  I waited 2 hours on the phone | why~service
  I'm satisfied with the landline but the price has gone up too much | services=phone why=price happy~yes
  my contract has ended. Email is best. | contract=no contact=email
  I haven't restarted the router. We don't stream | restarted=no stream=no
  the outage lasted 3 days and you charged me $20 extra | why=outage
  my neighbour had an offer from another provider |
  my broadband is useless | services=net
  you're too expensive | why=price
replies: |
  costs too much | why=price
  it crawls | why=speed
  we're relocating | why=moving
  nobody answers the phone | why=service
  it keeps going down | why=outage
  the cheapest | plan=basic
  the top one | plan=premium
  internet and television | services=net,tv
  cell phone | services=mobile
  unhappy | happy=no
  very pleased | happy=yes
  so-so | happy=mid
  not satisfied | happy=no
  sms | contact=text
  ring me | contact=call
  annually | billing=year
  every month | billing=month
  it ran out in May | contract=no
  turned it off and on again | restarted=yes
  a technician came on Monday | engineer=yes
  Netflix mostly | stream=yes
  three days a week | wfh=yes
