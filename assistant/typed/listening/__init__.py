"""Whole messages, read against all of a questionnaire's questions.

A message is cut into `clauses`, and a questionnaire into `claims`: the things that a person might
say. `evidence` and `quantities` describe each pair, `scoring` turns that into a chance, and the
`listener` decides.
"""
