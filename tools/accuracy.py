"""Checks random pairs against mpmath: `python tools/accuracy.py [PAIRS [SEED]]`.

The oracle shares no code with the program. It integrates textbook densities at 30 digits, in pieces cut at a ladder of
distances from every place that either density marks, and at the crossings of the two.
"""

import json
import math
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import mpmath as mp

mp.mp.dps = 30
PROGRAM = Path(__file__).parent.parent / "target/release/entroscope"
ALPHA = 0.3
Number = Any


@dataclass
class Law:
    """An expression with its log density, the places that it marks, and where it starts and ends."""

    text: str
    log: Callable[[Number], Number]
    marks: list[float]
    low: float = -math.inf
    high: float = math.inf

    def at(self, x: Number) -> Number:
        return self.log(x) if self.low < x < self.high else -mp.inf


def probit(x: Number) -> Number:
    """ln Φ(x). So far out that mpmath gives up, the first terms of its series have every digit."""
    if abs(x) < 1e9:
        return mp.log(mp.ncdf(x))
    return 0 if x > 0 else -x * x / 2 - mp.log(-x * mp.sqrt(2 * mp.pi))


def family(rng: random.Random) -> Law:
    a, b = (float(f"{math.exp(rng.uniform(-0.9, 2.5)):.3g}") for _ in range(2))
    m, s = round(rng.gauss(0, 3), 2), float(f"{math.exp(rng.uniform(-3, 3)):.3g}")
    ln, gamma, big_a, big_b, big_s = mp.log, mp.loggamma, mp.mpf(a), mp.mpf(b), mp.mpf(s)

    def located(name: str, shape: Callable[[Number], Number]) -> Law:
        return Law(f"{name}{m}, {s})", lambda x: shape((x - m) / s) - ln(s), [m])

    def scaled(text: str, shape: Callable[[Number], Number], centre: float) -> Law:
        return Law(text, lambda x: shape(x / s) - ln(s), [0, centre * s], 0)

    student = gamma((big_a + 1) / 2) - gamma(big_a / 2) - ln(big_a * mp.pi) / 2
    return rng.choice(
        [
            located("normal(", lambda z: -z * z / 2 - ln(2 * mp.pi) / 2),
            located("cauchy(", lambda z: -ln(mp.pi * (1 + z * z))),
            located("laplace(", lambda z: -abs(z) - ln(2)),
            located("logistic(", lambda z: -abs(z) - 2 * mp.log1p(mp.exp(-min(abs(z), 1000)))),
            located(f"studentt({a}, ", lambda z: student - (big_a + 1) / 2 * mp.log1p(z * z / a)),
            scaled(f"1/gamma({a}, {s})", lambda z: -(big_a + 1) * ln(z) - 1 / z - gamma(a), 1 / a),
            scaled(f"{s}*gamma({a}, 1)", lambda z: (big_a - 1) * ln(z) - z - gamma(a), a),
            scaled(f"weibull({a}, {s})", lambda z: ln(a) + (big_a - 1) * ln(z) - z**a, 1),
            scaled(f"{s}*exp(normal(0, 1/{a}))", lambda z: ln(a / z) - (a * ln(z)) ** 2 / 2 - ln(2 * mp.pi) / 2, 1),
            scaled(
                f"invgaussian({s}, {a}*{s})", lambda z: ln(a / (2 * mp.pi * z**3)) / 2 - a * (z - 1) ** 2 / 2 / z, 1
            ),
            scaled(
                f"{s}*f(2*{a}, 2*{b})",
                lambda z: a * ln(z * a / b) - ln(z) - (big_a + b) * mp.log1p(z * a / b) - ln(mp.beta(a, b)),
                1,
            ),
            located(
                f"skewnormal({a - 2:.3f}, ", lambda z: -z * z / 2 + ln(2 / mp.pi) / 2 + probit(round(a - 2, 3) * z)
            ),
            Law(
                f"emg({m}, {s}, {a})",
                lambda x: ln(a) + a * (m - x + big_a * s * s / 2) + probit((x - m) / s - big_a * s),
                [m],
            ),
            scaled(f"gev(0.25, 4*{s}, {s})", lambda z: -5 * ln(z / 4) - (z / 4) ** -4, 4),
            scaled(f"genpareto({a}/8, 0, {s})", lambda z: -(8 / big_a + 1) * mp.log1p(big_a / 8 * z), 1),
            scaled(f"loglogistic({a}, {s})", lambda z: ln(a) + (big_a - 1) * ln(z) - 2 * mp.log1p(z**a), 1),
            Law(f"pareto({a}, {s})", lambda x: ln(a) + a * ln(big_s) - (big_a + 1) * ln(x), [s], s),
            Law(
                f"beta({a}, 1 + {b})",
                lambda x: (big_a - 1) * ln(x) + b * ln(1 - x) - ln(mp.beta(a, big_b + 1)),
                [0, 1],
                0,
                1,
            ),
        ]
    )


