"""Kernels that find or sort the k largest scores of each row."""

import numpy as np
import torch

WORKSPACE_WORDS = 1 << 18


def top_k(data, config, rows, length):
    """The scores, and the indices and values of the chosen. Some modes give no values."""
    scores = data.normal(rows * length, config.dtype)
    indices = data.output(rows * config.k, "int32")
    make_values = data.output if config.mode in ("basic", "plain") else data.zeros

    def whatever_the_order_and_ties(indices, *values):
        # Pages and offsets only add the start of the row.
        columns = (indices.view(rows, -1).long() % length).sort().values
        chosen = [scores.view(rows, -1).gather(1, columns), *values]
        repeats = (columns.diff() == 0).sum(1)
        return [repeats, *(part.view(rows, -1).sort().values for part in chosen)]

    data.canonical, data.exact = whatever_the_order_and_ties, True
    return [scores, indices, make_values(rows * config.k, config.dtype)]


def in_clusters(data, config):
    overflow = data.workspace(4 * config.batch * config.seq_len)
    return [*top_k(data, config, config.batch, config.seq_len), overflow]


def in_one_cta(data, config):
    rows, length = config.num_rows, config.length
    if config.mode == "page_table":
        mapping, stride = np.arange(rows * length), length
    elif config.mode == "ragged":
        mapping, stride = np.arange(rows) * length, 1
    else:
        mapping, stride = [0], 0
    tables = [data.table(mapping), data.table([length] * rows)]
    unused = [data.zeros(rows) for _ in range(3)]
    return [*top_k(data, config, rows, length), *tables, *unused, stride]


def in_several_ctas(data, config):
    *tensors, stride = in_one_cta(data, config)
    return [*tensors, data.workspace(WORKSPACE_WORDS).view(torch.uint32), stride]


def stable_sort(data, config):
    size = config.num_rows * config.k
    indices, values = data.table(np.arange(size)), data.normal(size, config.dtype)
    data.exact = True
    return [data.updated(indices), data.updated(values)]
