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
       (operands Addr<>:$mbar, Src<"u32">:$count), [Target<"sm_90", "layout", 93>]>
]>;

def PTX_MBarrierInvalOp : MBarrierOp<"inval", "Give up an mbarrier's memory", [
  Form<"mbarrier_inval", [OptShared, B64], (operands Addr<>:$mbar)>
]>;

def ToManyCTAs : Opt<"multicast", "multicast::cluster::32b",
                     [Needs<"multicast", "space=shared::cluster">, Rubin<"multicast">]>;

class TransactionOp<string name, string summary> : MBarrierOp<name, summary, [
  Form<"mbarrier_" # name # "*",
       [MBarrierOrdering<"relaxed">, MBarrierScope, AnyShared, ToManyCTAs, B64],
       (operands Addr<>:$mbar, Src<"u32">:$bytes, CTAMask:$ctas)>
], "sm_90">;
def PTX_MBarrierExpectTxOp : TransactionOp<"expect_tx", "Expect more bytes in this phase">;
def PTX_MBarrierCompleteTxOp : TransactionOp<"complete_tx", "Count bytes as arrived">;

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
def PTX_MBarrierArriveOp : ArriveOp<"arrive", "Arrive at an mbarrier">;
def PTX_MBarrierArriveDropOp
    : ArriveOp<"arrive_drop", "Arrive, and take no part in later phases">;

/// A test of the phase that a state or a parity names. `tvm` gives the entries
/// for a plain test, one that also reports, and one that reports a value.
class WaitForms<list<string> tvm, dag timeLimit> {
  defvar slots = [
    Opt<"parity">,
    Opt<"phase", "phase_type::primary phase_type::conditional",
        [Needs<"phase=phase_type::conditional", "parity">, Target<"sm_90", "phase", 93>]>,
    MBarrierOrdering<"acquire relaxed">, MBarrierScope, OptShared, B64];
  defvar inputs = !con((operands Addr<>:$mbar, Src<"b64", when="!parity">:$state,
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
            (operands)>.forms>;

def PTX_MBarrierTryWaitOp : MBarrierOp<"try_wait", "Wait a while for a phase to complete",
  WaitForms<["mbarrier_try_wait mbarrier_try_wait_parity_no_hint",
             "mbarrier_try_wait_report mbarrier_try_wait_parity_report",
             "mbarrier_try_wait_report_value mbarrier_try_wait_parity_report_value"],
            (operands)>.forms #
  WaitForms<["mbarrier_try_wait_hint mbarrier_try_wait_parity",
             "mbarrier_try_wait_report_hint mbarrier_try_wait_parity_report_hint",
             "mbarrier_try_wait_report_value_hint mbarrier_try_wait_parity_report_value_hint"],
            (operands Src<"u32">:$nanoseconds)>.forms, "sm_90">;

/// PTX has no such instruction: this is `mbarrier.try_wait` in a loop whose
/// branches are marked uniform, which keeps what follows in uniform registers.
defvar WaitSlots = [Fixed<"parity">, MBarrierOrdering<"acquire relaxed">, MBarrierScope, OptShared, B64];
defvar WaitInputs = (operands Text<"done">:$done, Addr<>:$mbar, Src<"u32">:$phase);
def PTX_MBarrierWaitOp : MBarrierOp<"wait", "Repeat `mbarrier.try_wait` until it succeeds", [
  Form<"", WaitSlots, WaitInputs>,
  Form<"", WaitSlots, !con(WaitInputs, (operands Src<"u32">:$nanoseconds))>
], "sm_90"> {
  let opcode = "mbarrier.try_wait";
}

def PTX_MBarrierPendingCountOp : PTX_Op<"mbarrier.pending_count",
    "The arrivals that were missing in a state", NoEffects, [
  Form<"mbarrier_pending_count", [Opt<"layout", "layout::v0">, B64],
       (operands Dst<"u32">:$count, Src<"b64">:$state), [Target<"sm_90", "layout", 93>]>
], [Target<"sm_80">]>;

def PTX_MBarrierCheckLayoutOp : MBarrierOp<"check_layout", "Test an mbarrier's layout", [
  Form<"mbarrier_check_layout",
       [One<"layout", "layout::v0 layout::v1">, Opt<"space", "shared::cta">, B64],
       (operands Dst<"pred">:$matches, Addr<>:$mbar), [Target<"", "", 93>]>
], "sm_90">;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MBARRIER_TD
