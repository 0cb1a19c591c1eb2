"""Each kernel runs in a process of its own, since building one changes the environment."""

import os
import pickle
import traceback
import warnings

import library
import tirx_mlir
import toolkits
import torch


def in_child(compute):
    """Unlike a pool of processes, this takes any function."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            with open(writing, "wb") as pipe:
                try:
                    pickle.dump((compute(), None), pipe)
                except BaseException:
                    pickle.dump((None, traceback.format_exc()), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        data = pipe.read()
    assert os.waitpid(child, 0)[1] == 0, "the child crashed"
    result, failure = pickle.loads(data)
    assert failure is None, failure
    return result


def make_gpu(name, **options):
    """The simulated GPU that a kernel is written for. This sets the process up for good."""
    arch = library.native_arch(name)
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    os.environ["TIRX_PREPARE_CUDA_ARCH"] = arch
    if arch == "sm_107a" or name == "sparse_flashmla_decode_head64":
        os.environ["CUDA_HOME"] = str(toolkits.LATER_CUDA)
    return tirx_mlir.simulated_gpu(arch, **options)


def keep_findings(gpu, when_idle=lambda: None):
    """Lets the run go on after a finding. Gives a function that lists their classes and reports."""
    timeline = gpu._machine.timeline
    timeline._raise_findings = when_idle
    return lambda: [(kind, report) for kind, *_, report in timeline._simulation.findings]
