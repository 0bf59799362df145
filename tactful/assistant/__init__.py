"""What people touch: the library, the command, the HTTP API and the page."""
