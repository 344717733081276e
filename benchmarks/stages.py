"""Our CPU time on one scene, stage by stage on one core: ``python -m benchmarks.stages SCENE WIDTH HEIGHT FPS``."""

import json
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from xoranim.film.canvas import draw
from xoranim.film.display import Frame, unpack
from xoranim.film.encode import encode, pictures
from xoranim.film.formats import config_files
from xoranim.film.recorder import Recorder
from xoranim.film.reel import Reel
from xoranim.film.take import Format, Shot
from xoranim.lecture.memo import Memory, memory
from xoranim.lecture.settings import Settings
from xoranim.pipeline.loading import load_scene
from xoranim.pipeline.runs import run
from xoranim.store import Store


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def stages(name: str, format: Format, folder: Path) -> dict[str, float]:
    store, settings = Store(folder), Settings()
    store.create()
    memory.set(Memory(store))
    source = settings.find(name)
    brief = settings.brief(source, settings.shared(), settings.script(source))
    scene = load_scene(source, config_files(folder), format, folder)
    shots: list[Shot] = []

    def record() -> None:
        shots.clear()
        reel = Reel(store, format, source.shipped, shots.append)
        run(scene, brief, settings.origin, reel)
        reel.finish()

    with patch.object(Recorder, "picture", lambda *_: (Frame(2, 2, (0, 0, 0), ()), [])):
        first, logic = cpu(record), cpu(record)
    recorded = cpu(record)
    drawn = converted = encoded = 0.0
    for key in {shot.key for shot in shots}:
        runs = unpack(store.read(key))
        drawn += cpu(lambda: deque(draw([frame for frame, _ in runs]), 0))  # noqa: B023
        converted += cpu(lambda: deque(pictures(runs), 0))  # noqa: B023
        encoded += cpu(lambda: encode(runs, format))  # noqa: B023
    return {
        "maths and text, once": first - logic,
        "scene logic (the floor)": logic,
        "record": recorded - logic,
        "draw": drawn,
        "convert": converted - drawn,
        "encode": encoded - converted,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(stages(sys.argv[1], Format(*map(int, sys.argv[2:])), Path(scratch))))
