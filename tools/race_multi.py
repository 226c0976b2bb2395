"""Times several variables: `python tools/race_multi.py [peers|keys]`.

A normal in 200 dimensions races numpy and scipy by the rules of race.py. A key on the Multi screen is timed in a
pseudo-terminal of 120×40, until the last byte that answers it.
"""

import os
import select
import subprocess
import sys
import time

import numpy as np
from scipy import linalg, stats

from race import PROGRAM, ROOT, Answer, best, ours, report
from terminal import KEYS, Session

SIZE, DRAWS = 200, 100_000
P, Q = f"mvnormal(zeros({SIZE}), ar1({SIZE}, 0.5))", f"mvnormal(ones({SIZE}), 2*ar1({SIZE}, 0.8))"
LAGS = np.abs(np.subtract.outer(np.arange(SIZE), np.arange(SIZE)))
COV_P, COV_Q, ZERO, SHIFT = 0.5**LAGS, 2 * 0.8**LAGS, np.zeros(SIZE), np.ones(SIZE)
RNG = np.random.Generator(np.random.SFC64(1))
MEMBERS = [
    "mvnormal([0, 0], [[1, 0.9], [0.9, 2.25]])",
    "mvt(3, [0, 0], identity(2))",
    "dirichlet([2, 3, 5])",
    "multinomial(10, [2, 3, 5])",
    "multinomial(1000, [2, 3, 5])",
    "vmf([0.6, 0.8], 3)",
    "vmf([0, 0.6, 0.8], 20)",
    "wishart(8, identity(2))",
    "invwishart(8, identity(2))",
    "matrixnormal(zeros(4, 6), identity(4), ar1(6, 0.9))",
    "mvnormal(zeros(20), ar1(20, 0.5))",
    "dirichlet(ones(100))",
    "vmf(axis(1000), 1000)",
    P,
    "matrixnormal(zeros(100, 200), identity(100), ar1(200, 0.9))",
]
VIEWS = ["given", "forms", "observe", "joint", "affine", "polar", "shell, dimension=1e5"]


def kl_by_numpy() -> Answer:
    solved = np.linalg.solve(COV_Q, np.column_stack([COV_P, SHIFT]))
    ln_ratio = np.linalg.slogdet(COV_Q)[1] - np.linalg.slogdet(COV_P)[1]
    return [(np.trace(solved) + SHIFT @ solved[:, -1] - SIZE + ln_ratio) / 2]


def kl_by_scipy() -> Answer:
    p, q = linalg.cholesky(COV_P, lower=True), linalg.cholesky(COV_Q, lower=True)
    solved = linalg.solve_triangular(q, np.column_stack([p, SHIFT]), lower=True)
    return [(np.sum(solved**2) - SIZE) / 2 + np.log(np.diag(q) / np.diag(p)).sum()]


def our_draws() -> Answer:
    options = ["-n", str(DRAWS), "--seed", "1", "--format", "npy", "-o", os.devnull]
    subprocess.run([PROGRAM, "sample", P, *options], check=True)
    return []


def our_start() -> Answer:
    report("measure", "dirichlet([1, 1])", "--only", "entropy")
    return []


def show(name: str, own: float, peers: dict[str, float]) -> None:
    others = ", ".join(f"{peer} {taken * 1e3:.1f} ms ({taken / own:.2f}×)" for peer, taken in peers.items())
    print(f"{name}: ours {own * 1e3:.1f} ms; {others}")


def race() -> None:
    own, answer = ours("kl", "compare", P, Q)
    peers = {"numpy": best(kl_by_numpy), "scipy": best(kl_by_scipy)}
    if not all(np.allclose(found, answer, rtol=1e-10) for _, found in peers.values()):
        raise SystemExit(f"the answers differ: {answer} and {peers}")
    show("KL", own, {name: taken for name, (taken, _) in peers.items()})
    print(f"  of which starting the process takes {best(our_start)[0] * 1e3:.1f} ms")
    drawn = {
        "numpy": best(lambda: [RNG.multivariate_normal(ZERO, COV_P, DRAWS, method="cholesky")[0, 0]])[0],
        "scipy": best(lambda: [stats.multivariate_normal(ZERO, COV_P).rvs(DRAWS, random_state=RNG)[0, 0]])[0],
    }
    show(f"{DRAWS:,} draws", best(our_draws)[0], drawn)


def key_times(*steps: str) -> str:
    """The 95th percentiles of the time to the first byte and to the last."""
    session, times = Session([str(PROGRAM)], (120, 40), ROOT), list[tuple[float, float]]()
    for step in steps:
        session.send(step)
    session.settle(0.5)
    for index in range(40):
        pressed, arrivals = time.perf_counter(), list[float]()
        os.write(session.master, KEYS["right" if index % 20 < 10 else "left"].encode())
        while select.select([session.master], [], [], 0.3 if "200" in steps[0] else 0.06)[0]:
            os.read(session.master, 1 << 16)
            arrivals.append(time.perf_counter() - pressed)
        times.append((arrivals[0], arrivals[-1]))
    session.close()
    return " ".join(f"{own * 1e3:6.1f}" for own in np.percentile(times, 95, axis=0))


def keys() -> None:
    print(f"{'p95 in ms':60}  first   last  and with Q")
    for member in MEMBERS:
        print(f"{member:60} {key_times(f':multi {member}')} {key_times(f':multi {member}', 'c right')}")
    for view in VIEWS:
        print(f"{view:60} {key_times(f':scene {view}')}")
    print(f"{'natural':60} {key_times(':scene natural', 'down')}")


if __name__ == "__main__":
    for word, part in {"peers": race, "keys": keys}.items():
        if sys.argv[1:] in ([], [word]):
            part()
