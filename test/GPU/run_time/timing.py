"""Times launches on the GPU, leaving out what the host spends on making them."""

import torch

WARM_UP_ROUNDS = 4
#: About half a millisecond, in which the host queues a graph and the events around it.
HEAD_START_CYCLES = 10**6


def capture(*launches):
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for launch in launches:
            launch()
    return graph


def microseconds(graph):
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    torch.cuda._sleep(HEAD_START_CYCLES)
    start.record()
    graph.replay()
    end.record()
    end.synchronize()
    return 1000 * start.elapsed_time(end)


def take_turns(rivals, rounds, reset=lambda: None):
    """For each list of launches, the microseconds that a launch took in each round.

    Every other round goes in the opposite order, so that neither going first nor a drifting clock
    favours anyone. `reset` runs before each turn, and is not timed.
    """
    graphs = [capture(*launches) for launches in rivals]
    times = [[] for _ in rivals]
    order = list(range(len(rivals)))
    for _ in range(WARM_UP_ROUNDS + rounds):
        for index in order:
            reset()
            times[index].append(microseconds(graphs[index]) / len(rivals[index]))
        order.reverse()
    return [column[WARM_UP_ROUNDS:] for column in times]
