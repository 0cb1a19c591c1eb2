from cases.case import BF16, case


@case("selective_state_update_stp_simple", batch=1, nheads=8, dim=64, dstate=128, ngroups=2)
def selective_state_update(data):
    x, state = data.normal(512, BF16), data.updated(data.normal(8 * 64 * 128, BF16))
    step, a = data.normal(8, "float32"), data.normal(8, "float32", 0.2, mean=-1.5)
    b, c, d = data.normal(256, BF16), data.normal(256, BF16), data.normal(8, "float32")
    z, bias = data.normal(512, BF16), data.normal(8, "float32")
    tensors = [state, data.zeros(1, "float32"), x, step, a, b, c, d, z, bias]
    tensors += [*(data.zeros(1, "int64") for _ in range(3)), data.output(512, BF16)]
    return [*tensors, state.size, 0, 512, 8, 256, 256, 512, 512, 1, 0, 8, 2, 1, 1, -1, 1]
