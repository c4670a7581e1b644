"""Reading this game's stat blocks as players post them."""
