"""`wgmma` with its registers, and `tcgen05` with tensor memory."""

from litmus import PROXY, SYNC, Litmus, arrive, each_fill, init, wait, when

GROUP = {"threads": 128}
# A matrix at `s`, with no swizzle. Bit 46 is only for `tcgen05`, and `wgmma` ignores it.
DESCRIBE = "mov.u32 y, s; cvt.u64.u32 desc, y; shr.u64 desc, desc, 4;"
DESCRIBE += f"or.b64 desc, desc, {1 << 46 | 16 << 32 | 8 << 16};"
PUT = "st.shared.u32 [own], t;"

FENCE, COMMIT = "wgmma.fence.sync.aligned;", "wgmma.commit_group.sync.aligned;"
ENDED = COMMIT + "wgmma.wait_group.sync.aligned 0;"
ALL_BUT_ONE = COMMIT + "wgmma.wait_group.sync.aligned 1;"
USE = "add.u32 y, r0, 1;"


def wgmma(a="desc", n=8):
    sums = ", ".join(f"r{index}" for index in range(n // 2))
    form = f"wgmma.mma_async.sync.aligned.m64n{n}k16.f32.f16.f16"
    return f"{form} {{{sums}}}, {a}, desc, 1, 1, 1, 0{', 0' * (a == 'desc')};"


WARPGROUPS = {
    "its result": Litmus(
        f"{DESCRIBE} {FENCE} {wgmma()} ? {ENDED}",
        {
            ENDED + USE: "",
            wgmma(): "",
            "mov.b32 x, r0;": "",
            USE: "async",
            "mov.b32 y, r0; add.u32 x, y, 1;": "async",
            ALL_BUT_ONE + USE: "async",
            "wgmma.wait_group.sync.aligned 0;" + USE: "async",
            "add.u32 r0, t, 1;": "async",
            wgmma(n=16): "async",
        },
        GROUP,
    ),
    "an operand in registers": Litmus(
        f"{DESCRIBE} {FENCE} {wgmma('{r8, r9, r10, r11}')} ? add.u32 r8, t, 1; {ENDED}",
        {ENDED: "", "": "async"},
        GROUP,
    ),
    "its fence": Litmus(
        f"{DESCRIBE} ? add.u32 r0, t, 1; ? {wgmma()} {ENDED}",
        {("", FENCE): "", (FENCE, ""): "async", ("", ""): "async"},
        GROUP,
    ),
    "an operand is overwritten": Litmus(
        f"{DESCRIBE} {FENCE} {wgmma()} ? {PUT} {ENDED}",
        {ENDED: "", SYNC: "async", ALL_BUT_ONE + SYNC: "async"},
        GROUP,
    ),
    "one thread speaks for its warpgroup": Litmus(
        f"""{DESCRIBE} ld.shared.u32 y, [s+4096]; {FENCE} {wgmma()} ?
        @t0 st.shared.u32 [s+4096], t; {ENDED}""",
        {ENDED + SYNC: "", ENDED: "strict race", COMMIT: "race"},
        GROUP,
    ),
    "by another warpgroup": Litmus(
        f"{DESCRIBE} {FENCE} {wgmma()} {ENDED} ? @t0 {PUT}",
        {SYNC: "", "": "async"},
        {"threads": 256},
    ),
    "an operand is stored": Litmus(
        f"{DESCRIBE} ? {SYNC} {FENCE} {wgmma()} {ENDED}",
        {
            PUT + PROXY: "",
            PUT: "proxy",
            "cp.async.ca.shared.global [own], [mine], 4; cp.async.wait_all;" + PROXY: "",
            "cp.async.ca.shared.global [own], [mine], 4; cp.async.wait_all;": "proxy",
        },
        GROUP,
    ),
}

BEFORE, AFTER = "tcgen05.fence::before_thread_sync;", "tcgen05.fence::after_thread_sync;"
LOAD, LOADED = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {r0}, [x];", "tcgen05.wait::ld.sync.aligned;"
STORE, STORED = "tcgen05.st.sync.aligned.32x32b.x1.b32 [x], {t};", "tcgen05.wait::st.sync.aligned;"
COPY = "tcgen05.cp.cta_group::1.128x128b [x], desc;"
ALLOC = "@w0 tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [m+24], 32;"
DEALLOC = "@w0 tcgen05.dealloc.cta_group::1.sync.aligned.b32 0, 32;"


def mma(result="x", a="desc", n=16):
    return f"tcgen05.mma.cta_group::1.kind::f16 [{result}], {a}, desc, {8 << 24 | n << 14 | 16}, 0;"


def commit(barrier="m"):
    return f"tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [{barrier}];"


def with_tensor_memory(body, fills):
    """Afterwards, all that the threads 0 and 32 have issued is waited for."""
    drained = f"@t0 {commit('m+16')} @t32 {commit('m+16')} {wait('m+16')} {LOADED} {STORED}"
    start = f"{DESCRIBE} {ALLOC} {init(1, 1, 2)}"
    return Litmus(f"{start} {body} {drained} {SYNC} {DEALLOC}", fills, GROUP)


TENSOR_MEMORY = {
    "a commit": with_tensor_memory(
        f"{when('t0', '?')} ? {LOAD}",
        {
            (mma() + commit(), wait() + AFTER): "",
            (mma() + commit(), wait(how=".relaxed.cta") + AFTER): "",
            (COPY + commit(), wait() + AFTER): "",
            (mma() + commit(), wait()): "strict tcgen05",
            (commit() + mma(), wait() + AFTER): "async",
            (mma() + BEFORE + arrive(), wait() + AFTER): "async",
            (mma() + commit(), SYNC): "async",
        },
    ),
    "a commit is for its own thread": with_tensor_memory(
        f"@t0 {mma()} {SYNC} @? {commit()} {wait()} {AFTER} {LOAD}", {"t0": "", "t32": "async"}
    ),
    "a commit is not for a store": with_tensor_memory(
        f"{when('w0', STORE + '?')} @t0 {commit()} {wait()} {AFTER} @t32 {mma()}",
        {STORED: "", "": "async"},
    ),
    "a stage is handed back": with_tensor_memory(
        f"{when('t0', mma() + '?')} {wait()} ? {PUT}",
        {(commit(), PROXY): "", (commit(), ""): "strict proxy", (arrive(), PROXY): "async"},
    ),
    "an operand is stored for it": with_tensor_memory(
        f"{PUT} ? {SYNC} @t0 {mma()}", {PROXY: "", "": "proxy"}
    ),
    "a store and a load": with_tensor_memory(f"{STORE} ? {LOAD}", {STORED: "", "": "async"}),
    "a load and a store": with_tensor_memory(
        f"{LOAD} ? {STORE}",
        {LOADED: "", USE: "strict async", "mov.b32 y, r0;": "async", "": "async"},
    ),
    "a load and a product": with_tensor_memory(
        f"{LOAD} ? {SYNC} ? @t0 {mma()}",
        {
            (LOADED + BEFORE, AFTER): "",
            (LOADED, AFTER): "strict tcgen05",
            (LOADED + BEFORE, ""): "strict tcgen05",
            (BEFORE, AFTER): "async",
        },
    ),
    "columns are exact": with_tensor_memory(
        f"@t0 {mma()} add.u32 x, x, ?; {LOAD}", {"16": "", "15": "async"}
    ),
    "pairs in one thread": with_tensor_memory(
        when("t0", "? ?"),
        {
            (mma(), mma()): "",
            (COPY, mma("x+16", "[x]")): "",
            (mma(), mma(n=32)): "strict tcgen05",
            (mma("x+16", "[x]"), COPY): "strict tcgen05",
        },
    ),
    "pairs across threads": with_tensor_memory(
        f"{when('t0', COPY + '?')} {when('t32', '?' + mma('x+16', '[x]'))}",
        {
            (BEFORE + arrive(how=".relaxed.cta"), wait(how=".relaxed.cta") + AFTER): "",
            (arrive(), wait()): "strict tcgen05",
            (BEFORE, AFTER): "async",
        },
    ),
    "its address is a weak store": Litmus(
        f"{ALLOC} ? ld.shared.u32 y, [m+24]; {SYNC} {DEALLOC}", {SYNC: "", "": "race"}, GROUP
    ),
    "it is freed too early": Litmus(
        f"""{init(1)} {ALLOC} {SYNC} {when("w1", LOAD + "? @t32 " + arrive() + "?")}
        {wait()} {DEALLOC}""",
        {(LOADED, ""): "", ("", LOADED): "async"},
        GROUP,
    ),
}


@each_fill(WARPGROUPS | TENSOR_MEMORY)
def test_both_ways(litmus, fill):
    litmus.verify(fill)
