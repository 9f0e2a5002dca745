# A synthetic help centre: each page's Markdown, and model-written questions that it answers.
pages:
  create-account:
    text: |
      # Create an account
      Download the app and enter your mobile number. We text you a six-digit code to confirm it.
      ## Who can join
      Riders must be at least 16 years old and have a payment card.
      ## The code did not arrive
      Wait one minute and tap Resend. Check the country prefix of your number.
    questions: [how do I sign up, can my 14 year old use the bikes, I never got the verification SMS, is there a minimum age, I'd like to register]
  password:
    text: |
      # Reset your password
      On the sign-in screen tap Forgot password. We email you a link that works for 30 minutes.
      ## Locked accounts
      After five wrong attempts your account is locked for an hour.
    questions: [I can't log in, forgot my pasword, it says too many attempts, the reset link has expired, "Hi, how can I change my password?"]
  delete-account:
    text: |
      # Close your account
      Go to Profile, then Privacy, then Close account. This cannot be undone.
      ## Your data
      We erase your ride history within 30 days. Before that you can download a copy of all your personal data.
    questions: [delete my profile, I want a copy of the data you hold on me, how do I remove my account for good, GDPR erasure request, do you keep my trips after I leave]
  prices:
    text: |
      # Prices
      A single ride costs 1 euro to unlock and 15 cents a minute. Electric bikes cost 25 cents a minute.
      ## Day pass
      For 9 euros you get any number of 45-minute rides within 24 hours.
    questions: [how much is it, what does an e-bike cost per minute, is there a ticket for a whole day, what are your rates, "I'm visiting for one day, what would I pay?"]
  membership:
    text: |
      # Monthly membership
      Members pay 15 euros a month and ride the first 45 minutes of each trip free.
      ## Cancel or pause
      Cancel in the app before the renewal date. You can also pause for up to three months.
      ## Students
      Students get half price with a university email address.
    questions: [cancel my subscription, do you have a student discount, can I freeze my plan over the winter, what do I get as a member, stop the auto renewal]
  payment-methods:
    text: |
      # Payment methods
      We accept Visa, Mastercard, PayPal, Apple Pay and Google Pay. We do not take cash or prepaid cards.
      ## Change your card
      Open Wallet, add the new card and make it the default.
      ## Declined payments
      If your bank declines a payment, you cannot ride until the balance is settled.
    questions: [can I pay cash, update my credit card, my card was rejected, do you take paypal, my card expires next month and I have a new one]
  refunds:
    text: |
      # Refunds
      If you were charged too much, open the ride in History and tap Dispute within 14 days. The money is back on your card in five working days.
      ## Temporary holds
      A hold of 20 euros appears when you first ride. Your bank releases it within a week.
    questions: [I want my money back, I was overcharged yesterday, why is there 20 euros pending on my statement, how long does a refund take, you billed me twice]
  receipts:
    text: |
      # Receipts and invoices
      We email a receipt after each ride. Monthly statements are under Wallet, as PDF.
      ## VAT
      Add your company name and VAT number under Billing details to have them printed on invoices.
    questions: [I need a receipt for my expenses, put my company name on the bill, where can I download last month's statement, VAT invoice, proof of payment please]
  unlock:
    text: |
      # Unlock a bike
      Scan the QR code on the handlebar. The lock opens with a beep.
      ## If the lock stays shut
      Turn on Bluetooth and try again. If the code is scratched, type the number below it.
    questions: [how do I start a ride, the QR code won't scan, bike doesn't unlock, do I need bluetooth, the lock is not opening]
  end-ride:
    text: |
      # End your ride
      Park at a marked station, push the lock closed and wait for the green tick in the app.
      ## The station is full
      Tap Station full for 15 free minutes to reach the next one.
      ## Parking elsewhere
      Leaving a bike outside a station costs a 25 euro fine.
    questions: [where can I leave the bike, no free docks here, how do I return it, why did I get a parking penalty, how do I finish my trip]
  reserve:
    text: |
      # Reserve a bike
      Tap a bike on the map and choose Reserve. We hold it for ten minutes, free of charge. You cannot book for a later day.
    questions: [can I book one for tomorrow, hold a bike while I walk there, how long does a reservation last, does it cost anything to reserve, book in advance]
  damage:
    text: |
      # Report a broken bike
      If you notice a flat tyre, weak brakes or a loose chain, end the ride and tap Report a problem. Turn the saddle backwards to warn the next rider. Rides under two minutes are free.
    questions: [I got a puncture, the brakes don't work, the chain came off, this bike is damaged, one pedal is missing]
  accident:
    text: |
      # If you have an accident
      Call 112 if anyone is hurt. Then tell us within 24 hours, with photos.
      ## Insurance
      Every ride includes third-party liability cover up to one million euros.
    questions: [I crashed, am I insured, I scratched a parked car, I fell and hurt my arm, who pays if I hit a pedestrian]
  stolen:
    text: |
      # Stolen or lost bikes
      Report the theft to the police and send us the case number. Without a police report we charge up to 400 euros.
    questions: [someone took my bike while I was shopping, the bike was stolen, what's the fee for losing a bike, do I have to go to the police, my bike is gone]
  battery:
    text: |
      # Electric bikes
      The motor helps up to 25 km/h. A full battery lasts about 60 km, and the map shows each bike's charge.
      ## If the battery runs out
      You can keep pedalling without help. Our team swaps batteries, so you never need to charge one.
    questions: [what's the range of an ebike, how fast do they go, battery died halfway, do I have to plug it in, how can I see the charge level]
  group:
    text: |
      # Ride with friends
      You can hire up to four bikes on one account. Tap Add a rider after unlocking the first. You pay for all of them, and are responsible for your guests.
    questions: [can I rent two bikes at once, my wife has no account can she ride with me, group ride, how many bikes can I take, add a guest]
  rules:
    text: |
      # Riding rules
      We recommend a helmet, but do not supply one. Stay off pavements, and never ride after drinking alcohol.
      ## Passengers and luggage
      One person a bike. The basket holds 10 kg. Child seats are not allowed.
    questions: [do I need a helmet, can I carry my toddler, how much weight can the basket take, can I ride on the sidewalk, is it ok to ride after a few beers]
  area:
    text: |
      # Where and when you can ride
      We operate in Lisbon, Porto and Braga, 24 hours a day, all year. You may leave the service area during a ride, but must come back to end it.
    questions: [which cities are you in, are bikes available at night, can I ride outside the zone, opening hours, are you in Porto]
  promo:
    text: |
      # Promo codes and referrals
      Enter a code under Wallet, then Promotions, before you ride. Codes expire after 90 days.
      ## Invite someone
      Share your invite link. You each get 5 euros of credit after their first ride.
    questions: [where do I put my voucher, my coupon isn't working, refer a friend bonus, how do I get free credit, I have a discount code]
  lost-property:
    text: |
      # Lost property
      Left something in the basket? Write to us with the bike's number and the time. We keep found items at our depot for 60 days.
    questions: [I left my bag on the bike, forgot my phone in the basket, I found someone's keys, lost and found, how long do you keep items]
uncovered:
  [do you rent scooters, are you hiring mechanics, can I buy one of your old bikes, how do I raise the seat, the app keeps crashing,
   can I take the bike on the train, change the app's language, I want to advertise on your bikes, who owns the company, do you have cargo bikes,
   can you put a station on my street, does it sync with Strava, what's the weather tomorrow, recommend a scenic route, how many gears are there,
   turn off notifications, do you do guided tours, where is the nearest toilet, I want to book a hotel, how do I renew my passport,
   what is your carbon footprint, tell me a joke, is there a dark mode, how many calories did I burn, when is payday]
