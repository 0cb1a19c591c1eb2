"""What a GPU would fault or hang on is an error of any run. The checker needs no luck for it."""

import litmus as kernels
import numpy as np
import pytest
import tirx_mlir
from litmus import CLUSTER_SYNC, GO, LATER, PROXY, SEEDS, SYNC, Litmus, each_fill, init, wait, when
from tirx_mlir import builder as T

REMOTE = "st.shared::cluster.u32 [peer], 1;"
CLUSTER = {"cluster": 2}
# Time for the other CTA to exit.
DAWDLE = kernels.dawdle()

BY_LUCK = {
    "a CTA may exit first": Litmus(
        f"{CLUSTER_SYNC} {when('first', REMOTE + GO)} {LATER} ?",
        {CLUSTER_SYNC: "", "": "lifetime"},
        CLUSTER,
    ),
    "before a remote arrival": Litmus(
        f"{init(1, sync=CLUSTER_SYNC)} {when('first', kernels.arrive('peer_m') + GO)} {LATER} ?",
        {f"@second bra WAITS; ret; WAITS: {wait()}": "", "": "lifetime"},
        CLUSTER,
    ),
    "a CTA may not have started": Litmus(
        f"""barrier.cluster.arrive; {when("w1", "barrier.cluster.wait;" + GO)}
        {when("w0", "?" + LATER + "@first " + REMOTE + "?")} {CLUSTER_SYNC}""",
        {("barrier.cluster.wait;", ""): "", ("", "barrier.cluster.wait;"): "lifetime"},
        CLUSTER,
    ),
}


@each_fill(BY_LUCK)
def test_both_ways(litmus, fill):
    litmus.verify(fill)


FAULTS = {
    "exited": (
        f"{CLUSTER_SYNC} {when('first', DAWDLE + REMOTE)} ?",
        CLUSTER_SYNC,
        "CTA 1 of the cluster has exited.*\n.*its last thread exited here",
    ),
    "not started": (f"? @first {REMOTE} {CLUSTER_SYNC}", CLUSTER_SYNC, "may not have started"),
    "no arrival": ("? barrier.cluster.wait;", "barrier.cluster.arrive;", "has not arrived at"),
    "two arrivals": (
        f"""@b1 bra LATE; barrier.cluster.arrive; ? {CLUSTER_SYNC} ret;
        LATE: {DAWDLE} {CLUSTER_SYNC}""",
        "barrier.cluster.wait;",
        "arrives twice in one phase",
    ),
    "the cluster's barrier hangs": (
        f"{init(1)} ? {when('b0', CLUSTER_SYNC)} {when('b1', wait())}",
        f"@t0 {kernels.arrive()}",
        "at the barrier: it is in phase 0, with 64 of 128 threads",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_plain_run_reports(name):
    body, mend, report = FAULTS[name]
    kernels.run(body.replace("?", mend), **CLUSTER)
    with pytest.raises(RuntimeError, match=report):
        kernels.run(body.replace("?", ""), **CLUSTER)


def test_the_pool_of_registers_only_counts_where_ptxas_keeps_setmaxnreg():
    def compile_with(**bounds):
        @T.function
        def greedy(y: T.tensor(384, "int32")):
            with T.kernel(**bounds):
                t = T.thread_id(384)
                with T.if_(t < 128):
                    T.ptx.setmaxnreg["dec.sync.aligned.u32"](40)
                with T.else_():
                    T.ptx.setmaxnreg["inc.sync.aligned.u32"](256)
                y[t] = t

        return tirx_mlir.compile(greedy, arch="sm_90a")

    y = np.zeros(384, np.int32)
    with pytest.raises(tirx_mlir.Error, match="registers beyond the CTA's pool"):
        compile_with(min_blocks_per_sm=1).simulate(y, check=False)
    with pytest.warns(tirx_mlir.CompileWarning, match="'setmaxnreg' ignored"):
        compile_with().simulate(y, check=False)
    assert y[-1] == 383


def test_waiting_for_the_reading_leaves_the_writing():
    def read_back(how, seed):
        store = f"{kernels.bulk_store()} cp.async.bulk.wait_group{how} 0; st.shared.u32 [s], 9;"
        copy = "ld.global.u32 x, [g]; st.global.u32 [g+128], x;"
        body = f"st.shared.u32 [own], 5; {PROXY} {SYNC} {when('t0', store + copy)}"
        memory = kernels.run(body, seed=seed)
        assert memory[0] == 5
        return memory[32]

    assert [read_back("", 0), read_back(".read", 0), read_back(".read", 2)] == [5, 0, 5]


def test_the_seed_varies_when_a_copy_reads_and_when_it_lands():
    body = f"""st.shared.u32 [s], 3; st.global.u32 [g], 1; cp.async.ca.shared.global [s], [g], 4;
        st.global.u32 [g], 2; ld.shared.u32 x, [s]; st.global.u32 [g+4], x; {DAWDLE}
        ld.shared.u32 x, [s]; st.global.u32 [g+8], x;
        cp.async.wait_all; ld.shared.u32 x, [s]; st.global.u32 [g+12], x;"""
    seen = [tuple(kernels.run(body, threads=1, seed=seed)[1:4]) for seed in range(100)]
    assert [seen[seed] for seed in SEEDS if seed != 1] == [(3, 3, 2), (1, 1, 1), (3, 3, 1)]
    assert set(seen) == {(3, 3, 2), (1, 1, 1), (3, 3, 1), (3, 1, 1), (3, 2, 2)}
