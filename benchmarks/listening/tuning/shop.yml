# Model-written and model-labelled.
questions:
  why: {text: "Why are you contacting us?", options: {track: Order status, ret: Returning an item, pay: Payment problem, cancel: Cancelling an order, info: Product question}}
  cat: {text: "What kind of product?", options: {tech: Electronics, wear: Clothing, home: Furniture, food: Groceries, beauty: Cosmetics}}
  paid: {text: "How did you pay?", options: {card: Credit card, pp: PayPal, bank: Bank transfer, cash: Cash on delivery}}
  mood: {text: "How do you feel about our service?", options: {a: Very dissatisfied, b: Dissatisfied, c: Satisfied, d: Very satisfied}}
  account: Do you have an account?
  arrived: Has the order arrived?
  broken: Is the item damaged?
  mail: Did you get a confirmation email?
  coupon: Did you use a discount code?
  first: Is this your first order?
messages: |
  I want to return a shirt, paid with PayPal | why=ret cat=wear paid=pp
  my order hasn't arrived and I never got a confirmation email | arrived=no mail=no why~track
  my credit card payment was declined | paid=card why=pay
  please cancel my order for the sofa | why=cancel cat=home
  the headphones arrived damaged, I'm very dissatisfied | cat=tech arrived=yes broken=yes mood=a
  this is my first order and I used a discount code | first=yes coupon=yes
  I have a question about a lipstick | why=info cat=beauty
  I'd like to check the status of my grocery order | why=track cat=food
  I don't have an account, I paid by bank transfer | account=no paid=bank
  it's not damaged, I just want to send it back | broken=no why=ret
  I'm satisfied overall, the order came yesterday | mood=c arrived=yes
  hi there, I need some help |
replies: |
  tracking my parcel | why=track
  I was charged twice | why=pay
  a pair of jeans ; shoes | cat=wear
  a TV ; my new phone | cat=tech
  a dining table | cat=home
  visa ; with my mastercard | paid=card
  it came this morning | arrived=yes
  still waiting | arrived=no
  it's cracked | broken=yes
