"""GURPS Spaceships, with Armor Density."""
