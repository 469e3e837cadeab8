"""The obvious ways to the same numbers. They share no code with netagg."""

from flint import arb, ctx, fmpq


def reduced_rational_errors(k: int) -> list[fmpq]:
    """Each learner of the cyclic family solves its 2 by 2 normal equations in reduced fractions."""
    a, errors = [fmpq()] * (k + 1), []  # coefficients of Z_0 = 0, Z_1, ..., Z_k
    for _ in range(k - 1):
        for i in range(1, k + 1):
            xx, xy, xa = (1 if i == 1 else 2), int(i == k), a[i] - a[i - 1]
            aa, ay = sum((c * c for c in a), fmpq()), a[k]
            determinant = xx * aa - xa * xa
            if determinant:
                alpha, beta = (xy * aa - xa * ay) / determinant, (xx * ay - xa * xy) / determinant
            else:
                alpha, beta = fmpq(xy, xx), fmpq()
            a = [beta * c for c in a]
            a[i] += alpha
            if i > 1:
                a[i - 1] -= alpha
        errors.append(sum((c * c for c in a[:k]), (1 - a[k]) ** 2))
    return errors


def plain_ball_errors(passes: int) -> list[arb]:
    """The one-pass recurrence over the whole vector, in 128-bit balls."""
    with ctx.workprec(128):
        half = arb(0.5)
        u, errors = [arb(1)], [half]  # u is kept last entry first
        for _ in range(passes - 1):
            entry = total = squares = arb(0)
            for j, old in enumerate(u):
                u[j] = entry = (old + entry) * half
                total += entry
                squares += entry * entry
            u.append(squares / total)
            errors.append(squares / (2 * squares + total * total))
    return errors
