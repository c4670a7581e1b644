"""Alternity, with capital-ship sections."""
