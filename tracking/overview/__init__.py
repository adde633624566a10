"""Figures across all the videos of a project."""
