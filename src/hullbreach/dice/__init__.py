"""Dice notation, sources of rolls and exact distributions."""
