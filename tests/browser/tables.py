"""Tables to load into the page."""

import random


def noisy_table(count, columns=5):
    draw = random.Random(3)
    lines = []
    for _ in range(count):
        values = [draw.gauss(0, 1) for _ in range(columns)]
        lines.append(",".join([*(f"{value:.4f}" for value in values), "ab"[sum(values) + draw.gauss(0, 1) > 0]]))
    return "\n".join(lines).encode()
