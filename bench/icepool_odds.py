"""Prints the seconds that Icepool takes over one case, and the mean: icepool_odds.py CASE DEPTH"""
import sys
import time

from icepool import Die, d


def rolemaster_with_retry(depth: int) -> Die:
    run = d(100).explode(range(96, 101), depth=depth - 1)
    attempt = d(100).map(lambda face: face + run if face >= 96 else face - run if face <= 5 else face) + 50
    at_five, at_ten = attempt + 5, attempt + 10
    return attempt.map(lambda total: at_five if 76 <= total <= 90 else at_ten if 91 <= total <= 110 else total)


CASES = {
    "100d6": lambda _: 100 @ d(6),
    "20d20kh10": lambda _: d(20).highest(20, 10),
    "50d10kh25": lambda _: d(10).highest(50, 25),
    "10d10!": lambda depth: 10 @ d(10).explode(depth=depth),
    "d100!+50": rolemaster_with_retry,
}

start = time.perf_counter()
distribution = CASES[sys.argv[1]](int(sys.argv[2]))
print(time.perf_counter() - start, float(distribution.mean()))
