import io
import struct
import tracemalloc

import av
import numpy as np
import pytest

from pronounce.audio.files import as_samples, read_audio, write_audio
from pronounce.errors import InputError

ENCODINGS = {
    "flac": ("flac", "flac"),
    "mp3": ("mp3", "libmp3lame"),
    "opus": ("ogg", "libopus"),
    "m4a": ("ipod", "aac"),
    "webm": ("webm", "libopus"),
    "aiff": ("aiff", "pcm_s16be"),
    "caf": ("caf", "pcm_s16be"),
    "alac.caf": ("caf", "alac"),
    "au": ("au", "pcm_s16be"),
    "avi": ("avi", "pcm_s16le"),
    "w64": ("w64", "pcm_s16le"),
    "rf64": ("wav", "pcm_s16le"),
}


def sweep(rate=16_000, seconds=2):
    """Never repeats, so that a shift in time shows."""
    time = np.arange(round(rate * seconds)) / rate
    return 0.4 * np.sin(2 * np.pi * (200 * time + 100 * time**2))


def assert_is_the_sweep(samples, tolerance=0.01):
    expected = sweep()
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(len(expected), abs=480)
    assert np.sqrt(np.mean((samples[:31_000] - expected[:31_000]) ** 2)) < tolerance


def wav_header(size, rate=16_000, channels=1, bits=16, floats=False):
    step = channels * bits // 8
    form = struct.pack("<IHHIIHH", 16, 3 if floats else 1, channels, rate, rate * step, step, bits)
    whole, data = struct.pack("<I", min(size + 36, 2**32 - 1)), struct.pack("<I", size)
    return b"RIFF" + whole + b"WAVEfmt " + form + b"data" + data


def wav(channels, rate=16_000, bits=16, floats=False, declared=None):
    frames = np.atleast_2d(channels).T
    if floats:
        data = frames.astype(f"<f{bits // 8}").tobytes()
    else:
        levels = np.rint(frames * 2 ** (bits - 1) + (128 if bits == 8 else 0)).astype("<i8")
        data = levels.ravel().view("u1").reshape(-1, 8)[:, : bits // 8].tobytes()
    size = len(data) if declared is None else declared
    return wav_header(size, rate, frames.shape[1], bits, floats) + data


def encoded(suffix, rate=48_000, layout="stereo", seconds=2):
    container_format, codec = ENCODINGS[suffix]
    file, options = io.BytesIO(), {"rf64": "always"} if suffix == "rf64" else {}
    with av.open(file, "w", format=container_format, options=options) as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        channels = av.AudioLayout(layout).nb_channels
        packed = np.repeat(sweep(rate, seconds), channels)[None].astype(np.float32)
        frame = av.AudioFrame.from_ndarray(packed, format="flt", layout=layout)
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


class Pipe(io.RawIOBase):
    """Cannot seek. After its content comes silence for ever, if it is endless."""

    def __init__(self, content, endless=False):
        self.content, self.endless = io.BytesIO(content), endless

    def readable(self):
        return True

    def readinto(self, buffer):
        if (count := self.content.readinto(buffer)) or not self.endless:
            return count
        buffer[:] = bytes(len(buffer))
        return len(buffer)


@pytest.mark.parametrize(
    ("bits", "floats", "rate", "channels"),
    [
        (8, False, 8_000, 1),
        (16, False, 16_000, 1),
        (16, False, 44_100, 2),
        (24, False, 96_000, 6),
        (32, False, 22_050, 8),
        (32, True, 48_000, 18),
        (64, True, 11_025, 3),
    ],
)
def test_wav_of_any_depth_rate_and_channel_count(bits, floats, rate, channels):
    content = wav([sweep(rate)] * channels, rate, bits, floats)
    assert_is_the_sweep(read_audio(io.BytesIO(content)))


@pytest.mark.parametrize("suffix", ENCODINGS)
def test_compressed_formats_from_a_file_and_a_pipe(suffix, tmp_path):
    path = tmp_path / f"José’s 录音 1.{suffix}"
    path.write_bytes(encoded(suffix))
    assert_is_the_sweep(read_audio(path), tolerance=0.05)
    assert_is_the_sweep(read_audio(Pipe(path.read_bytes())), tolerance=0.05)


def test_surround_sound_in_separate_planes():
    assert_is_the_sweep(read_audio(io.BytesIO(encoded("opus", layout="7.1"))), tolerance=0.1)


def test_the_content_decides_and_not_the_suffix(tmp_path):
    (tmp_path / "take.wav").write_bytes(encoded("webm"))
    assert_is_the_sweep(read_audio(tmp_path / "take.wav"), tolerance=0.05)


@pytest.mark.parametrize(
    "channels",
    [[sweep(), 0 * sweep()], [0 * sweep() + 0.5, sweep()], [sweep(), -sweep()]],
    ids=["left only", "right only, beside an offset", "inverted"],
)
def test_speech_keeps_its_level_however_the_channels_are_wired(channels):
    assert_is_the_sweep(read_audio(io.BytesIO(wav(channels))))


@pytest.mark.parametrize("declared", [0, 0x7FFFF000, 0xFFFFFFFF])
@pytest.mark.parametrize("source", [Pipe, io.BytesIO])
def test_wav_with_no_length_in_its_header(declared, source):
    assert_is_the_sweep(read_audio(source(wav(sweep(), declared=declared))))


@pytest.mark.parametrize("seconds", [0.1, 60])
def test_ctrl_c_while_waiting_on_a_pipe_is_not_taken_for_its_end(seconds):
    class Interrupted(Pipe):
        def readinto(self, buffer):
            if count := super().readinto(buffer):
                return count
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_audio(Interrupted(wav(sweep(seconds=seconds), declared=0)))


def test_twenty_milliseconds_decode():
    assert len(read_audio(io.BytesIO(wav(sweep(44_100, 0.02), 44_100)))) == 320


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (wav_header(0), "is empty"),
        (wav(sweep())[:30], "cut short"),
        (wav(sweep())[:20_000], "cut short"),
        (b"audio,text\ntake.wav,Hello\n" * 50, "not audio"),
        (np.random.default_rng(0).bytes(50_000), "not audio"),
        (wav(sweep() * np.nan, bits=32, floats=True), "NaN"),
        (wav(np.append(sweep(), np.inf), bits=32, floats=True), "NaN"),
        (wav(sweep(), rate=1), "sample rate"),
    ],
    ids=range(9),
)
def test_bad_files_are_named_with_the_cause(content, cause, tmp_path):
    (tmp_path / "take.wav").write_bytes(content)
    with pytest.raises(InputError, match=rf"^.*take\.wav .*{cause}.*$"):
        read_audio(tmp_path / "take.wav")


