"""What an operator does to an assistant: forget, roll back, retrain, review, teach and test."""
