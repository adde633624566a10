"""Whole datasets and archives coming in."""
