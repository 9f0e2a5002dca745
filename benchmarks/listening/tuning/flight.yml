# Model-written and model-labelled.
questions:
  need: {text: "What happened?", options: {delay: Flight delayed, cancel: Flight cancelled, bag: Lost luggage, miss: Missed connection, denied: Denied boarding}}
  cabin: {text: "Which class did you fly?", options: {eco: Economy, biz: Business, first: First}}
  cause: {text: "What reason was given?", options: {weather: Weather, tech: Technical fault, strike: Strike, none: No reason}}
  hours: {text: "How many hours late did you arrive?", unit: hours, low: 0, high: 100}
  people: {text: "How many passengers?", low: 1, high: 20, whole: true}
  rebooked: Were you rebooked?
  hotel: Did you pay for a hotel?
  receipts: Did you keep your receipts?
  insured: Do you have travel insurance?
  voucher: Were you given meal vouchers?
  member: Are you a frequent flyer?
messages: |
  my flight was delayed 5 hours because of a technical fault | need=delay hours=5 cause=tech
  flight got cancelled due to a strike and I paid for a hotel | need=cancel cause=strike hotel=yes
  you lost my suitcase, I flew business | need=bag cabin=biz
  we missed our connection, 3 passengers, they rebooked us | need=miss people=3 rebooked=yes
  I was denied boarding and given no reason | need=denied cause=none
  cancelled because of snow, I kept all the receipts | need=cancel cause=weather receipts=yes
  economy, 4 hour delay, no meal vouchers | cabin=eco hours=4 need=delay voucher=no
  my bags never arrived and I don't have insurance | need=bag insured=no
  I'm a frequent flyer and this is the first time I've complained | member=yes
  I want compensation |
  plane was late because of a storm, we got food vouchers | need=delay cause=weather voucher=yes
  they didn't rebook me and I lost the receipts | rebooked=no receipts=no
replies: |
  we took off very late ; long delay | need=delay
  they called it off ; cancellation | need=cancel
  my suitcase is gone ; baggage didn't turn up | need=bag
  didn't make my second flight | need=miss
  overbooked ; they wouldn't let me on | need=denied
  rude crew | need=
  coach ; the cheap seats | cabin=eco
  fog ; thunderstorms ; high winds | cause=weather
  engine trouble ; a mechanical issue | cause=tech
  staff walkout ; industrial action | cause=strike
  they didn't say | cause=none
  put on the next flight | rebooked=yes
  slept at the airport | hotel=no
  one night at the Hilton | hotel=yes
  I have them all ; kept everything | receipts=yes
  threw them out | receipts=no
