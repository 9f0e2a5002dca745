# Model-written for the demo. The company and its rules are invented.
title: Travel
intents:
  book_flight:
    examples:
      - Book me a flight
      - How do I book a business trip?
      - I need to fly to Berlin next week
      - can I fly business class
      - get train tickets for a client visit
      - which airlines can we use
      - plane tickets for two people
    answer: >-
      Book flights and trains in the travel portal, where your manager approves the trip.
      Economy is the rule; flights of more than eight hours may be premium economy.
    link: https://example.com/travel/flights
  hotel:
    examples:
      - I need a hotel in London
      - What is the nightly limit for hotels?
      - reserve a room for the conference
      - can I stay in an Airbnb
      - where should I stay on my trip
      - extend my accommodation by one night
    answer: >-
      Book hotels in the travel portal, up to 180 a night, or 250 in capital cities. The company
      pays the hotel directly.
    link: https://example.com/travel/hotels
  change_trip:
    examples:
      - My flight was cancelled
      - How do I change my booking?
      - cancel my trip
      - I missed my connection
      - move my return flight to Friday
      - the airline lost my luggage
    answer: >-
      Change or cancel under My trips in the travel portal. If you are already on the road, call
      the 24-hour number on your itinerary.
    link: https://example.com/travel/changes
  visa:
    examples:
      - Do I need a visa for India?
      - my passport expires soon
      - get an invitation letter for the embassy
      - entry requirements for a trip abroad
      - who pays for a business visa
      - am I insured when travelling overseas
    answer: >-
      Start a visa request at least six weeks ahead. The company pays the fees and insures every
      booked trip. Your passport must be valid for six months after you return.
    link: https://example.com/travel/visas
  car_rental:
    examples:
      - Can I rent a car?
      - hire a car at the airport
      - do I need extra rental insurance
      - book an airport transfer
      - which car hire company do we use
      - I need a vehicle for a site visit
    answer: >-
      Rent a compact car or book an airport transfer in the travel portal. Insurance is
      included, so decline the extra cover at the desk.
    link: https://example.com/travel/cars
