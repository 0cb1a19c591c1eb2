"""What an author gets from `check=True`: lines, names and data, and ways to turn them off."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

import tools


def marked(word):
    lines = Path(__file__).read_text().splitlines()
    return next(n for n, line in enumerate(lines, 1) if line.endswith(f"# {word}"))


def find(kernel, *arguments, check=True, **options):
    try:
        tirx_mlir.compile(kernel, arch="sm_90a").simulate(*arguments, check=check, **options)
    except tirx_mlir.CheckError as error:
        return error.findings
    return []


@T.function
def turn(y: T.tensor((2, 32), "int32")):
    with T.kernel():
        warp, lane = T.warp_id(2), T.lane_id(32)
        unused, rows = T.alloc(32, "int32", "shared"), T.alloc((2, 32), "int32", "shared")
        unused[lane] = 0
        rows[warp, lane] = lane  # WRITE
        y[warp, lane] = rows[1 - warp, 31 - lane]  # READ


def test_a_finding_is_data():
    (finding,) = find(turn, np.zeros((2, 32), np.int32))
    write, read = sorted(finding.sites, key=lambda site: site.line)
    assert (finding.kind, finding.tensor) == ("race", "rows")
    assert [(site.file, site.line, site.action) for site in (write, read)] == [
        (__file__, marked("WRITE"), "writes it"),
        (__file__, marked("READ"), "reads it"),
    ]
    assert write.text.startswith("rows[warp, lane] = lane")
    assert write.instruction.startswith("st.shared")
    assert finding.index == divmod(write.thread[0], 32) == divmod(63 - read.thread[0], 32)
    for part in "no barrier lies between", write.text, read.text, f"{__file__}:{read.line}:":
        assert part in str(finding)


def test_the_error_is_one_of_ours_and_can_be_pickled():
    with pytest.raises(tirx_mlir.Error, match="the checker has 1 finding\n") as caught:
        tirx_mlir.compile(turn, arch="sm_90a").simulate(np.zeros((2, 32), np.int32), check=True)
    assert pickle.loads(pickle.dumps(caught.value)).findings == caught.value.findings


@pytest.mark.parametrize(
    ("ignore", "is_found"),
    [
        (["race"], False),
        (["lockstep"], True),
        ([f"test_findings.py:{marked('READ')}"], False),
        ([f"{__file__}:{marked('WRITE')}"], False),
        ([f"findings.py:{marked('READ')}"], True),
        (["test_findings.py:1"], True),
    ],
)
def test_ignoring(ignore, is_found):
    found = find(turn, np.zeros((2, 32), np.int32), ignore=[*ignore, "uninitialised"])
    assert bool(found) == is_found


def test_a_comment_suppresses():
    @T.function
    def count(y: T.tensor(3, "int32")):
        with T.kernel():
            block = T.cta_id(2)
            T.thread_id(1)
            y[0] = block  # tirx: ignore
            y[1] = block + 1  # tirx: ignore[lockstep, race]
            y[2] = block + 2  # tirx: ignore[lockstep]

    assert [(each.tensor, each.index) for each in find(count, np.zeros(3, np.int32))] == [
        ("y", (2,))
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"check": "yes"}, 'check must be True, False or "strict"'),
        ({"check": 1}, "check must be"),
        ({"ignore": ["races"]}, "cannot ignore 'races': give FILE:LINE, or one of race, lockstep"),
        ({"ignore": "race"}, "ignore is a list"),
        ({"ignore": ["deadlock"]}, "cannot ignore"),
        ({"check": False, "ignore": ["race"]}, "means nothing without check="),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        find(turn, np.zeros((2, 32), np.int32), **options)


@pytest.mark.parametrize("place", [(0, 0), (5, 43), (15, 63)])
@pytest.mark.parametrize(
    "layout",
    [None, tirx_mlir.Layout([(1024, 1)], swizzle=(3, 3, 3)), tirx_mlir.Layout([(16, 1), (64, 16)])],
)
def test_an_element_is_named_through_its_layout(layout, place):
    @T.function
    def clash(y: T.tensor(1, "float16"), row: T.int32, column: T.int32):
        with T.kernel():
            t = T.thread_id(2)
            tile = T.alloc((16, 64), "float16", "shared", layout=layout, align=1024)
            tile[row, column] = T.float16(t)
            T.cuda.cta_sync()
            y[0] = tile[column % 1 + row, y[0] > 9]

    finding = find(clash, np.zeros(1, np.float16), *place)[0]
    assert (finding.tensor, finding.index) == ("tile", place)


@pytest.mark.parametrize("view", [np.s_[:, :], np.s_[1:, 2:7], np.s_[::-1, ::2]])
def test_an_error_names_the_element_of_a_view(view):
    @T.function
    def poke(table: T.pointer("int32"), address: T.int64):
        with T.kernel():
            T.thread_id(1)
            table[address] = 1

    array = np.zeros((4, 10), np.int32)[view]
    array.flags.writeable = False
    step = (2 * array.strides[0] + 3 * array.strides[1]) // 4
    with pytest.raises(tirx_mlir.Error, match=r"a write to `table\[2, 3\]`, which is read-only"):
        tirx_mlir.compile(poke, arch="sm_90a").simulate(array, step, check=False)


def test_names_come_from_the_cache_too():
    for _ in range(2):
        kernel = tirx_mlir.compile(turn, arch="sm_80")
        with pytest.raises(tirx_mlir.CheckError, match=r"`rows\["):
            kernel.simulate(np.zeros((2, 32), np.int32), check=True)
    assert kernel.from_cache


@pytest.mark.parametrize(
    ("flags", "status"),
    [(["--sim"], 0), (["--check"], 1), (["--check=strict"], 1), (["--check", "--ignore=async"], 1)],
)
def test_tirx_run(flags, status, tmp_path):
    lines = (tools.ROOT / "examples/bulk_copy.mlir").read_text().splitlines()
    kept = [line for line in lines if "cuda.mbarrier_wait" not in line]
    (tmp_path / "k.mlir").write_text("\r\n".join(kept), newline="")
    for name in "xy":
        np.save(tmp_path / name, np.zeros(32, np.float32))
    command = [sys.executable, "-m", "tirx_mlir", "k.mlir", *flags, "x.npy", "y.npy"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert ("writes `%tile[0]`" in result.stderr) == (status == 1 and len(flags) == 1)
