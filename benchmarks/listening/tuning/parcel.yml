# Model-written and model-labelled.
questions:
  issue: {text: "What went wrong with the delivery?", options: {late: It is late, lost: It is lost, damaged: It arrived damaged, address: Wrong address, short: Items are missing}}
  speed: {text: "Which service did you pay for?", options: {std: Standard, express: Express, next: Next day}}
  wish: {text: "What would you like us to do?", options: {refund: Refund, resend: Send it again, find: Trace the parcel}}
  tracking: Do you have a tracking number?
  home: Were you at home?
  neighbour: Have you asked your neighbours?
  photos: Do you have photos?
  seller: Have you contacted the seller?
  abroad: Is it an international shipment?
  value: {text: "What is the parcel worth?", unit: $, low: 0, high: 10000}
  days: {text: "How many days ago did you order?", unit: days, low: 0, high: 120}
messages: |
  my parcel is late, I paid for express | issue=late speed=express
  The box arrived damaged and I have photos. I want a refund | issue=damaged photos=yes wish=refund
  package was delivered to the wrong house | issue=address
  ordered 12 days ago and it's lost, no tracking number | days=12 issue=lost tracking=no
  two items missing from my order, please resend them | issue=short wish=resend
  I was home all day and nobody came. I checked with the neighbours | home=yes neighbour=yes issue~late issue~lost
  it's worth $300 and it came smashed | value=300 issue=damaged
  next day delivery is delayed, I've got the tracking number | speed=next issue=late tracking=yes
  I emailed the seller but got no reply, I'd like my money back | seller=yes wish=refund
  international parcel from China still hasn't arrived | abroad=yes issue=late issue~lost
  I wasn't at home and they left it at a different address | home=no issue=address
  hello I have a problem with a delivery |
  standard shipping, ordered a week ago, can you trace it | speed=std days=7 wish=find
  I haven't contacted the seller yet. The package was crushed | seller=no issue=damaged
replies: |
  still waiting ; delayed ; should have come on Monday | issue=late
  it vanished ; you lost it | issue=lost
  broken ; the box was torn open ; smashed to bits | issue=damaged
  went to another street ; sent to my old flat | issue=address
  only half of it came ; one thing wasn't in the box | issue=short
  regular ; the normal one | speed=std
  overnight ; 24 hour | speed=next
  the fast one | speed=express
  money back ; reimburse me | wish=refund
  ship another ; a replacement | wish=resend
  find it ; track it down | wish=find
  I was out ; I was at work | home=no
  in all day | home=yes
  took some pictures | photos=yes
  messaged them twice | seller=yes
  it's coming from overseas | abroad=yes
  domestic | abroad=no
