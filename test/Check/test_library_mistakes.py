"""What the checker finds in library kernels, reduced to a few lines."""

import litmus as kernels
from litmus import CLUSTER_SYNC, PROXY, SYNC, Litmus, arrive, dawdle, each_fill, init, wait, when
from test_tensor_cores import AFTER, DESCRIBE

PAIR = "cta_group::2.sync.aligned"
COMMIT = "tcgen05.commit.cta_group::2.mbarrier::arrive::one.shared::cluster.b64 [m+8];"

REDUCED = {
    "a store is still reading at the exit": Litmus(
        f"st.shared.u32 [own], t; {PROXY} {SYNC} {when('t0', kernels.bulk_store() + '?')}",
        {"cp.async.bulk.wait_group.read 0;": "", "": "lifetime"},
    ),
    "the second CTA of a pair publishes its stores at .cta": Litmus(
        f"""{DESCRIBE} @w0 tcgen05.alloc.{PAIR}.shared::cta.b32 [m+24], 32;
        {init(1, 1, sync=CLUSTER_SYNC)} {when("second", f"st.shared.u32 [s], t; {PROXY} ?")}
        {when("first", f"? {AFTER} tcgen05.cp.cta_group::2.32x128b.warpx4 [x], desc; {COMMIT}")}
        {when("first", wait("m+8"))} {CLUSTER_SYNC} @w0 tcgen05.dealloc.{PAIR}.b32 0, 32;""",
        {
            (arrive("peer_m", ".release.cluster"), wait(how=".acquire.cluster")): "",
            (arrive("peer_m"), wait()): "race",
        },
        {"cluster": 2},
    ),
}


@each_fill(REDUCED)
def test_both_ways(litmus, fill):
    litmus.verify(fill)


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
