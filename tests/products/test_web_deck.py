"""The web deck, opened from a file in real Chromium."""

import base64
import io
import wave

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pptx import Presentation

from tests.browser import browser  # noqa: F401
from tests.products.toy import AWKWARD, toy_course

GROUND, SQUARE = (0x13, 0x16, 0x1D), (0xFF, 0x7A, 0x47)
SETTLED = "() => { const all = document.querySelector('#stage').children; return all.length == 1 && (%s) }"


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    course = toy_course(tmp_path_factory.mktemp("it's a #déck {x}"))
    course.build("slides", "toy", "plain.py:Plain", "--format", "html")
    return (course.folder / "media/slides/html/index.html").as_uri()


@pytest.fixture
def visit(browser, deck):  # noqa: F811
    """Opens the deck offline. No test may cause an error in a page, or a request for more than files."""
    contexts, faults = [], []

    def open_page(link="", address=deck, **options):
        context = browser.new_context(viewport={"width": 640, "height": 480}, offline=True, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page = context.new_page()
        page.goto(address + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def at(page, number):
    expect(page.locator("#counter")).to_have_text(f"{number} / 5")


def played(page, name):
    page.wait_for_function(SETTLED % f"all[0].src.includes('{name}') && all[0].ended")


def resting(page, name):
    page.wait_for_function(SETTLED % f"all[0].src.includes('{name}') && all[0].tagName == 'IMG'")


def near(color, other, within=3):
    return np.abs(np.subtract(color, other)).max() <= within


def test_a_slide_plays_then_waits_on_a_page_of_its_own_colour(visit):
    page = visit()
    played(page, "toy-slide")
    at(page, 1)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert picture.getpixel((5, 5)) == GROUND and near(picture.getpixel((5, 240)), GROUND)
    assert near(picture.getpixel((410, 240)), SQUARE, 6)
    page.keyboard.press("r")
    page.wait_for_function("[...document.querySelectorAll('video')].some(video => !video.paused)")
    page.keyboard.press("End")
    played(page, "Plain-play_2")
    assert Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((5, 5)) == (0, 0, 0)


def test_keys_and_clickers_turn_the_page_and_stop_at_the_ends(visit):
    page = visit()
    presses = {"ArrowLeft": 1, "ArrowRight": 2, "Space": 3, "PageDown": 4, "ArrowDown": 5, "Enter": 5}
    for key, number in {**presses, "PageUp": 4, "Shift+Space": 3, "Home": 1, "Control+End": 1}.items():
        page.keyboard.press(key)
        at(page, number)
    played(page, "toy-slide")
    page.click("[data-action=next]")
    page.keyboard.press("Space")
    at(page, 3)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement !== null")


def test_taps_and_swipes_turn_the_page(visit):
    page = visit(has_touch=True)
    touch = page.context.new_cdp_session(page)
    for xs, number in [([500], 2), ([500, 400, 100], 3), ([300, 400, 600], 2), ([40], 1)]:
        for index, x in enumerate(xs):
            kind = "touchMove" if index else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 200}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        at(page, number)


def test_nothing_flashes_going_forward_or_back(visit):
    """The square is in the same place from the end of the first slide on, so every frame must show it."""
    page = visit()
    played(page, "toy-slide")
    session, shown = page.context.new_cdp_session(page), []

    def keep(frame):
        shown.append(frame["data"])
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast", {"format": "png"})
    page.keyboard.press("ArrowRight")
    played(page, "toy-spin")
    for key in ("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowLeft", "r", "ArrowLeft"):
        page.keyboard.press(key)
    resting(page, "toy-slide")
    session.remove_listener("Page.screencastFrame", keep)
    assert len(shown) > 3
    for data in shown:
        picture = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
        assert near(picture.getpixel((465, 295)), SQUARE, 12) and near(picture.getpixel((5, 240)), GROUND)


@pytest.mark.parametrize(("link", "number"), [("#toy:spin", 2), ("#Plain", 4), ("#3", 3), ("#%nothing", 1)])
def test_a_link_opens_its_slide(visit, link, number):
    page = visit(link)
    at(page, number)
    page.evaluate("location.hash = '5'")
    at(page, 5)
    assert page.evaluate("location.hash") == "#Plain:play_2"


def test_the_overview_shows_words_as_text_and_opens_a_slide(visit):
    page = visit()
    page.keyboard.press("o")
    expect(page.locator("#cards h2")).to_have_text(["A <toy> #scene", "Plain"])
    expect(page.locator("#cards span").nth(1)).to_have_text(f"2{AWKWARD}")
    expect(page.locator("#cards img").nth(1)).to_have_attribute("alt", AWKWARD)
    page.wait_for_function("document.querySelector('#cards img').naturalWidth == 320")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    at(page, 4)
    expect(page.locator("#overview")).to_be_hidden()
    for _ in range(2):
        page.keyboard.press("Escape")
    expect(page.locator("#overview")).to_be_hidden()


def test_the_speaker_view_has_the_notes_and_stays_in_step(visit):
    page = visit()
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    expect(speaker.locator("#notes")).to_have_text("It slides.")
    speaker.keyboard.press("PageDown")
    played(page, "toy-spin")
    assert speaker.inner_text("#notes") == f"{AWKWARD}\nA second line."
    expect(speaker.locator("#next figcaption")).to_have_text("Next: Rest")
    page.reload()
    page.keyboard.press("ArrowRight")
    at(speaker, 3)


def test_with_reduced_motion_nothing_plays_until_asked(visit):
    page = visit(reduced_motion="reduce")
    resting(page, "toy-slide")
    expect(page.locator("#stage")).to_have_attribute("aria-label", "A square.")
    page.keyboard.press("ArrowRight")
    resting(page, "toy-spin")
    page.keyboard.press("r")
    played(page, "toy-spin")


def test_with_a_voice_clips_carry_their_narration(visit, tmp_path):
    course = toy_course(tmp_path)
    (tmp_path / "voice").mkdir()
    for beat in ("slide", "spin"):
        with wave.open(str(tmp_path / f"voice/toy-{beat}.wav"), "wb") as file:
            file.setparams((1, 2, 16000, 0, "NONE", ""))
            file.writeframes((8000 * np.sin(np.arange(32000) / 6)).astype(np.int16).tobytes())
    course.build("slides", "toy", "--voice", "voice", "--format", "html", "--format", "pptx")
    (clip,) = tmp_path.glob("media/slides/html/clips/toy-slide-*.mp4")
    with av.open(str(clip)) as container:
        assert sum(frame.samples for frame in container.decode(audio=0)) > 2 * 48000
    links = Presentation(tmp_path / "media/slides/lecture.pptx").slides[0].part.rels.values()
    assert clip.read_bytes() in [link.target_part.blob for link in links]

    page = visit(address=(tmp_path / "media/slides/html/index.html").as_uri())
    played(page, "toy-slide")
    page.keyboard.press("ArrowRight")
    page.wait_for_function(SETTLED % "all[0].webkitAudioDecodedByteCount > 0 && !all[0].muted")
