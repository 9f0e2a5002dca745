"""The schema of askfew.yml."""
