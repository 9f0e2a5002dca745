"""Running a questionnaire, presenting it, and delivering its result."""
