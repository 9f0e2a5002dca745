"""Contextual bandits that route a query to a skill."""
