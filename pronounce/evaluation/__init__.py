"""Measuring a scorer against a corpus that experts have marked."""
