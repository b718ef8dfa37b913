"""A short show for the tests of importing: its sound, its subtitles, and files that hold them."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
import pysubs2

from pronounce.audio.samples import SAMPLE_RATE
from speech import say

SENTENCES = (
    "The big ship was slowly moving.",
    "This was easy for us.",
    "We have three very big rooms.",
    "I think this is the right way.",
)
GAP = 0.5


@cache
def episode():
    """The sound, and the seconds between which each sentence can be heard."""
    pieces, spans = [np.zeros(SAMPLE_RATE, np.float32)], []
    for sentence in SENTENCES:
        speech = say(sentence)
        loud = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max())
        start = sum(map(len, pieces)) / SAMPLE_RATE
        pieces += [speech[loud[0] : loud[-1]], np.zeros(int(GAP * SAMPLE_RATE), np.float32)]
        spans.append((start, start + len(pieces[-2]) / SAMPLE_RATE))
    sound = np.concatenate(pieces)
    return sound + np.random.default_rng(0).normal(0, 1e-3, len(sound)).astype(np.float32), spans


def subtitles(texts=SENTENCES, late=0.0):
    file = pysubs2.SSAFile()
    for text, span in zip(texts, episode()[1], strict=True):
        start, end = (round(1000 * (seconds + late)) for seconds in span)
        file.append(pysubs2.SSAEvent(start, end, text))
    return file


def write_video(path, sound=None, tracks=()):
    """A few black frames, with the sound if there is any, and tracks of subtitles."""
    sources = []
    for number, track in enumerate(tracks):
        track.save(source := path.with_name(f"track{number}.srt"))
        sources.append(av.open(source))
    with av.open(path, "w") as container:
        picture = container.add_stream("mpeg4", 1, width=32, height=32)
        copies = [container.add_stream_from_template(s.streams.subtitles[0]) for s in sources]
        if sound is not None:
            voice = container.add_stream("aac", SAMPLE_RATE, layout="mono")
            frame = av.AudioFrame.from_ndarray(sound[None], format="fltp", layout="mono")
            frame.sample_rate, frame.pts, frame.time_base = SAMPLE_RATE, 0, Fraction(1, SAMPLE_RATE)
            container.mux([*voice.encode(frame), *voice.encode(None)])
        black = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), format="rgb24")
        container.mux([*picture.encode(black), *picture.encode(None)])
        for source, copy in zip(sources, copies, strict=True):
            with source:
                for packet in source.demux():
                    if packet.size:
                        packet.stream = copy
                        container.mux(packet)
    for number in range(len(tracks)):
        path.with_name(f"track{number}.srt").unlink()
    return path
