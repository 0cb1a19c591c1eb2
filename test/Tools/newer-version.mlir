// Bytecode from a later release is refused, and not misread.

// A dialect's version is a section (id 7) of one byte, in which n is stored as
// 2 n + 1. This turns version 1 into 9, and disguises the checksum, which would
// otherwise be the first to complain.
// DEFINE: %{to_version_9} = %python -c "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() \
// DEFINE:   .replace(bytes([7, 3, 3]), bytes([7, 3, 19])).replace(b'crc32', b'later'))"

// RUN: echo '%%x = tirx.undef : f32' | tirx-opt --emit-bytecode | %{to_version_9} > %t.core
// RUN: not tirx-compile %t.core --emit=mlir 2>&1 | FileCheck %s -DDIALECT=tirx
// RUN: echo '%%x = tirx_ptx.activemask b32() : () -> i32' | tirx-opt --emit-bytecode \
// RUN:   | %{to_version_9} > %t.ptx
// RUN: not tirx-compile %t.ptx --emit=mlir 2>&1 | FileCheck %s -DDIALECT=tirx_ptx

// CHECK: this file has version 9 of '[[DIALECT]]', but this release reads up to version 1
