"""The files that `victer track` writes."""

import json
from dataclasses import replace
from pathlib import Path

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.formats.ground_truth import GroundTruth
from annotations.media.probe import VideoFile
from annotations.timeline import metrics
from tracking.engine.question_files import as_entries
from tracking.engine.rendering.chart import timeline_svg
from tracking.engine.settings import RunSettings
from tracking.engine.types import Result


class RunFolder:
    def __init__(self, path: Path, truth: Path | None) -> None:
        """Refuses, before any work is done, a folder whose slots no run wrote."""
        self.path, self._slots = path, path / "time_slot"
        holds_truth = truth is not None and truth.resolve() in (path.resolve(), self._slots.resolve())
        if any(self._slots.glob("*")) and (holds_truth or not (path / "run.json").exists()):
            raise UserError(f"{self._slots}: these time slots would be overwritten. Choose another --out.")
        if path.exists() and not path.is_dir():
            raise UserError(f"{path}: --out must be a folder, and this is a file.")

    def write(
        self,
        video: VideoFile,
        settings: RunSettings,
        result: Result,
        truth: GroundTruth | None,
    ) -> metrics.Score[int] | None:
        predicted = result.lanes()
        score = truth.score(predicted) if truth else None
        self._slots.mkdir(parents=True, exist_ok=True)
        for earlier in self._slots.glob("*.csv"):
            earlier.unlink()
        for name, content in cfiv.time_slot_files(predicted, video.clock).items():
            (self.path / name).write_bytes(content)
        chart = timeline_svg({"predicted": predicted}, truth.slots if truth else None, video.clock)
        (self.path / "timeline.svg").write_text(chart, "utf-8")
        result.tracks.save(self.path / "boxes.npz")
        (self.path / "cuts.txt").unlink(missing_ok=True)
        if result.cuts is not None:
            (self.path / "cuts.txt").write_text("".join(f"{cut}\n" for cut in result.cuts))
        self._write_json("questions.json", as_entries(result.questions, video.clock))
        self._write_json(
            "run.json",
            {
                "video": {
                    "name": video.path.name,
                    "frames": video.clock.frames,
                    "duration": video.clock.duration,
                },
                "settings": replace(settings, finetune=result.finetune or settings.finetune).in_use(),
                "models": result.models,
                "device": result.device,
                "timings": result.timings,
                "epochs": [epoch._asdict() for epoch in result.recognition.epochs]
                if result.recognition
                else [],
                "notes": result.notes,
                "score": score.summary() if score else None,
                "slots": {who: [slot._asdict() for slot in slots] for who, slots in result.slots.items()},
            },
        )
        return score

    def _write_json(self, name: str, content: object) -> None:
        (self.path / name).write_text(json.dumps(content, indent=1) + "\n")
