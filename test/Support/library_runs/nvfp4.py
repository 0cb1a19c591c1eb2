"""The products of NVFP4 matrices whose builders or tests call FlashInfer or fast.cu."""

from types import SimpleNamespace

import torch

from library_runs import foreign, quantisation
from library_runs.quantisation import cast_to_nvfp4, widen_nvfp4
from library_runs.run import Run, through_test


def nvfp4_quantize(matrix, factor, **_layout):
    return cast_to_nvfp4(matrix, factor)


def provide_flashinfer():
    for name in "flashinfer", "flashinfer.quantization":
        foreign.provide(name, nvfp4_quantize, SfLayout=SimpleNamespace(layout_128x4=None))


def launch_dense(module, config):
    provide_flashinfer()
    # The size of the grid is no part of the config.
    module._DEFAULTS["SM_COUNT"] = 2
    through_test(module, config)


def launch_fastcu(module, config):
    data = module.prepare_data(**config)
    result = module._runner()(data, config["M"], config["N"], config["K"])
    module._check_guards(data)
    a, b = (widen_nvfp4(data[name][:, : config["K"] // 2], data[f"SF{name}"]) for name in "AB")
    foreign.assert_near(result, a @ b.T, 2**-11)


def launch_masked(module, config):
    def make_operand(rows):
        matrices = torch.randn(config["num_groups"], rows, config["K"], device="cuda")
        return [torch.stack(parts) for parts in zip(*map(cast_to_nvfp4, matrices), strict=True)]

    module._source_benchmark = SimpleNamespace
    module._create_source_inputs_low_memory = lambda *_: {
        "a": make_operand(config["max_m"]),
        "b": make_operand(config["N"]),
    }
    data = module.prepare_data(**config)
    specialised = [
        value
        for key, value in module._config_dict(**config).items()
        if key not in ("expected_m_per_group", "label")
    ]
    module._tirx_launch(module._compile_executable(*specialised), data)()
    for group, rows in enumerate(data["masked_m"].tolist()):
        a, b = (widen_nvfp4(*(part[group] for part in data[name])) for name in "ab")
        foreign.assert_near(data["tirx_c"][:rows, :, group], a[:rows] @ b.T, 2**-8)


def create_gather_gemm_tensors(tokens, choices, counts, tile):
    """Deals the tokens' choices out to the experts, each of which has whole tiles of rows."""
    dealt = torch.randperm(tokens * choices).split(counts)
    rows, experts, limits = [], [], []
    for expert, own in enumerate(dealt):
        for part in own.split(tile):
            experts.append(expert)
            limits.append(len(rows) + len(part))
            rows += part.tolist() + [-1] * (tile - len(part))
    tables = rows, experts, limits, [len(experts)]
    return (
        *(torch.tensor(each, dtype=torch.int32, device="cuda") for each in tables),
        len(rows),
        None,
    )


def launch_gather(module, config):
    module._source_module = lambda: SimpleNamespace(
        create_gather_gemm_tensors=create_gather_gemm_tensors
    )
    data = module.prepare_data(**config)
    # With the builder's factor of one, most of the results' scales would saturate.
    factor = 2**-6
    data["alpha"].fill_(factor)
    module._tirx_launch(module._executable_for(config), data)()
    chosen = data["token_id_mapping"].long()
    experts = data["tile_idx_to_expert_idx"].long().repeat_interleave(module._TILE_M)
    # The builder's scales are all one.
    a, b = (quantisation.decode_fp4(data[name]) for name in "ab")
    products = (a @ b.mT * factor)[experts, chosen // config["topk"]]
    up, gate = products.unflatten(1, (-1, 2, 64)).unbind(2)
    expected = (up * torch.nn.functional.silu(gate)).flatten(1)[chosen >= 0]
    result = widen_nvfp4(data["tirx_c"], data["tirx_sfc"])[chosen >= 0]
    # The results have one bit of mantissa.
    foreign.assert_near(result, expected, 2**-3)


RUNS = {
    "nvfp4_gemm": Run({"M": 256, "N": 512, "K": 512}, launch=launch_dense),
    "fastcu_nvfp4_gemm_gb300": Run({"M": 256, "N": 256, "K": 1136}, launch=launch_fastcu),
    "grouped_gemm_masked_rubin": Run(label="guard_production_small", launch=launch_masked),
    "blockscaled_contiguous_gather_grouped_gemm_swiglu_fusion_rubin": Run(
        label="k_multistage", launch=launch_gather
    ),
}
