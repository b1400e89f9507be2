"""Where to draw the countries of a map that has no picture."""

from functools import lru_cache

import networkx
import numpy as np

from agentchess.risk.map import Map

ABROAD = 1.5
"""The length of a border between continents, where one within a continent has 1."""


@lru_cache(4)
def layout(world: Map) -> tuple[tuple[float, float], ...]:
    """Each country's x and y, from 0 to 1, with the longer way across."""
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(world.countries)
    for country, neighbours in enumerate(world.neighbours):
        for other in neighbours:
            at_home = world.continent_of[country] is world.continent_of[other]
            graph.add_edge(country, other, weight=1 if at_home else ABROAD)
    found = networkx.kamada_kawai_layout(graph)
    points = np.array([found[country] for country in world.countries])
    points = (points - points.mean(0)) @ np.linalg.svd(points - points.mean(0))[2].T
    points = (points - points.min(0)) / np.maximum(np.ptp(points, axis=0), 1e-6)
    return tuple((float(x), float(y)) for x, y in points)
