# Model-written and model-labelled.
questions:
  diet: {text: "Do you follow a diet?", options: {vegan: Vegan, veg: Vegetarian, halal: Halal, any: I eat everything}}
  cuisine: {text: "Which cuisine do you fancy?", options: {it: Italian, in: Indian, cn: Chinese, mx: Mexican, jp: Japanese}}
  heat: {text: "How spicy do you like it?", options: {mild: Mild, mid: Medium, hot: Hot}}
  how: {text: "How do you want it?", options: {deliver: Delivery, collect: Collection, table: Eat in}}
  avoid: {text: "Any allergies?", multi: true, options: {nuts: Nuts, gluten: Gluten, dairy: Dairy, fish: Shellfish, egg: Eggs}}
  meal: {text: "Which meal is it for?", options: {am: Breakfast, noon: Lunch, pm: Dinner}}
  people: {text: "How many people?", low: 1, high: 40, whole: true}
  kids: Are children coming?
  dessert: Would you like dessert?
  occasion: Is it a special occasion?
messages: |
  dinner for 4 people, Italian, one of us is vegetarian | meal=pm people=4 cuisine=it diet=veg
  I'm vegan and allergic to nuts | diet=vegan avoid=nuts
  want a really hot curry delivered | heat=hot cuisine=in how=deliver
  sushi for lunch, I'll pick it up | cuisine=jp meal=noon how=collect
  table for 6, it's my birthday, we're bringing the kids | how=table people=6 occasion=yes kids=yes
  Chinese please, mild, no dessert | cuisine=cn heat=mild dessert=no
  I have a gluten and dairy allergy | avoid=gluten,dairy
  tacos for two people and something for dessert | cuisine=mx people=2 dessert=yes
  halal breakfast, delivery, no children | diet=halal meal=am how=deliver kids=no
  I'm hungry |
  we'd like pizza tonight for our anniversary | cuisine=it meal=pm occasion=yes
  I love eggs and I eat everything | diet=any
  medium spicy Indian food for collection | heat=mid cuisine=in how=collect
  it's hot today so just a light lunch | meal=noon
replies: |
  no meat ; veggie | diet=veg
  plant based ; no animal products | diet=vegan
  anything goes ; I'm not fussy | diet=any
  pasta ; pizza would be nice | cuisine=it
  curry ; tikka masala | cuisine=in
  burritos | cuisine=mx
  ramen or sushi | cuisine=jp
  dim sum | cuisine=cn
  Greek | cuisine=
  very spicy ; fiery | heat=hot
  not spicy ; gentle | heat=mild
  bring it to my house ; delivered | how=deliver
  takeaway ; I'll fetch it ; pick up | how=collect
  at the restaurant ; dine in | how=table
  peanuts ; almonds | avoid=nuts
  lactose ; milk | avoid=dairy
  prawns and wheat | avoid=fish,gluten
  supper ; this evening | meal=pm
  midday | meal=noon
  two toddlers ; my son is | kids=yes
  adults only | kids=no
  some ice cream ; cake please | dessert=yes
