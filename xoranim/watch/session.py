"""``xoranim watch``: build, wait for a save, and build again."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from xoranim.errors import BadInput, BuildError
from xoranim.film.formats import choose_format, config_files
from xoranim.lecture.catalogue import from_file
from xoranim.lecture.settings import DEFAULT_FILE, Settings
from xoranim.pipeline.build import Build
from xoranim.pipeline.planning import ScenePlan, plan
from xoranim.pipeline.report import Report
from xoranim.pipeline.workers import processes
from xoranim.pipeline.workers.crew import Crew
from xoranim.pipeline.workers.scheduler import Progress
from xoranim.store import FOLDER
from xoranim.watch.board import Board
from xoranim.watch.saves import Saves, own_code
from xoranim.watch.screening import Screening
from xoranim.watch.server import HOST, Preview


class _Superseded(Exception):
    """A newer save has made the build in progress pointless."""


@dataclass(frozen=True)
class Request:
    """What is to be kept built."""

    names: Sequence[str]
    config: Path | None
    assignments: Sequence[str]
    output: Path
    quality: str
    jobs: int | None


class Session:
    def __init__(self, request: Request, port: int, tell: Callable[[Report], None]) -> None:
        self._request, self._tell = request, tell
        self._preview = Preview(port)
        self._begun = False
        self._file = (request.config or DEFAULT_FILE).absolute()
        self._settings_files = {str(path) for path in (self._file, *config_files(self._file.parent))}
        self._saved: set[str] = set()
        """The files saved since the last build that came to its end."""
        self._tables: Mapping[str, object] = {}
        """Each scene's own settings and words, as that build had them."""
        self._board, self._saves = Board(self._preview), Saves()
        self._crew = Crew(request.output.absolute() / FOLDER)
        self.url = f"http://{HOST}:{self._preview.server_port}/"

    def run(self, force: bool) -> NoReturn:
        processes.warm_up()
        try:
            while not self._saved & own_code():
                with suppress(_Superseded):
                    self._rebuild(force)
                    force = False
                self._crew.stand_by()
                self._saved |= self._saves.wait()
        finally:
            self._crew.disband()
        self._restart()

    def _rebuild(self, force: bool) -> None:
        request = self._request
        self._board.begin(os.urandom(8).hex())
        build = Build(request.output, request.jobs, force, self._progress, crew=self._crew)
        self._saves.expect("content", (*self._settings_files, *own_code()))
        self._saves.expect("modules", [self._file.parent / "scenes"])
        try:
            build.run(self._make)
        except (BadInput, BuildError, OSError) as error:
            if isinstance(error, BadInput) and not self._begun and not self._saves.named_in(str(error)):
                raise  # It is in the command itself, which no save can mend.
            build.report.failures["the build"] = error
        finally:
            self._begun = True
            self._saves.expect("content", own_code())
            self._saves.follow(build.proofs.reads)
            self._saves.ignore(build.proofs.written)
        self._board.end(build.report)
        self._tell(build.report)

    def _make(self, build: Build) -> None:
        request = self._request
        settings = Settings(request.config, request.assignments)
        sources = (*settings.sources.values(), *filter(None, map(from_file, request.names)))
        files = [*(source.path for source in sources), *settings.folder.glob("scenes/*.py")]
        self._saves.expect("content", (f for file in files for f in (file, file.with_suffix(".toml"))))
        format = choose_format(request.quality, settings.folder)
        planned = plan(build, settings, request.names)
        order = [source.name for source in settings.select(request.names, planned.shared)]
        self._board.arrange(planned.shared.title, order, build.report.notes)

        tables = {scene.name: (settings.table.get(scene.source.key), scene.script.reworded) for scene in planned.scenes}
        own = [s.name for s in planned.scenes if tables[s.name] != self._tables.get(s.name) or self._owns_a_save(s)]
        scenes = sorted(planned.scenes, key=lambda scene: (scene.name not in own, scene.name != self._preview.viewed))
        # A shared setting is no one scene's, so it moves no page. Other files may be any scene's.
        edited = own if self._saved <= self._settings_files else order
        Screening(build, self._board, self._preview, format, edited).show(scenes)
        self._saved, self._tables = set(), tables

    def _owns_a_save(self, scene: ScenePlan) -> bool:
        source = scene.source
        places = (source.path, source.words_path, source.path.parent / "parts" / source.key)
        return any(Path(name).is_relative_to(place) for name in self._saved for place in places)

    def _progress(self, now: Progress) -> None:
        if self._saves.source_saved():
            raise _Superseded
        self._preview.show(progress={"share": round(now.share, 2), "doing": now.doing})

    def _restart(self) -> NoReturn:
        """This process's own code was edited. The page finds its successor on the same port."""
        port = self._preview.server_port
        self._preview.close()
        processes.shut_down()
        command = [sys.executable, "-m", "xoranim", *sys.argv[1:], "--port", str(port)]
        if os.name != "nt":
            os.execv(sys.executable, command)
        # Windows has no exec: its imitation hands the console back to the shell, and splits arguments at spaces.
        signal.signal(signal.SIGINT, lambda *_: None)  # The successor hears Ctrl-C too, and answers it.
        sys.exit(subprocess.call(command))
