"""Times a plain loop, to tell how fast the machine is just now. A shared core's speed moves with its neighbours' work.

Usage: python -m benchmarks.yardstick
"""

import statistics
import timeit


def yardstick_ms() -> float:
    return statistics.median(timeit.repeat("sum(n * n for n in range(100_000))", number=1, repeat=40)) * 1000


if __name__ == "__main__":
    print(f"yardstick {yardstick_ms():.1f} ms")
