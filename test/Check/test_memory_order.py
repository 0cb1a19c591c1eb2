"""What barriers, flags and fences order, by the ISA's memory model, and what they do not."""

from litmus import CLUSTER_SYNC, SYNC, Litmus, arrive, each_fill, init, spin, wait, when

PUT, GET = "st.shared.u32 [s], b;", "ld.shared.u32 x, [s];"
PUT_GLOBAL, GET_GLOBAL = "st.global.u32 [g], 7;", "ld.global.u32 x, [g];"
PUT_REMOTE = "st.shared::cluster.u32 [peer], 7;"
RELEASE, ACQUIRE = "st.release.gpu.u32 [g+64], 1;", "ld.acquire.gpu.u32 y, [g+64];"
SET, POLL = "st.relaxed.gpu.u32 [g+64], 1;", "ld.relaxed.gpu.u32 y, [g+64];"
FENCE = "fence.acq_rel.gpu;"
TWO_BLOCKS, CLUSTER = {"blocks": 2}, {"cluster": 2}

ACCESSES = {
    "bytes are exact": Litmus(
        "@t0 st.shared.u8 [s+5], 1; @t32 ?",
        {
            "ld.shared.u8 x, [s+4];": "",
            "ld.shared.u16 x, [s+6];": "",
            "ld.shared.u16 x, [s+4];": "race",
            "ld.shared.v4.u32 {r0, r1, r2, r3}, [s];": "race",
        },
    ),
    "two reads never race": Litmus(
        f"@t0 ? @t32 {GET}", {GET: "", PUT: "race", "red.shared.add.u32 [s], 1;": "race"}
    ),
    "two blocks store to one word": Litmus(
        "@t0 ?",
        {
            "st.global.u32 [g], b;": "race",
            "st.relaxed.gpu.u32 [g], b;": "",
            "st.volatile.global.u32 [g], b;": "",
            "st.relaxed.cta.u32 [g], b;": "race",
            "red.global.add.u32 [g], 1;": "",
            "red.cta.global.add.u32 [g], 1;": "race",
        },
        TWO_BLOCKS,
    ),
    "strong accesses need the same bytes": Litmus(
        "@t0 red.global.add.f32 [g+4], 0f3F800000; @t32 ?",
        {
            "red.global.add.v2.f32 [g], {x, x};": "",
            "ld.relaxed.gpu.u64 state, [g];": "race",
            "ld.global.u32 x, [g+4];": "race",
        },
    ),
    "a write that has been seen is over": Litmus(
        when("t0", "red.global.add.u32 [g], 1;") + when("first", "? st.global.u32 [g], 0;"),
        {
            spin("ld.relaxed.gpu.u32 y, [g];", until=3): "",
            spin("atom.global.add.u32 y, [g], 0;", until=3): "",
            spin("ld.relaxed.cta.u32 y, [g];", until=3): "race",
            "": "race",
        },
        {"blocks": 3},
    ),
    "but only for those who come after the reader": Litmus(
        f"""@t0 {SET} {when("t32", spin(POLL))} ? @t64 ld.global.u32 x, [g+64];""",
        {"setp.ge.u32 p, t, 32; @p bar.sync 1, 64;": "", "": "race"},
        {"threads": 96},
    ),
    "a reader among many is remembered": Litmus(
        f"{GET_GLOBAL} ? @t0 {PUT_GLOBAL}",
        {SYNC: "", "setp.lt.u32 p, t, 992; @p bar.sync 1, 992;": "race"},
        {"threads": 1024},
    ),
    "a reader in a block that has ended is remembered": Litmus(
        f"{GET_GLOBAL} {SYNC} setp.eq.and.u32 p, b, 19, t0; @p st.global.u32 [g+?], 7;",
        {"4": "", "0": "race"},
        {"blocks": 20},
    ),
    "the read-only path": Litmus(
        f"@t0 {PUT_GLOBAL} {SYNC} ld.global?.u32 x, [g];", {"": "", ".nc": "race"}
    ),
    "warps store one value": Litmus(
        f"@t0 st.shared.u32 [s], 5; @t32 st.shared.u32 [s], ?; @t0 {GET}",
        {"5": "strict race", "6": "race"},
    ),
    "lanes store one value": Litmus(
        f"st.shared.u32 [s], ?; {GET}", {"5": "strict race", "t": "race"}, {"threads": 32}
    ),
    "a prefetch is no access": Litmus(
        f"@t0 {PUT_GLOBAL} @t32 ?",
        {
            "prefetch.global.L2 [g];": "",
            "cp.async.bulk.prefetch.L2.global [g], 128;": "",
            GET_GLOBAL: "race",
        },
    ),
    "what is not modelled is said": Litmus(
        "?",
        {
            "": "",
            "fence.proxy.alias;": "unmodelled",
            "ld.mmio.relaxed.sys.u32 x, [g];": "unmodelled",
        },
    ),
}

