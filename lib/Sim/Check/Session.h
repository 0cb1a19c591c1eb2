//===- Session.h - The listeners behind a Checker -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_SESSION_H
#define TIRX_LIB_SIM_CHECK_SESSION_H

#include "Findings.h"

namespace tirxrt::sim::check {

/// Races, missing fences, and barriers that only work by luck.
std::unique_ptr<Listener> createOrderListener(Findings &findings);
/// Values from memory that nothing has written.
std::unique_ptr<Listener> createDefinednessListener(Findings &findings);
/// The registers of `wgmma`.
std::unique_ptr<Listener> createProductRegisterListener(Findings &findings);

class Session {
public:
  void listenTo(Launch &launch);
  void forget(const Allocation &allocation) { order->onFree(allocation); }
  void conclude(const Launch &launch) { findings.conclude(launch); }

  Findings findings;

private:
  std::unique_ptr<Listener> order = createOrderListener(findings),
                            definedness = createDefinednessListener(findings),
                            products = createProductRegisterListener(findings);
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_SESSION_H
