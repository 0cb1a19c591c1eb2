// RUN: tirx-opt %s --convert-tirx-to-ptx=chip=hopper --verify-diagnostics
// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_090 --verify-diagnostics
// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90x --verify-diagnostics
// RUN: tirx-opt %s --convert-tirx-to-nvvm --verify-diagnostics

// A chip is `sm_`, a number, and perhaps `a` or `f`. There is no default.
// expected-error @below {{expected 'chip' to name a GPU, such as sm_100a, but got '}}
module {
}
