"""Any audio or video into a deck whose models are the real speaker."""

from pronounce.importing.run import Cancelled, Imported, import_media

__all__ = ["Cancelled", "Imported", "import_media"]
