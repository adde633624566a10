"""Users, and who may see which project."""
