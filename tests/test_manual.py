import re

from tests.course import Course
from tools import reference

ROOT = reference.PAGE.parents[1]


def test_the_settings_reference_is_that_of_the_schemas():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run make docs"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_examples_work(tmp_path):
    def block(page, language):
        return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]

    course = Course(tmp_path)
    course.write("lecture.toml", block("settings.md", "toml"))
    course.write("scenes/gap.py", block("scenes.md", "python"))
    course.write("scenes/gap.toml", block("scenes.md", "toml"))
    assert course.build("check", "gap")["findings"] == []
    assert round(course.build("facts", "gap")["margin"], 3) == 0.354  # A quarter of the square's diagonal.
