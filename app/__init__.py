"""The command line, the server, the console and the demo."""
