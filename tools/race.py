"""Races the program against numpy, scipy, polars, DuckDB and scikit-learn: `python tools/race.py [WORD]`.

Our whole process is timed against the peer warm and without its imports, each by the best of several runs, and the
answers have to agree. WORD picks a group: divergences, draws, columns, distances, kernel, fits, ranking or model.
"""

import json
import math
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import numpy as np
import polars as pl
from scipy import integrate, optimize, stats
from sklearn.feature_selection import mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import OneHotEncoder

ROOT = Path(__file__).parent.parent
PROGRAM = ROOT / "target/release/entroscope"
RNG = np.random.default_rng(1)
Answer = list[float]
Timed = tuple[float, Answer]
# A name, our time and answer, each peer's or its way to the answer, and the relative tolerance between them.
Race = tuple[str, Timed, Mapping[str, Timed | Callable[[], Answer]], float]
T = TypeVar("T")


def best(work: Callable[[], T], prepare: Callable[[], None] = lambda: None) -> tuple[float, T]:
    """The least time of up to a second's worth of runs, after one that warms up."""
    answer, times, start = work(), list[float](), time.perf_counter()
    while len(times) < 2 or time.perf_counter() - start < 1:
        prepare()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times), answer


def report(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([PROGRAM, *map(str, arguments), "--json", "--unit", "nats"]))


def ours(keys: str, *arguments: object) -> Timed:
    return best(lambda: [own["value"] for own in report(*arguments, "--only", keys)["values"].values()])


def divergences(_: Path) -> Iterator[Race]:
    p, q = stats.gamma(3), stats.lognorm(0.5, scale=math.e)

    def scipy() -> Answer:
        def integral(term: Callable[[Any], Any], cuts: list[float]) -> float:
            edges = np.array([0, *cuts, np.inf])
            return float(integrate.tanhsinh(term, edges[:-1], edges[1:], rtol=1e-10).integral.sum())

        def crossings(gap: Callable[[Any], Any]) -> list[float]:
            grid = np.geomspace(0.1, 40, 30)
            return [optimize.brentq(gap, grid[i], grid[i + 1]) for i in np.flatnonzero(np.diff(np.sign(gap(grid))))]

        def js(x: Any) -> Any:
            a, b = p.logpdf(x), q.logpdf(x)
            middle = np.logaddexp(a, b) - math.log(2)
            return (np.exp(a) * (a - middle) + np.exp(b) * (b - middle)) / 2

        return [
            integral(lambda x: p.pdf(x) * (p.logpdf(x) - q.logpdf(x)), []),
            integral(lambda x: q.pdf(x) * (q.logpdf(x) - p.logpdf(x)), []),
            integral(js, []),
            math.sqrt(integral(lambda x: (np.sqrt(p.pdf(x)) - np.sqrt(q.pdf(x))) ** 2 / 2, [])),
            integral(lambda x: abs(p.pdf(x) - q.pdf(x)) / 2, crossings(lambda x: p.logpdf(x) - q.logpdf(x))),
            integral(lambda x: abs(p.sf(x) - q.sf(x)), crossings(lambda x: p.sf(x) - q.sf(x))),
        ]

    keys = "kl,kl_reverse,js,hellinger,total_variation,wasserstein"
    process = ours(keys, "compare", "gamma(3,1)", "lognormal(1,0.5)")
    yield "six divergences, process", process, {"scipy": scipy}, 1e-8
    printed = subprocess.check_output(["cargo", "bench", "-q", "--bench", "library"], cwd=ROOT, text=True)
    yield (
        "six divergences, library",
        (float(re.findall(r"six keys (\d+)", printed)[0]) / 1e6, process[1]),
        {"scipy": scipy},
        1e-8,
    )


