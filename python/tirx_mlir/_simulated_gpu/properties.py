"""What each GPU says about itself."""

import re
from dataclasses import dataclass, replace

from tirx_mlir import _core

_KIB, _MIB, _GIB = 1 << 10, 1 << 20, 1 << 30


@dataclass(frozen=True)
class Properties:
    """The fields have PyTorch's names."""

    name: str
    major: int
    minor: int
    multi_processor_count: int
    total_memory: int
    L2_cache_size: int
    shared_memory_per_block_optin: int
    max_threads_per_multi_processor: int = 2048
    max_threads_per_block: int = 1024
    shared_memory_per_block: int = 48 * _KIB
    regs_per_multiprocessor: int = 64 * _KIB
    warp_size: int = 32
    is_integrated: int = 0
    is_multi_gpu_board: int = 0

    @property
    def shared_memory_per_multiprocessor(self) -> int:
        return self.shared_memory_per_block_optin + _KIB

    def can_run(self, arch: str) -> bool:
        """Whether the driver would load a cubin for `arch`."""
        major, minor, suffix = _split(arch)
        return major == self.major and (
            minor == self.minor if suffix == "a" else minor <= self.minor
        )


_MODELS = [
    Properties("A100", 8, 0, 108, 80 * _GIB, 40 * _MIB, 163 * _KIB),
    Properties("A10", 8, 6, 72, 24 * _GIB, 6 * _MIB, 99 * _KIB, 1536),
    Properties("L40S", 8, 9, 142, 48 * _GIB, 96 * _MIB, 99 * _KIB, 1536),
    Properties("H100", 9, 0, 132, 80 * _GIB, 50 * _MIB, 227 * _KIB),
    Properties("B200", 10, 0, 148, 180 * _GIB, 126 * _MIB, 227 * _KIB),
    Properties("B300", 10, 3, 148, 270 * _GIB, 126 * _MIB, 227 * _KIB),
    # Only the compute capability is Rubin's own.
    Properties("Rubin", 10, 7, 148, 270 * _GIB, 126 * _MIB, 227 * _KIB),
    Properties("RTX 5090", 12, 0, 170, 32 * _GIB, 96 * _MIB, 99 * _KIB, 1536),
]


def _split(arch: str) -> tuple[int, int, str]:
    match = re.fullmatch(r"sm_(\d{1,2})(\d)([af]?)", arch) if isinstance(arch, str) else None
    if not match:
        raise _core.Error(f'arch is a name such as "sm_90a", but got {arch!r}')
    return int(match[1]), int(match[2]), match[3]


def describe(arch: str, sms: int | None) -> Properties:
    for model in _MODELS:
        if (model.major, model.minor) == _split(arch)[:2]:
            count = sms or model.multi_processor_count
            return replace(model, name=f"Simulated {model.name}", multi_processor_count=count)
    known = ", ".join(f"sm_{model.major}{model.minor}" for model in _MODELS)
    raise _core.Error(f"there is no simulated {arch}, only {known}")
