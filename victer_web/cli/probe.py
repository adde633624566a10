import json
from pathlib import Path

import click


@click.command()
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def probe(video: Path, as_json: bool) -> None:
    """Print a video's frame count, displayed size and duration in seconds."""
    from annotations.media.probe import probe

    file = probe(video)
    facts = {
        "frames": file.clock.frames,
        "width": file.width,
        "height": file.height,
        "duration": round(file.clock.duration, 6),
    }
    click.echo(json.dumps(facts) if as_json else "\n".join(f"{key:9}{value}" for key, value in facts.items()))
