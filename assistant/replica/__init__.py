"""This process's copy of the router, and the work that runs beside the turns."""
