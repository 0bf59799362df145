"""The corpus and the recipes for the shipped weights."""
