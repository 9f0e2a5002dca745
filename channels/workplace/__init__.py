"""What Slack and Teams have in common: shared places, lasting buttons and late replies."""
