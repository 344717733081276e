"""Films with their speech: each beat waits for a synthesised voice, or for the lecturer's recording."""

import io
import wave
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from xoranim.export.captions import Utterance
from xoranim.export.phrasing import one_line
from xoranim.film.take import Format, Shot
from xoranim.pipeline.build import Build
from xoranim.pipeline.filming import Beat, Film, film
from xoranim.pipeline.planning import Plan
from xoranim.pipeline.recipes import Piece

LEAD, GAP = 0.2, 0.3
"""Seconds of silence before a beat's first utterance, and between two."""


@dataclass(frozen=True)
class SpokenBeat(Beat):
    speech: tuple[Utterance, ...]


def narrated(
    build: Build, plan: Plan, format: Format, voice: str | None, prepare: Callable[[Shot], Piece] | None = None
) -> list[Film]:
    """As ``film``, with the speech of ``--voice``, if any, in the store and each beat waiting for it."""
    if voice is None:
        return film(build, plan.scenes, format, prepare)
    from xoranim.products.voices import choose_voice

    speaker = choose_voice(build, voice, plan.shared.pronounce)
    films = film(build, plan.scenes, format, prepare)
    lines = speaker.lines([beat for each in films for beat in each.beats if one_line(beat.words.say)])
    build.ensure(piece for said in lines.values() for _, piece in said)
    speech = {label: _timed(build, said) for label, said in lines.items() if said}
    return [_waiting(each, speech) for each in films]


def speech_of(beat: Beat) -> tuple[Utterance, ...]:
    return beat.speech if isinstance(beat, SpokenBeat) else ()


def _timed(build: Build, lines: Sequence[tuple[str, Piece]]) -> tuple[Utterance, ...]:
    utterances: list[Utterance] = []
    for text, piece in lines:
        start = utterances[-1].end + GAP if utterances else LEAD
        with wave.open(io.BytesIO(build.store.read(piece.key))) as sound:
            utterances.append(Utterance(text, piece.key, start, start + sound.getnframes() / sound.getframerate()))
    return tuple(utterances)


def _waiting(film: Film, speech: dict[str, tuple[Utterance, ...]]) -> Film:
    film = film.spoken({beat.name: speech[beat.label][-1].end for beat in film.beats if beat.label in speech})
    beats = (
        SpokenBeat(b.scene, b.recorded, b.words, b.frames, speech[b.label]) if b.label in speech else b
        for b in film.beats
    )
    return replace(film, beats=tuple(beats))
