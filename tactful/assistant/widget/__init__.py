"""The widget for other sites' message boxes, with its demo and its frame."""
