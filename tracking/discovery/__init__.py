"""Proposing a video's recurring people, and making characters of them."""
