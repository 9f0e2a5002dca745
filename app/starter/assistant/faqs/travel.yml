title: Travel
intents:
  book_trip:
    examples: [book me a flight, I need a hotel, how do I arrange a business trip]
    answer: Book flights and hotels in the travel portal.
    link: https://example.com/travel
  expenses:
    examples: [how do I claim my expenses, can I get my taxi fare back]
    answer: Hand in your receipts within 30 days of the trip.
