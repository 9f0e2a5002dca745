"""Learning again from live, partial runs."""
