"""What a command did."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Output:
    kind: str
    scene: str | None
    beat: str | None
    path: Path
    rewritten: bool


@dataclass
class Report:
    outputs: list[Output] = field(default_factory=list)
    beats: dict[str, bool] = field(default_factory=dict)
    """For each ``scene:beat``, whether any of it was drawn."""
    ran: dict[str, str] = field(default_factory=dict)
    """Why each scene that was run had to be."""
    failures: dict[str, Exception] = field(default_factory=dict)
    """By scene or by output."""
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def as_json(self) -> dict[str, Any]:
        return {
            "outputs": [
                {"kind": output.kind, "scene": output.scene, "beat": output.beat, "path": str(output.path)}
                for output in self.outputs
            ],
            "drawn": [label for label, drawn in self.beats.items() if drawn],
            "reused": [label for label, drawn in self.beats.items() if not drawn],
            "ran": self.ran,
            "failed": {name: str(error) for name, error in self.failures.items()},
            "notes": self.notes,
        }
