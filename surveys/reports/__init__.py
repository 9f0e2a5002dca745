"""What training found and what a model asks, for the terminal and for report.html."""
