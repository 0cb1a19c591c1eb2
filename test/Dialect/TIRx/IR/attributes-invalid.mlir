// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// Only a counted loop is unrolled.
tirx.func @misplaced(%x: f32) {
  // expected-error @below {{expects "tirx.unroll" to be a flag on an 'scf.for'}}
  %y = arith.negf %x {tirx.unroll} : f32
  tirx.return
}

// -----

// The width of a vector comes from the trip count.
tirx.func @flag_with_a_value(%n: i32) {
  // expected-error @below {{expects "tirx.vectorize" to be a flag on an 'scf.for'}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.vectorize = 4}
  tirx.return
}

// -----

// A loop is bound to an axis of the hardware.
tirx.func @linear_axis(%n: i32) {
  // expected-error @below {{expects "tirx.bind" to be a #gpu.thread or #gpu.block axis on an 'scf.for'}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.bind = #gpu.thread<linear_dim_0>}
  tirx.return
}

// -----

// A count of 1 keeps a loop rolled, and 0 means nothing.
tirx.func @hint(%n: i32) {
  // expected-error @below {{expects "tirx.unroll_hint" to be a flag or a positive count on an 'scf.for' or 'scf.while'}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.unroll_hint = 0}
  tirx.return
}

// -----

// The float mode is that of a whole module.
tirx.func @float_mode(%x: f32) {
  // expected-error @below {{expects "tirx.ftz" to be a flag on a module}}
  %y = arith.negf %x {tirx.ftz} : f32
  tirx.return
}

// -----

// ptxas has eleven levels.
// expected-error @below {{expects "tirx.register_usage_level" to be an integer from 0 to 10 on a module}}
module attributes {tirx.register_usage_level = 11} {
}

// -----

// What a call leaves behind is its dictionary.
tirx.func @dictionary(%x: f32) {
  // expected-error @below {{expects "tirx.attrs" to be a dictionary}}
  %y = arith.negf %x {tirx.attrs = 1} : f32
  tirx.return
}

// -----

// A flag is turned off by leaving it out.
tirx.func @convergent() {
  // expected-error @below {{expects "tirx.convergent" to be a flag}}
  llvm.inline_asm {tirx.convergent = false} "", "" : () -> ()
  tirx.return
}

// -----

// Assembly that reads memory says nothing.
tirx.func @memory() {
  // expected-error @below {{expects "tirx.memory" to be "none", "inaccessible" or "any"}}
  llvm.inline_asm {tirx.memory = "read"} "", "" : () -> ()
  tirx.return
}

// -----

// A misspelt name is not ignored.
tirx.func @unknown(%n: i32) {
  // expected-error @below {{has the unknown attribute "tirx.vectorise"}}
  scf.for %i = %n to %n step %n : i32 {
  } {tirx.vectorise}
  tirx.return
}

// -----

// Nor is one on an argument.
// expected-error @below {{has the unknown argument attribute "tirx.signed"}}
tirx.func @argument(%x: i32 {tirx.signed}) {
  tirx.return
}

// -----

// Nor is one on a result.
// expected-error @below {{has the unknown result attribute "tirx.signed"}}
tirx.func @result(%x: i32) -> (i32 {tirx.signed}) {
  tirx.return %x : i32
}

// -----

// Every shape of a kernel is padded to three.
// expected-error @below {{expects three extents, but got 2}}
#bad = #tirx.kernel<grid = [1, 1], block = [1, 1, 1], cluster = [1, 1, 1]>

// -----

// A block has a thread.
// expected-error @below {{expects launch extents from 1 to 2147483647, but got 0}}
#bad = #tirx.kernel<grid = [1, 1, 1], block = [0, 1, 1], cluster = [1, 1, 1]>

// -----

// A required size is written into the kernel.
// expected-error @below {{'required_block_size' needs one constant shape for the block and one for the cluster}}
#bad = #tirx.kernel<grid = [1, 1, 1], block = [?, 1, 1], cluster = [1, 1, 1],
                    required_block_size = true>

// -----

// expected-error @below {{expects 'tirx.default' to be a number, on an argument that is one}}
tirx.func @default_of_a_pointer(%p: !tirx.ptr<f32> {tirx.default = 0}) {
  tirx.return
}
