"""A ready assistant: nine workplace skills and a help-desk triage. All its content is invented."""
