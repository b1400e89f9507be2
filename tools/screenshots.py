"""Takes pictures of a game's window by playing in it, as its file in `scenes` says. It needs no display.

python tools/screenshots.py                                  # docs/images/agents-view.png and the others
python tools/screenshots.py ctf --all DIR --size 800x600     # every view and dialog, to check a change by eye
"""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))

from tests.gui.driver import pygame  # noqa: E402


def main() -> None:
    games = sorted(path.stem for path in (ROOT / "tools" / "scenes").glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", choices=games, default="chess")
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every view here")
    parser.add_argument("--size", default="1600x900")
    parser.add_argument("--light", action="store_true", help="in the light theme")
    parser.add_argument("--large", action="store_true", help="with larger text")
    options = parser.parse_args()
    folder = options.all or ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    width, height = map(int, options.size.split("x"))
    scenes = importlib.import_module(f"scenes.{options.game}")

    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with (
        tempfile.TemporaryDirectory() as os.environ["AGENTCHESS_DATA"],
        scenes.window((width, height)) as user,
    ):
        user.session.settings.light, user.session.settings.large_text = options.light, options.large

        def shoot(name: str) -> None:
            if options.all or name in scenes.IN_THE_DOCS:
                user.idle(0.25)
                pygame.image.save(user.picture(), folder / f"{name}.png")
                print(folder / f"{name}.png")
            user.point((0, 0))

        for visit in scenes.ALL if options.all else scenes.FOR_THE_DOCS:
            visit(user, shoot)


if __name__ == "__main__":
    main()
