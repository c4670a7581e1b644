"""A tiny invented game, which proves that a game is one folder."""
