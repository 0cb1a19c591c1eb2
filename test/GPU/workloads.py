"""Chooses the configs at which the library's kernels are timed, and compiles them both ways."""

import json
import os
from importlib import resources

import library
import peer
import replay
import torch
import tvm
import tvm_host
import yaml
from run_time.data import NUM_SMS, Data, Tiles
from run_time.recipes import RECIPES
from tirx_kernels import registry

ARCH = "sm_90a"


def find_large_labels(name):
    """The library's benchmark suite marks one config as large, for most kernels."""
    (path,) = (resources.files("tirx_kernels") / "bench_suite" / "config").rglob(f"{name}.yaml")
    rows = yaml.safe_load(path.read_text())["configs"]
    return [row["config"] for row in rows if row.get("selection_role") == "large"]


def avoid_race(name, config):
    """In this kernel, a CTA with a second row overwrites keys that it may still be reading."""
    if name == "radix_topk_single_cta" and config["num_rows"] > NUM_SMS:
        return config | {"num_rows": NUM_SMS, "label": f"{config['label']}_cut_to_r{NUM_SMS}"}
    return config


def choose_configs(name):
    """From those that the library benchmarks, since many that it tests are tiny."""
    configs = registry.load_kernel(name, strict=True).BENCH_CONFIGS
    labels = [configs[0]["label"], configs[len(configs) // 2]["label"], *find_large_labels(name)]
    return [avoid_race(name, config) for config in configs if config["label"] in labels]


def choose():
    return [(name, config) for name in library.compilable(ARCH) for config in choose_configs(name)]


def build(name, config, arch, num_sms):
    """Changes the environment, so call it through `library.cached`."""
    os.environ.update(TIRX_PREPARE_CUDA_ARCH=arch, TIRX_PREPARE_NUM_SMS=str(num_sms))
    options = {key: value for key, value in config.items() if key != "label"}
    (function,) = library.functions_in(registry.load_kernel(name).get_kernel(**options))
    settings = {key: value for key, value in os.environ.items() if key.startswith("TVM_CUDA_")}
    return library.Function(tvm.ir.save_json(function), settings)


def describe(argument):
    if torch.is_tensor(argument):
        return replay.Array(tuple(argument.shape), str(argument.dtype).removeprefix("torch."))
    return replay.HostBytes() if isinstance(argument, Tiles) else argument


def describe_arguments(name, config):
    return [*map(describe, Data(RECIPES[name], config, "meta").arguments)]


def pack(folder, name, config):
    """Writes what `Workload` reads, and gives its path and our kernel."""
    function = library.cached(build, name, config, library.native_arch(name), NUM_SMS)
    kernel = peer.compile_ours(function, ARCH)
    calls = library.cached(tvm_host.driver_calls, function, ARCH, describe_arguments(name, config))
    notes = {"name": name, "config": config, "function": kernel.name}
    notes |= {"ptx": library.peer_ptx(function, ARCH), "calls": calls}
    path = folder / f"{name}.{config['label']}.json"
    path.write_text(json.dumps(notes))
    path.with_suffix(".cubin").write_bytes(library.peer_cubin(function, ARCH))
    kernel.export(path.with_suffix(".so"))
    return path, kernel
