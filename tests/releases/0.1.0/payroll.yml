{"intents": {"payroll": {"examples": ["when is payday", "when is my salary paid"], "answer": "Payday is the 25th."}}}
