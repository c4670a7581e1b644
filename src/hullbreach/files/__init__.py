"""Ship, scenario and house-rule files, and importing stat blocks."""
