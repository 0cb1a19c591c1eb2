"""Kernels that stream through their inputs, and take no indices."""

VALUES_PER_SCALE = 32


def act_and_mul(data, config):
    x = data.normal((config.num_tokens, 2 * config.d), config.dtype)
    return [x, data.output((config.num_tokens, config.d), config.dtype)]


def merge_state(data, config):
    rows = config.seq_len * config.num_heads
    state = [(rows * config.head_dim, config.dtype), (rows, "float32")]
    return [make(*part) for make in (data.normal, data.normal, data.output) for part in state]


def mxfp8_quantize(data, config):
    """The chosen shapes are whole tiles of scales, so a swizzled layout needs no padding."""
    size = config.m * config.k
    scales = size // VALUES_PER_SCALE
    tensors = [data.normal(size, config.dtype), *(data.output(n, "uint8") for n in (size, scales))]
    return [*tensors, scales] if config.sf_layout == "linear" else [*tensors, config.m, config.m]
