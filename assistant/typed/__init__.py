"""What people type, read as answers.

A reading is accepted only when every word is accounted for. With a few words left over it is
proposed, and a negation, a question or a request is never read as an answer.
"""
