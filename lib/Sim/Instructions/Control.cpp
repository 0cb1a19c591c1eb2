//===- Control.cpp - Branches, calls and exits ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/ADT/StringExtras.h"

using namespace tirxrt::sim;
using Parameters = std::vector<Program::Parameter>;

static uint64_t readArgument(Thread thread, Program::Parameter argument) {
  uint64_t value = 0;
  thread.read(Space::Local, argument.offset, &value,
              std::min<size_t>(argument.size, sizeof(value)), 1);
  return value;
}

static std::string readString(Thread thread, uint64_t address) {
  std::string text;
  for (char c = 0; thread.read(Space::Generic, address++, &c, 1, 1), c != 0;)
    text += c;
  return text;
}

/// Formats as `printf` does, from arguments that lie aligned at `values`.
static std::string format(Thread thread, StringRef pattern, uint64_t values) {
  std::string text;
  auto take = [&](size_t size) {
    uint64_t value = 0;
    values = llvm::alignTo(values, size);
    thread.read(Space::Generic, std::exchange(values, values + size), &value,
                size, size);
    return value;
  };
  auto append = [&](const std::string &specification, auto value) {
    char buffer[4096] = "";
    snprintf(buffer, sizeof(buffer), specification.c_str(), value);
    text += buffer;
  };
  while (!pattern.empty()) {
    StringRef plain = pattern.take_until([](char c) { return c == '%'; });
    text += plain;
    pattern = pattern.substr(plain.size() + 1);
    StringRef flags = pattern.take_while(
        [](char c) { return StringRef("0123456789+-# .*hlz").contains(c); });
    if (flags.size() == pattern.size())
      break;
    char conversion = pattern[flags.size()];
    pattern = pattern.drop_front(flags.size() + 1);
    if (!StringRef("diouxXcfFeEgGaAsp").contains(conversion)) {
      text += conversion;
      continue;
    }
    size_t size = StringRef("diouxXc").contains(conversion) &&
                          flags.find_first_of("lz") == StringRef::npos
                      ? 4
                      : 8;
    std::string specification = "%";
    for (char flag : flags) {
      if (flag != '*')
        specification += flag;
      else if (auto number = static_cast<int32_t>(take(sizeof(int32_t)));
               number < 0 && specification.back() == '.')
        specification.pop_back();
      else
        specification += std::to_string(number);
    }
    specification += conversion;
    uint64_t value = take(size);
    if (conversion == 's')
      append(specification, readString(thread, value).c_str());
    else if (StringRef("fFeEgGaA").contains(conversion))
      append(specification, asDouble(value));
    else
      append(specification, value);
  }
  return text;
}

static Step callSystem(Decoder &d, StringRef name,
                       const Parameters &arguments) {
  if (name == "vprintf" && arguments.size() == 2)
    return forEachThread([=](Warp &, Thread thread) {
      fputs(format(thread,
                   readString(thread, readArgument(thread, arguments[0])),
                   readArgument(thread, arguments[1]))
                .c_str(),
            stdout);
    });
  if (name == "__assertfail" && !arguments.empty())
    return forEachThread([=](Warp &, Thread thread) {
      thread.fail("assertion failed: " +
                  readString(thread, readArgument(thread, arguments[0])));
    });
  return d.unsupported("for the function '" + name + "'");
}

static void copyParameters(Thread thread, const Parameters &to,
                           const Parameters &from) {
  for (auto [target, source] : llvm::zip(to, from))
    if (const uint8_t *data = thread.locate(Space::Local, source.offset,
                                            source.size, 1, Access::Kind::Read))
      thread.write(Space::Local, target.offset, data,
                   std::min(source.size, target.size), 1);
}

/// The callee returns to this same instruction, which then takes its results.
/// So the return address also says whether a lane is coming or going.
static Step call(Decoder &d) {
  constexpr uint64_t hasReturned = uint64_t(1) << 32;
  d.take("uni");
  bool hasResults = d.getOperand(0).kind == Operand::Kind::List;
  auto getList = [&](size_t index) {
    Parameters list;
    for (const Operand &part : index < d.getNumOperands()
                                   ? ArrayRef(d.getOperand(index).parts)
                                   : ArrayRef<Operand>())
      list.push_back(d.getCallArgument(part));
    return list;
  };
  StringRef name = d.getOperand(hasResults).name;
  Parameters results = hasResults ? getList(0) : Parameters(),
             arguments = getList(hasResults + 1);
  const Decoder::Callee *found = d.getCallee(name);
  if (!found)
    return callSystem(d, name, arguments);

  return [=, callee = *found](Warp &warp) {
    Mask going = 0;
    warp.forEachLane([&](unsigned lane) {
      uint64_t &link = warp[callee.returnAddress][lane];
      Thread thread = warp.getThread(lane);
      if (link & hasReturned) {
        link = 0;
        return copyParameters(thread, results, callee.results);
      }
      if (link != 0)
        return thread.fail("the simulator does not have recursion");
      link = warp.getPC() + 1;
      going |= Mask(1) << lane;
      copyParameters(thread, callee.parameters, arguments);
    });
    if (going != 0)
      warp.jump(going, callee.start);
  };
}

/// Sends each active lane to the instruction that `getTarget` gives for it.
template <typename GetTarget>
static void scatter(Warp &warp, GetTarget getTarget) {
  llvm::SmallMapVector<uint32_t, Mask, 2> lanesOf;
  warp.forEachLane(
      [&](unsigned lane) { lanesOf[getTarget(lane)] |= Mask(1) << lane; });
  for (auto [target, lanes] : lanesOf)
    warp.jump(lanes, target);
}

static Step returnFromFunction(Decoder &d) {
  d.take("uni");
  const Decoder::Callee *function = d.getCurrentFunction();
  if (!function)
    return &Warp::exit;
  return [link = function->returnAddress](Warp &warp) {
    scatter(warp, [&](unsigned lane) {
      return static_cast<uint32_t>(
          std::exchange(warp[link][lane], uint64_t(1) << 32) - 1);
    });
  };
}

static Step branchByIndex(Decoder &d) {
  d.ignore("idx uni");
  return [index = d[0], targets = d.getTargets(1)](Warp &warp) {
    scatter(warp, [&](unsigned lane) -> uint32_t {
      if (auto chosen = static_cast<uint32_t>(warp[index][lane]);
          chosen < targets.size())
        return targets[chosen];
      warp.getThread(lane).fail("the index is past the list of targets");
      return 0;
    });
  };
}

void tirxrt::sim::addControlDecoders(Decoders &decoders) {
  decoders["bra"] = [](Decoder &d) -> Step {
    d.take("uni");
    SmallVector<uint32_t, 1> targets = d.getTargets(0);
    if (targets.size() != 1)
      return d.unsupported("with a list of targets");
    return [target = targets.front()](Warp &warp) {
      warp.jump(warp.active, target);
    };
  };
  decoders["brx"] = branchByIndex;
  decoders["call"] = call;
  decoders["ret"] = returnFromFunction;
  decoders["exit"] = [](Decoder &) -> Step { return &Warp::exit; };
  decoders["trap"] = [](Decoder &) -> Step {
    return [](Warp &warp) { warp.getFirstThread().fail("the kernel trapped"); };
  };
  decoders["nanosleep"] = [](Decoder &d) -> Step {
    d.takeType();
    return
        [](Warp &warp) { warp.poll({"something to change while it sleeps"}); };
  };
}
