"""The files that `askfew init` writes, and how they fit into a Rasa project."""
