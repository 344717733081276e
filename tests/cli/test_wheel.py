import os
import shutil
import subprocess
import sys
import zipfile

from tests.course import Course, decode


def test_the_wheel_is_complete_and_renders_outside_the_checkout(tmp_path, request):
    root, source, site = request.config.rootpath, tmp_path / "source", tmp_path / "site"
    for folder in ("xoranim", "scenes"):
        shutil.copytree(root / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(root / name, source)
    files = {path.relative_to(source).as_posix() for path in source.glob("*/**/*") if path.is_file()}
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert {name if name.startswith("xoranim") else f"xoranim/{name}" for name in files} <= set(wheel.namelist())
        wheel.extractall(site)

    course = Course(tmp_path / "course")
    installed = {"env": os.environ | {"PYTHONPATH": str(site)}}
    assert course.start("render", "hulls", "--set", "theme=light", **installed).wait() == 0
    frames = decode(course.video("hulls"))
    assert len(frames) >= 450 and frames[-1][0, 0].min() > 250 and frames[-1].min() < 100
    (site / "xoranim/scenes/hulls.py").write_text("raise RuntimeError('the installed copy')")
    assert "the installed copy" in course.start("render", "hulls", **installed).communicate()[1]
