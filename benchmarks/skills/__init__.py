"""How well and how quickly FAQ skills match, and what failing skills cost."""
