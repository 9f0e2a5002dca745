"""The chat widget: its page, its script and the routes that the script calls."""
