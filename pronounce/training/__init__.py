"""Rebuilding the trained heads, and measuring scorers against experts."""
