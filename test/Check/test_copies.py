"""Asynchronous copies: what ends them, and which fences they need."""

from litmus import (
    CLUSTER_SYNC,
    PROXY,
    SYNC,
    Litmus,
    arrive,
    bulk_load,
    bulk_store,
    each_fill,
    expect,
    init,
    wait,
    when,
)

PUT, GET = "st.shared.u32 [own], t;", "ld.shared.u32 x, [s];"
PIECE, COMMIT = "cp.async.ca.shared.global [s], [g], 4;", "cp.async.commit_group;"
PIECES_ARRIVE = "cp.async.mbarrier.arrive.noinc.shared.b64 [m];"
WRITTEN, READ = "cp.async.bulk.wait_group 0;", "cp.async.bulk.wait_group.read 0;"
FILLED = f"{PUT} {PROXY} {SYNC}"
LOAD = expect(128) + bulk_load()
SIGNALS = "shared::cluster.mbarrier::complete_tx::bytes"
REDUCE = "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [g], [s], 128;"
CLUSTER = {"cluster": 2}

PIECES = {
    "groups": Litmus(
        when("t0", f"{PIECE} ? {GET}"),
        {
            "cp.async.wait_all;": "",
            COMMIT + "cp.async.wait_group 0;": "",
            COMMIT + COMMIT + "cp.async.wait_group 1;": "",
            COMMIT + "cp.async.wait_group 1;": "async",
            "cp.async.wait_group 0;": "async",
            COMMIT + "fence.sc.gpu;": "async",
        },
    ),
    "a wait is for its own thread": Litmus(
        f"@t0 {PIECE} ? @t32 {GET}",
        {f"cp.async.wait_all; {SYNC}": "", f"{SYNC} cp.async.wait_all;": "async"},
    ),
    "two pieces have no order": Litmus(
        when("t0", f"{PIECE} ? {PIECE}"), {"cp.async.wait_all;": "", "": "async"}
    ),
    "the source is changed": Litmus(
        when("t0", f"{PIECE} ? st.global.u32 [g], 1;"), {"cp.async.wait_all;": "", "": "async"}
    ),
    "an arrival is for earlier pieces alone": Litmus(
        f"{init(1)} {when('t0', '?')} {when('t32', wait() + GET)}",
        {
            PIECE + PIECES_ARRIVE: "",
            PIECES_ARRIVE + PIECE: "async",
            PUT + PIECES_ARRIVE: "race",
        },
    ),
}

