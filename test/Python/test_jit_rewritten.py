"""`jit` sees through the builder's rewriting, to the code that the author wrote."""

import pytest
from test_jit_processes import Project

HELPERS = """
    LIMIT = {limit}

    class Capped:
        def __call__(self, value):
            import settings
            if value > LIMIT:
                return LIMIT
            return value + settings.BONUS + {extra}
"""
KERNELS = """
    from tirx_mlir import builder as T
    import helpers

    def make():
        print("built")

        @T.function
        def write(out: T.tensor(1, "int32")):
            with T.kernel():
                t, total = T.thread_id(1), 0
                for i in range(t + 3):
                    total += (lambda v: helpers.Capped()(v) if v else 100)(i)
                out[t] = total

        return write
"""
START = "import kernels; start(kernels.make)"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.write("kernels.py", KERNELS)
    project.write("helpers.py", HELPERS.format(limit=9, extra=0))
    project.write("settings.py", "BONUS = 0")
    return project


def test_an_edit_to_a_rewritten_helper_is_seen(project):
    assert [project.run(START) for _ in range(2)] == ["built 103", "103"]
    project.write("helpers.py", HELPERS.format(limit=9, extra=1))
    assert project.run(START) == "built 105"
    project.write("helpers.py", HELPERS.format(limit=1, extra=1))
    assert project.run(START) == "built 103"
    project.write("settings.py", "BONUS = 7")
    assert [project.run(START) for _ in range(2)] == ["built 110", "110"]


def test_code_that_is_already_rewritten_is_followed_again(project):
    code = f"""
        {START}
        import helpers, settings
        start(kernels.make)
        settings.BONUS = 1
        start(kernels.make)
        helpers.LIMIT = 0
        start(kernels.make)
    """
    assert project.run(code) == "built 103 103 built 105 built 100"


def test_a_file_that_is_newer_than_the_process_is_still_stored(project):
    code = f"""
        import pathlib
        path = pathlib.Path("kernels.py")
        path.write_text(path.read_text())
        {START}
        start(kernels.make)
    """
    assert project.run(code) == "built 103 103"
