"""What the games share: ships, steps, rounds, tactics and the interface that a game fills in."""
