"""``xoranim render``: a video for each scene."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from xoranim.film.take import Format, Shot
from xoranim.pipeline.build import Build
from xoranim.pipeline.filming import Beat, Film, film
from xoranim.pipeline.planning import Plan
from xoranim.pipeline.recipes import Piece, Target


def render(
    build: Build, plan: Plan, format: Format, voice: str | None = None, folder: str = "videos"
) -> list[Film]:
    films = film(build, plan.scenes, format, partial(clip, format=format))
    build.make([video("video", f.name, None, Path(folder, f"{f.name}.mp4"), f.beats, format) for f in films])
    return films


def clip(shot: Shot, format: Format) -> Piece:
    return Piece("xoranim.film.encode:encode_shot", (shot.key, format), shot.cost)


def video(
    kind: str | None, scene: str | None, beat: str | None, path: Path, beats: Sequence[Beat], format: Format
) -> Target:
    needs = {each.label: [clip(shot, format) for shot in each.shots] for each in beats}
    cuts = [
        (piece.key, shot.frames)
        for each in beats
        for piece, shot in zip(needs[each.label], each.shots, strict=True)
    ]
    return Target(kind, scene, beat, path, "xoranim.export.video:write_video", (format, cuts), needs)
