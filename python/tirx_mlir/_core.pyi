import os
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeAlias, final

_Path: TypeAlias = str | os.PathLike[str]

class Error(Exception):
    """Any failure to read, compile or run a kernel."""

@final
class Attribute:
    """An attribute that has no counterpart in Python. `str` gives its text."""

@final
class Type:
    """The properties are None for a type that does not have them."""

    @property
    def shape(self) -> tuple[int | None, ...] | None: ...
    @property
    def element_type(self) -> Type | None: ...
    @property
    def scope(self) -> str | None: ...

@final
class Location:
    """The properties are those of the innermost frame, or None if it is unknown."""

    @property
    def file(self) -> str | None: ...
    @property
    def line(self) -> int | None: ...
    @property
    def column(self) -> int | None: ...

@final
class Value:
    @property
    def type(self) -> Type: ...
    @property
    def location(self) -> Location: ...
    @property
    def owner(self) -> Operation:
        """The op whose result this is, or whose region has it as an argument."""

@final
class Operation:
    @property
    def name(self) -> str: ...
    @property
    def location(self) -> Location: ...
    @property
    def operands(self) -> list[Value]: ...
    @property
    def results(self) -> list[Value]: ...
    @property
    def arguments(self) -> list[Value]:
        """Those of the first region: a function's parameters, or a loop's index."""
    @property
    def parent(self) -> Operation | None: ...
    @property
    def attributes(self) -> dict[str, Any]:
        """Numbers, strings, lists and dictionaries come as Python's."""
    def walk(self) -> list[Operation]:
        """This op and all within it, each before what it holds."""

@final
class Module:
    """An immutable module. Equality and hash are structural: locations do not count."""

    @property
    def operation(self) -> Operation: ...
    def walk(self) -> list[Operation]: ...
    def text(self, *, locations: bool = True) -> str: ...
    def bytecode(self) -> bytes: ...
    def script(self) -> str:
        """The module as TVMScript, for `tvm.script.from_source`."""
    def save(self, path: _Path) -> None:
        """Writes bytecode if the name ends in `.mlirbc`, and otherwise text."""
    def run(self, pipeline: str) -> Module:
        """The module after passes such as `"tirx-unroll,cse"`."""

@final
class Block:
    @property
    def arguments(self) -> list[Value]: ...

#: A name, which may be empty, and each frame's file, line and column, innermost first.
Place: TypeAlias = tuple[str, Sequence[tuple[str, int, int]]]
#: Its kind, its name, how many registers it has, and the dtype that a number gets there.
PTXOperand: TypeAlias = tuple[str, str, int, str]

@final
class Builder:
    """A module under construction. Types are MLIR text.

    As an attribute, `bytes` are MLIR text too, and a tuple is a float and its type.
    """

    def __init__(self) -> None: ...
    @property
    def body(self) -> Block: ...
    def create(
        self,
        block: Block,
        name: str,
        operands: Sequence[Value],
        types: Sequence[str],
        attributes: dict[str, Any],
        regions: int,
        place: Place,
        /,
    ) -> Operation: ...
    def add_block(
        self, op: Operation, region: int, arguments: Sequence[tuple[str, Place]], /
    ) -> Block: ...
    def convert(self, block: Block, value: Value, of: str, to: str, place: Place, /) -> Value: ...
    def set_type(self, value: Value, type: str, /) -> None: ...
    def move(self, op: Operation, block: Block, /) -> None: ...
    def move_earlier_ops(self, op: Operation, block: Block, /) -> None: ...
    def erase_if_unused(self, value: Value, /) -> None: ...
    def ptx_forms(self, op: str, modifiers: str, place: Place, /) -> list[list[PTXOperand]]: ...
    def fail(self, message: str, place: Place, /) -> NoReturn: ...
    def finish(self) -> Module: ...

@final
class Options:
    def __init__(
        self,
        arch: str,
        fast_math: bool | None,
        ftz: bool | None,
        line_info: bool,
        explain: bool,
        ptxas_options: Sequence[str],
        cache: _Path | None,
        max_cache_bytes: int,
        /,
    ) -> None: ...
    def skip_pass(self, name: str, /) -> None: ...
    def find_in_toolkit(self, file: str, /) -> str: ...

@final
class Binary:
    @property
    def from_cache(self) -> bool: ...
    @property
    def ptx(self) -> str: ...
    @property
    def cubin(self) -> bytes: ...
    @property
    def resources(self) -> dict[str, tuple[int, int, int, int, int, int | None]]: ...
    @property
    def takes_tensor(self) -> dict[str, bool]: ...
    def export(self, path: _Path, /) -> None: ...

@final
class Executable:
    def __init__(self, binary: Binary, simulated: bool, error_kind: str, /) -> None: ...
    def lookup(self, name: str, /) -> int: ...

@final
class TensorMap:
    def __init__(self, words: Sequence[int], simulated: bool, device: int, /) -> None: ...
    def clone(self) -> TensorMap: ...
    @property
    def address(self) -> int: ...

@final
class Simulation:
    def __init__(
        self, seed: int, step_limit: int, on_progress: Callable[[int, int, int], None], /
    ) -> None: ...
    def map_memory(
        self, name: str, data: int, size: int, writable: bool, address: int, /
    ) -> None: ...
    def run(self, function: Callable[..., Any], /, *arguments: object) -> Any: ...
    @property
    def instructions(self) -> int: ...

def parse(data: bytes, name: str, /) -> Module: ...
def load(path: _Path, /) -> Module: ...
def compile(data: bytes, name: str, options: Options, /) -> tuple[Binary, str]: ...
def print_stage(module: Module, options: Options, stage: str, /) -> str: ...
def simulator_driver() -> int: ...
def compute_capability() -> int: ...
def write_file(path: _Path, data: bytes, /) -> None: ...
def to_dlpack(
    owner: object,
    address: int,
    shape: Sequence[int],
    strides: Sequence[int],
    type_code: int,
    bits: int,
    gpu: int | None,
    /,
) -> Any: ...
def compile_main(arguments: Sequence[bytes], /) -> int: ...
def opt_main(arguments: Sequence[bytes], /) -> int: ...

_Iters: TypeAlias = Sequence[tuple[int, int | None, str]]
PlainLayout: TypeAlias = tuple[_Iters, _Iters, _Iters, tuple[int, int, int, bool]]

def layout_check(layout: PlainLayout, /) -> None: ...
def layout_apply(layout: PlainLayout, indices: Sequence[int], /) -> list[_Iters]: ...
def layout_canonicalize(layout: PlainLayout, /) -> PlainLayout: ...
def layout_thread_view(layout: PlainLayout, /) -> PlainLayout: ...
def layout_group(layout: PlainLayout, shape: Sequence[int], /) -> list[PlainLayout]: ...
def layout_tile(
    inner: PlainLayout, shape: Sequence[int], outer: PlainLayout, outer_shape: Sequence[int], /
) -> PlainLayout: ...
def layout_slice(
    layout: PlainLayout,
    shape: Sequence[int],
    starts: Sequence[int],
    moduli: Sequence[int],
    extents: Sequence[int],
    /,
) -> PlainLayout: ...
