"""Help pages: reading a folder of them, and searching it."""
