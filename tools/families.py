"""Checks six families against mpmath, far into their tails: `python tools/families.py [--write]`.

The oracle has textbook densities and cdfs at 60 digits, and integrates for the entropy and the moments. With `--write`
its answers become `tests/reference/tails.jsonl`.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

import mpmath as mp

from accuracy import PROGRAM, Number

DIGITS = 60
LEVELS = [1e-200, 1e-12, 0.03, 0.5, 0.9, 1 - 2**-40]
Case = dict[str, Any]


@dataclass
class Member:
    """A density with its two tails, where it is positive, places to try, and how many moments are finite."""

    density: Callable[[Number], Number]
    tails: Callable[[Number], tuple[Number, Number]]
    cuts: list[Number]
    places: list[float]
    moments: float = 4


def ladder(centre: Number, width: Number) -> list[Number]:
    return [centre + side * width * step for side in (-1, 1) for step in (0, 1, 3, 8, 40)]


def skewnormal(shape: Number, loc: Number, scale: Number) -> Member:
    def below(z: Number, a: Number) -> Number:
        """Φ(z) − 2·T(z, a) for z ≤ 0, as an integral that does not cancel."""
        start, width = max(a, 0), 1 / (abs(z) + z * z * max(a, 0) + 1 / (1 + abs(a)))
        cuts = {a, start, mp.inf} | {start + side * width * 4**power for power in range(-2, 8) for side in (-1, 1)}
        cuts |= {start + side * 4**power for power in range(12) for side in (-1, 1)}
        rest = mp.quad(
            lambda x: mp.exp(-z * z * (x * x - start**2) / 2) / (1 + x * x), sorted(x for x in cuts if x >= a)
        )
        return rest * mp.exp(-z * z * (1 + start**2) / 2) / mp.pi

    def tails(x: Number) -> tuple[Number, Number]:
        z = (x - loc) / scale
        side = below(z, shape) if z <= 0 else below(-z, -shape)
        return (side, 1 - side) if z <= 0 else (1 - side, side)

    near = [z / (1 + abs(shape)) for z in (-30, -1.1, -0.3, 0.9, 12)]
    return Member(
        lambda x: 2 * mp.npdf(x, loc, scale) * mp.ncdf(shape * (x - loc) / scale),
        tails,
        ladder(loc, scale) + ladder(loc, scale / (1 + abs(shape))),
        [float(loc + scale * z) for z in [*near, 0, 2.5 * mp.sign(shape), 35 * mp.sign(shape)]],
    )


def expmodnormal(mu: Number, sigma: Number, rate: Number) -> Member:
    def waiting(x: Number) -> Number:
        return mp.exp(rate * (mu - x) + (rate * sigma) ** 2 / 2) * mp.ncdf((x - mu) / sigma - rate * sigma)

    return Member(
        lambda x: rate * waiting(x),
        lambda x: (mp.ncdf(x, mu, sigma) - waiting(x), mp.ncdf(-x, -mu, sigma) + waiting(x)),
        ladder(mu, sigma) + [mu + waits / rate for waits in (1, 5, 30, 150)],
        [float(mu + sigma * z) for z in (-36, -9, -2.9, -0.5, 1, 8)] + [float(mu + 3 * sigma + 500 / rate)],
    )


def warped(shape: Number, loc: Number, scale: Number, is_gev: bool) -> Member:
    def power(x: Number) -> Number:
        return max(1 + shape * (x - loc) / scale, mp.mpf(10) ** -DIGITS) ** (-1 / shape) if is_gev or x > loc else 1

    def place(y: Number) -> Number:
        return loc + scale * mp.expm1(shape * y) / shape

    def density(x: Number) -> Number:
        return power(x) ** (shape + 1) * (mp.exp(-power(x)) if is_gev else 1) / scale

    def tails(x: Number) -> tuple[Number, Number]:
        return (mp.exp(-power(x)), -mp.expm1(-power(x))) if is_gev else (1 - power(x), power(x))

    far = 25 / abs(shape) if shape < 0 else 300 / (1 + shape)
    ys = [*((-6.2, -1) if is_gev else (1e-9, 0.01)), 0.4, 3, min(far, 300)]
    cuts = [*((-6, -3, -1.5) if is_gev else ()), *range(10), *range(10, 400 if shape > 0 else 110, 10)]
    kept = [place(y) for y in cuts if y * shape > -100]
    return Member(density, tails, kept, [float(place(y)) for y in ys], 0.7 / shape if shape > 0 else 4)


def loglogistic(shape: Number, scale: Number) -> Member:
    return Member(
        lambda x: shape / x * (x / scale) ** shape / (1 + (x / scale) ** shape) ** 2,
        lambda x: (1 / (1 + (scale / x) ** shape), 1 / (1 + (x / scale) ** shape)),
        [scale * mp.exp(y / shape) for y in range(-90, 300, 3)],
        [float(scale * mp.exp(y / (1 + shape))) for y in (-100, -20, -1, 0.5, 30, 400)],
        0.7 * shape,
    )


def shape_of(mean_of: Callable[[Callable[[Number], Number]], Number], orders: float) -> dict[str, Number]:
    """As many of the four moments as there are."""
    mean = mean_of(lambda x: x)
    central = cache(lambda order: mean_of(lambda x: (x - mean) ** order))
    moments: dict[str, Callable[[], Number]] = {
        "mean": lambda: mean,
        "variance": lambda: central(2),
        "skewness": lambda: central(3) / central(2) ** 1.5,
        "excess_kurtosis": lambda: central(4) / central(2) ** 2 - 3,
    }
    return {key: value() for order, (key, value) in enumerate(moments.items(), 1) if order <= orders}


def continuous(member: Member) -> Iterator[tuple[list[str], dict[str, Number]]]:
    density, cuts = cache(member.density), sorted(set(member.cuts))

    def mean_of(function: Callable[[Number], Number]) -> Number:
        return mp.quad(lambda x: density(x) * function(x), cuts, maxdegree=5)

    yield [], {"entropy": mean_of(lambda x: -mp.log(density(x)))} | shape_of(mean_of, member.moments)
    for x in member.places:
        below, above = member.tails(mp.mpf(x))
        yield ["--at", repr(x)], {"surprisal": -mp.log(density(mp.mpf(x))), "cdf": below, "sf": above}


def quantile(member: Member, level: float) -> Number:
    """By bisection on asinh of a multiple of x, which reaches every size in few steps."""
    side, unit = int(level > 0.5), mp.mpf(10) ** -300
    ends = [mp.asinh(end / unit) for end in (min(*member.cuts, *member.places), max(member.cuts))]
    for _ in range(68):
        middle = (ends[0] + ends[1]) / 2
        tail = member.tails(unit * mp.sinh(middle))[side]
        ends[tail < 1 - mp.mpf(level) if side else tail > level] = middle
    return unit * mp.sinh(ends[0])


def zipoisson(rate: Number, zero: Number) -> Iterator[tuple[list[str], dict[str, Number]]]:
    count = int(rate + 60 * mp.sqrt(rate) + 300)
    masses = [zero * (k == 0) + (1 - zero) * mp.exp(-rate) * rate**k / mp.factorial(k) for k in range(count)]

    def mean_of(function: Callable[[Number], Number]) -> Number:
        return mp.fsum(mass * function(k) for k, mass in enumerate(masses))

    entropies = {"entropy": mean_of(lambda k: -mp.log(masses[k])), "min_entropy": -mp.log(max(masses))}
    yield [], entropies | shape_of(mean_of, 4)
    for k in (0, 1, int(rate) + 2, int(rate + 20 * mp.sqrt(rate)) + 10):
        yield ["--at", str(k)], {"density": masses[k], "cdf": mp.fsum(masses[: k + 1]), "sf": mp.fsum(masses[k + 1 :])}
    for level in LEVELS[1:]:
        yield ["--quantile", repr(level)], {"quantile": next(k for k in range(count) if sum(masses[: k + 1]) >= level)}


LAWS: dict[str, Callable[..., Member]] = {
    "skewnormal": skewnormal,
    "expmodnormal": expmodnormal,
    "gev": lambda shape, loc, scale: warped(shape, loc, scale, True),
    "genpareto": lambda shape, loc, scale: warped(shape, loc, scale, False),
    "loglogistic": loglogistic,
}
MEMBERS: dict[str, list[tuple[float, ...]]] = {
    "skewnormal": [(4, 0, 1), (-0.7, 2, 0.5), (1e-3, 0, 1), (1, 0, 1), (-3000, 0, 2)],
    "expmodnormal": [(0, 1, 0.5), (400, 32, 2**-7), (0, 1, 1e-6), (-1, 0.5, 300), (0, 1, 2)],
    "gev": [(0.15, 0, 1), (-0.3, 10, 3), (1e-9, 0, 1), (-0.004, 0, 1), (1.5, 0, 2), (-1.25, 0, 1)],
    "genpareto": [(0.15, 0, 1), (-0.3, 0, 3), (-1e-9, 0, 1), (2.5, 0, 0.5), (-2, 0, 1), (0.4, 100, 8)],
    "loglogistic": [(6, 1), (0.5, 3), (1, 1), (200, 0.25), (3, 40)],
    "zipoisson": [(4, 0.3), (0.01, 0.999), (300, 1e-9), (25, 0.6)],
}


def measured(arguments: list[str], keys: list[str]) -> Any:
    flags = ["--json", "--unit", "nats", "--only", ",".join(keys)]
    return json.loads(subprocess.check_output([PROGRAM, *arguments, *flags]))["values"]


def cases(job: tuple[str, tuple[float, ...]]) -> list[Case]:
    mp.mp.dps = DIGITS
    name, parameters = job[0], [mp.mpf(value) for value in job[1]]
    text = f"{name}({', '.join(map(repr, job[1]))})"
    if name in LAWS:
        member = LAWS[name](*parameters)
        levels = [
            level
            for level in LEVELS[name == "genpareto" :]
            if level > member.tails(mp.mpf(min(*member.cuts, *member.places)))[0]
        ]
        quantiles = [(["--quantile", repr(level)], {"quantile": quantile(member, level)}) for level in levels]
        found = [*continuous(member), *quantiles]
    else:
        found = list(zipoisson(*parameters))
    return [
        {"args": ["measure", text, *flags], "expect": {key: float(value) for key, value in values.items()}, "abs": 0}
        for flags, values in found
    ]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        jobs = [(name, own) for name, members in MEMBERS.items() for own in members]
        wanted = [case for found in pool.map(cases, jobs) for case in found]
    errors, faults = dict[str, list[float]](), 0
    for case in wanted:
        for key, own in measured(case["args"], list(case["expect"])).items():
            truth = case["expect"][key]
            gap = abs(own["value"] - truth) if isinstance(own["value"], (int, float)) else float("inf")
            errors.setdefault(case["args"][1].split("(")[0], []).append(
                0 if "error" in own else gap / (abs(truth) or 1)
            )
            if gap > own.get("error", 1e-11 * abs(truth)) + 2e-15 * abs(truth):
                faults += 1
                print(*case["args"], f"{key}: {own} against {truth}")
            case |= {"rel": 1e-3} if own.get("error", 0) > 1e-9 * abs(truth) else {}
    for name, own in errors.items():
        print(f"{name:14} {len(own):4} values, worst error of an exact one {max(own):.0e}")
    print(f"{faults} values are unknown, outside their own bound, or called exact and wrong by 1e-11")
    if "--write" in sys.argv:
        lines = [json.dumps(case, separators=(",", ":")) + "\n" for case in wanted]
        (PROGRAM.parents[2] / "tests/reference/tails.jsonl").write_text("".join(lines))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
