"""Time the redraws of the lessons' live figures."""

import statistics
import time
import timeit
from functools import partial

from live_figures import LESSONS, live_figures


def redraw_times(figure):
    """CPU seconds to a PNG with each slider at its start and its two ends: the best of three."""
    clock = time.process_time
    return [
        min(timeit.repeat(partial(figure.png, **{name: value}), timer=clock, number=1, repeat=3))
        for name, slider in figure.sliders.items()
        for value in (slider.values[0], slider.first, slider.values[-1])
    ]


if __name__ == "__main__":
    print("\n| Lesson | Live figure | Median redraw (s) | Slowest (s) |\n|---|---|---|---|")
    for path in LESSONS:
        for name, figure in live_figures(path):
            times = redraw_times(figure)
            median, number = statistics.median(times), int(path.name[:2])
            print(f"| {number} | `{name}` | {median:.2f} | {max(times):.2f} |", flush=True)
