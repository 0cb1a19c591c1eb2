"""The project's own inputs, for mutations to start from. As a script, writes them to a folder."""

import contextlib
import sys
import warnings
from pathlib import Path

import tirx_mlir

ROOT = Path(__file__).resolve().parents[2]


def mlir_texts():
    """Each part of each test and example, without its comments."""
    paths = sorted([*ROOT.glob("examples/*.mlir"), *ROOT.glob("test/**/*.mlir")])
    parts = (part for path in paths for part in path.read_text().split("// -----"))
    lines = ([line.split("//")[0].rstrip() for line in part.splitlines()] for part in parts)
    return ["\n".join(filter(None, part)) + "\n" for part in lines]


def tvm_functions():
    import tvm

    sys.path += [str(ROOT / "examples"), str(ROOT / "test" / "Import" / "Standalone")]
    import twins
    from tiles import gemm_mma, gemm_tcgen05, gemm_wgmma, softmax

    yield from ((function, "sm_100a") for function in twins.for_tvm())
    yield softmax.softmax(4, 128), "sm_80"
    yield gemm_mma.gemm_mma(128, 128, 32), "sm_80"
    yield gemm_wgmma.gemm_wgmma(256, 256, 64), "sm_90a"
    yield gemm_tcgen05.gemm_tcgen05(128, 128, 64), "sm_100a"
    for text in mlir_texts():
        with contextlib.suppress(tirx_mlir.Error, tvm.error.DiagnosticError):
            yield tvm.script.from_source(tirx_mlir.parse(text).script()), "sm_100a"


def write(folder):
    from tirx_mlir._source import Source

    seeds = {"Syntax": mlir_texts(), "Importer": [], "PTX": []}
    for function, arch in tvm_functions():
        seeds["Importer"].append(Source.from_tvm(function).data.decode())
        with contextlib.suppress(tirx_mlir.Error):
            seeds["PTX"].append(tirx_mlir.compile(function, arch=arch, cache=False).ptx)
    for name, texts in seeds.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (folder / name / f"seed-{number}").write_text(text)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    write(Path(sys.argv[1]))