BARRIERS = {
    "a barrier of the CTA": Litmus(
        f"@t0 {PUT} @w0 ? @w1 ? @t32 {GET}",
        {
            (SYNC, SYNC): "",
            ("bar.red.or.pred p, 0, t0;",) * 2: "",
            ("barrier.arrive 1, 64;", "barrier.sync 1, 64;"): "",
            ("barrier.sync 1, 64;", "barrier.arrive 1, 64;"): "race",
            ("bar.sync 1, 32;", "bar.sync 2, 32;"): "race",
            ("bar.warp.sync -1;",) * 2: "race",
        },
    ),
    "lanes": Litmus(
        f"@t0 {PUT} ? @t1 {GET}",
        {
            "bar.warp.sync -1;": "",
            "setp.lt.u32 p, t, 2; @p bar.warp.sync 3;": "",
            "and.b32 y, t, 1; shl.b32 y, 0x55555555, y; bar.warp.sync y;": "lockstep",
            "": "lockstep",
            "shfl.sync.idx.b32 y, t, 0, 31, -1;": "lockstep",
            "vote.sync.any.pred p, t0, -1;": "lockstep",
            "match.any.sync.b32 y, t, -1;": "lockstep",
            "redux.sync.add.u32 y, t, -1;": "lockstep",
            "elect.sync y|p, -1;": "lockstep",
            "movmatrix.sync.aligned.m8n8.trans.b16 y, t;": "lockstep",
        },
    ),
    "lanes that meet at two instructions": Litmus(
        f"{when('t0', f'{PUT} ?')} {when('t1', f'? {GET}')}",
        {("bar.warp.sync 3;",) * 2: "", ("bar.warp.sync 1;", "bar.warp.sync 2;"): "lockstep"},
    ),
    "one lane arrives for its warp": Litmus(
        f"{init(1)} @t1 {PUT} ? @t0 {arrive()} {when('t32', wait() + GET)}",
        {"bar.warp.sync -1;": "", "": "lockstep"},
    ),
    "the cluster's barrier": Litmus(
        f"{CLUSTER_SYNC} @first {PUT_REMOTE} ? barrier.cluster.wait; @second {GET}",
        {
            "barrier.cluster.arrive;": "",
            "barrier.cluster.arrive.relaxed;": "race",
            "fence.acq_rel.cluster; barrier.cluster.arrive.relaxed;": "",
            "fence.acq_rel.cta; barrier.cluster.arrive.relaxed;": "race",
            "fence.mbarrier_init.release.cluster; barrier.cluster.arrive.relaxed;": "race",
        },
        CLUSTER,
    ),
    "between arrive and wait": Litmus(
        f"? barrier.cluster.arrive; ? barrier.cluster.wait; @second {GET_GLOBAL}",
        {(f"@first {PUT_GLOBAL}", ""): "", ("", f"@first {PUT_GLOBAL}"): "race"},
        CLUSTER,
    ),
    "a fence that is restricted to shared memory": Litmus(
        f"""{CLUSTER_SYNC} @first ? fence.release.sync_restrict::shared::cta.cluster;
        barrier.cluster.arrive.relaxed; barrier.cluster.wait; @second ? {CLUSTER_SYNC}""",
        {(PUT, "ld.shared::cluster.u32 x, [peer];"): "", (PUT_GLOBAL, GET_GLOBAL): "race"},
        CLUSTER,
    ),
    "an mbarrier": Litmus(
        f"{init(1)} {when('t0', PUT + '?')} {when('t32', '?' + GET)}",
        {
            (arrive(), wait()): "",
            ("", "mbarrier.test_wait.parity.shared.b64 q, [m], 0;"): "race",
            (arrive(how=".relaxed.cta"), wait()): "race",
            (arrive(), wait(how=".relaxed.cta")): "race",
            (FENCE + arrive(how=".relaxed.cta"), wait(how=".relaxed.cta") + FENCE): "",
        },
    ),
    "bytes alone release nothing": Litmus(
        f"""{init(1, 1, sync="")} @t0 mbarrier.expect_tx.shared.b64 [m], 4; {SYNC}
        @t64 {arrive()} {when("t0", PUT + "? mbarrier.complete_tx.shared.b64 [m], 4;")}
        {when("t32", wait() + "?" + GET)}""",
        {("", ""): "race", (arrive("m+8"), wait("m+8")): ""},
        {"threads": 96},
    ),
    "another CTA's mbarrier": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)} {when("first", PUT_REMOTE + "?")}
        {when("second", "?" + GET)}""",
        {
            (arrive("peer_m", ".release.cluster"), wait(how=".acquire.cluster")): "",
            (arrive("peer_m"), wait(how=".acquire.cluster")): "race",
            (arrive("peer_m", ".release.cluster"), wait()): "race",
            (arrive("peer_m"), wait()): "race",
        },
        CLUSTER,
    ),
    "a remote arrival frees a buffer": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)} {when("first", GET + "?")}
        {when("second", wait() + PUT_REMOTE)} {CLUSTER_SYNC}""",
        {arrive("peer_m"): "strict race", arrive("peer_m", ".relaxed.cluster"): "race"},
        CLUSTER,
    ),
}

