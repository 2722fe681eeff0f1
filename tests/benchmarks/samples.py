"""Seeded data sets of many shapes. Page and peers get the same values, rounded as the CSV holds them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

DECIMALS = 5


@dataclass(frozen=True)
class Sample:
    kind: str
    rows: int
    columns: int
    decimals: int = DECIMALS

    def __str__(self):
        return f"{self.kind}, {self.rows:,} × {self.columns:,}"

    @cached_property
    def arrays(self):
        """X and y. Categories are codes, with -1 if missing, since scikit-learn's AdaBoost takes no text or NaN."""
        random = np.random.default_rng(1)
        X = random.normal(size=(self.rows, self.columns)).round(self.decimals)
        noise = random.normal(size=self.rows)
        slopes = random.normal(size=self.columns) / np.sqrt(self.columns)
        radius = (X**2).sum(axis=1)
        match self.kind:
            case "spheres":
                y = radius > np.median(radius)
            case "noisy linear":
                y = X @ slopes + 0.5 * noise > 0
            case "few-valued":
                X = (X * 1.5).round().clip(-4, 4)
                y = X @ slopes + 0.5 * noise > 0
            case "skewed":
                y = X @ slopes + 0.5 * noise > 0
                X = np.where(X > -0.3, np.exp(2 * X).round(2), 0)
            case "26 classes":
                y = random.integers(26, size=self.rows)
                styles = random.normal(size=(26, 4, self.columns))  # as a letter has several fonts
                X = (7.5 + 1.5 * (styles[y, random.integers(4, size=self.rows)] + 0.6 * X)).round().clip(0, 15)
            case "categories":
                X = np.where(random.random(X.shape) < 0.1, -1, random.integers(12, size=X.shape)).astype(float)
                y = random.normal(size=13)[X.astype(int)] @ slopes + 0.5 * noise
                y = y > np.median(y)
            case "10 classes":
                y = (X @ random.normal(size=(self.columns, 10))).argmax(axis=1)
            case "regression":
                return X, (3 * np.sin(X[:, 0]) + X[:, 1] * X[:, 2] + X @ slopes + 0.3 * noise).round(self.decimals)
        return X, y.astype(int)

    def csv(self, folder):
        path = folder / f"{self.kind}-{self.rows}-{self.columns}.csv"
        if not path.exists():
            X, y = self.arrays
            cell = {"categories": "kind%d", "few-valued": "%d"}.get(self.kind, f"%.{self.decimals}f")
            line = ",".join([cell] * self.columns + ["%s\n"])
            with path.open("w", newline="") as file:
                file.write("".join(f"x{column + 1}," for column in range(self.columns)) + "y\n")
                for row, label in zip(X, y.tolist(), strict=True):
                    file.write((line % (*row.tolist(), label)).replace("kind-1", ""))
        return path
