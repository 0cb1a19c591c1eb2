"""`torch_op` without a GPU: in the simulator, and on the simulated GPU."""

import itertools

import pytest
import tirx_mlir
import torch
from tirx_mlir import builder as T
from with_pytorch import ROW, allocate_like_x, check_compiled, draw_arguments, make_axpy

NAMES = (f"tested::op{number}" for number in itertools.count())
OUT = {"out": allocate_like_x}


def register(program, **options):
    kernel = tirx_mlir.compile(program, arch="sm_90a", defer_ptxas=True)
    return tirx_mlir.torch_op(next(NAMES), kernel, **{"simulate": True} | options)


def list_mutated(operator):
    return [each.name for each in operator._opoverload._schema.arguments if each.is_write]


@T.function
def scale(x: ROW, by: T.int32, negate: T.bool_, bias: T.pointer("float32"), out: ROW, copy: ROW):
    (n,) = x.shape
    with T.kernel():
        i = T.thread_id(32)
        with T.if_(i < n):
            out[i] = x[i] * T.select(negate, -by, by)
            copy[i] = x[i]
            with T.if_(T.reinterpret(bias, T.int64) != 0):
                out[i] += T.ptx.ld["global.f32"](T.float32, bias)


def test_the_schema_follows_the_signature():
    operator = register(scale, outputs={"copy": allocate_like_x} | OUT, mutates=[])
    assert str(operator._opoverload._schema).endswith(
        "(Tensor x, SymInt by, bool negate, Tensor? bias) -> (Tensor, Tensor)"
    )
    x = torch.arange(5.0)
    torch.testing.assert_close(operator(x, 3, True, None), (x, -3 * x))
    torch.testing.assert_close(operator(x, bias=torch.ones(1), by=2, negate=False), (x, 2 * x + 1))


def test_what_is_written_is_found_through_views_calls_and_tiles():
    four = T.tensor(4, "float32")

    @T.function
    def move(source: T.pointer("float32"), target: T.pointer("float32")):
        T.view(target, 4, "float32")[0] = T.view(source, 4, "float32")[0]

    @T.function
    def uses(
        unused: four,
        passed_in: four,
        passed_out: four,
        tile_in: four,
        tile_out: four,
        loaded: four,
        stored: four,
        atomic: four,
        escaped: four,
        address: T.tensor(1, "int64"),
    ):
        with T.kernel():
            T.thread_id(1)
            move(passed_in.data, passed_out.data)
            held = T.alloc(4, "float32")
            T.tile.copy(held, tile_in[0:4])
            T.tile.copy(tile_out[0:4], held)
            value = T.ptx.ld["global.f32"](T.float32, T.address_of(loaded[1]))
            T.ptx.st["global.f32"](stored.data, value, pred=value > 0.0)
            T.ptx.red["global.add.f32"](atomic.data, value)
            address[0] = T.reinterpret(escaped.data, T.int64)

    written = ["passed_out", "tile_out", "stored", "atomic", "escaped", "address"]
    assert list_mutated(register(uses)) == written
    written.remove("escaped")
    assert list_mutated(register(uses, mutates=written)) == written
    for name in "passed_out", "tile_out", "stored":
        with pytest.raises(tirx_mlir.Error, match=f"the kernel writes to '{name}'"):
            register(uses, mutates=set(written) - {name})


def test_a_function_of_tvmscript():
    from tiles.softmax import softmax

    operator = register(softmax(4, 128), outputs={"Y": lambda X: torch.empty_like(X)})
    x = torch.randn(4, 128)
    assert list_mutated(operator) == []
    torch.testing.assert_close(operator(x), x.softmax(1))


@pytest.mark.parametrize("outputs", [OUT, None], ids=["returned", "in place"])
def test_opcheck(outputs):
    arguments = draw_arguments(40, "cpu")[: 3 if outputs else 4]
    results = torch.library.opcheck(register(make_axpy(32), outputs=outputs), arguments)
    assert set(results.values()) == {"SUCCESS"}