BULK = {
    "a load": Litmus(
        f"{init(1)} {when('t0', LOAD)} ? {GET} {when('t0', wait())}",
        {wait(): "", SYNC: "async", wait(how=".relaxed.cta"): "race"},
    ),
    "a load vouches for no earlier store": Litmus(
        f"""{init(1)} {when("t0", "? st.shared.u32 [s+512], 1; ?" + bulk_load())}
        {when("t32", wait() + "ld.shared.u32 x, [s+512];")}""",
        {("", expect(128)): "", (expect(128), ""): "race"},
    ),
    "nor for another load": Litmus(
        f"""{init(1, 1)} {when("t0", LOAD + expect(128, "m+8") + bulk_load("s+128", "g", "m+8"))}
        ? {GET} {wait()} {wait("m+8")}""",
        {wait(): "", wait("m+8"): "async"},
    ),
    "multicast": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)} @t0 {expect(128)}
        @first cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
          [s], [g], 128, [m], 3;
        ? {GET} {wait()} {CLUSTER_SYNC}""",
        {wait(how=".acquire.cluster"): "", wait(): "strict race", CLUSTER_SYNC: "async"},
        CLUSTER,
    ),
    "a remote store": Litmus(
        f"""{init(1, sync=CLUSTER_SYNC)} @first st.async.weak.{SIGNALS}.u32 [peer], t, [peer_m];
        {when("second", expect(4) + "?" + GET + wait())}""",
        {wait(how=".acquire.cluster"): "", "": "async"},
        CLUSTER,
    ),
    "a remote reduction": Litmus(
        f"""{PUT} {init(1, sync=CLUSTER_SYNC)}
        @first red.async.relaxed.cluster.{SIGNALS}.add.u32 [peer], t, [peer_m];
        {when("second", expect(4) + "?" + GET + wait())}""",
        {wait(how=".acquire.cluster"): "", "": "async"},
        CLUSTER,
    ),
    "the answer of try_cancel": Litmus(
        f"""{init(1)} @!t0 ret; {expect(16)}
        clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.b128
          [s], [m]; ? {GET} {wait()}""",
        {wait(): "", "": "async"},
    ),
    "a store's source": Litmus(
        f"{FILLED} {when('t0', bulk_store() + '?' + PUT + WRITTEN)}",
        {READ: "", WRITTEN: "", "cp.async.bulk.wait_group.read 1;": "async", PROXY: "async"},
    ),
    "a store's destination": Litmus(
        f"{FILLED} {when('t0', bulk_store() + '? ld.global.u32 x, [g];')}",
        {WRITTEN: "", READ: "async"},
    ),
    "only its issuer can wait for a store": Litmus(
        f"{FILLED} {when('t0', bulk_store())} @? {READ} {SYNC} {PUT} {WRITTEN}",
        {"t0": "", "t32": "async"},
    ),
    "an exit after a store": Litmus(
        f"{FILLED} {when('t0', bulk_store() + '?')}", {READ: "", "": "lifetime"}
    ),
    "an exit after a load": Litmus(
        f"{init(1)} {when('t0', LOAD + '?')}", {wait(): "", "": "lifetime"}
    ),
    "reductions are atomic": Litmus(
        f"{FILLED} {when('t0', '? cp.async.bulk.commit_group;' + READ)}",
        {REDUCE: "", bulk_store(): "async"},
        {"blocks": 2},
    ),
}

PROXIES = {
    "from a write": Litmus(
        f"{PUT} ? {SYNC} ? {when('t0', bulk_store() + READ)}",
        {
            (PROXY, ""): "",
            ("fence.proxy.async.shared::cta;", ""): "",
            ("", f"@t0 {PROXY}"): "",
            ("", ""): "proxy",
            ("fence.proxy.async.global;", ""): "proxy",
            (f"@w1 {PROXY}", ""): "proxy",
            ("", f"@t32 {PROXY}"): "proxy",
            ("fence.sc.sys;", ""): "proxy",
        },
    ),
    "it orders no threads": Litmus(
        f"{FILLED} @t0 {PUT} {PROXY} ? {when('t32', bulk_store() + READ)}",
        {SYNC: "", "": "async"},
    ),
    "from a read": Litmus(
        f"{init(1)} {GET} ? {SYNC} {when('t0', LOAD + wait())}", {PROXY: "", "": "refill"}
    ),
    "in global memory": Litmus(
        f"{init(1)} st.global.u32 [mine], t; ? {SYNC} {when('t0', LOAD + wait())}",
        {"fence.proxy.async.global;": "", "fence.proxy.async.shared::cta;": "proxy"},
    ),
    "a stage is handed back": Litmus(
        f"""{init(1, 1)} {when("t32", GET + "?" + arrive("m+8") + "?")}
        {when("t0", wait("m+8") + "?" + LOAD + wait())}""",
        {(PROXY, "", ""): "", ("", "", PROXY): "", ("", PROXY, ""): "refill"},
    ),
}

EDIT = "tensormap.replace.tile.global_address.global.b1024.b64 [map], g;"
PUBLISH = "fence.proxy.tensormap::generic.release.gpu;"
TAKE = "fence.proxy.tensormap::generic.acquire.gpu [map], 128;"
THROUGH_MAP = f"""{expect(128)}
    cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes
    [s], [map, {{x}}], [m];"""

TENSOR_MAPS = {
    "an edit is published": Litmus(
        f"{init(1)} {when('t32', EDIT + '?')} {SYNC} {when('t0', '?' + THROUGH_MAP + wait())}",
        {
            (PUBLISH, TAKE): "",
            ("", TAKE): "tensormap",
            (PUBLISH, ""): "tensormap",
            (PUBLISH, TAKE.replace("[map]", "[g]")): "tensormap",
            (PROXY, PROXY): "tensormap",
        },
    ),
    "an edit waits for the copy": Litmus(
        f"{init(1)} {when('t0', THROUGH_MAP + '?' + EDIT + wait())}", {wait(): "", "": "async"}
    ),
}


@each_fill(PIECES | BULK | PROXIES | TENSOR_MAPS)
def test_both_ways(litmus, fill):
    litmus.verify(fill)