def law(rng: random.Random) -> Law:
    first, second = family(rng), family(rng)
    if rng.random() < 0.7:
        return first

    def log(x: Number) -> Number:
        low, high = sorted([first.at(x) - mp.log(4), second.at(x) + mp.log(0.75)])
        return high + mp.log1p(mp.exp(low - high)) if low > high - 200 else high

    return Law(f"mix(1: {first.text}, 3: {second.text})", log, first.marks + second.marks)


def oracle(p: Law, q: Law, keys: list[str]) -> dict[str, tuple[float, float]]:
    """Each key's value, with the oracle's own error."""
    logs = cache(lambda x: (p.at(x), q.at(x)))

    def density(log: Number) -> Number:
        return mp.exp(log) if log > -1e6 else mp.mpf(0)

    def overlap(a: Number, b: Number) -> Number:
        return density(ALPHA * a + (1 - mp.mpf(ALPHA)) * b)

    def js(a: Number, b: Number) -> Number:
        middle = (density(a) + density(b)) / 2
        return sum(density(own) * (own - mp.log(middle)) for own in (a, b) if density(own)) / 2

    terms: dict[str, Callable[[Number, Number], Number]] = {
        "kl": lambda a, b: density(a) * (a - b) if density(a) else 0,
        "cross_entropy": lambda a, b: -density(a) * b if density(a) else 0,
        "js": js,
        "hellinger_squared": lambda a, b: (density(a / 2) - density(b / 2)) ** 2 / 2,
        "total_variation": lambda a, b: abs(density(a) - density(b)) / 2,
        "alpha": lambda a, b: (
            (ALPHA * density(a) + (1 - mp.mpf(ALPHA)) * density(b) - overlap(a, b)) / ALPHA / (1 - mp.mpf(ALPHA))
        ),
    }
    marks = sorted({mp.mpf(mark) for mark in p.marks + q.marks})
    steps = [mp.mpf(4) ** power for power in range(-6, 7)] + [mp.mpf(10) ** power for power in (6, 9, 14, 22, 35, 60)]
    cuts = {
        mark + side * step for mark in marks for step in steps for side in (-1, 1) if step < 1e4 or mark == marks[0]
    }
    cuts |= set(marks) | {mp.mpf(10) ** -power for power in (6, 9, 14, 22, 35, 60)}
    fine = [left + (right - left) * share / 8 for left, right in pairwise(sorted(cuts)) for share in range(8)]
    for left, right in pairwise(fine):
        if (side := logs(left)[0] > logs(left)[1]) != (logs(right)[0] > logs(right)[1]):
            for _ in range(70):
                middle = (left + right) / 2
                left, right = (middle, right) if (logs(middle)[0] > logs(middle)[1]) == side else (left, middle)
            cuts.add(right)
    pieces = [-mp.inf, *sorted(cuts), mp.inf]
    found = {key: mp.quad(lambda x, key=key: terms[key](*logs(x)), pieces, error=True, maxdegree=5) for key in keys}
    return {key: (float(value), float(error)) for key, (value, error) in found.items()}


def check(seed: int) -> list[tuple[str, float, bool, str]]:
    """For each finite value that the oracle is sure of: its key, its relative error, and whether its own bound holds."""
    rng = random.Random(seed)
    p, q = law(rng), law(rng)
    keys = "kl,cross_entropy,js,hellinger_squared,total_variation,alpha"
    flags = ["--json", "--unit", "nats", "--alpha", str(ALPHA), "--only", keys]
    values = json.loads(subprocess.check_output([PROGRAM, "compare", p.text, q.text, *flags]))["values"]
    found = [(key, math.inf, False, f"'{p.text}' '{q.text}'") for key, own in values.items() if own["value"] is None]
    finite = [key for key, own in values.items() if isinstance(own["value"], (int, float))]
    for key, (truth, doubt) in oracle(p, q, finite).items():
        gap = abs(values[key]["value"] - truth)
        if doubt < 1e-16 * abs(truth):
            bound = values[key].get("error", 1e-12 * abs(truth)) + 4e-16 * abs(truth)
            found.append((key, gap / abs(truth), gap <= bound, f"'{p.text}' '{q.text}': {values[key]} against {truth}"))
    return found


def main() -> None:
    count, first = (int(sys.argv[index]) if len(sys.argv) > index else (200, 0)[index - 1] for index in (1, 2))
    with ProcessPoolExecutor() as pool:
        results = [result for found in pool.map(check, range(first, first + count)) for result in found]
    for key in dict.fromkeys(result[0] for result in results):
        errors = sorted(result[1] for result in results if result[0] == key)
        print(f"{key:18} {len(errors):4} values, median error {errors[len(errors) // 2]:.0e}, worst {errors[-1]:.0e}")
    faults = [f"{key} of {what}" for key, error, bounded, what in results if not bounded or error > 1e-9]
    print(
        *faults,
        f"{len(faults)} of {len(results)} values are unknown, outside their own bound or wrong by 1e-9",
        sep="\n",
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
