//===- Clock.cpp - What is known to have happened -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Clock.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;
using Node = View::Node;
using Tree = Ref<const Node>;

View::View(const Stamp &stamp) {
  auto leaf = llvm::makeIntrusiveRefCnt<Node>();
  leaf->prefix = stamp.agent.cluster;
  leaf->entries.push_back({stamp.agent.index, stamp.lanes, stamp.time});
  root = std::move(leaf);
}

Mask View::getLanes(Agent agent, Time time) const {
  const Node *node = root.get();
  while (node && node->bit != 0)
    node = node->children[(agent.cluster & node->bit) != 0].get();
  if (!node || node->prefix != agent.cluster)
    return 0;
  Mask lanes = 0;
  for (const Node::Entry *entry = llvm::partition_point(
           node->entries,
           [&](const Node::Entry &each) { return each.index < agent.index; });
       entry != node->entries.end() && entry->index == agent.index &&
       entry->time >= time;
       ++entry)
    lanes |= entry->lanes;
  return lanes;
}

static bool areEqual(const Node *a, const Node *b) {
  return a == b || (a && b && a->prefix == b->prefix && a->bit == b->bit &&
                    a->entries == b->entries &&
                    areEqual(a->children[0].get(), b->children[0].get()) &&
                    areEqual(a->children[1].get(), b->children[1].get()));
}

bool View::operator==(const View &other) const {
  return areEqual(root.get(), other.root.get());
}

static Tree joinLeaves(const Tree &a, const Tree &b) {
  SmallVector<Node::Entry, 128> entries;
  const Node::Entry *x = a->entries.begin(), *y = b->entries.begin();
  Mask seen = 0;
  while (x != a->entries.end() || y != b->entries.end()) {
    bool takesX =
        y == b->entries.end() ||
        (x != a->entries.end() &&
         (x->index != y->index ? x->index < y->index : x->time >= y->time));
    Node::Entry next = takesX ? *x++ : *y++;
    bool isSameAgent = !entries.empty() && entries.back().index == next.index;
    seen = isSameAgent ? seen : 0;
    next.lanes &= ~seen;
    seen |= next.lanes;
    if (isSameAgent && entries.back().time == next.time)
      entries.back().lanes |= next.lanes;
    else if (next.lanes != 0)
      entries.push_back(next);
  }
  // All who pass a barrier then share its leaf.
  for (const Tree *old : {&b, &a})
    if (ArrayRef(entries) == ArrayRef((*old)->entries))
      return *old;
  auto leaf = llvm::makeIntrusiveRefCnt<Node>();
  leaf->prefix = a->prefix;
  leaf->entries.assign(entries.begin(), entries.end());
  return leaf;
}

static uint32_t getBitsAbove(uint32_t number, uint32_t bit) {
  return bit == 0 ? number : number & ~(bit | (bit - 1));
}

static Tree makeBranch(uint32_t prefix, uint32_t bit,
                       std::array<Tree, 2> children) {
  auto branch = llvm::makeIntrusiveRefCnt<Node>();
  branch->prefix = getBitsAbove(prefix, bit);
  branch->bit = bit;
  branch->children = std::move(children);
  return branch;
}

static Tree joinTrees(const Tree &a, const Tree &b) {
  if (a == b || !a || !b)
    return b ? b : a;
  const Tree &upper = a->bit > b->bit ? a : b, &lower = a->bit > b->bit ? b : a;
  if (getBitsAbove(lower->prefix, upper->bit) != upper->prefix) {
    uint32_t bit = llvm::bit_floor(a->prefix ^ b->prefix);
    return makeBranch(a->prefix, bit,
                      a->prefix & bit ? std::array{b, a} : std::array{a, b});
  }
  if (upper->bit == 0)
    return joinLeaves(a, b);

  std::array<Tree, 2> children = upper->children;
  if (a->bit == b->bit) {
    for (unsigned side : {0, 1})
      children[side] = joinTrees(a->children[side], b->children[side]);
  } else {
    Tree &child = children[(lower->prefix & upper->bit) != 0];
    child = upper == a ? joinTrees(child, b) : joinTrees(a, child);
  }
  for (const Tree *old : {&b, &a})
    if (children == (*old)->children)
      return *old;
  return makeBranch(upper->prefix, upper->bit, std::move(children));
}

void View::join(const View &other) { root = joinTrees(root, other.root); }

void Clock::join(const Clock &other, Ways ways) {
  // Mostly several ways have one view, and then so has their result.
  for (Ways rest = ways; rest != 0;) {
    unsigned first = llvm::countr_zero(rest);
    Ways same = 0;
    for (unsigned way = first; way < NumWays; ++way)
      same |= Ways(views[way].isSameAs(views[first]) &&
                   other.views[way].isSameAs(other.views[first]))
              << way;
    views[first].join(other.views[first]);
    forEachLaneOf(same & rest,
                  [&](unsigned way) { views[way] = views[first]; });
    rest &= ~same;
  }
}

void Clock::add(const Stamp &stamp, Ways ways) {
  join(Clock(View(stamp)), ways);
}
