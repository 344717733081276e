"""How soon an edit is seen."""

import ast
import json
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import av

from benchmarks.measure import XORANIM, measure, median
from benchmarks.races import FULL_HD, HEART, empty_folder, stock

REPEATS = 9


def import_manim(folder: Path) -> float:
    return measure(folder, sys.executable, "-c", "import manim").wall


def against_import(title: str, pairs: list[tuple[float, float]], most: float) -> None:
    """Each pair is our time and that of an import next to it, as the machine's speed drifts."""
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"{title}\n  {ours:.2f} s, {ours / theirs:.2f} × import manim's {theirs:.2f} s (at most {most:g}×)")


def marked(source: str, number: int) -> str:
    """The source of hulls, with a dot at a new place in every frame of the beat ``crossing`` and of no other."""
    (beat,) = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef) and n.name == "crossing")
    lines = source.splitlines()
    lines.insert(beat.end_lineno or 0, "        self.remove(mark)")
    lines.insert(beat.lineno, f"        from manim import Dot; self.add(mark := Dot([{number}, 3.8, 0]))")
    return "\n".join(lines)


def copy_of_hulls(folder: Path) -> tuple[Path, str]:
    measure(folder, *XORANIM, "init", ".", "--copy", "hulls")
    path = folder / "scenes" / "hulls.py"
    return path, path.read_text()


def unchanged() -> None:
    with empty_folder() as folder:
        pairs = [(measure(folder, *XORANIM, "render", *HEART).wall, import_manim(folder)) for _ in range(REPEATS + 1)]
    against_import("Nothing changed, five scenes", pairs[1:], 0.25)


def edit() -> None:
    costs = []
    with empty_folder() as folder:
        path, source = copy_of_hulls(folder)
        for number in range(REPEATS + 1):
            path.write_text(marked(source, number))
            costs.append(measure(folder, *XORANIM, "render", "hulls"))
    mine, theirs = median(costs[1:]).wall, stock("hulls", FULL_HD, "mp4").wall
    print(f"One beat of hulls edited, 1080p30\n  {mine:.2f} s, {theirs / mine:.1f} × as fast as Manim's", end=" ")
    print(f"{theirs:.1f} s (must reach 10×)")


def watch() -> None:
    pairs = []
    with empty_folder() as folder:
        path, source = copy_of_hulls(folder)
        with subprocess.Popen(
            [*XORANIM, "watch", "hulls", "--json"], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            assert process.stdout
            try:
                events = urllib.request.urlopen(json.loads(process.stdout.readline())["url"] + "events")
                states = (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
                shown = next(state["scenes"] for state in states if state["scenes"])
                for number in range(REPEATS):
                    start = time.perf_counter()
                    path.write_text(marked(source, number))
                    shown = next(state["scenes"] for state in states if state["scenes"] != shown)
                    pairs.append((time.perf_counter() - start, import_manim(folder)))
            finally:
                process.terminate()
    against_import("Save to new preview, in watch", pairs, 1.5)


def lecture() -> None:
    with empty_folder() as folder:
        cold = measure(folder, *XORANIM, "lecture", outputs="media/lecture/*.mp4")
        with av.open(str(next(folder.glob("media/lecture/*.mp4")))) as video:
            length = (video.duration or 0) / av.time_base
        reworded = measure(folder, *XORANIM, "lecture", "--set", "words.hulls.crossing.say=They meet. " + "So. " * 50)
        slides = measure(folder, *XORANIM, "slides", outputs="media/slides/*.pptx")
    print(f"The silent lecture at 1080p30, {length:.0f} s long, {cold.size * 8 / length:.2f} Mbit/s")
    print(f"  cold     {cold}   {cold.wall / length:.2f} of its length (under 1)")
    print(f"  reworded {reworded}   1/{cold.wall / reworded.wall:.0f} of cold (under 1/20)")
    print(f"  slides   {slides}   1/{cold.wall / slides.wall:.1f} of cold (under 1/10)")
