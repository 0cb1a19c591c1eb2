"""A barrier that only works by luck is found, even in a run that gets through."""

import litmus as kernels
import pytest
from litmus import (
    CLUSTER_SYNC,
    GO,
    LATER,
    SYNC,
    Litmus,
    arrive,
    bulk_load,
    each_fill,
    expect,
    init,
    wait,
    when,
)

INIT = "mbarrier.init.shared.b64 [m], 1;"
INVAL = "mbarrier.inval.shared.b64 [m];"
INIT_FENCE = "fence.mbarrier_init.release.cluster;"
RELAXED_SYNC = "barrier.cluster.arrive.relaxed; barrier.cluster.wait;"

MBARRIERS = {
    "a wait can be overtaken": Litmus(
        f"""{init(1, 1)} {when("t0", arrive() + "?" + arrive())}
        {when("t32", wait() + "?")}""",
        {(wait("m+8"), arrive("m+8")): "", (LATER, GO): "barrier"},
    ),
    "an arrival can come a phase early": Litmus(
        f"""{init(2)} {when("t0", arrive() + "?" + arrive())} {when("t32", arrive() + "?")}""",
        {(wait(), ""): "", (LATER, GO): "barrier"},
    ),
    "a wait can pass two phases early": Litmus(
        f"""{init(1, 1)} {when("t0", arrive() + wait() + "?" + arrive() + GO)}
        {when("t32", "?" + LATER + wait(parity=1))}""",
        {(arrive("m+8"), wait("m+8")): "", ("", ""): "barrier"},
    ),
    "a phase that nobody waits for": Litmus(
        f"{init(1)} {when('t0', arrive() + '?' + arrive())}", {wait(): "", "": "strict barrier"}
    ),
    "init must be visible": Litmus(
        f"{when('t0', INIT + GO)} ? {when('t32', LATER + arrive())}", {SYNC: "", "": "barrier"}
    ),
    "init must be visible to another lane": Litmus(
        f"@t0 {INIT} ? @t1 {arrive()}", {"bar.warp.sync -1;": "", "": "lockstep"}
    ),
    "init must be visible to the cluster": Litmus(
        f"@t0 {INIT} ? @t0 {arrive('peer_m')} {CLUSTER_SYNC}",
        {
            CLUSTER_SYNC: "",
            INIT_FENCE + RELAXED_SYNC: "",
            RELAXED_SYNC: "barrier",
            f"@t32 {INIT_FENCE} {RELAXED_SYNC}": "barrier",
        },
        {"cluster": 2},
    ),
    "who initialises": Litmus(
        f"? {INIT} {SYNC} @t0 {arrive()} {wait()}",
        {"@t0": "", "@w0": "strict race", "": "barrier"},
    ),
    "init again": Litmus(
        f"{init(1)} @t0 {arrive()} {when('t32', wait() + GO)} ? {when('t0', LATER + '?' + INIT)}",
        {(SYNC, INVAL): "", (SYNC, ""): "strict barrier", ("", INVAL): "barrier"},
    ),
    "its bytes are reused": Litmus(
        f"{init(1)} {when('t0', '? st.shared.u32 [m], 0; ?')}",
        {(INVAL, ""): "", ("", ""): "strict barrier", ("", arrive()): "barrier"},
    ),
}

NAMED = {
    "two groups share a number": Litmus(
        f"""setp.lt.u32 p, t, 64; {when("p", "bar.sync 1, 64;" + GO)} not.pred p, p;
        {when("p", LATER + "bar.sync ?, 64;")}""",
        {"2": "", "1": "barrier"},
        {"threads": 128},
    ),
    "a producer runs ahead": Litmus(
        f"""{when("w0", "bar.arrive 1, 64;" + LATER + "bar.arrive ?, 64;")}
        {when("w1", "bar.sync 1, 64;" + GO + "bar.sync ?, 64;")}""",
        {("2", "2"): "", ("1", "1"): "barrier"},
    ),
    "the counts differ": Litmus(
        "@w0 bar.arrive 1, 64; @w1 bar.arrive 1, ?;", {"64": "", "96": "barrier"}, {"threads": 96}
    ),
    "a warp stands in for its partner": Litmus(
        "@w0 bar.arrive 1, 64; @? bar.sync 1, 64;", {"w1": "", "w0": "strict barrier"}
    ),
}


@each_fill(MBARRIERS | NAMED)
def test_both_ways(litmus, fill):
    litmus.verify(fill)


@pytest.mark.parametrize("seed", kernels.SEEDS)
def test_bytes_beyond_those_expected(seed):
    def find(size):
        loads = expect(size) + bulk_load() + bulk_load("s+128")
        return kernels.find(f"{init(1)} {when('t0', loads)} {wait()}", seed=seed)

    assert not find(256)
    assert "may count toward either of two phases" in find(128)[0].message
