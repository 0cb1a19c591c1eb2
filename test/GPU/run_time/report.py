"""The results of the comparison, as Markdown."""

import statistics
import textwrap

from run_time.worker import Failure

GOAL_FOR_MEAN, GOAL_FOR_EACH = 1.00, 1.03
HEADER = """| Kernel | Config | Ours, µs | TVM's, µs | Ratio | Spread |
|---|---|---:|---:|---:|---:|"""


def bullets(heading, notes):
    lines = [f"- `{name}` at `{label}`: {note}" for (name, label), note in notes.items()]
    return "\n".join([f"{heading}:", "", *lines]) if lines else f"{heading}: none."


class Report:
    def __init__(self, gpu):
        self.gpu = gpu
        self.times, self.failures = {}, {}

    def add(self, name, label, outcome):
        if isinstance(outcome, Failure):
            self.failures[name, label] = textwrap.shorten(outcome.reason, 200)
        else:
            self.times[name, label] = outcome

    def __str__(self):
        parts = [self._table(), self._mean(), self._slower()] if self.times else []
        return "\n\n".join([*parts, bullets("Not timed", self.failures)]) + "\n"

    def _table(self):
        rows = [
            f"| `{name}` | `{label}` | {times.ours:.2f} | {times.theirs:.2f} "
            f"| {times.ratio:.3f} | {times.spread:.3f} |"
            for (name, label), times in self.times.items()
        ]
        return "\n".join([HEADER, *rows])

    def _mean(self):
        mean = statistics.geometric_mean(times.ratio for times in self.times.values())
        return (
            f"On {self.gpu}, the geometric mean of {len(self.times)} ratios is {mean:.3f}. "
            f"The goal is at most {GOAL_FOR_MEAN:.2f}."
        )

    def _slower(self):
        ratios = {key: times.ratio for key, times in self.times.items()}
        slower = {key: f"{ratio:.3f}" for key, ratio in ratios.items() if ratio > GOAL_FOR_EACH}
        return bullets(f"Above {GOAL_FOR_EACH:.2f}", slower)
