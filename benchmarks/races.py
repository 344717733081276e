"""Cold renders, ours and Manim's, of the same files in turn."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from benchmarks.measure import MANIM, XORANIM, Cost, measure, median
from xoranim.film.take import Format
from xoranim.lecture.catalogue import shipped_folder

HEART = ("hulls", "inequalities", "cycle", "warp", "bumps")
PLAIN = Path(__file__).with_name("plain.py")
FULL_HD = Format(1920, 1080, 30)


@contextmanager
def empty_folder(format: Format = FULL_HD) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        config = "[CLI]\npixel_width = {}\npixel_height = {}\nframe_rate = {}\n".format(*format)
        Path(name, "manim.cfg").write_text(config)
        yield Path(name)


@cache
def stock(scene: str, format: Format, kind: str = "mp4") -> Cost:
    file, _, name = scene.partition(":")
    target = (file, name) if name else (shipped_folder() / f"{scene}.py",)
    with empty_folder(format) as folder:
        return measure(folder, *MANIM, "--format", kind, *target, outputs=f"media/videos/*/*/*.{kind}")


def ours(scenes: Sequence[str], format: Format, kind: str = "mp4") -> Cost:
    with empty_folder(format) as folder:
        return measure(folder, *XORANIM, "render" if kind == "mp4" else "gif", *scenes, outputs=f"media/*/*.{kind}")


def race(title: str, scenes: Sequence[str], format: Format, must: float, kind: str = "mp4") -> None:
    """Ours runs three times, around Manim's one long run, and its median counts."""
    before = ours(scenes, format, kind)
    theirs = sum((stock(scene, format, kind) for scene in scenes), Cost())
    mine = median([before, ours(scenes, format, kind), ours(scenes, format, kind)])
    wall, cpu, peak, size = (a / b for a, b in zip(vars(theirs).values(), vars(mine).values(), strict=True))
    print(f"{title}\n  manim   {theirs}\n  xoranim {mine}")
    print(
        f"  ratio   {wall:7.1f} × wall {cpu:7.1f} × CPU {peak:6.1f} ×  peak {size:6.1f} ×  out   (must reach {must:g}×)"
    )
    if kind == "mp4":
        total: Counter[str] = Counter()
        for scene in scenes:
            command = [sys.executable, "-m", "benchmarks.stages", scene, *map(str, format)]
            total.update(json.loads(subprocess.check_output(command)))
        print("  CPU seconds by stage: " + ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in total.items()))


def five() -> None:
    race("The five scenes at 1080p30", HEART, FULL_HD, 5)


def warp() -> None:
    race("warp at 1080p60", ["warp"], Format(1920, 1080, 60), 5)


def plain() -> None:
    race("A plain Manim scene at 1080p30", [f"{PLAIN}:Plain"], FULL_HD, 3.5)


def restless() -> None:
    race("The whole frame always moving, at 1080p30", [f"{PLAIN}:Restless"], FULL_HD, 2.5)


def gif() -> None:
    race("hulls as a GIF, 960×540 at 25 fps", ["hulls"], Format(960, 540, 25), 3, "gif")


def scale() -> None:
    short, long = (ours([f"{PLAIN}:{name}"], FULL_HD) for name in ("Short", "Long"))
    print(f"Ten times the length\n  12 s    {short}\n  120 s   {long}")
    print(
        f"  ratio   {long.wall / short.wall:.1f} × the time (at most 10), {long.memory / short.memory:.2f} × the memory"
    )
    print(f"warp at 2160p30 (under 2,000 MB a worker)\n  xoranim {ours(['warp'], Format(3840, 2160, 30))}")
