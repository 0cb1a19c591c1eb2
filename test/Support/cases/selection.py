import numpy as np

from cases.case import case, flat

ROWS, K = 2, 64


def top_k(data, length, rows=ROWS):
    x = data.normal((rows, length), "float32")
    indices, values = data.output((rows, K), "int32"), data.output((rows, K), "float32")

    def in_order(indices, values):
        order = np.argsort(values, axis=1)
        return [np.take_along_axis(array, order, axis=1) for array in (indices, values)]

    data.canonical = in_order
    data.reference = lambda: [np.argsort(x, axis=1)[:, -K:], np.sort(x, axis=1)[:, -K:]]
    return flat(x, indices, values)


def unused_tables(data, rows=ROWS):
    return [data.zeros(1), *(data.zeros(rows) for _ in range(4))]


@case("radix_topk_single_cta", num_rows=ROWS, length=4096, k=K)
def radix_single(data):
    return [*top_k(data, 4096), *unused_tables(data), 0]


# A CTA that has a second row overwrites its shared keys with no barrier after the last read.
@case("radix_topk_multi_cta", num_rows=1, length=65536, k=K)
def radix_multi(data):
    return [*top_k(data, 65536, 1), *unused_tables(data, 1), data.zeros(262144, "uint32"), 0]


@case("filtered_topk", num_rows=ROWS, length=4096, k=K)
def filtered(data):
    return [*top_k(data, 4096), *unused_tables(data), 0]


@case("fast_topk_clusters", batch=ROWS, seq_len=16384, k=K)
def clusters(data):
    return [*top_k(data, 16384), data.zeros(1 << 17)]


@case("stable_sort_topk_by_value", num_rows=ROWS, k=128)
def stable_sort(data):
    values = data.normal((ROWS, 128), "float32")
    indices = data.given(data.random.permutation(values.size).reshape(values.shape), "int32")
    order = np.argsort(-values, axis=1)
    expected = [np.take_along_axis(array, order, axis=1) for array in (indices, values)]
    data.reference = lambda: expected
    return flat(data.updated(indices), data.updated(values))


@case("msa_sparse_prepare_flat_schedule_sm100", batch=1)
def flat_schedule(data):
    heads, rows, target = 2, 12, 16
    counts = data.random.integers(1, 60, (heads, rows))
    starts = data.given(np.pad(counts.cumsum(axis=1), ((0, 0), (1, 0))), "int32")
    capacity = int((-(-counts // target)).sum())
    work, count = data.output((capacity, 6), "int32"), data.updated(data.zeros(1))
    data.canonical = lambda work, count: [np.array(sorted(work.tolist())), count]
    lengths = data.given([0, 5 * 128, rows * 128], "int32")
    return [*flat(starts, lengths, work, count), rows, 2, target, capacity, heads, 128]
