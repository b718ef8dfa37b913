"""Practising: what to say, how a take is made, and what is remembered of it."""
