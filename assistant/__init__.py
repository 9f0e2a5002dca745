"""The configured engine: one turn of a conversation, for any channel."""
