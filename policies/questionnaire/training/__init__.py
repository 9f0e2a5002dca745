"""Learning a questionnaire from a table of complete answers."""
