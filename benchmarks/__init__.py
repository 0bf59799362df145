"""Speed and quality, measured on the real models."""
