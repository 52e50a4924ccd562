// The notes that tell the user what backward derivatives store.

#include "Report.h"

#include "Costs.h"

namespace mlir::slangir::autodiff {

uint64_t Checkpoint::getBytes() const {
  return type ? getByteSize(type) : calleeBytes;
}

void CheckpointReport::add(FuncOp primal, Checkpoints checkpoints) {
  functions.emplace_back(primal, std::move(checkpoints));
}

static StringRef describe(Checkpoint::Role role) {
  switch (role) {
  case Checkpoint::Role::Value:
    return "to checkpoint the following item:";
  case Checkpoint::Role::Snapshot:
    return "to checkpoint the following item: snapshots to replay its loop "
           "from";
  case Checkpoint::Role::Counter:
    return "for a loop counter here:";
  case Checkpoint::Role::Call:
    return "for the arrays of ";
  case Checkpoint::Role::Field:
    return "for the field ";
  case Checkpoint::Role::Working:
    return "for an array of gradients, or of values computed again, here:";
  }
  llvm_unreachable("unknown role");
}

static void emitItem(const Checkpoint &item, uint64_t count) {
  InFlightDiagnostic remark =
      emitRemark(item.loc) << llvm::SaturatingMultiply(item.getBytes(), count)
                           << " bytes ";
  if (item.type)
    remark << "(" << (count > 1 ? std::to_string(count) + " x " : "")
           << getDisplayName(item.type) << ") ";
  remark << "used " << describe(item.role);
  if (item.name)
    remark << "'" << item.name.getValue() << "'";
}

bool CheckpointReport::emit() const {
  bool isEmpty = true;
  for (auto [primal, checkpoints] : functions) {
    if (checkpoints.empty())
      continue;
    isEmpty = false;
    uint64_t total = 0;
    for (const Checkpoint &checkpoint : checkpoints)
      total = llvm::SaturatingAdd(total, checkpoint.getBytes());
    if (checkpoints.front().role == Checkpoint::Role::Field)
      emitRemark(primal.getLoc()) << "'" << primal.getDisplayName()
                                  << ".Context' has " << total << " bytes";
    else
      emitRemark(primal.getLoc()) << "checkpointing context of " << total
                                  << " bytes associated with function: '"
                                  << primal.getDisplayName() << "'";
    // An unrolled loop keeps many values of one line, which share a note.
    llvm::MapVector<std::tuple<Checkpoint::Role, Type, Attribute, Attribute>,
                    std::pair<const Checkpoint *, uint64_t>>
        items;
    for (const Checkpoint &item : checkpoints) {
      auto &entry =
          items[{item.role, item.type, LocationAttr(item.loc), item.name}];
      entry = {&item, entry.second + 1};
    }
    for (auto [item, count] : llvm::make_second_range(items))
      emitItem(*item, count);
  }
  return !isEmpty;
}

void CheckpointReport::emitNone(Location loc) const {
  emitRemark(functions.empty() ? loc : functions.back().first->getLoc(),
             "no checkpoint contexts to report");
}

} // namespace mlir::slangir::autodiff
