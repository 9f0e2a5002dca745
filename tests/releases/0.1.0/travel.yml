{"intents": {"travel": {"examples": ["book a flight", "I need a hotel room"], "answer": "Trips are booked in the portal."}}}
