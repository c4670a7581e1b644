"""Actions, their history and the battle file."""
