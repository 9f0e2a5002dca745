"""The operators' pages, on the private port."""
