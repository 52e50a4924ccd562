// The notes that tell the user what backward derivatives store.

#include "Report.h"

#include "Costs.h"

namespace mlir::slangir::autodiff {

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
  case Checkpoint::Role::Field:
    return "for the field ";
  case Checkpoint::Role::Working:
    return "for an array of gradients, or of values computed again, here:";
  }
  llvm_unreachable("unknown role");
}

bool CheckpointReport::emit() const {
  bool isEmpty = true;
  for (auto [primal, checkpoints] : functions) {
    if (checkpoints.empty())
      continue;
    isEmpty = false;
    uint64_t total = 0;
    for (const Checkpoint &checkpoint : checkpoints)
      total += getByteSize(checkpoint.type);
    if (checkpoints.front().role == Checkpoint::Role::Field)
      emitRemark(primal.getLoc()) << "'" << primal.getDisplayName()
                                  << ".Context' has " << total << " bytes";
    else
      emitRemark(primal.getLoc()) << "checkpointing context of " << total
                                  << " bytes associated with function: '"
                                  << primal.getDisplayName() << "'";
    for (auto [role, type, place, name] : checkpoints) {
      InFlightDiagnostic remark = emitRemark(place)
                                  << getByteSize(type) << " bytes ("
                                  << getDisplayName(type) << ") used "
                                  << describe(role);
      if (name)
        remark << "'" << name.getValue() << "'";
    }
  }
  return !isEmpty;
}

void CheckpointReport::emitNone(Location loc) const {
  emitRemark(functions.empty() ? loc : functions.back().first->getLoc(),
             "no checkpoint contexts to report");
}

} // namespace mlir::slangir::autodiff
