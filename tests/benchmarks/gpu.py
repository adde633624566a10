"""A GPU beside the same machine's CPU: their times, and how far they agree. Run it on an idle machine."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import av

from annotations.formats import cfiv
from annotations.media.probe import probe
from tests.benchmarks.clips import Clip, made, print_table, ratios, toolkit
from tests.support import SHARED
from tracking.engine.models.choice import choose_models
from tracking.engine.models.runtime import processor_of, resolve_device
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import labelled_cast
from tracking.engine.run import track
from tracking.engine.settings import RunSettings

CLIP = Clip(SHARED / "clips" / "sitcom_three_scenes")
ROWS = {
    "context, the clip nine times": (RunSettings(), 9),
    "context": (RunSettings(), 1),
    "faces": (RunSettings("faces", finetune="off"), 1),
    "victer": (RunSettings("victer", finetune="off"), 1),
    "dvt": (RunSettings("dvt"), 1),
}


def repeated(times):
    def make(path):
        (listing := path.with_suffix(".txt")).write_text(f"file '{CLIP.video.path}'\n" * times)
        with av.open(listing, format="concat", options={"safe": "0"}) as parts, av.open(path, "w") as out:
            stream = out.add_stream_from_template(parts.streams.video[0])
            for packet in parts.demux(video=0):
                if packet.size:
                    packet.stream = stream
                    out.mux(packet)

    return probe(made(f"{times}-times.mp4", make))


def run_twice(device, settings, times):
    """Each run's seconds and timeline. The first loads the libraries and models, as `victer track` does."""
    video, started, runs = repeated(times), time.perf_counter(), []
    tools = Toolkit(choose_models("standard"), device)
    for _ in range(2):
        cast = labelled_cast(tools, cfiv.face_files(CLIP.folder / cfiv.FACES))
        lanes = track(video, cast, settings, tools, use_cache=False).lanes()
        runs.append((time.perf_counter() - started, lanes))
        started = time.perf_counter()
    return runs


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def compared(settings, times):
    runs = [run for device in ("cpu", "cuda") for run in in_new_process(run_twice, device, settings, times)]
    seconds, (_, on_cpu, on_gpu, again) = zip(*runs, strict=True)
    return [*(f"{each:.1f}" for each in seconds), ratios(on_cpu, on_gpu)[0], on_gpu == again]


def training_seconds(finetune):
    settings = RunSettings("faces", finetune=finetune)
    return track(CLIP.video, CLIP.cast, settings, toolkit(), use_cache=False).timings["Training"]


def main():
    if resolve_device("auto") == "cpu":
        print("\nThere is no GPU to measure.")
        return
    for method in ("context", "faces"):  # converts the models for the CPU
        in_new_process(run_twice, "cpu", RunSettings(method, finetune="off"), 1)
    print_table(
        f"Seconds on {processor_of('cpu')} and on {processor_of('cuda')}",
        ["Method", "CPU, first", "CPU, again", "GPU, first", "GPU, again", "IoU between them", "Repeats"],
        ([name, *compared(*row)] for name, row in ROWS.items()),
    )
    rows = [[finetune, f"{in_new_process(training_seconds, finetune):.0f}"] for finetune in ("full", "top")]
    print_table("Training on a GPU", ["--finetune", "Seconds"], rows)
