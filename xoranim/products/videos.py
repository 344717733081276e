"""``xoranim render``: a video for each scene."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

from xoranim.errors import BadInput
from xoranim.export.captions import Caption
from xoranim.film.take import Format, Shot
from xoranim.pipeline.build import Build
from xoranim.pipeline.filming import Beat, Film
from xoranim.pipeline.planning import Plan
from xoranim.pipeline.recipes import Piece, Product
from xoranim.products.narration import Voice, narrated

CAPTION_FILES = {kind: f"xoranim.export.subtitles:write_{kind}" for kind in ("srt", "vtt")}


def render(build: Build, plan: Plan, format: Format, voice: Voice | None = None) -> None:
    products = []
    for film in for_video(build, plan, format, voice):
        movie = video("video", film.name, None, Path("videos", f"{film.name}.mp4"), film.beats, film.format)
        if written := subcaptions(film.beats, format.fps):
            products += captioned(movie, Piece("xoranim.export.subtitles:merge_captions", ([], written)))
        else:
            products.append(movie)
            for kind in CAPTION_FILES:
                build.prune(movie.path.with_suffix(f".{kind}"), [])
    build.make(products)


def for_video(build: Build, plan: Plan, format: Format, voice: Voice | None) -> list[Film]:
    """Films with their speech, and their clips under way."""
    films = narrated(build, plan, format, voice, partial(clip, format=format))
    for film in films:
        if film.transparent:
            advice = "`gif --transparent` and `still --transparent` leave it out"
            build.report.note(f"{film.name} asks for a transparent background, which an MP4 cannot have; {advice}")
    return films


def common_format(films: Sequence[Film]) -> Format:
    """That of films which are to be shown as one."""
    first = films[0]
    if odd := next((film for film in films if film.format != first.format), None):
        sizes = " and ".join("{} is {}×{}".format(film.name, *film.format) for film in (first, odd))
        raise BadInput(f"{sizes}: scenes shown together need one shape, so set it in manim.cfg, not in a scene's file")
    return first.format


def clip(shot: Shot, format: Format, quick: bool = False) -> Piece:
    """A ``quick`` clip is for a preview: it is encoded in haste, and its flaws are let be."""
    return Piece("xoranim.film.encode:encode_shot", (shot.key, format.fps, quick), shot.cost)


def video(
    kind: str | None,
    scene: str | None,
    beat: str | None,
    path: Path,
    beats: Sequence[Beat],
    format: Format,
    quick: bool = False,
) -> Product:
    """Any run of beats as an MP4, with their sound if they have any."""
    needs = {each.label: [clip(shot, format, quick) for shot in each.shots] for each in beats}
    cuts = [
        (piece.key, shot.frames) for each in beats for piece, shot in zip(needs[each.label], each.shots, strict=True)
    ]
    sound = _soundtrack(beats, format.fps)
    needs[""] = [sound] if sound else []
    args = (format, cuts, sound.key if sound else None, beats[0].language)
    return Product(kind, scene, beat, path, "xoranim.export.video:write_video", args, needs)


def captioned(movie: Product, captions: Piece) -> list[Product]:
    """A video with a track of captions, and the same as files beside it."""
    files = [
        Product(kind, movie.scene, None, movie.path.with_suffix(f".{kind}"), writer, (captions.key,), {"": [captions]})
        for kind, writer in CAPTION_FILES.items()
    ]
    needs = {**movie.needs, "": [*movie.needs[""], captions]}
    return [replace(movie, args=(*movie.args, captions.key), needs=needs), *files]


def subcaptions(beats: Sequence[Beat], fps: int) -> list[Caption]:
    """Those that the beats' scenes gave themselves, within the time that the beats take."""
    times = [frames / fps for frames in accumulate((beat.frames for beat in beats), initial=0)]
    found = [
        Caption(round(1000 * max(0, since + start)), round(1000 * min(times[-1], since + end)), text)
        for beat, since in zip(beats, times, strict=False)
        for text, start, end in beat.subcaptions(fps)
    ]
    return [caption for caption in found if caption.start < caption.end]


def _soundtrack(beats: Sequence[Beat], fps: int) -> Piece | None:
    """The beats' speech, and their scenes' ``add_sound``, which may play on until its scene ends."""
    times = [frames / fps for frames in accumulate((beat.frames for beat in beats), initial=0)]
    ends = {beat.scene: end for beat, end in zip(beats, times[1:], strict=True)}
    speech, effects = [], []
    for beat, start in zip(beats, times, strict=False):
        speech += [(said.key, start + said.start, ends[beat.scene], 0.0) for said in beat.speech]
        effects += [(s.key, start + s.start, ends[beat.scene], s.gain, s.duck) for s in beat.sounds(fps)]
    if not (speech or effects):
        return None
    return Piece("xoranim.export.soundtrack:mix", (times[-1], speech, effects), 5 * times[-1])