def columns(folder: Path) -> Iterator[Race]:
    count, path = 5_000_000, folder / "rows.csv"
    labels = np.array([f"city{index}" for index in range(200)])
    table = {
        "id": np.arange(count),
        "city": labels[np.minimum(RNG.zipf(1.3, count), 200) - 1],
        "ms": RNG.gamma(2, 30, count).round(3),
        "status": RNG.choice([200, 404, 500], count),
        "score": RNG.normal(size=count).round(4),
        "flag": RNG.choice(["yes", "no"], count),
    }
    pl.DataFrame(table).write_csv(path)
    entropy = {
        "polars": lambda: [stats.entropy(pl.scan_csv(path).group_by("city").len().collect()["len"])],
        "DuckDB": lambda: [duckdb.execute(f"SELECT entropy(city) * ln(2) FROM '{path}'").fetchall()[0][0]],
    }
    yield "entropy of labels, 5M rows", ours("entropy", "measure", f"{path}:city"), entropy, 1e-9
    moments = {
        "polars": lambda: list(pl.scan_csv(path).select(a=pl.col("ms").mean(), b=pl.col("ms").var()).collect().row(0)),
        "DuckDB": lambda: list(duckdb.execute(f"SELECT avg(ms), var_samp(ms) FROM '{path}'").fetchall()[0]),
    }
    yield "mean and variance, 5M rows", ours("mean,variance", "measure", f"{path}:ms"), moments, 1e-9


def draws(folder: Path) -> Iterator[Race]:
    """Both sides write a new .npy file. Their draws differ, so what has to agree is the mean and the deviation."""
    count, path, rng = 20_000_000, folder / "draws.npy", np.random.Generator(np.random.SFC64(1))
    weights = RNG.integers(1, 100, 1000)
    samplers: dict[str, Callable[[], Any]] = {
        "normal(5, 2)": lambda: rng.normal(5, 2, count),
        "gamma(2.5, 1)": lambda: rng.standard_gamma(2.5, count),
        "beta(2, 5)": lambda: rng.beta(2, 5, count),
        "poisson(12)": lambda: rng.poisson(12, count),
        "binomial(40, 0.3)": lambda: rng.binomial(40, 0.3, count),
        str(weights.tolist()): lambda: rng.choice(1000, count, p=weights / weights.sum()),
    }

    def timed(write: Callable[[], object]) -> Timed:
        seconds, _ = best(write, prepare=lambda: path.unlink(missing_ok=True))
        values = np.load(path)
        return seconds, [len(values), values.mean(), values.std()]

    for text, sampler in samplers.items():
        command = [str(PROGRAM), "sample", text, "-n", str(count), "--seed", "1", "-o", str(path)]
        own = timed(partial(subprocess.run, command, check=True, stderr=subprocess.DEVNULL))
        peer = timed(partial(lambda sampler: np.save(path, sampler()), sampler))
        yield f"20M draws, {'table of 1,000' if '[' in text else text.split('(')[0]}", own, {"numpy": peer}, 2e-3


def saved(folder: Path, *samples: Any) -> list[Path]:
    paths = [folder / f"{index}.npy" for index in range(len(samples))]
    for path, sample in zip(paths, samples, strict=True):
        np.save(path, sample)
    return paths


def distances(folder: Path) -> Iterator[Race]:
    paths = saved(folder, RNG.normal(size=3_000_000), RNG.standard_t(8, 3_000_000))

    def scipy() -> Answer:
        a, b = map(np.load, paths)
        return [stats.wasserstein_distance(a, b), stats.ks_2samp(a, b, method="asymp").statistic]

    yield "Wasserstein and KS, 2 × 3M", ours("wasserstein,ks", "compare", *paths), {"scipy": scipy}, 1e-9


def kernel(folder: Path) -> Iterator[Race]:
    a, b = RNG.normal(size=(10_000, 1)), RNG.laplace(0.2, 1, (10_000, 1))

    def means() -> Answer:
        within, other, across = (rbf_kernel(x, y, gamma=0.5).mean() for x, y in ((a, a), (b, b), (a, b)))
        return [math.sqrt(within + other - 2 * across)]

    paths = saved(folder, a[:, 0], b[:, 0])
    yield "MMD, 2 × 10,000", ours("mmd", "compare", *paths, "--bandwidth", 1), {"scikit-learn": means}, 1e-7


