"""Whatever TVM can compile of its kernel library, we can."""

import cubins
import library
import pytest

import tools


def compiles(function, arch):
    """Returns our first error, which TVM must then have a failure to match."""
    result = tools.assemble(function.json, *function.flags(), arch=arch, check=False)
    if result.cubin:
        assert cubins.usage(result.cubin, "REG") > 0
        assert "Potential Performance Loss" not in result.stderr
        return None
    assert isinstance(library.peer_cubin(function, arch), library.Failure), result.stderr
    return tools.errors(result.stderr)[0][1]


@pytest.mark.parametrize("config", ["first", pytest.param("middle", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", library.names())
def test_blackwell(name, config, record_property):
    functions = library.build(name, config)
    if isinstance(functions, library.Failure):
        record_property("not built by TVM here", f"{name} ({config}): {functions.cause}")
        return
    for arch in dict.fromkeys(["sm_100a", library.native_arch(name).replace("107", "100")]):
        error = next(filter(None, (compiles(function, arch) for function in functions)), None)
        if not error:
            record_property(f"compiled for {arch}, {config} config", name)
            return
    record_property("refused by both compilers", f"{name} ({config}): {error}")


@pytest.mark.parametrize("name", library.names())
def test_hopper(name, record_property):
    functions = library.build(name)
    if isinstance(functions, library.Failure):
        return
    if not any(compiles(function, "sm_90a") for function in functions):
        record_property("compiled for sm_90a", name)
