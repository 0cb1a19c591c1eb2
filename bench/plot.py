"""Draws what compile.py measures."""

from pathlib import Path

from matplotlib.figure import Figure


def draw(
    pairs: dict[str, list[tuple[float, float]]], stages: list[dict[str, float]], path: Path
) -> None:
    """Each of `pairs` has TVM's figure and ours for each kernel. `stages` are in seconds."""
    figure = Figure(figsize=(16, 7), layout="constrained")
    by_stage, *others = figure.subplots(2, (len(pairs) + 2) // 2).flat
    ordered = sorted(stages, key=lambda seconds: sum(seconds.values()))
    layers = [[seconds[stage] for seconds in ordered] for stage in ordered[0]]
    by_stage.stackplot(range(len(ordered)), layers, labels=list(ordered[0]), step="mid")
    by_stage.set(title="Our seconds by stage", xlabel="kernels, fastest first")
    by_stage.legend(loc="upper left")
    for axes, (title, points) in zip(others, pairs.items(), strict=False):
        values = [value for point in points for value in point]
        limits = (min(values), max(values))
        axes.plot(limits, limits, color="grey", linewidth=0.5)
        axes.scatter(*zip(*points, strict=True), s=8)
        scale = "log" if limits[0] > 0 else "symlog"
        axes.set(title=title, xlabel="TVM and NVRTC", ylabel="ours", xscale=scale, yscale=scale)
        axes.tick_params(which="minor", labelbottom=False, labelleft=False)
    figure.savefig(path)
