# Model-written for the demo. The company and its rules are invented.
title: Office
intents:
  meeting_room:
    examples:
      - Book a meeting room
      - How do I reserve a conference room?
      - is there a room free for ten people
      - cancel my room booking
      - find a room with a projector
      - I need a space for a workshop
    answer: >-
      Add a room to your calendar invitation, or book on the screen by its door. A room is
      released if nobody checks in within ten minutes.
    link: https://example.com/office/rooms
  desk:
    examples:
      - How do I book a desk?
      - I need a standing desk
      - where can I sit tomorrow
      - request an ergonomic chair
      - can I get a locker
      - hot desking rules
    answer: >-
      Book a desk or a locker up to two weeks ahead in the office app. For a standing desk or a
      special chair, ask there for an ergonomic check.
    link: https://example.com/office/desks
  badge:
    examples:
      - I lost my badge
      - My key card doesn't open the door
      - register a visitor
      - what are the building's opening hours
      - get into the office at the weekend
      - I have a guest coming tomorrow
    answer: >-
      Reception replaces badges from 8:00 to 18:00, and your badge opens the building at any
      hour. Register visitors in the office app the day before.
    link: https://example.com/office/badges
  parking:
    examples:
      - Where can I park?
      - reserve a parking space
      - is there a charger for electric cars
      - get a garage permit
      - where do I leave my bicycle
      - is the car park free
    answer: >-
      Reserve a space or a charger in the office app, free of charge. Bicycle racks and showers
      are on level -1.
    link: https://example.com/office/parking
  repairs:
    examples:
      - The air conditioning is too cold
      - A light is broken
      - the coffee machine is out of order
      - report a leak in the toilets
      - the printer is out of paper
      - the kitchen needs cleaning
    answer: >-
      Report it in the office app with the floor and a photo. For a leak or anything unsafe,
      call reception at once.
    link: https://example.com/office/repairs
  canteen:
    examples:
      - What's for lunch today?
      - when is the canteen open
      - cafeteria menu
      - are there vegan options
      - order catering for a meeting
      - where can I get a snack
    answer: >-
      The canteen on the ground floor serves lunch from 11:30 to 14:00, always with a vegan
      dish. It takes catering orders two days ahead.
