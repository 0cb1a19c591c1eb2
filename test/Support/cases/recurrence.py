from cases.case import BF16, case, flat, tile_map


@case("gdn_decode_bf16_ilp4", seq_len=1, batch=1, num_heads=2, num_v_heads=4, tile_v=16)
def gdn_decode(data):
    v, state = data.normal(512, BF16), data.updated(data.normal(65536, BF16, 0.05))
    decay, a, bias = data.normal(4, "float32"), data.normal(4, BF16), data.normal(4, "float32")
    q, k, gate = data.normal(256, BF16), data.normal(256, BF16), data.normal(4, BF16)
    tensors = [state, data.zeros(1, BF16), decay, a, bias, q, k, v, gate, data.output(512, BF16)]
    return [*tensors, *(data.zeros(1) for _ in range(4)), 65536, 256, 256, 512, 1]


@case("selective_state_update_stp_simple", batch=1, nheads=8, dim=64, dstate=128, ngroups=2)
def selective_state_update(data):
    x, state = data.normal(512, BF16), data.updated(data.normal(8 * 64 * 128, BF16))
    step, a = data.normal(8, "float32"), data.normal(8, "float32", 0.2, mean=-1.5)
    b, c, d = data.normal(256, BF16), data.normal(256, BF16), data.normal(8, "float32")
    z, bias = data.normal(512, BF16), data.normal(8, "float32")
    tensors = [state, data.zeros(1, "float32"), x, step, a, b, c, d, z, bias]
    tensors += [*(data.zeros(1, "int64") for _ in range(3)), data.output(512, BF16)]
    return [*tensors, state.size, 0, 512, 8, 256, 256, 512, 512, 1, 0, 8, 2, 1, 1, -1, 1]


@case("kda_forward_portfolio_multishape", num_heads=8, seq_lens=(64,))
def kda_front(data):
    tokens, heads, items = 64, 8, 16
    k, q, gate = (data.normal((tokens, heads, 128), BF16, 0.5) for _ in range(3))
    beta, decay = data.normal(tokens * heads, BF16), data.normal(heads, "float32", 0.3, mean=2)
    bias = data.normal(heads * 128, "float32", mean=-5)
    results = [data.output(items * 160, "float32")]
    results += [data.output(items * 32 * width, BF16) for width in (128, 128, 32, 32, 128)]
    maps = [tile_map(array.transpose(1, 0, 2), 1, 32, 64) for array in (q, k, gate)]
    tensors = [*flat(q, k, gate), beta, decay, bias, *results, data.zeros(items)]
    return [*tensors, *maps, 0, items, 2, items // 2, 0]
