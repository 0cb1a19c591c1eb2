//===- Precompiled.cpp - Owner of the precompiled header ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

// CMake needs one source file to attach the precompiled header to.
