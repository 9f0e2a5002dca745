"""Reading the files that people edit, and the error that they see for a mistake."""
