"""Tables in, questionnaire folders and reports out."""
