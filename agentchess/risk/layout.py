"""Where to draw the countries of a map that has no picture."""

from functools import lru_cache

import numpy as np
from scipy.sparse.csgraph import shortest_path

from agentchess.risk.map import Map

ABROAD = 1.5
"""The length of a border between continents, where one within a continent has 1."""
ROUNDS = 80


@lru_cache(4)
def layout(world: Map) -> tuple[tuple[float, float], ...]:
    """Each country's x and y, from 0 to 1, with the longer way across.

    It is stress majorization from classical scaling. NetworkX's Kamada-Kawai is far slower on a large map.
    """
    lengths = np.zeros((len(world.countries),) * 2)
    for country, neighbours in enumerate(world.neighbours):
        for other in neighbours:
            lengths[country, other] = (
                1 if world.continent_of[country] is world.continent_of[other] else ABROAD
            )
    wanted = shortest_path(lengths, "D")
    centred = wanted**2 - (wanted**2).mean(0)
    sizes, axes = np.linalg.eigh((centred.mean(1, keepdims=True) - centred) / 2)
    # As complex numbers. The noise parts countries that have the same neighbours.
    points = axes[:, -2:] * np.sqrt(abs(sizes[-2:])) @ [1j, 1]
    points += np.random.default_rng(0).normal(0, 0.1, (len(points), 2)) @ [1j, 1]
    np.fill_diagonal(wanted, np.inf)
    weights = wanted**-2
    for _ in range(ROUNDS):
        pushes = 1 / (wanted * (abs(points[:, None] - points) + 1e-9))
        goals = np.einsum("ij,j", weights - pushes, points) + points * pushes.sum(1)
        points += 0.9 * (goals / weights.sum(1) - points)
    found = np.stack([points.real, points.imag], 1)
    spans = np.ptp(found, axis=0)
    shares = 0.5 + (found - found.min(0) - spans / 2) / np.maximum(spans, spans.max() / 3)
    return tuple((float(x), float(y)) for x, y in shares.clip(0, 1))
