import numpy as np

from cases.case import BF16, case, flat, tile_map, wide

DEPTH = 128
SCALE = float(np.log2(np.e) / np.sqrt(DEPTH))


def attend(q, k, v, scale=DEPTH**-0.5):
    weights = np.exp(wide(q) @ wide(k).T * scale)
    return weights / weights.sum(axis=-1, keepdims=True) @ wide(v)


@case("flash_attention4", batch_size=1, seq_len=256, num_qo_heads=1, num_kv_heads=1)
def flash_attention4(data, seq_len=256):
    q, k, v = (data.normal((seq_len, DEPTH), "float16") for _ in range(3))
    data.reference = lambda: [attend(q, k, v)]
    arrays = [q, q, k, k, v, v, data.output(q.shape, "float16")]
    return [tile_map(array.reshape(-1, 2, 64).transpose(1, 0, 2), 2, 128, 64) for array in arrays]


@case("sparse_flashmla_prefill_head64_phase1", s_q=2, s_kv=256, topk=128, have_attn_sink=False)
def sparse_mla(data):
    q, kv = data.normal((2, 64, 512), BF16), data.normal((256, 512), BF16)
    chosen = data.given([data.random.permutation(256)[:128] for _ in range(2)], "int32")
    data.reference = lambda: [[attend(q[n], *[kv[chosen[n]]] * 2, 512**-0.5) for n in range(2)]]
    results = [data.output(q.shape, BF16), *(data.output((2, 64), "float32") for _ in range(2))]
    return [q, *flat(kv, chosen), data.zeros(64, "float32"), data.zeros(2), *results]


@case(
    "msa_prefill_multishape",
    **{"batch_size": 1, "seqlen_q": 128, "seqlen_kv": 512, "num_qo_heads": 8, "num_kv_heads": 1},
    **{"topk": 4, "kv_layout": "paged", "kv_dtype": "bfloat16"},
)
def msa_prefill(data):
    q, out = data.normal((128, 8, 2, 64), BF16), data.output((128, 8, 2, 64), BF16)
    pages = [data.normal((4, 1, 128, 2, 64), BF16) for _ in range(2)]
    q_map, out_map = (tile_map(array.transpose(2, 0, 1, 3), 2, 16, 8, 64) for array in (q, out))
    page_maps = [tile_map(array.transpose(0, 1, 3, 2, 4), 1, 1, 2, 128, 64) for array in pages]
    tables = [[0, 1, 2, 3] * 128, [0, 128], [0] * 4, [3, 0, 2, 1], [512], [0, 0]]
    tensors = [out.view(np.int32).reshape(-1), *(data.given(table, "int32") for table in tables)]
    return [q_map, *page_maps, out_map, *tensors, SCALE, 1]


@case("merge_state", dtype="bfloat16", seq_len=3, num_heads=4, head_dim=64)
def merge_state(data):
    parts = [[data.normal(12 * 64, BF16), data.normal(12, "float32")] for _ in range(2)]
    return [*parts[0], *parts[1], data.output(12 * 64, BF16), data.output(12, "float32")]
