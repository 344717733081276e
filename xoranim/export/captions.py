"""When each phrase of the narration is on screen."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from xoranim.export.phrasing import one_line, phrases
from xoranim.store import Store

FASTEST = 17
"""Characters a second."""
SHORTEST, LONGEST, LINGER = 834, 6990, 500
"""Milliseconds: the limits of a caption's time on screen, and how long it outlasts its speech."""

_NEAR = 0.6  # Seconds between a guessed start and a pause that is taken to be the real one.


class Utterance(NamedTuple):
    """Words as written, and their sound: a WAV file under ``key``, with its seconds within the beat."""

    text: str
    key: str
    start: float
    end: float


class Passage(NamedTuple):
    """A beat's narration, and the beat's place in the video, in seconds."""

    text: str
    start: float
    end: float
    speech: Sequence[Utterance] = ()


class Cue(NamedTuple):
    """A caption's lines, and its times in milliseconds."""

    start: int
    end: int
    text: str


def make_cues(store: Store, passages: Sequence[Passage]) -> bytes:
    return json.dumps(cues(store, passages)).encode()


def load_cues(store: Store, key: str) -> list[Cue]:
    return [Cue(*cue) for cue in json.loads(store.read(key))]


def cues(store: Store, passages: Sequence[Passage]) -> list[Cue]:
    """Captions as near their words' times as the limits allow. Only a beat too short to read is overrun."""
    wanted = [cue for passage in passages for cue in _wishes(store, passage)]
    placed: list[Cue] = []
    free = 0
    for cue in wanted:
        start = max(cue.start, free)
        free = start + _needed(cue.text)
        if placed:
            placed[-1] = placed[-1]._replace(end=min(placed[-1].end, start))
        placed.append(Cue(start, min(max(cue.end, free), start + LONGEST), cue.text))
    return placed


def _needed(text: str) -> int:
    return max(SHORTEST, 1000 * len(text) // FASTEST + 1)


def _wishes(store: Store, passage: Passage) -> list[Cue]:
    """A beat's captions at their words' times, or earlier where those after them need the room."""
    text = one_line(passage.text)
    when = _spoken(store, text, passage) if passage.speech else partial(_read, text, passage)
    first, last = round(1000 * passage.start), int(1000 * passage.end)
    wishes, latest = [], last
    for phrase in reversed(phrases(text)):
        shown = "\n".join(phrase.lines)
        start, end = (round(1000 * (passage.start + time)) for time in when(phrase.start, phrase.stop))
        latest = min(start, latest - _needed(shown))
        wishes.append(Cue(max(first, latest), min(end + LINGER, last), shown))
    return wishes[::-1]


def _read(text: str, passage: Passage, start: int, stop: int) -> tuple[float, float]:
    each = (passage.end - passage.start) / len(text)
    return start * each, stop * each


def _spoken(store: Store, text: str, passage: Passage) -> Callable[[int, int], tuple[float, float]]:
    """When a run of characters is heard. Those of one utterance share out the time between its pauses."""
    from xoranim.export.sound import audible  # The main process imports this module, and never NumPy.

    heard, place = [], 0
    for utterance in passage.speech:
        place = text.index(utterance.text, place)
        spans = [(utterance.start + a, utterance.start + b) for a, b in audible(store.read(utterance.key))]
        heard.append((place, len(utterance.text), spans))
        place += len(utterance.text)

    def moment(index: int, snap: float) -> float:
        place, length, spans = next((each for each in reversed(heard) if each[0] <= index), heard[0])
        before = [0.0, *accumulate(end - start for start, end in spans)]
        elapsed = before[-1] * min(1, max(0, index - place) / length)
        nearest = min(range(len(spans)), key=lambda span: abs(before[span] - elapsed))
        if abs(before[nearest] - elapsed) <= snap:
            return spans[nearest][0]
        within = max(span for span in range(len(spans)) if before[span] <= elapsed)
        return spans[within][0] + elapsed - before[within]

    return lambda start, stop: (moment(start, _NEAR), moment(stop - 1, 0))