def fits(folder: Path) -> Iterator[Race]:
    values = RNG.gamma(2.5, 3, 100_000)
    free = {
        "normal": "norm",
        "t": "t",
        "cauchy": "cauchy",
        "laplace": "laplace",
        "logistic": "logistic",
        "gumbel": "gumbel_r",
    }
    positive = {
        "gamma": "gamma",
        "weibull": "weibull_min",
        "lognormal": "lognorm",
        "invgamma": "invgamma",
        "exponential": "expon",
        "invgaussian": "invgauss",
    }
    fitted: list[tuple[Any, tuple[float, ...]]] = []

    def scipy() -> Answer:
        laws = [
            (getattr(stats, name), {"floc": 0} if own in positive else {}) for own, name in (free | positive).items()
        ]
        latest = [(law, law.fit(values, **fixed)) for law, fixed in laws]
        if fitted:
            return []
        fitted.extend(latest)
        return sorted(float(law.logpdf(values, *parameters).sum()) for law, parameters in fitted)

    def program() -> Answer:
        rows = report("fit", path, "--families", ",".join(free | positive))["rows"]
        return sorted(row["values"]["log_likelihood"]["value"] for row in rows)

    (path,) = saved(folder, values)
    yield "fit of 12 families, 100,000", best(program), {"scipy": scipy}, 1e-6


def ranking(folder: Path) -> Iterator[Race]:
    """The two estimate in different ways, so what has to agree is the order of the columns."""
    target, path = RNG.integers(0, 2, 100_000), folder / "features.csv"
    features = (RNG.normal(size=(100_000, 6)) + np.outer(target, [0.8, 0.3, 1.6, 0, 1.2, 0.55])).round(6)
    pl.DataFrame({f"x{index}": own for index, own in enumerate(features.T)} | {"y": target}).write_csv(path)

    def program() -> Answer:
        return [float(row["name"][1:]) for row in report("rank", path, "--target", "y")["rows"]]

    def neighbours() -> Answer:
        return list(np.argsort(-mutual_info_classif(features, target, n_jobs=2, random_state=1)))

    yield "rank, 100,000 × 6", best(program), {"scikit-learn": neighbours}, 0


def model(folder: Path) -> Iterator[Race]:
    """The peer is given its matrix ready made, and stops at the loosest tolerance that gets the loss to 1e-5."""
    count, classes, path = 20_000, 4, folder / "labels.csv"
    codes = np.column_stack([RNG.choice(size, count, p=RNG.dirichlet([2] * size)) for size in RNG.integers(3, 13, 15)])
    matrix = OneHotEncoder().fit_transform(codes)
    logits = matrix @ RNG.normal(0, 0.5, (matrix.shape[1], classes))
    target = (logits + RNG.gumbel(size=logits.shape)).argmax(axis=1)
    columns = {f"x{index}": own for index, own in enumerate(codes.T)} | {"y": target}
    pl.DataFrame({name: [f"v{code}" for code in own] for name, own in columns.items()}).write_csv(path)

    def loss(tolerance: float) -> Answer:
        fitted = LogisticRegression(C=1, tol=tolerance, max_iter=10_000).fit(matrix, target)
        return [-np.log(fitted.predict_proba(matrix)[np.arange(count), target]).mean()]

    loosest = next(own for own in (1e-4, 1e-5, 1e-6, 1e-7) if abs(loss(own)[0] - loss(1e-9)[0]) < 5e-6)
    peer = {"scikit-learn": lambda: loss(loosest)}
    yield "model, 20,000 × 15", ours("log_loss", "model", path, "--target", "y"), peer, 1e-5
    whole = best(lambda: [report("model", path, "--target", "y")["values"]["log_loss"]["value"]])
    yield "the same, with held-out rows", whole, peer, 1e-5


def main() -> None:
    warnings.simplefilter("ignore")
    wanted, agreed = "".join(sys.argv[1:]), True
    with tempfile.TemporaryDirectory() as folder:
        for group in (divergences, draws, columns, distances, kernel, fits, ranking, model):
            for name, (own_time, own), peers, tolerance in group(Path(folder)) if wanted in group.__name__ else ():
                (peer_time, answer), peer = min(
                    (best(work) if callable(work) else work, peer) for peer, work in peers.items()
                )
                same = len(own) == len(answer) and np.allclose(own, answer, rtol=tolerance, atol=0)
                agreed &= bool(same)
                figures = f"{own_time * 1e3:9.2f} ms  {peer:12} {peer_time * 1e3:9.1f} ms {peer_time / own_time:7.1f}×"
                print(f"{name:30}{figures}", "" if same else f"DISAGREE: {own} against {answer}", flush=True)
    sys.exit(not agreed)


if __name__ == "__main__":
    main()
