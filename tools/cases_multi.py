"""Writes tests/reference/multivariate-extremes.jsonl: textbook formulas in 120 digits, at awkward parameters."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mpmath as mp

mp.mp.dps = 120
Case = tuple[list[str], dict[str, Any]]
Rows = list[list[float]]
A: Rows = [[2, 0.6], [0.6, 1]]
B: Rows = [[1.5, 0.2], [0.2, 1.2]]
WIDE: Rows = [[1e20, 4e9, 0.3], [4e9, 1, -2e-11], [0.3, -2e-11, 1e-20]]
NARROW: Rows = [[1e-12, 2e-7, 0.5], [2e-7, 2, 1e5], [0.5, 1e5, 1e12]]


def ln_det(matrix: Any) -> Any:
    return mp.log(mp.det(mp.matrix(matrix)))


def trace(matrix: Any) -> Any:
    return sum(matrix[i, i] for i in range(matrix.rows))


def divergences(kl: Any, ln_affinity: Any) -> dict[str, Any]:
    """The keys of a pair, from its KL and a function that gives ln ∫p^α q^(1−α) or None."""
    square = ln_affinity(mp.mpf(2))
    chi = "inf" if square is None else mp.expm1(square) if square < 709 else "overflow"
    return {"kl": kl, "hellinger": mp.sqrt(-mp.expm1(ln_affinity(mp.mpf(0.5)))), "chi_squared": chi}


def normal_pair(shift: Any, p: Any, q: Any) -> dict[str, Any]:
    def ln_affinity(alpha: Any) -> Any:
        blend = alpha * q + (1 - alpha) * p
        if min(mp.eigsy(blend, eigvals_only=True)) <= 0:
            return None
        spread = ln_det(blend) - (1 - alpha) * ln_det(p) - alpha * ln_det(q)
        return -(alpha * (1 - alpha) * (shift.T * blend**-1 * shift)[0] + spread) / 2

    kl = (trace(q**-1 * p) - p.rows + (shift.T * q**-1 * shift)[0] + ln_det(q) - ln_det(p)) / 2
    factor = mp.cholesky(q)
    shared = sum(mp.sqrt(value) for value in mp.eigsy(factor.T * p * factor, eigvals_only=True))
    transport = mp.sqrt(mp.norm(shift) ** 2 + trace(p) + trace(q) - 2 * shared)
    return divergences(kl, ln_affinity) | ({"wasserstein2": transport} if transport > 1e-6 else {})


def normals() -> Iterator[Case]:
    near: Rows = [[2 + 2**-30, 0.6], [0.6, 1 - 2**-31]]
    pairs: list[tuple[Rows, Rows]] = [(near, A), (WIDE, NARROW), (NARROW, WIDE), ([[4, 1.2], [1.2, 2]], A)]
    for p, q in pairs:
        zero = [0] * len(p)
        want = normal_pair(mp.matrix(zero), mp.matrix(p), mp.matrix(q))
        yield ["compare", f"mvnormal({zero}, {p})", f"mvnormal({zero}, {q})"], want
    for rows, columns in [([[2e9, 6e8], [6e8, 1e9]], [[1e-9, 0], [0, 2e-9]]), (B, [[1.1, 0.1], [0.1, 0.9]])]:
        sides = [(rows, columns), (A, B)]
        p, q = (mp.matrix([[mp.mpf(x) * y for x in u for y in v] for u in r for v in c]) for r, c in sides)
        texts = [f"matrixnormal([[1, 0], [0, 2]], {rows}, {columns})", f"matrixnormal(zeros(2, 2), {A}, {B})"]
        yield ["compare", *texts], normal_pair(mp.matrix([1, 0, 0, 2]), p, q)
    for size, noise in [(1.0, 1e-11), (1e12, 1.0), (1.0, 1e12)]:
        prior, reading = [[size * x for x in row] for row in A], mp.matrix([[1, 1]])
        cov = (mp.matrix(prior) ** -1 + reading.T * reading / noise) ** -1
        want = {"entropy": 1 + mp.log(2 * mp.pi) + ln_det(cov) / 2, "mean": list(cov * reading.T * 2 / noise)}
        yield ["measure", f"observe(mvnormal([0, 0], {prior}), [[1, 1]], [[{noise}]], [2])"], want
    for df in [1e-3, 1.0, 1e12]:
        a = mp.mpf(df) / 2
        peak = mp.loggamma(a + 1) - mp.loggamma(a) - mp.log(2 * a * mp.pi) - ln_det(A) / 2
        fall = (a + 1) * mp.log1p((mp.matrix(A) ** -1)[0, 0] * mp.mpf(1e200) ** 2 / df)
        want = {"entropy": (a + 1) / a - peak} | ({"surprisal": fall - peak})
        yield ["measure", f"mvt({df}, [0, 0], {A})", "--at", "[1e200, 0]"], want


def sphere(size: int, kappa: Any) -> tuple[Any, Any]:
    """The logarithm of the normaliser, and the length of the mean."""
    order, kappa = mp.mpf(size) / 2 - 1, mp.mpf(kappa)
    low, high = (mp.besseli(own, kappa, maxterms=10**6) for own in (order, order + 1))
    return (order + 1) * mp.log(2 * mp.pi) + mp.log(low) - order * mp.log(kappa), high / low


def spheres() -> Iterator[Case]:
    for size in [2, 3, 7, 1000]:
        for kappa in [1e-8, 0.7, 500.0, 1e6, 1e12]:
            (ln_norm, length), text = sphere(size, kappa), f"vmf(axis({size}), {kappa})"
            want = {"entropy": ln_norm - kappa * length, "surprisal": ln_norm - kappa}
            if size < 10:
                along = 1 - length**2 - (size - 1) * length / kappa
                want |= {"mean": [length] + [0] * (size - 1), "variances": [along] + [length / kappa] * (size - 1)}
            yield ["measure", text, "--at", f"axis({size})"], want
        for kappa, other in [(1e6, 1e6 + 1), (1e6, 2.0), (1e-4, 2e-4), (30.0, 45.0)]:
            (own, length), far = sphere(size, kappa), sphere(size, other)[0]
            middle = sphere(size, (mp.mpf(kappa) + other) / 2)[0] - (own + far) / 2
            want = {"kl": far - own + (mp.mpf(kappa) - other) * length, "hellinger_squared": -mp.expm1(middle)}
            yield ["compare", f"vmf(axis({size}), {kappa})", f"vmf(axis({size}), {other})"], want


def ln_beta(alpha: list[Any]) -> Any:
    return sum(map(mp.loggamma, alpha)) - mp.loggamma(mp.fsum(alpha))


def dirichlet_pair(p: list[Any], q: list[Any]) -> dict[str, Any]:
    def ln_affinity(alpha: Any) -> Any:
        blend = [alpha * a + (1 - alpha) * b for a, b in zip(p, q, strict=True)]
        return ln_beta(blend) - alpha * ln_beta(p) - (1 - alpha) * ln_beta(q) if min(blend) > 0 else None

    slope = sum((mp.mpf(a) - b) * (mp.digamma(a) - mp.digamma(mp.fsum(p))) for a, b in zip(p, q, strict=True))
    return divergences(ln_beta(q) - ln_beta(p) + slope, ln_affinity)


def simplexes() -> Iterator[Case]:
    alphas: Rows = [[1e9, 1e9, 2e9], [1e-9, 2e-9, 1e-3], [1e12, 1, 0.5], [2, 3, 5], [1e9 + 1, 1e9, 2e9]]
    for alpha in alphas:
        logs = [mp.digamma(a) - mp.digamma(mp.fsum(alpha)) for a in alpha]
        at = sum((mp.mpf(a) - 1) * mp.log(x) for a, x in zip(alpha, [0.25, 0.25, 0.5], strict=True))
        entropy = ln_beta(alpha) - sum((mp.mpf(a) - 1) * log for a, log in zip(alpha, logs, strict=True))
        want = {"entropy": entropy, "surprisal": ln_beta(alpha) - at, "moment_parameters": logs}
        yield ["measure", f"dirichlet({alpha})", "--at", "[0.25, 0.25, 0.5]"], want | {"log_partition": ln_beta(alpha)}
    others: Rows = [[2e9, 2e9, 4e9], [1, 1, 1], [1.5e12, 1, 0.5], [2, 3, 5 + 2**-30], alphas[0]]
    for p, q in [*zip(alphas, others, strict=True), *zip(others, alphas, strict=True)]:
        yield ["compare", f"dirichlet({p})", f"dirichlet({q})"], dirichlet_pair(p, q)
    chosen: Rows = [[0.25, 0.25, 0.5], [1, 1e-20, 1e-21], [1, 2e-9, 0], [1, 2, 1]]
    for n, weights in zip([20000, 10, 10**9, 1], chosen, strict=True):
        chances = [mp.mpf(weight) / mp.fsum(weights) for weight in weights if weight]
        entropy = -mp.loggamma(n + 1) - n * sum(p * mp.log(p) for p in chances)
        for p in chances:
            reach = int(15 * mp.sqrt(n * p * (1 - p)) + 60)
            counts = range(max(int(n * p) - reach, 0), min(int(n * p) + reach, n) + 1)
            entropy += sum(mp.binomial(n, k) * p**k * (1 - p) ** (n - k) * mp.loggamma(k + 1) for k in counts)
        yield ["measure", f"multinomial({n}, {weights})"], {"entropy": entropy}


def wishart_norm(df: Any, rate: Any) -> Any:
    """ln ∫det(W)^((df − 3)/2)·exp(−tr(rate·W)/2) over 2×2 matrices."""
    return df * mp.log(2) - df / 2 * ln_det(rate) + mp.log(mp.pi) / 2 + mp.loggamma(df / 2) + mp.loggamma((df - 1) / 2)


def wishart_case(name: str, dfs: tuple[float, float], scales: tuple[Rows, Rows]) -> Iterator[Case]:
    sign = 1 if name == "wishart" else -1
    (a, b), (p, q) = map(mp.mpf, dfs), (mp.matrix(scale) ** -sign for scale in scales)
    mean_ln_det = mp.digamma(a / 2) + mp.digamma((a - 1) / 2) + 2 * mp.log(2) - ln_det(p)

    def ln_affinity(alpha: Any) -> Any:
        df, rate = alpha * a + (1 - alpha) * b, alpha * p + (1 - alpha) * q
        if df <= 1 or min(mp.eigsy(rate, eigvals_only=True)) <= 0:
            return None
        return wishart_norm(df, rate) - alpha * wishart_norm(a, p) - (1 - alpha) * wishart_norm(b, q)

    kl = wishart_norm(b, q) - wishart_norm(a, p) + (a - b) / 2 * mean_ln_det + a / 2 * (trace(q * p**-1) - 2)
    texts = [f"{name}({df}, {scale})" for df, scale in zip(dfs, scales, strict=True)]
    yield ["measure", texts[0]], {"entropy": wishart_norm(a, p) - (a - 3 * sign) / 2 * mean_ln_det + a}
    yield ["compare", *texts], divergences(kl, ln_affinity)


def wisharts() -> Iterator[Case]:
    for name in ["wishart", "invwishart"]:
        for dfs in [(1 + 2**-20, 3.0), (1e9, 1e9 + 1000), (5.0, 5 + 2**-20), (1e10, 4.0)]:
            yield from wishart_case(name, dfs, (A, A))
        yield from wishart_case(name, (9, 8), (B, A))


def main() -> None:
    cases = [*normals(), *spheres(), *simplexes(), *wisharts()]
    lines = [json.dumps({"args": args, "expect": want, "abs": 1e-300}, default=float) for args, want in cases]
    path = Path(__file__).parent.parent / "tests/reference/multivariate-extremes.jsonl"
    path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
