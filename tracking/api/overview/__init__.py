"""The routes of figures across a project."""
