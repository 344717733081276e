"""Encoded shots, sound and captions joined into an MP4, without encoding again."""

import heapq
import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, cast

import av
from av.container import InputContainer, OutputContainer
from av.stream import Stream
from av.subtitles.codeccontext import SubtitleCodecContext

from xoranim.export.captions import Caption, load_captions
from xoranim.export.chapters import Chapter
from xoranim.export.slide import Masthead
from xoranim.film import h264
from xoranim.film.encode import load_clip
from xoranim.film.take import Format
from xoranim.lecture.sentences import one_line
from xoranim.store import Store

KEY_FRAME_INTERVAL = 10
"""Seconds between the repeats of a still's key frame, which keep seeking quick."""

_MUXING = {"movflags": "+faststart", "use_editlist": "0"}
"""YouTube asks for the index first and for no edit lists, so every track has to start at zero by itself."""

Cut = tuple[str, int]
"""A clip's key, and for how many frames it plays. Past its own length its last picture is held."""

Track = Iterator[tuple[float, "av.Packet[Any]"]]
"""A stream's packets, each after its time in seconds."""

# The caption track's style, in the form that its encoder takes: white, at the bottom, in the middle.
_STYLE = b"""\
[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Sans-Serif,16,&H00FFFFFF,&H40000000,2
"""


def write_video(
    store: Store,
    path: Path,
    format: Format,
    cuts: Sequence[Cut],
    sound: str | None = None,
    language: str = "und",
    captions: str | None = None,
    chapters: Sequence[Chapter] = (),
    masthead: Masthead | None = None,
) -> None:
    """``sound`` and ``captions`` are the keys of a soundtrack and of its captions."""
    first = load_clip(store, cuts[0][0])
    (key_frame,) = h264.numbered(first.packets[:1])
    with ExitStack() as files:
        # The slice's start code is cut to three bytes, or FFmpeg takes the first for the end of the parameter sets.
        model = files.enter_context(av.open(io.BytesIO(first.header + key_frame[1:]), "r", "h264"))
        output = files.enter_context(av.open(str(path), "w", "mp4", _MUXING))
        stream = output.add_stream_from_template(model.streams.video[0], opaque=True)
        tick = stream.time_base = Fraction(1, format.fps)
        tracks = [_picture(stream, tick, _frames(store, format, cuts))]
        if sound:
            source = files.enter_context(av.open(io.BytesIO(store.read(sound)), "r"))
            tracks.append(_sound(output.add_stream_from_template(source.streams.audio[0]), source))
        if captions and (shown := load_captions(store, captions)):
            tracks.append(_captions(_caption_stream(output), shown))
        for each in output.streams:
            each.metadata["language"] = language
        for tag, text in zip(("title", "artist", "album"), masthead[:3] if masthead else (), strict=False):
            output.metadata.update({tag: one_line(text)} if text else {})
        output.set_chapters(
            [
                {"id": index, "start": start, "end": stop, "time_base": tick, "metadata": {"title": name}}
                for index, (name, start, stop) in enumerate(chapters)
            ]
        )
        for _, packet in heapq.merge(*tracks, key=itemgetter(0)):
            output.mux_one(packet)


def _frames(store: Store, format: Format, cuts: Sequence[Cut]) -> Iterator[h264.Coded]:
    for key, length in cuts:
        clip = load_clip(store, key)
        period = KEY_FRAME_INTERVAL * format.fps if len(clip.packets) == 1 else length
        for frame in range(length):
            yield clip.packets[index] if (index := frame % period) < len(clip.packets) else clip.hold


def _picture(stream: Stream, tick: Fraction, frames: Iterator[h264.Coded]) -> Track:
    fps = tick.denominator
    for index, data in enumerate(h264.numbered(frames)):
        yield index / fps, _packet(stream, data, tick, index, 1, h264.is_key(data))


def _sound(stream: Stream, source: InputContainer) -> Track:
    rate = source.streams.audio[0].rate
    for packet in source.demux():
        if packet.dts is not None and packet.dts >= 0:  # Only an edit list could hide AAC's lead-in.
            packet.stream = stream
            yield packet.dts / rate, packet


def _caption_stream(output: OutputContainer) -> Stream:
    stream: Stream = output.add_stream("mov_text")
    cast(SubtitleCodecContext, stream.codec_context).subtitle_header = _STYLE
    stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
    return stream


def _captions(stream: Stream, captions: Sequence[Caption]) -> Track:
    """A sample of timed text is its length and its plain text, so nothing in it can be taken for markup.

    Samples follow each other from zero: an empty one fills a gap, and captions that overlap share one.
    """
    for start, end in pairwise(sorted({0, *(time for caption in captions for time in caption[:2])})):
        text = "\n".join(caption.text for caption in captions if caption.start <= start < caption.end).encode()
        yield start / 1000, _packet(stream, len(text).to_bytes(2) + text, Fraction(1, 1000), start, end - start, True)


def _packet(stream: Stream, data: bytes, tick: Fraction, start: int, duration: int, is_key: bool) -> "av.Packet[Any]":
    packet = av.Packet(data)
    packet.stream, packet.time_base, packet.is_keyframe = stream, tick, is_key
    packet.pts = packet.dts = start
    packet.duration = duration
    return packet
