"""Palladium's Rifts and Phase World, with Hull Regions."""
