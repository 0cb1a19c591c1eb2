"""The kernels around block-sparse causal attention, for sequences of equal length.

A row is one block of keys of one sequence. Rows are numbered by block first, then by sequence.
"""

import math

import numpy as np

from run_time.data import NUM_SMS

HEAD_DIM = 128
QUERY_TILE = 128
FIELDS_OF_ITEM = 6


def count_visible_blocks(config):
    """For each query. The queries are the last tokens of their sequence."""
    return np.arange(config.seqlen_k - config.seqlen_q, config.seqlen_k) // config.blk_kv + 1


def choose_blocks(random, config):
    """Whether each query attends to each row, indexed by head, row and query.

    A query takes the first block, and then random ones among those that it sees.
    """
    blocks = config.seqlen_k // config.blk_kv
    visible = np.arange(blocks)[:, None, None] < count_visible_blocks(config)
    draws = random.random((config.head_kv, blocks, config.batch, config.seqlen_q))
    draws[:, 0] = -1
    ranks = np.where(visible, draws, np.inf).argsort(axis=1).argsort(axis=1)
    return (visible & (ranks < config.topk)).reshape(config.head_kv, -1, config.seqlen_q)


class Schedule:
    """Cuts the queries of each row into work items, of which an SM should get about two."""

    def __init__(self, random, config):
        self.attends = choose_blocks(random, config)
        self.counts = self.attends.sum(axis=2)
        self.starts = np.pad(self.counts.cumsum(axis=1), ((0, 0), (1, 0)))
        self.rows = self.counts.shape[1]
        pairs = config.head_kv * config.batch * config.seqlen_q * config.topk
        group = QUERY_TILE // config.qhead_per_kv
        even_share = math.ceil(pairs / (2 * NUM_SMS * group)) * group
        self.item_size = min(even_share, 2 * config.topk * config.blk_kv)
        self.capacity = self.counts.size + math.ceil(pairs / self.item_size)

    def list_items(self, batch):
        return [
            (head, row, first, min(self.item_size, count - first), row % batch, row // batch)
            for (row, head), count in np.ndenumerate(self.counts.T)
            for first in range(0, count, self.item_size)
        ]


def sequence_starts(data, config, length):
    return data.table(np.arange(config.batch + 1) * length)


def flat_schedule(data, config):
    schedule = Schedule(data.random, config)
    tables = [data.table(schedule.starts.ravel()), sequence_starts(data, config, config.seqlen_k)]
    results = [
        data.output(schedule.capacity * FIELDS_OF_ITEM, "int32"),
        data.updated(data.zeros(1)),
    ]
    data.canonical = lambda items, count: [items.view(-1, FIELDS_OF_ITEM).unique(dim=0), count]
    sizes = [schedule.rows, config.batch, schedule.item_size, schedule.capacity]
    return [*tables, *results, *sizes, config.head_kv, config.blk_kv]


def assign_splits(data, config):
    schedule = Schedule(data.random, config)
    heads, queries = config.head_kv, config.batch * config.seqlen_q
    pairs = queries * config.topk
    listed = np.full((heads, pairs), -1)
    for head, attends in enumerate(schedule.attends):
        listed[head, : attends.sum()] = attends.nonzero()[1]
    items = schedule.list_items(config.batch)
    padded = np.pad(items, ((0, schedule.capacity - len(items)), (0, 0)))
    tables = [data.table(np.ravel(part)) for part in (schedule.starts, listed, padded, len(items))]
    results = [data.output(heads * pairs, "int32"), data.updated(data.zeros(queries * heads))]
    # Atomics hand out a query's splits in any order.
    data.canonical = lambda splits, counts: [splits.view(heads, -1).sort().values, counts]
    sizes = [schedule.rows, config.batch, schedule.capacity, pairs, queries, heads]
    starts = sequence_starts(data, config, config.seqlen_q)
    return [*tables, *results, starts, *sizes, config.seqlen_q, config.topk]


def reciprocal_of(power_of_two):
    """The multiplier and the two shifts with which the kernel divides."""
    assert power_of_two > 1 and power_of_two.bit_count() == 1
    return [0, 1, power_of_two.bit_length() - 2]


def combine(data, config):
    queries, heads = config.batch * config.seqlen_q, config.head_kv * config.qhead_per_kv
    rows = queries * heads
    partial = data.normal(config.topk * rows * HEAD_DIM, config.partial_dtype)
    tensors = [partial, data.normal(config.topk * rows, "float32", 2)]
    tensors += [data.output(rows * HEAD_DIM, "bfloat16"), data.output(rows, "float32")]
    if config.temperature:
        tensors += [data.normal(config.topk * rows, "float32"), data.output(rows, "float32")]
    else:
        tensors += [data.zeros(1, "float32") for _ in range(2)]
    splits = np.minimum(count_visible_blocks(config), config.topk)
    tensors += [sequence_starts(data, config, config.seqlen_q), data.zeros(1)]
    tensors += [data.table(np.tile(splits.repeat(config.head_kv), config.batch))]
    tensors += [data.table([1], "float32")]
    of_values = [heads * HEAD_DIM, HEAD_DIM]
    strides = [rows * HEAD_DIM, *of_values, rows, heads, *of_values, heads, config.head_kv]
    sizes = [config.qhead_per_kv, queries, heads, config.batch]
    return [*tensors, *strides, *sizes, *reciprocal_of(heads)]
