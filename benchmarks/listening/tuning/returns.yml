# Model-written and model-labelled.
title: Returns
questions:
  item: {text: "What did you buy?", options: {clothes: Clothing, shoes: Shoes, tech: Electronics, furniture: Furniture, book: Books, toy: Toys}}
  reason: {text: "Why are you returning it?", options: {damaged: Arrived damaged, size: Wrong size, faulty: Stopped working, mind: Changed my mind, wrong: Wrong item sent, late: Arrived too late}}
  want: {text: "What would you like?", options: {refund: A refund, exchange: An exchange, credit: Store credit, repair: A repair}}
  bought: {text: "Where did you buy it?", options: {web: Online, shop: In a store}}
  paid: {text: "How did you pay?", options: {card: Card, cash: Cash, paypal: PayPal, voucher: Gift voucher}}
  receipt: Do you have the receipt?
  opened: Has the package been opened?
  used: Have you used or worn it?
  box: Is it still in its original packaging?
  gift: Was it a gift?
  member: Are you a member of our loyalty club?
  sale: Was it bought in a sale?
  price: {text: "How much did it cost?", unit: $, low: 0, high: 5000}
  days: {text: "How many days ago did you buy it?", unit: days, low: 0, high: 400}
  count: {text: "How many items are you returning?", low: 1, high: 20, whole: true}
messages: |
  I bought a jacket online and it's too small, I'd like an exchange | item=clothes bought=web reason=size want=exchange
  My headphones stopped working after a week. I want my money back. | item=tech reason=faulty want=refund
  the sofa arrived damaged | item=furniture reason=damaged
  I want to return something |
  Changed my mind about these boots, never worn, still have the receipt | reason=mind item=shoes used=no receipt=yes
  It was a gift so I don't have a receipt | gift=yes receipt=no
  Paid $250 by card 10 days ago | price=250 paid=card days=10
  You sent me the wrong book | reason=wrong item=book
  unopened Lego set, bought in store with cash, store credit is fine | opened=no item=toy bought=shop paid=cash want=credit
  I lost the receipt but I'm a loyalty member | receipt=no member=yes
  Can I get a refund on a TV I bought two weeks ago? | want=refund item=tech days=14
  returning 3 items, all dresses, they don't fit | count=3 item=clothes reason=size
  the table was cracked when it came, it's still in the original box | item=furniture reason=damaged box=yes
  I got these trainers in the sale for 40 dollars and wore them once | item=shoes sale=yes price=40 used=yes
  My laptop is faulty, can you repair it? | item=tech reason=faulty want=repair
  It came after the birthday so it's no use, paid with PayPal | reason=late paid=paypal
  I don't want a refund, I want to swap it for a bigger size | want=exchange reason=size
  I opened it but haven't used it | opened=yes used=no
  what is your returns policy for sale items? |
  ordered from your website, order 55123, the shirt is the wrong size | bought=web item=clothes reason=size
  I threw away the packaging. It cost $89.99 | box=no price=89.99 opened~yes
  It was a birthday present and I don't like it | gift=yes reason~mind
  I'm not a member. I paid full price, it wasn't on sale | member=no sale=no
  the doll was broken on arrival, refund please | item=toy reason=damaged want=refund
  I used a gift voucher to buy a phone 5 days ago | paid=voucher item=tech days=5
  I've been a customer for 10 years and this is a disgrace |
  two items to send back, a novel and a cookbook | count=2 item=book
  bought a chair at your shop and I no longer want it | item=furniture bought=shop reason=mind
  these shoes pinch | item=shoes reason~size
  refund this rubbish | want=refund
  the toy is missing parts | item=toy
replies: |
  a pair of jeans | item=clothes
  sandals | item=shoes
  a tablet | item=tech
  a wardrobe | item=furniture
  some cheese | item=
  too tight | reason=size
  it was smashed in the box | reason=damaged
  it just died | reason=faulty
  don't need it after all | reason=mind
  my money back | want=refund
  get it fixed | want=repair
  swap it | want=exchange
  on the app | bought=web
  at the mall | bought=shop
  visa | paid=card
  I've got the email confirmation | receipt=yes
  threw it away | receipt=no
  it's still sealed | opened=no
  my aunt gave it to me | gift=yes
  I think it came to $45 with delivery | price=45
