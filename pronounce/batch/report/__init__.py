"""A batch as one web page, for a teacher to read and to hand back."""
