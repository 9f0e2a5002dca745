"""One module for each kind of skill."""
