"""All that serving a questionnaire needs, in numpy alone."""
