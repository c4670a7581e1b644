"""Pages."""


def register() -> None:
    """Add the pages."""
