"""Simulated fights and their statistics."""
