"""The trained heads, installed as `pronounce.models`."""
