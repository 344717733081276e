"""Workers that wait between builds are used again, but never with code that has since been edited."""

import json

import psutil
import pytest

from xoranim.pipeline.recipes import make_piece
from xoranim.pipeline.workers import processes
from xoranim.pipeline.workers.crew import _MEEK, Crew
from xoranim.pipeline.workers.job import Job
from xoranim.pipeline.workers.scheduler import Scheduler

HELPER = """
import json, os, pathlib, psutil
pathlib.Path(__file__).with_name(f"{{os.getpid()}}.loaded").touch()
def report(store):
    return json.dumps([{}, os.getpid(), psutil.Process().nice()]).encode()
"""


@pytest.fixture
def crew(store, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("xoranim.pipeline.workers.crew._AHEAD", ["crew_helper"])
    monkeypatch.setattr("xoranim.pipeline.workers.processes._ready", [])
    (tmp_path / "crew_helper.py").write_text(HELPER.format(1))
    processes.warm_up()
    yield (crew := Crew(store.root))
    crew.disband()
    processes._dismiss_ready()


def build(store, crew, scene):
    """The helper's number, and the worker's id and priority."""
    scheduler, ends = Scheduler(store, None, False, lambda progress: None, crew), []
    scheduler.submit(Job(make_piece, ("key", "crew_helper:report", ()), 1, "", ends.append, ends.append, print, scene))
    scheduler.wait()
    scheduler.close()
    assert ends == [None]
    return json.loads(store.read("key"))


def waiting(store, crew, folder, scene):
    """The id of a worker that has loaded the helper, and waits."""
    if not scene:
        return build(store, crew, scene)[1]
    crew.stand_by()
    process = crew._understudy[0].process
    while process.is_alive() and not (folder / f"{process.pid}.loaded").exists():
        process.join(0.02)
    return process.pid


@pytest.mark.parametrize("scene", [False, True])
def test_a_waiting_worker_is_used_unless_its_code_was_edited_or_it_died(store, crew, tmp_path, scene):
    worker = waiting(store, crew, tmp_path, scene)
    number, used, priority = build(store, crew, scene)
    assert (number, used, priority) == (1, worker, _MEEK if scene else psutil.Process().nice())

    worker = waiting(store, crew, tmp_path, scene)
    (tmp_path / "crew_helper.py").write_text(HELPER.format(2))
    assert build(store, crew, scene)[0] == 2 and not psutil.pid_exists(worker)

    psutil.Process(waiting(store, crew, tmp_path, scene)).kill()
    for each in (*crew._understudy, *crew._workers.values()):
        each.process.join()
    assert build(store, crew, scene)[0] == 2

    worker = waiting(store, crew, tmp_path, scene)
    crew.disband()
    assert not psutil.pid_exists(worker)
