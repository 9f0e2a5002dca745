"""How well and how quickly FAQs and help pages match, and what failing skills cost."""
