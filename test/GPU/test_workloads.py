"""The workloads that a GPU is to time are valid, as far as the simulator and a mock can tell."""

import ctypes
from types import SimpleNamespace

import library
import pytest
import recording
import torch
import tvm_host
import workloads
from run_time import comparison, timing
from run_time.data import Data, Tiles
from run_time.recipes import RECIPES
from run_time.workload import Workload
from stand_ins import FakeCuda, SimulatedWorkload
from tirx_kernels import registry

pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")

MAX_SIMULATED_BYTES = 24 << 20
#: Of these options, the first that a config has is halved until its arguments are that small.
SIZES = ["num_tokens", "m", "seqlen_q", "seq_len", "num_rows", "batch"]


@pytest.fixture(autouse=True)
def cuda(monkeypatch):
    fake = FakeCuda()
    for name in "_sleep", "current_stream", "CUDAGraph", "graph", "Event":
        monkeypatch.setattr(torch.cuda, name, getattr(fake, name))
    return fake


@pytest.fixture
def simulated(tmp_path, cuda):
    def load(name, config=None, **changes):
        config = (config or workloads.choose_configs(name)[0]) | changes
        return SimulatedWorkload(*workloads.pack(tmp_path, name, config), cuda)

    return load


@pytest.fixture
def in_place(simulated):
    """It has a tensor map, a table of slots, and a state that it updates."""
    return simulated("selective_state_update_stp_vertical", batch=2, nheads=8)


def test_every_kernel_for_hopper_has_a_recipe():
    assert sorted(RECIPES) == library.compilable(workloads.ARCH)


def test_no_last_config_is_timed():
    """Those are kept for judging changes that were not tuned on them."""
    for name, config in workloads.choose():
        module = registry.load_kernel(name)
        assert config not in (module.CONFIGS[-1], module.BENCH_CONFIGS[-1])


def test_every_timed_launch_finds_the_same_state(in_place, monkeypatch):
    monkeypatch.setattr(comparison, "ROUNDS", 2)
    monkeypatch.setattr(comparison, "MAX_SETS", 2)
    monkeypatch.setattr(comparison, "EVICTING_BYTES", 4)
    monkeypatch.setattr(timing, "WARM_UP_ROUNDS", 1)
    simulate, found = in_place.ours, []

    def noting_the_state(tensor_map, state, *others):
        found.append(state.double().sum().item())
        simulate(tensor_map, state, *others)

    in_place.ours = noting_the_state
    assert comparison.compare(in_place) == pytest.approx((1, 1, 0), abs=1e-6)
    first, second = (in_place.make_data(seed).tensors[0].double().sum().item() for seed in (0, 1))
    assert found == [first, first] + [first, second] * 3


def test_a_wrong_kernel_is_not_timed(in_place):
    simulate = in_place.ours

    def with_one_wrong_value(tensor_map, state, *others):
        simulate(tensor_map, state, *others)
        state[-1] += 1

    in_place.ours = with_one_wrong_value
    with pytest.raises(AssertionError, match="Mismatched elements: 1 /"):
        comparison.compare(in_place)


def test_a_launch_that_escapes_the_graph_is_not_timed(in_place):
    bind = in_place.bind
    in_place.bind = lambda data: (Workload.bind(in_place, data)[0], bind(data)[1])
    with pytest.raises(RuntimeError, match="in our kernel: output 1 was not written"):
        comparison.compare(in_place)


def test_an_output_that_is_partly_written_is_refused():
    data = Data(lambda data, _: [data.output(2, "float16")], {}, "cpu")
    data.arguments[0][0] = 1
    with pytest.raises(AssertionError, match="output 1 is not finite"):
        data.copy_results()


def test_each_query_gets_a_split_for_each_of_its_blocks(simulated):
    """So the schedule and the lists of queries, which the recipe makes, fit together."""
    name = "msa_sparse_prepare_fwd_split_atomic_sm100"
    workload = simulated(name, batch=2, seqlen_q=512, seqlen_k=512, head_kv=2, topk=3)
    data = workload.make_data(seed=0)
    comparison.check_agreement(data, workload.bind(data))
    _, counts = data.copy_results()
    causal = (torch.arange(512) // 128 + 1).clamp(max=3)
    assert (counts.view(2, 512, 2) == causal[:, None]).all()


def count_bytes(name, config):
    return sum(tensor.nbytes for tensor in Data(RECIPES[name], config, "meta").tensors)


def shrink(name, config):
    if config.get("shared_state_slot"):
        # Its bytes say little of its work, since every sequence reads the one state.
        return config | {"batch": min(config["batch"], 4)}
    while count_bytes(name, config) > MAX_SIMULATED_BYTES:
        size = next(size for size in SIZES if size in config)
        config = config | {size: config[size] // 2}
    return config


@pytest.mark.sweep
@pytest.mark.parametrize("name", RECIPES)
def test_both_kernels_agree_in_the_simulator(name, simulated, subtests):
    for config in workloads.choose_configs(name):
        with subtests.test(config["label"]):
            workload = simulated(name, shrink(name, config))
            # Not the seed with which TVM's launch was noted.
            data = workload.make_data(seed=1)
            comparison.check_agreement(data, workload.bind(data))


@pytest.fixture
def _recording_context():
    recording.driver().cuCtxPushCurrent_v2(ctypes.c_void_p(1))
    yield
    recording.driver().cuCtxPopCurrent_v2(ctypes.byref(ctypes.c_void_p()))


def claim_a_gpu(number, argument):
    is_map = isinstance(argument, Tiles)
    return argument if is_map else tvm_host.stand_in(number, workloads.describe(argument))


@pytest.mark.usefixtures("_recording_context")
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name == "act_and_mul" else [pytest.mark.sweep])
        for name in RECIPES
    ],
)
def test_both_launches_are_the_same_at_full_size(name, tmp_path):
    """From the packed files, as on a GPU. Our launcher also checks each shape and type."""
    for config in workloads.choose_configs(name):
        workload = Workload.load(workloads.pack(tmp_path, name, config)[0])
        arguments = Data(RECIPES[name], config, "meta").arguments
        stand_ins = [claim_a_gpu(number, value) for number, value in enumerate(arguments, 1)]
        ours, theirs = map(recording.record, workload.bind(SimpleNamespace(arguments=stand_ins)))
        assert ours == theirs != []
