"""Correcting a run: an editable copy, answers that spread through it, and promotion to ground truth."""
