"""`jit` from one process to the next, with the author's files changing in between."""

import os
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import tools

WRITES = """
import sys
sys.modules["ml_dtypes"] = None  # TVM-FFI would import it, which is slow
import numpy as np, tirx_mlir
from tirx_mlir import builder as T

def writes(number):
    print("built")

    @T.function
    def write(out: T.tensor(1, "int32")):
        with T.kernel():
            T.cta_id(1)
            out[T.thread_id(1)] = number

    return write

def start(make, *arguments):
    out = np.zeros(1, np.int32)
    tirx_mlir.jit(make, arch="sm_90")(*arguments).simulate(out)
    print(out[0])
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.write("writes.py", WRITES)

    def write(self, name, text):
        """Every version of a file has the same time, so that only its contents tell."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        os.utime(path, (1e9, 1e9))

    def run(self, code, *arguments, path=(), bytecode=False, **variables):
        """What `code` prints, on one line. Like `python -c`, it has no file."""
        # Without PyTorch, TVM-FFI is imported several times faster.
        folders = [*path, tools.ROOT / "test/Support/Quick", os.getenv("PYTHONPATH")]
        variables["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, folders)))
        variables["TIRX_MLIR_CACHE_DIR"] = str(self.folder / "cache")
        variables["PYTHONDONTWRITEBYTECODE"] = "" if bytecode else "1"
        code = "from writes import start, writes\n" + textwrap.dedent(code)
        command = [sys.executable, "-W", "error::UserWarning", "-c", code, *arguments]
        printed = tools.run(*command, cwd=self.folder, env=os.environ | variables).stdout
        return " ".join(printed.split())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


#: Ways to reach `config.N`, directly or through `helper`.
ROUTES = """
    import importlib, sys
    def imports_helper():
        import helper
        return writes(helper.number())
    def imports_constant():
        from config import N
        return writes(N)
    def imports_by_name():
        return writes(importlib.import_module("config").N)
    def imports_submodule():
        from package import module
        return writes(module.N)
    def imports_dotted():
        import package.module
        return writes(package.module.N)
    makers = imports_helper, imports_constant, imports_by_name, imports_submodule, imports_dotted
"""


def test_an_edited_helper_or_constant(project):
    code = """
        import config, helper
        start(lambda: writes(helper.number()))
        start(lambda: writes(config.N))
    """
    project.write("config.py", "N = 1")
    project.write("helper.py", "def number(): return 3 if 'a' in {'a', 'b', 'c'} else 0")
    assert project.run(code, PYTHONHASHSEED="1") == "built 3 built 1"
    assert project.run(code, PYTHONHASHSEED="2") == "3 1"
    project.write("helper.py", "def number(): return 4 if 'a' in {'a', 'b', 'c'} else 0")
    assert project.run(code) == "built 4 1"
    project.write("config.py", "N = 2")
    assert project.run(code) == "4 built 2"


def test_variables_that_are_read_at_import_or_in_the_build(project):
    project.write("config.py", "import os\nN = int(os.getenv('JIT_N', '1'))")
    project.write("lazy.py", "import os\nN = int(os.getenv('JIT_N', '1'))")
    code = """
        import config, os
        def imports():
            from lazy import N
            return writes(N)
        start(lambda: writes(config.N))
        start(lambda: writes(int(os.getenv("JIT_N", "1"))))
        start(imports)
    """
    assert project.run(code) == "built 1 built 1 built 1"
    assert project.run(code, JIT_N="2") == "built 2 built 2 built 2"
    assert project.run(code, JIT_N="3") == "built 3 built 3 built 3"
    assert project.run(code, JIT_OTHER="2") == "1 1 1"


def test_modules_that_the_function_imports(project):
    project.write("config.py", "N = 1")
    project.write("helper.py", "import config\ndef number(): return config.N")
    project.write("package/__init__.py", "")
    project.write("package/module.py", "from config import N")
    # Each maker finds none of them imported, unless the first argument says to patch `config`.
    code = f"""{ROUTES}
    for make in makers:
        for name in "config", "helper", "package", "package.module":
            sys.modules.pop(name, None)
        if sys.argv[1:]:
            import config
            config.N = int(sys.argv[1])
        start(make)
    print("config" in sys.modules)
    """
    assert project.run(code) == "built 1 " * 5 + "True"
    assert project.run(code) == "1 " * 5 + "False"
    assert project.run(code, "2") == "built 2 " * 5 + "True"
    assert project.run(code) == "1 " * 5 + "False"
    project.write("config.py", "N = 3")
    assert project.run(code) == "built 3 " * 5 + "True"


def test_a_module_that_an_earlier_build_imported(project):
    project.write("config.py", "import os\nN = int(os.environ['JIT_N'])")
    code = """
        def make(factor):
            from config import N
            return writes(factor * N)
        import sys
        for factor in sys.argv[1:]:
            start(make, int(factor))
    """
    assert project.run(code, "1", "10", JIT_N="1") == "built 1 built 10"
    assert project.run(code, "1", "10", JIT_N="1") == "1 10"
    assert project.run(code, "10", JIT_N="2") == "built 20"


def test_a_file_that_is_edited_after_its_import(project):
    project.write("helper.py", "def number(): return 1")
    code = """
        import helper, pathlib
        pathlib.Path("helper.py").write_text("def number(): return 2")
        start(lambda: writes(helper.number()))
    """
    assert project.run(code) == "built 1"
    assert project.run(code) == "built 2"


def test_bytecode_that_python_takes_for_current(project):
    code = """
        def make():
            from config import N
            return writes(N)
        start(make)
    """
    project.write("config.py", "N = 1")
    assert project.run(code, bytecode=True) == "built 1"
    project.write("config.py", "N = 2")
    assert project.run(code, bytecode=True) == "built 1"
    next(project.folder.glob("__pycache__/config.*")).unlink()
    assert project.run(code, bytecode=True) == "built 2"


def test_a_package_that_is_installed_upgraded_or_hidden(project):
    code = """
        def make():
            try:
                from tuning import number
            except ImportError:
                return writes(0)
            return writes(number())
        start(make)
    """
    site = project.folder / "site-packages"
    assert project.run(code, path=[site]) == "built 0"
    project.write("site-packages/tuning/__init__.py", "from .table import N\nnumber = lambda: N")
    project.write("site-packages/tuning/table.py", "N = 1")
    assert [project.run(code, path=[site]) for _ in range(2)] == ["built 1", "1"]
    project.write("site-packages/tuning/table.py", "N = 2")
    assert project.run(code, path=[site]) == "built 2"
    project.write("tuning.py", "number = lambda: 3")
    assert project.run(code, path=[site]) == "built 3"


def test_an_upgraded_library(project):
    """This TVM has one function, and is found ahead of the real one."""
    library = "class IRModule: pass\nclass tirx: PrimFunc = IRModule\nnumber = lambda: {}"
    code = """
        import pathlib, sys, warnings
        del sys.meta_path[0]
        def make():
            import tvm
            return writes(tvm.number())
        if sys.argv[1:]:
            import tvm
            pathlib.Path(tvm.__file__).write_text(sys.argv[1])
            warnings.filterwarnings("ignore", "jit does not store .* has changed since")
        start(make)
        print("tvm" in sys.modules)
    """
    path = [project.folder / "site-packages"]
    project.write("site-packages/tvm/__init__.py", library.format(1))
    assert [project.run(code, path=path) for _ in range(2)] == ["built 1 True", "1 False"]
    # The upgrade happens under a process that has the old version loaded.
    assert project.run(code, library.format(2), path=path) == "built 1 True"
    assert project.run(code, path=path) == "built 2 True"


def test_a_callback_that_only_a_library_leads_to(project):
    project.write("callback.py", "N = 1\ndef number(): return N")
    code = """
        import callback, sys, tvm_ffi
        callback.N = int(sys.argv[1])
        tvm_ffi.register_global_func("jit.number", callback.number)
        start(lambda: writes(tvm_ffi.get_global_func("jit.number")()))
    """
    assert [project.run(code, number) for number in "112"] == ["built 1", "1", "built 2"]


def test_a_setting_that_an_import_makes_serves_every_kernel(project):
    project.write("options.py", "import os\nos.environ['TVM_CUDA_PTXAS_EXTRA_OPTS'] = '--bad'")
    code = """
        import tirx_mlir
        def make(number):
            import options
            return writes(number)
        for number in 1, 2:
            try:
                start(make, number)
            except tirx_mlir.Error as error:
                print("-bad" in str(error))
    """
    assert [project.run(code), project.run(code)] == ["built True built True", "True True"]


def test_many_processes(project):
    code = "for number in 1, 2, 3, 1, 2, 3: start(writes, number)"
    with ThreadPoolExecutor(3) as pool:
        printed = list(pool.map(project.run, [code] * 3))
    assert (
        {text.replace("built ", "") for text in printed} == {project.run(code)} == {"1 2 3 1 2 3"}
    )


def test_a_full_disk_only_costs_time(project):
    code = """
        import resource, tirx_mlir
        tirx_mlir.compile(writes(1), arch="sm_90")
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        start(writes, 1)
        start(writes, 1)
    """
    assert project.run(code) == "built built 1 built 1"
    assert not list(project.folder.glob("cache/*-jit*"))
