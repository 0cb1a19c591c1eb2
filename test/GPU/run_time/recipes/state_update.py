"""Mamba's selective state update, which keeps each sequence's state in a slot of a cache."""

from run_time.data import NUM_SMS, Tiles

SPARE_SLOTS = 8
NO_PADDING_SLOT = -1


class Step:
    """The tensors that every variant takes."""

    def __init__(self, data, config, groups, tokens=1):
        batch, heads = config.batch, config.nheads
        if getattr(config, "shared_state_slot", False):
            slots, chosen = 1, [0] * batch
        else:
            slots = batch + SPARE_SLOTS
            chosen = data.random.permutation(slots)[:batch]
        self.state = data.normal((slots, heads, config.dim, config.dstate), config.state_dtype)
        if config.update_state:
            data.updated(self.state)
        self.x, z = (
            data.normal((batch, tokens, heads, config.dim), config.input_dtype) for _ in range(2)
        )
        self.b, self.c = (
            data.normal((batch, tokens, groups, config.dstate), config.input_dtype)
            for _ in range(2)
        )
        self.dt = data.normal((batch, tokens, heads), config.weight_dtype)
        decay = data.uniform(heads, config.matrix_a_dtype, -2, -1)
        skip = data.normal(heads, config.weight_dtype)
        bias = data.uniform(heads, config.weight_dtype, -4, -3)
        sources, destinations = (data.table(chosen, config.index_dtype) for _ in range(2))
        inputs = [self.x, self.dt, decay, self.b, self.c, skip, z, bias, sources, destinations]
        self.inputs = [tensor.flatten() for tensor in inputs]
        self.seed_and_output = [data.zeros(1, "int64"), data.output(z.numel(), config.input_dtype)]
        #: Those whose strides the kernel is told. The output's are those of `z`.
        self.strided = [self.x, self.dt, self.b, self.c, z, z]
        self.switches = [int(config.dt_softplus), int(config.update_state), NO_PADDING_SLOT]

    @property
    def batch_strides(self):
        """Ends with those of the sources and the unused destinations."""
        return [*(tensor.stride(0) for tensor in self.strided), 1, 0]


def one_token(data, config, step):
    tensors = [step.state.flatten(), data.zeros(1, "float32"), *step.inputs, *step.seed_and_output]
    strides = [step.state.stride(0), 0, *step.batch_strides]
    return [*tensors, *strides, config.nheads, config.ngroups, *step.switches]


def simple(data, config):
    """The library splits a head among CTAs only if there are too few heads to fill the GPU."""
    ctas_per_head = config.dim // 4 if config.batch * config.nheads < 2 * NUM_SMS else 1
    return [*one_token(data, config, Step(data, config, config.ngroups)), ctas_per_head]


def vertical(data, config):
    step = Step(data, config, config.ngroups)
    return [Tiles(step.state, (1, 1, 16, config.dstate)), *one_token(data, config, step)]


def horizontal(data, config):
    step = Step(data, config, config.ngroups)
    columns = Tiles(step.state, (1, 1, config.dim, 64 // step.state.element_size()))
    tensors = [step.state.flatten(), *step.inputs, *step.seed_and_output]
    return [columns, *tensors, step.state.stride(0), *step.batch_strides, *step.switches]


def several_tokens(data, config):
    groups = config.nheads // config.heads_per_group
    step = Step(data, config, groups, config.tokens)
    maps = [Tiles(step.state, (1, 1, config.dim, config.dstate))]
    maps += [Tiles(x, (1, config.tokens, 1, x.shape[-1])) for x in (step.b, step.c, step.x)]
    unused = [data.zeros(1, config.state_dtype), data.zeros(config.batch, config.index_dtype)]
    unused += [data.zeros(1, "float32"), data.zeros(config.batch + 1, config.cu_seqlens_dtype)]
    unused += [data.zeros(config.batch, config.accepted_dtype)]
    tensors = [step.state.flatten(), data.zeros(1, "float32"), *step.inputs, *unused]
    strides = [stride for tensor in step.strided for stride in tensor.stride()[:2]]
    strides = [step.state.stride(0), 0, *strides, 1, 0, 1, 0]
    sizes = [config.tokens, config.nheads, groups]
    return [*maps, *tensors, *step.seed_and_output, *strides, *sizes, *step.switches]
