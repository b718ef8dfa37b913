"""The built-in decks, installed as `pronounce.sentences`."""