FLAGS = {
    "a flag": Litmus(
        f"{when('first', PUT_GLOBAL + '?')} {when('second', spin('?') + '?' + GET_GLOBAL)}",
        {
            (RELEASE, ACQUIRE, ""): "",
            (SET, POLL, ""): "race",
            (RELEASE, POLL, ""): "race",
            (SET, ACQUIRE, ""): "race",
            (FENCE + SET, POLL, FENCE): "",
            (FENCE + SET, ACQUIRE, ""): "",
            (SET + FENCE, POLL, FENCE): "race",
            ("fence.acq_rel.cta;" + SET, POLL, FENCE): "race",
            (FENCE + SET, POLL, "fence.acq_rel.cta;"): "race",
            ("fence.acquire.gpu;" + SET, POLL, FENCE): "race",
            (RELEASE.replace("gpu", "cta"), ACQUIRE.replace("gpu", "cta"), ""): "race",
            (
                "fence.sc.gpu; st.volatile.global.u32 [g+64], 1;",
                "ld.volatile.global.u32 y, [g+64];",
                "fence.sc.gpu;",
            ): "",
        },
        TWO_BLOCKS,
    ),
    "a chain of atomics": Litmus(
        f"""{when("first", PUT_GLOBAL + RELEASE)} {when("second", spin(POLL) + "?")}
        and.pred p, t0, b2; {when("p", spin(POLL, until=2) + ACQUIRE + GET_GLOBAL)}""",
        {"red.global.add.u32 [g+64], 1;": "", "st.relaxed.gpu.u32 [g+64], 2;": "race"},
        {"blocks": 3},
    ),
    "red never acquires": Litmus(
        f"""{when("first", PUT_GLOBAL + RELEASE + "st.relaxed.gpu.u32 [g+128], 1;")}
        {when("second", spin("ld.relaxed.gpu.u32 y, [g+128];") + "?" + FENCE + GET_GLOBAL)}""",
        {"atom.global.add.u32 y, [g+64], 0;": "", "red.global.add.u32 [g+64], 0;": "race"},
        TWO_BLOCKS,
    ),
    "lanes of one atomic have no order": Litmus(
        f"@t0 {PUT} ? atom.acq_rel.cta.shared.add.u32 y, [s+64], 1; @t1 {GET}",
        {"": "lockstep", "atom.acq_rel.cta.shared.add.u32 y, [s+64], 1;": ""},
        {"threads": 32},
    ),
    "the last block sums up": Litmus(
        f"""mad.wide.u32 mine, b, 4, g; @t32 st.global.u32 [mine+1024], b; ?
        {when("t0", FENCE + "atom.global.add.u32 y, [g], 1; setp.eq.u32 p, y, 39;" + FENCE)}
        @!t0 ret; @p ld.global.u32 x, [g+1024]; @p ld.global.u32 x, [g+1100];""",
        {SYNC: "", "": "race"},
        {"blocks": 40},
    ),
    # The flag is set by a third thread, so it only fixes the order in which the fences run.
    "fences in sequence": Litmus(
        f"""{init(1)} {when("first", PUT_GLOBAL + "?" + arrive(how=".relaxed.cta"))}
        and.pred p, t32, b0; {when("p", wait(how=".relaxed.cta") + SET)}
        {when("second", spin(POLL) + "?" + GET_GLOBAL)}""",
        {
            ("fence.sc.gpu;",) * 2: "",
            ("membar.gl;",) * 2: "",
            ("fence.sc.cta;",) * 2: "race",
            (FENCE,) * 2: "race",
        },
        TWO_BLOCKS,
    ),
}

GRID_WAIT = "griddepcontrol.wait;"
LAUNCHES = {
    "a dependent launch": Litmus(
        f"? @t0 {PUT_GLOBAL} ? ||| ? {GET_GLOBAL}",
        {
            ("", "", GRID_WAIT): "",
            ("", "", f"@t0 {GRID_WAIT} {SYNC}"): "",
            ("", "", f"@w0 {GRID_WAIT}"): "dependency",
            ("", "", ""): "dependency",
            ("", "griddepcontrol.launch_dependents;", ""): "dependency",
        },
        {"dependent": True},
    ),
    "a write ahead of the wait": Litmus(
        f"{GET_GLOBAL} ||| ? @t0 {PUT_GLOBAL}",
        {GRID_WAIT: "", "": "dependency"},
        {"dependent": True},
    ),
    "the grid before the last": Litmus(
        f"@t0 {PUT_GLOBAL} ||| ? ||| {GET_GLOBAL}",
        {GRID_WAIT: "", "griddepcontrol.launch_dependents;" + GRID_WAIT: "dependency"},
        {"dependent": True},
    ),
    "a plain launch": Litmus(f"@t0 {PUT_GLOBAL} ? {GET_GLOBAL}", {"|||": "", "": "race"}),
}


@each_fill(ACCESSES | BARRIERS | FLAGS | LAUNCHES)
def test_both_ways(litmus, fill):
    litmus.verify(fill)
