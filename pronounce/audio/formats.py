"""The kinds of file whose sound can be read. Light to import: it loads no decoder."""

_SUFFIXES_BY_DEMUXER = {
    "aac": ".aac",
    "aiff": ".aif .aiff .aifc",
    "amr": ".amr",
    "asf": ".wma .wmv",
    "au": ".au",
    "avi": ".avi",
    "caf": ".caf",
    "flac": ".flac",
    "matroska": ".mka .mkv .weba .webm",
    "mov": ".3gp .3gpp .m4a .m4b .m4v .mov .mp4",
    "mp3": ".mp3",
    "nistsphere": ".sph",
    "ogg": ".oga .ogg .ogv .opus",
    "w64": ".w64",
    "wav": ".wav",
}

DEMUXERS = tuple(_SUFFIXES_BY_DEMUXER)
"""FFmpeg's names for them. All hold their own audio: a playlist would open what it names."""

AUDIO_SUFFIXES = frozenset(" ".join(_SUFFIXES_BY_DEMUXER.values()).split())
"""In lower case, with the dot. They tell a recording from other files, but not how to decode it."""


class UnusableAudioError(Exception):
    """Why audio cannot be used, worded to follow its name."""
