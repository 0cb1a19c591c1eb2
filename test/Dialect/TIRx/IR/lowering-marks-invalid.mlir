// The attributes that the lowering leaves for its own later steps.

// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expects "tirx.launcher" to be a name on a function}}
%0 = arith.constant {tirx.launcher = "main"} 0 : i32

// -----

// expected-error @+1 {{expects "tirx.hides_dictionary" to be a location}}
llvm.func @f() attributes {tirx.hides_dictionary = 3}

// -----

// expected-error @+1 {{expects "tirx.needs" to be a list of an 'opcode', its 'chips' and its 'isa'}}
llvm.inline_asm {tirx.needs = [{opcode = "trap", chips = "sm_90"}]} "trap;", "" : () -> ()
