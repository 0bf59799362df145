"""The chain of thought and the jobs built on it."""
