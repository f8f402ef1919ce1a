"""scipy_field.py COSTS.csv MOVES OURS.csv: the milliseconds that SciPy takes to solve a field.

A cost of 10 is a wall, and the source is the middle cell. Building the graph is not timed. It fails
unless our field is the same.
"""
import sys
import time

import numpy
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra


def graph_of(costs, moves):
    side = len(costs)
    padded = numpy.pad(costs, 1, constant_values=10)

    def beside(x, y):
        return padded[1 + y:1 + y + side, 1 + x:1 + x + side].ravel()

    steps = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if (x or y) and (moves == 8 or not x * y)]
    is_open = numpy.stack([(beside(0, 0) < 10) & (beside(x, y) < 10) & (beside(x, 0) < 10) &
                           (beside(0, y) < 10) for x, y in steps], axis=1)
    cells = numpy.arange(side * side, dtype=numpy.int32)
    targets = numpy.stack([cells + y * side + x for x, y in steps], axis=1)[is_open]
    weights = numpy.stack([beside(x, y) * float(numpy.hypot(x, y)) for x, y in steps], axis=1)[is_open]
    starts = numpy.concatenate([[0], numpy.cumsum(is_open.sum(axis=1))]).astype(numpy.int32)
    return csr_matrix((weights, targets, starts), shape=(side * side, side * side))


def main():
    costs = numpy.loadtxt(sys.argv[1], delimiter=',', dtype=numpy.uint8)
    graph = graph_of(costs, int(sys.argv[2]))
    times = []
    for _ in range(5 if len(costs) <= 1024 else 1):
        start = time.perf_counter()
        field = dijkstra(graph, indices=len(costs) // 2 * (len(costs) + 1))
        times.append(time.perf_counter() - start)
    ours = numpy.loadtxt(sys.argv[3], delimiter=',').ravel()
    numpy.testing.assert_allclose(ours, field, atol=1e-5)
    print(f'{numpy.median(times) * 1000:.1f}')


main()
