"""What the checker finds in library kernels, reduced to a few lines."""

import re

import litmus as kernels
from library_mistakes import MISTAKES, list_kernels
from litmus import (
    CLUSTER_SYNC,
    PROXY,
    SYNC,
    Litmus,
    arrive,
    dawdle,
    each_fill,
    init,
    spin,
    wait,
    when,
)
from test_copies import EDIT, THROUGH_MAP
from test_tensor_cores import (
    AFTER,
    ALLOC,
    DEALLOC,
    DESCRIBE,
    GROUP,
    LOAD,
    LOADED,
    STORE,
    commit,
    mma,
    with_tensor_memory,
)

import tools

PAIR = "cta_group::2.sync.aligned"
COMMIT = "tcgen05.commit.cta_group::2.mbarrier::arrive::one.shared::cluster.b64 [m+8];"
PUT = f"st.shared.u32 [own], t; {PROXY} {SYNC}"
HAS_READ, HAS_WRITTEN = "cp.async.bulk.wait_group.read 0;", "cp.async.bulk.wait_group 0;"
SIGNAL, SIGNALLED = "red.release.gpu.add.u32 [g+512], 1;", spin("ld.acquire.gpu.u32 y, [g+512];")
AT_THE_CLUSTER = arrive("peer_m", ".release.cluster"), wait(how=".acquire.cluster")
AT_THE_CTA = arrive("peer_m"), wait()


def in_two_blocks(write):
    """The second warp of the first block writes, and the second block reads."""
    writer = when("b0", f"{when('t32', write)} ? @t0 {SIGNAL}")
    return writer + when("second", f"{SIGNALLED} ld.global.u32 x, [g];")


REDUCED = {
    "A store is still reading at the exit": Litmus(
        f"{PUT} {when('t0', kernels.bulk_store() + '?')}", {HAS_READ: "", "": "lifetime"}
    ),
    "The second CTA of a pair publishes at too narrow a scope": Litmus(
        f"""{DESCRIBE} @w0 tcgen05.alloc.{PAIR}.shared::cta.b32 [m+24], 32;
        {init(1, 1, sync=CLUSTER_SYNC)} {when("second", f"st.shared.u32 [s], t; {PROXY} ?")}
        {when("first", f"? {AFTER} tcgen05.cp.cta_group::2.32x128b.warpx4 [x], desc; {COMMIT}")}
        {when("first", wait("m+8"))} {CLUSTER_SYNC} @w0 tcgen05.dealloc.{PAIR}.b32 0, 32;""",
        {AT_THE_CLUSTER: "", AT_THE_CTA: "race"},
        {"cluster": 2},
    ),
    "What one CTA has acquired is passed on at too narrow a scope": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)}
        {when("b2", when("t0", f"st.global.u32 [g], 7; {SIGNAL}"))} {when("first", SIGNALLED + "?")}
        {when("second", "? ld.global.u32 x, [g];")} {CLUSTER_SYNC}""",
        {AT_THE_CLUSTER: "", AT_THE_CTA: "race"},
        {"cluster": 2, "blocks": 4},
    ),
    "A stage is handed back with no proxy fence": Litmus(
        f"""{init(1, 1)} {when("t32", "ld.shared.u32 x, [s]; ?" + arrive("m+8"))}
        {when("t0", wait("m+8") + kernels.expect(128) + kernels.bulk_load() + wait())}""",
        {PROXY: "", "": "refill"},
    ),
    "One thread signals the grid for its whole CTA": Litmus(
        in_two_blocks("st.global.u32 [g], 7;"), {SYNC: "", "": "race"}, {"blocks": 2}
    ),
    "One thread signals the grid for the bulk stores of other warps": Litmus(
        PUT + in_two_blocks(kernels.bulk_store() + HAS_WRITTEN),
        {SYNC: "", "": "async"},
        {"blocks": 2},
    ),
    "One thread hands back an accumulator for four warps": Litmus(
        f"""{DESCRIBE} {ALLOC} {init(1, 1)} {LOAD} {LOADED} ? @t0 {arrive()}
        {when("t32", wait() + AFTER + mma() + commit("m+8"))} {wait("m+8")} {SYNC} {DEALLOC}""",
        {SYNC: "strict tcgen05", "": "async"},
        GROUP,
    ),
    "Tensor memory is freed while another warp reads it": Litmus(
        f"""{ALLOC} {SYNC} {when("w1", LOAD + LOADED + kernels.GO)} ?
        {when("w0", kernels.LATER)} {DEALLOC}""",
        {SYNC: "", "": "async"},
    ),
    "A load whose result is not needed is never waited for": with_tensor_memory(
        f"{LOAD} ? {STORE}", {LOADED: "", "": "async"}
    ),
    "A tensor map is edited while a copy uses it": Litmus(
        f"{init(1)} {when('t0', THROUGH_MAP + '?' + EDIT + wait())}",
        {wait(): "", HAS_READ: "async"},
    ),
    "Padding is sent along": Litmus(
        f"""setp.lt.u32 p, t, ?; @p st.shared.u32 [own], t; {PROXY} {SYNC}
        {when("t0", kernels.bulk_store() + HAS_READ)}""",
        {"32": "", "19": "uninitialised"},
    ),
    "A CTA exits before another has arrived at its mbarrier": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)} {when("second", arrive("peer_m") + kernels.GO)}
        {when("first", kernels.LATER + "?")}""",
        {wait(): "", "": "lifetime"},
        {"cluster": 2},
    ),
    "A round overwrites what the last has yet to read": Litmus(
        f"@t0 st.shared.u32 [s], 5; {SYNC} ld.shared.u32 x, [s]; ? @t0 st.shared.u32 [s], 0;",
        {SYNC: "", "": "race"},
    ),
    "One thread waits for the bulk stores of all": Litmus(
        f"""{PUT} {when("t32", kernels.bulk_store())} @? {HAS_READ} {SYNC}
        st.shared.u32 [own], b; {HAS_READ}""",
        {"t32": "", "t0": "async"},
    ),
}


