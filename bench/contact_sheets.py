#!/usr/bin/env python3
"""Renders every glTF model under a folder with validation on, and lays the pictures out on sheets for the eye.

A model is shown beside its references if it has any: the thumbnails of the Khronos asset generator, found through each
Manifest.json, or the renders that reference-renders/scenarios.json lists. Needs ImageMagick and DejaVu Sans.

Exits with 1 if any run ended other than by drawing the model or refusing it.
"""
import argparse
import json
import math
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

REFUSED = 2  # highvane's exit status for bad input.
# For each kind of sheet: the side of a tile in pixels, and the columns and rows of models.
LAYOUTS = {"generator": (144, 6, 7), "reference": (300, 2, 4), "plain": (200, 9, 6)}
LABEL_LETTERS = 24  # As many as fit under the smallest tile.
REFERENCE_RENDERERS = ("gltf-sample-viewer", "blender-cycles")


@dataclass
class Shot:
    sheet: str
    options: list[str] = field(default_factory=list)
    references: list[Path] = field(default_factory=list)
    aspect: float = 1


def camera(eye, target, fov):
    return [f"--eye={','.join(map(str, eye))}", f"--target={','.join(map(str, target))}", f"--fov={fov}"]


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def generator_shots(data):
    for manifest in data.rglob("Manifest.json"):
        for entry in read_json(manifest)["models"]:
            model = manifest.parent / entry["fileName"]
            thumbnails = sorted(manifest.parent.glob(f"Figures/Thumbnails/{model.stem}.*"))
            if thumbnails:
                yield model, Shot("generator", camera(entry["camera"]["translation"], (0, 0, 0), 45), thumbnails[:1])


def reference_shots(data):
    for listing in data.glob("reference-renders/scenarios.json"):
        for scenario in read_json(listing)["scenarios"]:
            orbit, size = scenario["orbit"], scenario["dimensions"]
            theta, phi = math.radians(orbit["theta"]), math.radians(orbit["phi"])
            back = (math.sin(phi) * math.sin(theta), math.cos(phi), math.sin(phi) * math.cos(theta))
            eye = [scenario["target"][axis] + orbit["radius"] * step for axis, step in zip("xyz", back)]
            # Aimed from the eye, since an orbit of radius 0 stands on its own target.
            options = camera(eye, [place - step for place, step in zip(eye, back)], scenario["verticalFoV"])
            # The references have this tone curve. Their light is a quarter turn about +Y from the prefiltered file's.
            options += ["--set", "tonemap=aces"]
            options += ["--environment", str(data / "environments" / f"{scenario['lighting']}_ibl.ktx")]
            options += ["--environment-background" if scenario["renderSkybox"] else "--transparent"]
            references = [listing.parent / scenario["images"][name] for name in REFERENCE_RENDERERS]
            model = (listing.parent / scenario["model"]).resolve()
            yield model, Shot("reference", options, references, size["width"] / size["height"])


def render(program, model, shot, picture):
    side = LAYOUTS[shot.sheet][0]
    size = f"{round(side * min(shot.aspect, 1))}x{round(side / max(shot.aspect, 1))}"
    command = [program, "render", model, "-o", picture, "--size", size, "--set", "msaa=4", "--validate", *shot.options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)


def write_sheets(kind, groups, output):
    """Each group is one model's (label, picture) tiles, which stay side by side."""
    side, columns, rows = LAYOUTS[kind]
    for number, first in enumerate(range(0, len(groups), columns * rows), start=1):
        command = ["montage", "-background", "#ccc", "-font", "DejaVu-Sans", "-pointsize", "10"]
        for group in groups[first:first + columns * rows]:
            for label, picture in group:
                command += ["-label", label[-LABEL_LETTERS:].replace("%", "%%")]
                command += [f"{picture}[0]"]  # Of an animation, the first frame.
        command += ["-tile", f"{columns * len(groups[0])}x", "-geometry", f"{side}x{side}+2+2"]
        subprocess.run([*command, output / f"{kind}-{number}.png"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of models")
    parser.add_argument("program", help="the highvane program")
    parser.add_argument("output", type=Path, help="the folder for the sheets")
    arguments = parser.parse_args()
    data, output = arguments.data.resolve(), arguments.output
    models = sorted(path for path in data.rglob("*") if path.suffix.lower() in (".gltf", ".glb"))
    if not models:
        parser.error(f"{data}: no .gltf or .glb file")
    (output / "pictures").mkdir(parents=True, exist_ok=True)

    shots = dict([*generator_shots(data), *reference_shots(data)])
    sheets = defaultdict(list)
    counts = {"rendered": 0, "refused": 0, "failed": 0}
    for number, model in enumerate(models):
        shot = shots.get(model, Shot("plain"))
        picture = output / "pictures" / f"{number:03}.png"
        run = render(arguments.program, model, shot, picture)
        outcome = {0: "rendered", REFUSED: "refused"}.get(run.returncode, "failed")
        counts[outcome] += 1
        if run.returncode or run.stderr:
            print(f"{outcome} {model.relative_to(data)}\n    {run.stderr.strip()}", flush=True)
        if not run.returncode:
            sheets[shot.sheet].append([(model.stem, picture), *((path.stem, path) for path in shot.references)])

    for kind, groups in sheets.items():
        write_sheets(kind, groups, output)
    print(f"{len(models)} models:", ", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