@pytest.mark.parametrize("suffix", sorted(ENCODINGS.keys() - {"opus", "avi"}))
def test_half_a_compressed_file_is_not_taken_for_a_short_reading(suffix):
    content = encoded(suffix, seconds=4)
    with pytest.raises(InputError, match="cut short"):
        read_audio(io.BytesIO(content[: len(content) // 2]))


@pytest.mark.parametrize("source", [Pipe, io.BytesIO])
class TestOrdinaryFaults:
    @pytest.mark.parametrize("size", [0, 36, 1_000, 0x24FA0000, 200_000, 0xFFFFFFFF])
    def test_a_wrong_riff_size_does_no_harm(self, source, size):
        content = b"RIFF" + struct.pack("<I", size) + wav(sweep())[8:]
        assert_is_the_sweep(read_audio(source(content)))

    def test_nor_does_a_wrong_size_of_the_samples_alone(self, source):
        content = wav(sweep())
        content = content[:40] + content[40:44][::-1] + content[44:]
        assert_is_the_sweep(read_audio(source(content)))

    def test_a_header_that_was_last_written_early(self, source):
        assert_is_the_sweep(read_audio(source(wav(sweep(), declared=16_000))))

    @pytest.mark.parametrize("tag", [b"LIST", b"id3 ", b"ID3\3", b"TAGa"])
    def test_tags_after_the_samples_are_not_sound(self, source, tag):
        content = wav(sweep()) + tag + struct.pack("<I", 9_000) + b"\x7f" * 9_000
        assert len(read_audio(source(content))) == 32_000

    @pytest.mark.parametrize(
        "content", [wav(sweep()), encoded("rf64"), encoded("caf")], ids=range(3)
    )
    def test_half_a_file_is_refused(self, source, content):
        with pytest.raises(InputError, match="cut short"):
            read_audio(source(content[: len(content) // 2]))

    @pytest.mark.parametrize("picture", [10, 5_000, 1_500_000])
    def test_two_tagged_mp3s_joined(self, source, picture):
        size = bytes(picture >> shift & 127 for shift in (21, 14, 7, 0))
        tag = b"ID3\3\0\0" + size + np.random.default_rng(0).bytes(picture)
        plain = encoded("mp3")
        tagged = tag + plain[plain.index(b"\xff\xfb") :] + b"TAG" + bytes(125)
        samples = read_audio(source(tagged * 2))
        assert len(samples) / 16_000 == pytest.approx(4, abs=0.15)
        assert_is_the_sweep(samples[:32_000], tolerance=0.05)
        assert np.abs(samples).max() < 0.5


def test_a_few_damaged_frames_are_passed_over_but_many_are_not():
    def damaged(share):
        content = bytearray(encoded("mp3", seconds=4))
        start, count = len(content) // 4, round(len(content) * share)
        content[start : start + count] = np.random.default_rng(0).bytes(count)
        return io.BytesIO(bytes(content))

    assert len(read_audio(damaged(0.03))) / 16_000 == pytest.approx(4, abs=0.25)
    with pytest.raises(InputError, match="damaged"):
        read_audio(damaged(0.4))


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_audio(tmp_path)
    with pytest.raises(InputError, match="No such file"):
        read_audio(tmp_path / "missing.wav")


def test_a_path_is_never_a_protocol_or_a_playlist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "take.mp3").write_bytes(encoded("mp3"))
    for name in ("file:take.mp3", "concat:take.mp3|take.mp3"):
        with pytest.raises(InputError, match="cannot read"):
            read_audio(name)
    playlists = {
        "list.ffconcat": "ffconcat version 1.0\nfile take.mp3\n",
        "list.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\ntake.mp3\n#EXT-X-ENDLIST\n",
    }
    for name, playlist in playlists.items():
        (tmp_path / name).write_text(playlist)
        with pytest.raises(InputError, match="not audio"):
            read_audio(name)


def test_five_minutes_is_the_limit():
    assert len(read_audio(io.BytesIO(wav_header(300 * 32_000) + bytes(300 * 32_000)))) == 4_800_000
    with pytest.raises(InputError, match="over 5 minutes"):
        as_samples(np.zeros(301 * 16_000, np.int16), 16_000)


def test_an_endless_recording_is_refused_in_little_memory():
    tracemalloc.start()
    with pytest.raises(InputError, match="over 5 minutes"):
        read_audio(Pipe(wav_header(0xFFFFFFFF, 48_000, channels=4), endless=True))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize(
    ("array", "rate"),
    [
        (sweep(), 16_000),
        ((sweep(44_100) * 2**15).astype(np.int16), 44_100),
        ((sweep() * 2**31).astype(np.int32), 16_000),
        ((sweep() * 128 + 128.5).astype(np.uint8), 16_000),
        (np.stack([sweep(), sweep()]), 16_000),
        (np.stack([sweep(), -sweep()], axis=1).astype(np.float16), 16_000),
    ],
)
def test_arrays_of_any_type_and_layout(array, rate):
    assert_is_the_sweep(as_samples(array, rate))


def test_floats_on_an_integer_scale_are_not_taken_for_clipping():
    loud = (sweep() * 2**15).astype(np.float32)
    assert np.abs(as_samples(loud, 16_000)).max() == pytest.approx(0.5)
    assert loud.max() > 10_000


@pytest.mark.parametrize(
    "array", [np.zeros(0), np.zeros((2, 2, 2)), np.array(["a"]), np.full(9, np.nan), np.array(1.0)]
)
def test_bad_arrays(array):
    with pytest.raises(InputError):
        as_samples(array, 16_000)


@pytest.mark.parametrize("name", ["take.flac", "take.WAV"])
def test_written_audio_reads_back(name, tmp_path):
    write_audio(tmp_path / name, sweep().astype(np.float32))
    assert_is_the_sweep(read_audio(tmp_path / name), tolerance=1e-4)


def test_a_title_that_is_not_utf8_does_no_harm():
    title = "Café 1\0".encode("cp1252") + b"\0"
    tags = b"INFOINAM" + struct.pack("<I", len(title)) + title
    plain = wav(sweep())
    body = plain[8:36] + b"LIST" + struct.pack("<I", len(tags)) + tags + plain[36:]
    assert_is_the_sweep(read_audio(io.BytesIO(b"RIFF" + struct.pack("<I", len(body)) + body)))
