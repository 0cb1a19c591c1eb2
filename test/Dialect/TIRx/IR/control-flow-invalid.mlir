// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// Each arm yields the type of the result.
tirx.func @wrong_yield(%c: i1, %x: f32, %i: i32) {
  %y = tirx.if_then_else %c -> f32 {
    tirx.yield %x : f32
  } else {
    // expected-error @below {{expects to yield ('f32'), but got ('i32')}}
    tirx.yield %i : i32
  }
  tirx.return
}

// -----

// Only the generic form can leave the label out.
tirx.func @no_label() {
  // expected-error @below {{expects its region to take one label}}
  "tirx.block"() ({
    tirx.yield
  }) : () -> ()
  tirx.return
}

// -----

// A label is not a value to pass around.
tirx.func @label_escapes() {
  tirx.block %done {
    // expected-error @below {{uses a label, which only 'tirx.leave' may}}
    tirx.call extern "keep"(%done) : (!tirx.label) -> ()
  }
  tirx.return
}

// -----

// A function cannot leave its caller's block.
tirx.func @label_as_a_parameter(%done: !tirx.label) {
  // expected-error @below {{expects the label of an enclosing 'tirx.block'}}
  tirx.leave %done
  tirx.return
}

// -----

// A thread cannot jump into host code.
tirx.func @leave_the_host() {
  tirx.block %done {
    tirx.device_entry {
      // expected-error @below {{cannot leave a block of the host from a kernel}}
      tirx.leave %done
    }
  }
  tirx.return
}
