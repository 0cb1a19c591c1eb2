// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// An integer has one of the widths that TIRx has.
// expected-error @below {{'i24' is not a TIRx element type}}
!bad = !tirx.tensor<4xi24>

// -----

// Signless already means signed.
// expected-error @below {{'si32' is not a TIRx element type}}
!bad = !tirx.ptr<si32>

// -----

// A vector has one dimension.
// expected-error @below {{'vector<2x2xf32>' is not a TIRx element type}}
!bad = !tirx.tensor<4xvector<2x2xf32>>

// -----

// It has at most 1024 lanes.
// expected-error @below {{'vector<2048xi8>' is not a TIRx element type}}
!bad = !tirx.ptr<vector<2048xi8>>

// -----

// A pointer's scope is one of those known.
// expected-error @below {{expected one of [global, shared, shared.dyn, local, tmem, param] for storage scope, got: constant}}
!bad = !tirx.ptr<f32, constant>

// -----

// Strides are given for all dimensions or for none.
// expected-error @below {{expects one stride for each of the 2 dimensions, but got 1}}
!bad = !tirx.tensor<4x4xf32, strides = [1]>

// -----

// An alignment is a power of two.
// expected-error @below {{expects the alignment to be a power of two below 2^31, but got 12}}
!bad = !tirx.tensor<4xf32, align = 12>

// -----

// It also fits 31 bits.
// expected-error @below {{expects the alignment to be a power of two below 2^31, but got 2147483648}}
!bad = !tirx.tensor<4xf32, align = 2147483648>

// -----

// A tensor has one scope.
// expected-error @below {{expected only one 'scope'}}
!bad = !tirx.tensor<4xf32, shared, local>

// -----

// No other clause is repeated either.
// expected-error @below {{expected only one 'offset'}}
!bad = !tirx.tensor<4xf32, offset = 1, offset = 2>

// -----

// An unknown clause is answered with the known ones.
// expected-error @below {{expected a storage scope, 'strides', 'offset', 'align' or 'layout', but got 'stride'}}
!bad = !tirx.tensor<4xf32, stride = [1]>

// -----

// A clause starts with its name.
// expected-error @below {{expected valid keyword}}
!bad = !tirx.tensor<4xf32, 16>

// -----

// A shape ends in an element type.
// expected-error @below {{expected non-function type}}
!bad = !tirx.tensor<4x>

// -----

// An axis is one of those known.
// expected-error @below {{unknown layout axis "nowhere"}}
#bad = #tirx.layout<(4) : (1@nowhere)>

// -----

// Each extent has a stride.
// expected-error @below {{expected as many strides as extents, but got 1 and 2}}
#bad = #tirx.layout<(4, 2) : (1)>

// -----

// A stride is a number or a `?`.
// expected-error @below {{expected integer value}}
#bad = #tirx.layout<(4) : (@laneid)>

// -----

// An unknown clause of a layout is answered with the known ones.
// expected-error @below {{expected 'replica', 'offset' or 'swizzle', each at most once}}
#bad = #tirx.layout<(4) : (1), padding (1)>

// -----

// So is a repeated one.
// expected-error @below {{expected 'replica', 'offset' or 'swizzle', each at most once}}
#bad = #tirx.layout<(4) : (1), offset (1), offset (2)>

// -----

// A digit has at least one value.
// expected-error @below {{expects layout extents to be positive, but got 0}}
#bad = #tirx.layout<(0) : (1)>

// -----

// That holds of a replica too.
// expected-error @below {{expects layout extents to be positive, but got -2}}
#bad = #tirx.layout<(4) : (1), replica (-2) : (1@warpid)>

// -----

// A swizzle has three numbers.
// expected-error @below {{expected ','}}
#bad = #tirx.layout<(64) : (1), swizzle(2, 3)>

// -----

// Only one word may follow them.
// expected-error @below {{expected 'outer'}}
#bad = #tirx.layout<(64) : (1), swizzle(2, 3, 3, inner)>

// -----

// A swizzle XORs one field into another.
// expected-error @below {{expects a swizzle's fields not to overlap, but they are 3 bits wide and 2 apart}}
#bad = #tirx.layout<(64) : (1), swizzle(0, 3, 2)>

// -----

// Its high field ends at bit 32 here.
// expected-error @below {{expects a swizzle to stay within 31 bits}}
#bad = #tirx.layout<(64) : (1), swizzle(26, 3, 3)>
