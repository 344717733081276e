"""One run of the pipeline in one output folder: it does what is stale and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from xoranim.errors import BadInput, BuildError
from xoranim.lecture.catalogue import Source
from xoranim.lecture.documents import Origin
from xoranim.pipeline.gate import Gate
from xoranim.pipeline.ledger import Ledger
from xoranim.pipeline.recipes import Piece, Target, maker
from xoranim.pipeline.report import Output, Report
from xoranim.pipeline.workshop import Progress, Workshop
from xoranim.store import FOLDER, Missing, Store

T = TypeVar("T")


@dataclass
class Build:
    """Use through ``run``. ``watcher`` is called often while there is work, and may raise to abandon it."""

    folder: Path
    jobs: int | None = None
    force: bool = False
    watcher: Callable[[Progress], None] = lambda progress: None
    report: Report = field(default_factory=Report)

    def __post_init__(self) -> None:
        self.store = Store(self.folder.absolute() / FOLDER)
        self.gate = Gate(self.store)
        self.thorough = False
        """Set once the cache has been found damaged: nothing in it is then taken on trust."""
        self.workshop = Workshop(self.store, self.jobs, self.force, self.watcher)
        self.wait = self.workshop.wait

    def run(self, command: Callable[["Build"], T]) -> T:
        """Do a command with the folder locked."""
        try:
            self.store.create()
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise BadInput(f"-o {self.folder}: cannot be used as a folder ({error.strerror})") from None
        maker.cache_clear()
        lock = FileLock(self.store.root / "lock")
        while not _acquire(lock):
            self.watcher(Progress(doing=f"waiting for another run in {self.folder}"))
        try:
            self.store.sweep()
            try:
                return command(self)
            except Missing:
                self.workshop.close()
                self.thorough = True
                self.report.outputs.clear()
                return command(self)
        except Missing:
            raise BuildError(f"the cache in {self.store.root} was changed during the run; run again") from None
        finally:
            if self.workshop.close() and self.store.entries.exists():
                self.store.sweep()
                self.store.trim()
            lock.release()

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.store)

    def study(
        self,
        function: str,
        source: Source,
        origin: Origin,
        inputs: tuple[Any, ...],
        done: Callable[[Any], None],
        news: Callable[[Any], None] = print,
        intact: Callable[[Any], bool] = lambda result: True,
    ) -> None:
        """Have ``function(store, source, origin, *inputs)`` run a scene's code, unless the gate knows its result."""
        key = self.gate.key(function, source, inputs)
        result, reason = (None, "--force") if self.force else self.gate.recall(key)
        if not reason and self.thorough and not intact(result):
            reason = "its cache entries were damaged or missing"
        if not reason:
            done(result)
            return

        def finished(run: dict[str, Any]) -> None:
            self.gate.keep(key, run)
            done(run["result"])

        self.report.ran[source.name] = reason
        args = (function, (source, origin, *inputs), self.force)
        failed = partial(self.fail, source.name)
        self.workshop.submit("study", args, 200, f"running {source.name}", finished, failed, news)

    def ensure(self, pieces: Iterable[Piece]) -> None:
        """Have pieces made, and wait until they can be read from the store."""
        outcomes: list[Exception | None] = []
        wanted = list(pieces)
        for piece in wanted:
            self.workshop.start(piece, outcomes.append)
        self.wait(lambda: len(outcomes) == len(wanted))
        for error in filter(None, outcomes):
            raise error

    def make(self, targets: Sequence[Target]) -> None:
        """Bring targets up to date, and wait for all work to end. One that fails does not stop the others."""
        written: dict[Path, bool] = {}
        for target in targets:
            if not self.force and self.ledger.current(target.path, target.key):
                written[target.path] = False
            else:
                self._assemble(target, written)
        self.wait()
        for target in targets:
            if target.path in written:
                for label, pieces in target.needs.items():
                    if label:
                        drawn = any(piece.key in self.workshop.made for piece in pieces)
                        self.report.beats[label] = drawn or self.report.beats.get(label, False)
                if target.kind:
                    path = self.folder / target.path
                    self.report.outputs.append(
                        Output(target.kind, target.scene, target.beat, path, written[target.path])
                    )

    def prune(self, folder: Path, targets: Sequence[Target]) -> None:
        """Remove what earlier runs wrote under a folder of the output and these targets no longer include."""
        kept = {target.path for target in targets}
        self.ledger.retract([path for path in self.ledger.paths() if path.is_relative_to(folder) and path not in kept])

    def fail(self, name: str, error: Exception) -> None:
        """Note that a scene or an output failed. Bad input and a damaged cache stop the whole run."""
        self.gate.note(vars(error))
        if isinstance(error, BadInput | Missing):
            raise error
        self.report.failures.setdefault(name, error)

    def _assemble(self, target: Target, written: dict[Path, bool]) -> None:
        name = target.scene or str(self.folder / target.path)
        pieces = {piece.key: piece for group in target.needs.values() for piece in group}
        outcomes: list[Exception | None] = []
        draft = self.store.temporary(target.path.suffix)

        def publish(digest: str) -> None:
            try:
                self.ledger.publish(draft, target.path, target.key, digest)
                written[target.path] = True
            except OSError as error:
                self.fail(name, BuildError(f"cannot write {self.folder / target.path}: {error.strerror}"))

        def ready(error: Exception | None) -> None:
            outcomes.append(error)
            if error:
                self.fail(name, error)
            elif len(outcomes) > len(pieces) and not any(outcomes):
                args = (draft, target.function, target.args)
                failed = partial(self.fail, name)
                self.workshop.submit("make_draft", args, 20, f"writing {target.path.name}", publish, failed)

        for piece in pieces.values():
            self.workshop.start(piece, ready)
        ready(None)


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=0.1)
    except Timeout:
        return False
    return True
