"""Garbage is a finding once it steers something or reaches global memory, and not before."""

from litmus import PROXY, SYNC, Litmus, bulk_store, each_fill, wait, when
from test_tensor_cores import (
    AFTER,
    DESCRIBE,
    ENDED,
    FENCE,
    GROUP,
    LOAD,
    LOADED,
    STORE,
    STORED,
    commit,
    mma,
    wgmma,
    with_tensor_memory,
)

BAD = "uninitialised"
GARBAGE = "ld.shared.u32 x, [s+8000];"
KEEP = "st.global.u32 [mine], x;"
WARP = {"threads": 32}
# Rows 0 to 15 of a matrix with 16 columns of f16.
SOME_ROWS = f"st.shared.u32 [own], 0; {PROXY} {SYNC}"
RESULT = "st.global.u32 [mine], r0;"

CASES = {
    "where it goes": Litmus(
        f"{GARBAGE} ?",
        {
            "": "",
            "add.u32 y, x, 1; st.shared.u32 [own], y;": "",
            KEEP: BAD,
            "red.global.add.u32 [g], x;": BAD,
            "and.b32 x, x, 4; add.u32 y, own, x; ld.shared.u32 y, [y];": BAD,
            "setp.lt.s32 p, x, 3; " + when("p", "nanosleep.u32 1;"): BAD,
            "setp.eq.s32 p, x, 3; @p ret;": BAD,
            "st.shared.u32 [own], x; ld.shared.u32 x, [own];" + KEEP: BAD,
        },
    ),
    "what masks it": Litmus(
        f"{GARBAGE} ? {KEEP}",
        {
            "mov.u32 x, 1;": "",
            "@w0 mov.u32 x, 1;": BAD,
            "setp.lt.u32 p, t, 64; selp.b32 x, t, x, p;": "",
            "setp.lt.u32 p, t, 63; selp.b32 x, t, x, p;": BAD,
            "and.b32 x, x, 0;": "",
            "and.b32 x, x, 0x100;": BAD,
            "mul.f32 x, x, 0f00000000;": BAD,
            "max.f32 x, x, 0f40400000;": BAD,
        },
    ),
    "half a word": Litmus(
        "st.shared.u16 [own], t; ld.shared.u32 x, [own]; ?",
        {
            "st.global.u16 [mine], x;": "",
            "shl.b32 x, x, 16;" + KEEP: "",
            "prmt.b32 x, x, 0, 0x1010;" + KEEP: "",
            "shr.u32 x, x, 16;" + KEEP: BAD,
            KEEP: BAD,
        },
    ),
    "a load over its own address": Litmus(
        f"@? st.shared.u32 [own], t; mov.u32 x, own; ld.shared.u32 x, [x]; {KEEP}",
        {"b0": "", "t0": BAD},
    ),
    "a shuffle": Litmus(
        f"{GARBAGE} @t1 mov.u32 x, 1; shfl.sync.idx.b32 x, x, ?, 31, -1; {KEEP}",
        {"1": "", "2": BAD},
        WARP,
    ),
    "local memory": Litmus(
        f".local .align 4 .b8 l[8]; st.local.u32 [l], t; ld.local.u32 x, [l+?]; {KEEP}",
        {"0": "", "4": BAD},
    ),
    "a counter that was never zeroed": Litmus(
        f"? {SYNC} atom.shared.add.u32 x, [s], 1; {KEEP}",
        {"@t0 st.shared.u32 [s], 0;": "", "": BAD},
    ),
    "a bulk store": Litmus(
        f"""setp.lt.u32 p, t, ?; @p st.shared.u32 [own], t; {PROXY} {SYNC}
        {when("t0", bulk_store() + "cp.async.bulk.wait_group 0;")}""",
        {"32": "", "31": BAD},
    ),
    "a copy that fills with zeros": Litmus(
        f"""cp.async.ca.shared.global [own], [g+1024], 4, 0; cp.async.wait_all;
        ld.shared.u32 x, [?]; {KEEP}""",
        {"own": "", "own+1024": BAD},
    ),
    "rows of mma": Litmus(
        f"""{GARBAGE} mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32
          {{r0, r1, r2, r3}}, {{t, x}}, {{t}}, {{t, t, t, t}}; st.global.u32 [mine], ?;""",
        {"r0": "", "r2": BAD},
        WARP,
    ),
    "rows of wgmma": Litmus(
        f"""{DESCRIBE} {SOME_ROWS} {FENCE} {wgmma()} {wgmma()} {ENDED} @? {RESULT}""",
        {"w0": "", "w1": BAD},
        GROUP,
    ),
    "rows of tcgen05": with_tensor_memory(
        f"""{SOME_ROWS} {when("t0", mma() + commit())} {wait()} {AFTER} {LOAD} {LOADED}
        setp.lt.u32 p, t, ?; @p {RESULT}""",
        {"16": "", "17": BAD},
    ),
    "tensor memory": with_tensor_memory(
        f"? {STORED} {LOAD} {LOADED} {RESULT}",
        {STORE: "", "": BAD, "ld.shared.u32 y, [s];" + STORE.replace("{t}", "{y}"): BAD},
    ),
}


@each_fill(CASES)
def test_both_ways(litmus, fill):
    litmus.verify(fill)
