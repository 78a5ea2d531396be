"""From models to numbers."""
