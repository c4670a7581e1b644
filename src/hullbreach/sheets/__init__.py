"""One drawing of a ship, rendered for the terminal, the screen and paper."""
