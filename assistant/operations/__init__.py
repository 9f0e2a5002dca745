"""What an operator does to an assistant: forget, roll back, retrain and teach."""
