"""Each method at its defaults, on every clip."""

from tests.benchmarks.clips import clips, print_per_clip, ratios, toolkit
from tracking.engine.run import track
from tracking.engine.settings import METHODS, RunSettings


def main():
    for method, models in [*((method, "standard") for method in METHODS), ("context", "portable")]:
        results = [
            track(clip.video, clip.cast, RunSettings(method), toolkit(models)) for clip in clips(models)
        ]
        figures = [ratios(clip.truth, result.slots) for clip, result in zip(clips(), results, strict=True)]
        print_per_clip(f"{method} ({', '.join(results[0].models.values())})", figures)
