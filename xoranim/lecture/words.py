"""A scene's words: its title, its on-screen labels, and each beat's title, narration and alt text."""

import string
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from xoranim.errors import BadInput, unknown
from xoranim.lecture.documents import Origin, Table, stray_control

RESERVED = ("title", "labels")
LIMITS = {"title": 120, "say": 5000, "alt": 5000}
MAX_LABEL = 300


@dataclass(frozen=True)
class Words:
    """A beat's words, with the facts filled in."""

    title: str = ""
    say: str = ""
    alt: str = ""


@dataclass(frozen=True)
class Script:
    """A scene's words file, and the ``[words.NAME]`` table of the settings, which wins over it."""

    scene: str
    file: str
    written: Table
    reworded: Any
    origin: Origin

    @property
    def labels(self) -> dict[str, str]:
        layers = (self.written, self.reworded)
        return {key: str(text) for layer in layers for key, text in layer.get("labels", {}).items()}

    def title(self, quotes: Mapping[str, str]) -> str:
        title = self.reworded.get("title", self.written.get("title"))
        return _heading(self.scene) if title is None else fill(str(title), quotes)

    def words(self, beat: str, quotes: Mapping[str, str], truths: Collection[str]) -> Words:
        """A beat's words. A ``when.FACT`` table replaces those beside it while that fact is true."""
        chosen: Table = {}
        for layer in (self.written, self.reworded):
            table = layer.get(beat, {})
            for variant in (table, *(words for name, words in table.get("when", {}).items() if name in truths)):
                chosen |= {key: fill(str(variant[key]), quotes) for key in LIMITS if key in variant}
        return Words(**{"title": _heading(beat)} | chosen)

    def vet(self, beats: Sequence[str] | None, facts: Sequence[str] | None) -> None:
        """Refuse a wrong shape, and an unknown beat or placeholder where those are known."""
        prefix = f"words.{self.scene}"
        _Proofreader(Origin(self.file), beats, facts, None).scene(self.written, "")
        _Proofreader(self.origin, beats, facts, self.written.get("labels", {})).scene(self.reworded, prefix)


def fill(template: str, quotes: Mapping[str, str]) -> str:
    return "".join(text + (quotes[name] if name else "") for text, name, _, _ in string.Formatter().parse(template))


def _heading(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")


@dataclass(frozen=True)
class _Proofreader:
    origin: Origin
    beats: Sequence[str] | None
    facts: Sequence[str] | None
    labels: Collection[str] | None

    def scene(self, table: Any, prefix: str) -> None:
        for name, key, value in self._entries(table, prefix):
            if name == "title":
                self._text(value, key, LIMITS["title"])
            elif name == "labels":
                for label, label_key, text in self._entries(value, key):
                    self._among("label", label, self.labels, label_key)
                    self._text(text, label_key, MAX_LABEL)
            else:
                self._among("beat", name, self.beats, key)
                self._beat(value, key, [*LIMITS, "when"])

    def _beat(self, table: Any, prefix: str, allowed: list[str]) -> None:
        for name, key, value in self._entries(table, prefix):
            self._among("key", name, allowed, key)
            if name == "when":
                for condition, variant_key, variant in self._entries(value, key):
                    self._among("fact", condition, self.facts, variant_key)
                    self._beat(variant, variant_key, list(LIMITS))
            else:
                self._text(value, key, LIMITS[name])

    def _text(self, value: Any, key: str, limit: int) -> None:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise BadInput(f"{self._place(key)} = {str(value)[:80]}: it should be text, in quotes")
        text = str(value)
        if len(text) > limit:
            raise BadInput(f"{self._place(key)}: {len(text):,} characters is past the limit of {limit:,}")
        if fault := stray_control(text):
            raise BadInput(f"{self._place(key)} = {text[:80]!r}: {fault}")
        braces = "write {{ and }} for literal braces"
        try:
            fields = [field[1:] for field in string.Formatter().parse(text) if field[1] is not None]
        except ValueError:
            raise BadInput(f"{self._place(key)} = {text[:80]!r}: a brace is not paired; {braces}") from None
        for name, spec, conversion in fields:
            if spec or conversion or not str(name).isidentifier():
                raise BadInput(f"{self._place(key)} = {text[:80]!r}: a placeholder is a name, {{so}}; {braces}")
            self._among("placeholder", str(name), self.facts, key)

    def _entries(self, table: Any, prefix: str) -> Iterator[tuple[str, str, Any]]:
        if not isinstance(table, dict):
            raise BadInput(f'{self._place(prefix)} = {str(table)[:80]!r}: it should be a table, such as say = "…"')
        for name, value in table.items():
            yield name, f"{prefix}.{name}" if prefix else name, value

    def _among(self, what: str, name: str, known: Collection[str] | None, key: str) -> None:
        if known is not None and name not in known:
            raise unknown(what, name, known, self._place(key))

    def _place(self, key: str) -> str:
        return f"{self.origin.of(key)}: {key}"
