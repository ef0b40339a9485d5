"""Seeded choices."""

from collections import Counter
from random import Random


class Dice(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self._named = Counter()

    def chance(self, probability):
        return self.random() < probability

    def some(self, options, least, most):
        options = list(options)
        return self.sample(options, min(len(options), self.randint(least, most)))

    def name(self, prefix):
        self._named[prefix] += 1
        return f"{prefix}{self._named[prefix]}"