@each_fill(REDUCED)
def test_both_ways(litmus, fill):
    litmus.verify(fill)


def test_each_mistake_is_reduced():
    reduced = {title: set(litmus.fills.values()) for title, litmus in REDUCED.items()}
    reduced["Writers wait for every other phase"] = {"barrier"}
    assert reduced.keys() == MISTAKES.keys()
    assert all(kinds <= reduced[title] for title, (kinds, _) in MISTAKES.items())


def test_the_docs_list_them():
    rows = re.findall(
        r"^\| \*\*(.*?)\.\*\*.*\| (.*) \|$", (tools.ROOT / "docs/checker.md").read_text(), re.M
    )
    assert {title: set(re.findall(r"`(\w+)`", names)) for title, names in rows} == {
        title: list_kernels(title) for title in MISTAKES
    }


def take_turns(delay):
    """Two writers take turns at one buffer, and each waits for every other phase of `m`.

    The third thread empties the buffer into `g`, and dawdles over the second tile.
    """

    def write(tile):
        put = f"st.shared.u32 [s], {tile + 1}; {arrive(f'm+{8 + tile % 2 * 8}')}"
        return f"{wait(parity=(tile + 1) % 2)} {put} {dawdle()}"

    def empty(tile):
        full = wait(f"m+{8 + tile % 2 * 8}", tile // 2)
        copy = f"ld.shared.u32 x, [s]; st.global.u32 [g+{4 * tile}], x;"
        return f"{full} {dawdle(delay) * (tile == 1)} {copy} {arrive()}"

    roles = {"t0": write(0) + write(2), "t32": write(1) + write(3)}
    roles["t64"] = "".join(map(empty, range(4)))
    return init(1, 1, 1) + "".join(when(who, code) for who, code in roles.items())


def test_writers_that_skip_phases_overwrite_a_slow_reader():
    assert kernels.run(take_turns(1), threads=96)[:4].tolist() == [1, 2, 3, 4]
    assert "may pass two phases early" in str(kernels.find(take_turns(1), threads=96)[0])
    assert kernels.run(take_turns(20_000), threads=96)[1] == 4
