"""`context` on every clip, with each set of models. The `papers` part has the other methods."""

from tests.benchmarks.clips import clips, print_per_clip, ratios, toolkit
from tracking.engine.run import track
from tracking.engine.settings import RunSettings


def main():
    for models in ("standard", "portable"):
        results = [track(clip.video, clip.cast, RunSettings(), toolkit(models)) for clip in clips(models)]
        figures = [
            ratios(clip.truth, result.slots) for clip, result in zip(clips(models), results, strict=True)
        ]
        print_per_clip(f"context ({', '.join(results[0].models.values())})", figures)
