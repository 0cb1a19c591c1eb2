import os

import lit.formats

config.name = "TIRx"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".c", ".cpp", ".mlir"]
config.excludes = ["Fixtures", "Fuzzers", "RecordingDriver.c", "variant.cpp"]
config.test_source_root = os.path.dirname(__file__)

config.substitutions += [("%tirx_plugin", config.tirx_plugin), ("%python", config.python)]

config.environment["PATH"] = os.pathsep.join(
    [config.tirx_tools_dir, config.llvm_tools_dir, os.environ["PATH"]]
)
for variable in ("CUDA_HOME", "CUDA_PATH", "LLVM_PROFILE_FILE"):
    if variable in os.environ:
        config.environment[variable] = os.environ[variable]
