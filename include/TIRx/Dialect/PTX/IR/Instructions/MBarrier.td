//===- MBarrier.td - Barriers in shared memory ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MBARRIER_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MBARRIER_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class MBarrierOrdering<string orders>
    : Opt<"sem", orders, [Needs<"sem", "scope">, Needs<"scope", "sem">,
                          Target<"sm_90", "sem=relaxed">]>;
def MBarrierScope : Opt<"scope", "cta cluster", ClusterScope>;
def B64 : Fixed<"b64">;

class MBarrierOp<string name, string summary, list<Form> forms, string chip = "sm_80">
    : PTX_Op<"mbarrier." # name, summary, Ordered, forms, [Target<chip>]>;

def PTX_MBarrierInitOp : MBarrierOp<"init", "Set up an mbarrier", [
  Form<"mbarrier_init", [Opt<"layout", "layout::v0 layout::v1">, OptShared, B64],
       (operands DstAddr<>:$mbar, Src<"u32">:$count), [Target<"sm_90", "layout", 93>]>
]> {
  let meaning = [{
    Makes the 8 aligned bytes of shared memory at `mbar` an mbarrier in phase 0, which
    expects `count` arrivals in each phase. Other threads may use it only after
    synchronising with this one.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-init";
}

def PTX_MBarrierInvalOp : MBarrierOp<"inval", "Give up an mbarrier's memory", [
  Form<"mbarrier_inval", [OptShared, B64], (operands DstAddr<>:$mbar)>
]> {
  let meaning = [{
    Ends the life of the mbarrier at `mbar`, which must happen before its memory holds
    anything else or is initialised again. No thread or pending copy may use the
    mbarrier afterwards.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-inval";
}

def ToManyCTAs : Opt<"multicast", "multicast::cluster::32b",
                     [Needs<"multicast", "space=shared::cluster">, Rubin<"multicast">]>;

class TransactionOp<string name, string summary> : MBarrierOp<name, summary, [
  Form<"mbarrier_" # name # "*",
       [MBarrierOrdering<"relaxed">, MBarrierScope, AnyShared, ToManyCTAs, B64],
       (operands Addr<>:$mbar, Src<"u32">:$bytes, CTAMask:$ctas)>
], "sm_90">;

def PTX_MBarrierExpectTxOp : TransactionOp<"expect_tx", "Expect more bytes in this phase"> {
  let meaning = [{
    Adds `bytes` to what the current phase of `mbar` must receive before it can
    complete. This is not an arrival, so it must come while an arrival is still missing,
    or it counts towards the next phase.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-expect-tx";
}

def PTX_MBarrierCompleteTxOp : TransactionOp<"complete_tx", "Count bytes as arrived"> {
  let meaning = [{
    Takes `bytes` off what the current phase of `mbar` has yet to receive, as an
    asynchronous copy does when it finishes. It moves no data and is not an arrival.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-complete-tx";
}

/// An arrival that gives no state, and one that does. Only the CTA's own
/// barriers can give one.
class ArriveForms<string silent, string stateful, list<Slot> kind, dag amount,
                  list<FormConstraint> rules = []> {
  defvar ordering = kind # [MBarrierOrdering<"release relaxed">, MBarrierScope];
  list<Form> forms = [
    Form<silent, ordering # [AnyShared, ToManyCTAs, B64],
         !con((operands Text<"_">:$state, Addr<>:$mbar), amount, (operands CTAMask:$ctas)),
         rules>,
    Form<stateful, ordering # [OptShared, B64],
         !con((operands Dst<"b64">:$state, Addr<>:$mbar), amount), rules>
  ];
}

defvar ArrivalCount = (operands Src<"u32">:$count);
defvar NoComplete = [Fixed<"noComplete">, MBarrierOrdering<"release">, Opt<"scope", "cta">,
                     OptShared, B64];

class ArriveOp<string name, string summary, string tvm = "mbarrier_" # name>
    : MBarrierOp<name, summary, !listconcat(
  ArriveForms<tvm # "_nocount " # tvm # "_multicast32_nocount", tvm # "_state", [],
              (operands)>.forms,
  ArriveForms<tvm # " " # tvm # "_multicast32", tvm # "_count_state", [], ArrivalCount,
              [Target<"sm_90">]>.forms,
  ArriveForms<tvm # "_expect_tx " # tvm # "_expect_tx_multicast32", tvm # "_expect_tx_state",
              [Fixed<"expect_tx">], (operands Src<"u32">:$bytes), [Target<"sm_90">]>.forms,
  [Form<tvm # "_no_complete_sink", NoComplete,
        !con((operands Text<"_">:$state, Addr<>:$mbar), ArrivalCount)>,
   PreservingForm<tvm # "_no_complete", NoComplete,
        !con((operands Dst<"b64">:$state, Addr<>:$mbar), ArrivalCount)>])>;

def PTX_MBarrierArriveOp : ArriveOp<"arrive", "Arrive at an mbarrier"> {
  let meaning = [{
    Arrives at `mbar` once or `count` times, with `expect_tx` after adding `bytes` to
    what the phase must receive; the phase completes when no arrival and no byte is
    missing. `state` names the phase for a later wait, and cannot be had from another
    CTA's mbarrier. By default it releases earlier accesses at `cta` scope only, so a
    reader in another CTA needs `cluster`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-arrive";
}

def PTX_MBarrierArriveDropOp
    : ArriveOp<"arrive_drop", "Arrive, and take no part in later phases"> {
  let meaning = [{
    Arrives at `mbar` as `mbarrier.arrive` does, and lowers the arrivals that every
    later phase expects by one or by `count`. The drop lasts until the mbarrier is
    initialised again. With `noComplete`, this must not be the arrival that completes
    the phase.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-arrive-drop";
}

/// A test of the phase that a state or a parity names. `tvm` gives the entries
/// for a plain test, one that also reports, and one that reports a value.
class WaitForms<list<string> tvm, dag timeLimit> {
  defvar slots = [
    Opt<"parity">,
    Opt<"phase", "phase_type::primary phase_type::conditional",
        [Needs<"phase=phase_type::conditional", "parity">, Target<"sm_90", "phase", 93>]>,
    MBarrierOrdering<"acquire relaxed">, MBarrierScope, OptShared, B64];
  defvar inputs = !con((operands SrcAddr<>:$mbar, Src<"b64", when="!parity">:$state,
                                 Src<"u32", when="parity">:$parity), timeLimit);
  defvar report = (operands Dst<"pred">:$done, Dst<"pred", join="Pipe">:$reported);
  defvar needsPrimary = [Never<"phase!=phase_type::primary">];
  list<Form> forms = [
    Form<tvm[0], slots, !con((operands Dst<"pred">:$done), inputs)>,
    Form<tvm[1], slots, !con(report, inputs), needsPrimary>,
    Form<tvm[2], slots, !con(report, (operands Dst<"b8">:$value), inputs), needsPrimary>
  ];
}

def PTX_MBarrierTestWaitOp : MBarrierOp<"test_wait", "Test whether a phase is complete",
  WaitForms<["mbarrier_test_wait mbarrier_test_wait_parity",
             "mbarrier_test_wait_report mbarrier_test_wait_parity_report",
             "mbarrier_test_wait_report_value mbarrier_test_wait_parity_report_value"],
            (operands)>.forms> {
  let meaning = [{
    Sets `done`, without blocking, to whether `mbar` has completed the phase that
    `state` or `parity` names, which must be the current phase or the one before. Only a
    test that succeeds acquires what the arrivals released. Likewise, `reported` and
    `value`, which carry the phase's report, are valid only if `done` holds.
  }];
  let section =
      "parallel-synchronization-and-communication-instructions-mbarrier-test-wait-try-wait";
}

def PTX_MBarrierTryWaitOp : MBarrierOp<"try_wait", "Wait a while for a phase to complete",
  WaitForms<["mbarrier_try_wait mbarrier_try_wait_parity_no_hint",
             "mbarrier_try_wait_report mbarrier_try_wait_parity_report",
             "mbarrier_try_wait_report_value mbarrier_try_wait_parity_report_value"],
            (operands)>.forms #
  WaitForms<["mbarrier_try_wait_hint mbarrier_try_wait_parity",
             "mbarrier_try_wait_report_hint mbarrier_try_wait_parity_report_hint",
             "mbarrier_try_wait_report_value_hint mbarrier_try_wait_parity_report_value_hint"],
            (operands Src<"u32">:$nanoseconds)>.forms, "sm_90"> {
  let meaning = [{
    Waits a limited time, which `nanoseconds` may suggest, for `mbar` to complete the
    phase that `state` or `parity` names, and sets `done` to whether it has. That phase
    must be the current one or the one before. The wait may give up, in which case it
    acquires nothing, so it belongs in a loop such as `mbarrier.wait`.
  }];
  let section =
      "parallel-synchronization-and-communication-instructions-mbarrier-test-wait-try-wait";
}

/// PTX has no such instruction: this is `mbarrier.try_wait` in a loop whose
/// branches are marked uniform, which keeps what follows in uniform registers.
defvar WaitSlots = [Fixed<"parity">, MBarrierOrdering<"acquire relaxed">, MBarrierScope, OptShared, B64];
defvar WaitInputs = (operands Text<"done">:$done, SrcAddr<>:$mbar, Src<"u32">:$phase);
def PTX_MBarrierWaitOp : MBarrierOp<"wait", "Repeat `mbarrier.try_wait` until it succeeds", [
  Form<"", WaitSlots, WaitInputs>,
  Form<"", WaitSlots, !con(WaitInputs, (operands Src<"u32">:$nanoseconds))>
], "sm_90"> {
  let meaning = [{
    Blocks until `mbar` has completed the phase whose parity is `phase`, so on a new
    mbarrier 0 waits for the first phase and 1 passes at once. It is no PTX instruction
    but a loop around `mbarrier.try_wait`, and `nanoseconds` limits each try, not the
    whole wait.
  }];
  let section =
      "parallel-synchronization-and-communication-instructions-mbarrier-test-wait-try-wait";
  let opcode = "mbarrier.try_wait";
}

def PTX_MBarrierPendingCountOp : PTX_Op<"mbarrier.pending_count",
    "The arrivals that were missing in a state", NoEffects, [
  Form<"mbarrier_pending_count", [Opt<"layout", "layout::v0">, B64],
       (operands Dst<"u32">:$count, Src<"b64">:$state), [Target<"sm_90", "layout", 93>]>
], [Target<"sm_80">]> {
  let meaning = [{
    Sets `count` to the number of arrivals that the phase lacked just before the arrival
    that gave `state`. It reads no memory, and `state` must come from an arrival with
    `noComplete`.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-pending-count";
}

def PTX_MBarrierCheckLayoutOp : MBarrierOp<"check_layout", "Test an mbarrier's layout", [
  Form<"mbarrier_check_layout",
       [One<"layout", "layout::v0 layout::v1">, Opt<"space", "shared::cta">, B64],
       (operands Dst<"pred">:$matches, SrcAddr<>:$mbar), [Target<"", "", 93>]>
], "sm_90"> {
  let meaning = [{
    Sets `matches` to whether the mbarrier at `mbar` was initialised with the layout
    that the modifier names. It neither arrives nor waits.
  }];
  let section = "parallel-synchronization-and-communication-instructions-mbarrier-check-layout";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MBARRIER_TD
