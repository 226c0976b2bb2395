"""Makes every picture in `screenshots/` from the real program: `python tools/screenshots.py [NAME…]`.

It needs the DejaVu Sans Mono font.
"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from terminal import Session

ROOT = Path(__file__).parent.parent


@dataclass
class Shot:
    """The program's arguments, and the steps that lead to the screen."""

    name: str
    arguments: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    size: tuple[int, int] = (120, 36)
    palette: str = "dark"


SHOTS = [
    Shot("explore", steps=("d",)),
    Shot("small", size=(80, 24)),
    Shot("small-light", ("binomial(12, 0.3)", "poisson(4)"), size=(80, 24), palette="light"),
    Shot(
        "large-light", ("mix(2: normal(-2, 0.7), 3: normal(1.5, 1))", "studentt(4, 0, 2)"), ("d d",), (160, 50), "light"
    ),
    Shot(
        "working",
        ("{sun: 1/2, cloud: 1/4, rain: 1/8, snow: 1/8}", "{sun: 1, cloud: 1, rain: 1, snow: 1}"),
        ("w",),
        (80, 24),
    ),
    Shot(
        "sweep",
        ("mix(1: normal(-2, 0.6), 1: normal(2, 0.6))", "normal(1, 0.8)"),
        (":measure kl_reverse", "down " * 6, ":view sweep"),
    ),
    Shot("transform", ("normal(0, 0.6)", "exp(normal(0, 0.6))"), (":view transform", "d")),
    Shot("data", ("@cafe.csv",), ("down down down",)),
    Shot("drift", ("@cafe.csv", "@cafe-later.csv")),
    Shot("joint", steps=("3",), size=(80, 24)),
    Shot("codes", ("{sun: 8, cloud: 4, rain: 3, fog: 1}", "{sun: 1, cloud: 2, rain: 4, fog: 3}"), (":view codes",)),
    Shot("chain", steps=("4",), size=(80, 24), palette="light"),
    Shot("learnt", steps=("4 p letters enter",), size=(80, 24)),
    Shot("rank", ("@mail.csv",), ("T", "down"), (100, 18)),
    Shot("loss", ("@mail.csv",), ("C score enter", "down"), (100, 28)),
    Shot("model", ("@mail.csv",), (":model spam --ignore id", "down down down right"), (100, 28)),
    Shot("exponential", ("poisson(3)", "poisson(6)"), (":view exponential",)),
    Shot("maxent", steps=("5 p translations enter",), size=(100, 28)),
    Shot("bayes", steps=("6", "space " * 12, "t"), size=(100, 28)),
    Shot("multi", steps=("7", "c " + "right " * 10)),
    Shot("given", steps=(":scene given",)),
    Shot("simplex", steps=(":multi dirichlet([2, 3, 5])",)),
    Shot("sphere", steps=(":multi vmf([0, 0.6, 0.8], 20)",)),
    Shot("shell", steps=(":scene shell, dimension=100",)),
    Shot("lesson", ("lesson", "directions"), (">",), (80, 24)),
    Shot("lessons", steps=("8", "down"), size=(80, 24)),
    Shot("presenting", ("--present", "--theme", "contrast-light"), ("G", "L L"), (100, 30), "light"),
    Shot("ascii", ("--ascii",), ("right",), (80, 24)),
]


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    for shot in SHOTS:
        if shot.name in sys.argv[1:] or len(sys.argv) == 1:
            session = Session([str(ROOT / "target/release/entroscope"), *shot.arguments], shot.size, ROOT)
            for step in shot.steps:
                session.send(step)
            session.picture(shot.palette).quantize(128).save(ROOT / f"screenshots/{shot.name}.png", optimize=True)
            session.close()


if __name__ == "__main__":
    main()