@pytest.mark.parametrize("backend", ["aot_eager", "inductor"])
def test_one_graph_serves_all_sizes(backend):
    torch.compiler.reset()
    check_compiled(register(make_axpy(64), outputs=OUT), "cpu", backend=backend)


def test_a_pointer_that_may_be_written_may_be_null():
    operator, x = register(scale), torch.arange(5.0)
    assert list_mutated(operator) == ["bias", "out", "copy"]
    torch.library.opcheck(operator, (x, 2, False, None, torch.zeros(5), torch.zeros(5)))


def test_a_gradient_can_be_registered():
    operator = register(scale, outputs=OUT | {"copy": allocate_like_x}, mutates=[])

    def save(ctx, inputs, output):
        ctx.by = inputs[1]

    def backward(ctx, of_out, of_copy):
        return operator(of_out.contiguous(), ctx.by, False, None)[0] + of_copy, None, None, None

    operator.register_autograd(backward, setup_context=save)

    @torch.compile(fullgraph=True, dynamic=True, backend="aot_eager")
    def loss(x):
        out, copy = operator(x, x.shape[0], False, None)
        return (out + copy).sum()

    for n, stance in (7, "default"), (9, "fail_on_recompile"):
        x = torch.randn(n, requires_grad=True)
        with torch.compiler.set_stance(stance):
            loss(x).backward()
        assert x.grad.tolist() == [n + 1] * n


def test_cuda_tensors_are_launched_and_others_refused():
    operator = register(make_axpy(32), outputs=OUT, simulate=False)
    with pytest.raises(tirx_mlir.Error, match=r"needs tensors on a GPU.*simulate=True"):
        operator(*draw_arguments(8, "cpu")[:3])
    with tirx_mlir.simulated_gpu("sm_90a", check=True):
        a, x, y, _ = draw_arguments(50, "cuda")
        expected, version = (a * x + y, y + 1), y._version
        torch.testing.assert_close((operator(a, x, y), y), expected)
        assert y._version > version
        with pytest.raises(tirx_mlir.Error, match="does not fit the other arguments"):
            operator(a, x, y[:4])


@T.function
def takes_a_map(tiles: T.tensor_map, x: ROW):
    with T.kernel():
        x[T.thread_id(1)] = 0.0


@T.function
def counts(x: ROW) -> T.int32:
    with T.kernel():
        x[T.thread_id(1)] = 0.0
    return x.shape[0]


@T.function
def only_reads(x: ROW):
    with T.kernel():
        T.assert_(x[T.thread_id(1)] > 0.0, "positive")


@pytest.mark.parametrize(
    ("program", "options", "message"),
    [
        (scale, {"mutates": ["by"]}, "mutates names 'by', but the kernel's tensors are x, bias"),
        (scale, {"mutates": "out"}, "mutates is a list of names"),
        (scale, {"mutates": ["out", "copy"], "outputs": OUT}, "'out' is among the outputs"),
        (scale, {"outputs": ["out"]}, "outputs is a dict"),
        (scale, {"outputs": {"z": allocate_like_x}}, "outputs names 'z'"),
        (scale, {"outputs": {"out": (4,)}}, "must be a function"),
        (scale, {"outputs": {"out": lambda z: z}}, "takes 'z', which is none of x, by"),
        (takes_a_map, {}, "'tiles' is a !tirx.tensor_map; take the tensor"),
        (counts, {}, "counts returns a value"),
        (only_reads, {}, "neither writes nor returns"),
        (only_reads, {"outputs": {"x": lambda: torch.ones(1)}}, "must take a tensor"),
        (T.module(counts, scale), {}, "choose one function"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(program, options, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        register(program, **options)


def test_other_mistakes():
    with pytest.raises(tirx_mlir.Error, match='a name such as "mylib::gemm"'):
        tirx_mlir.torch_op("scale", None)
    with pytest.raises(tirx_mlir.Error, match=r"what tirx_mlir\.compile returns"):
        tirx_mlir.torch_op("tested::scale", scale)
    operator = register(make_axpy(32), outputs={"out": lambda x: x.shape})
    with pytest.raises(tirx_mlir.Error, match="must give a tensor, but gave a Size"):
        operator(*draw_arguments(8, "cpu")[:3])
