// Prints statements.

#include "Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shader;

static SmallVector<Operation *, 2> getStatements(Region &region) {
  SmallVector<Operation *, 2> statements;
  for (Operation &op : region.getOps())
    if (emitsl::isStatement(&op) && !isa<emitc::YieldOp>(op))
      statements.push_back(&op);
  return statements;
}

std::string Printer::spellDeclaration(emitsl::DeclareOp op) {
  if (syntax.putsTypesLast) {
    if (!op.getInitializer())
      return spellDeclarator("var", spellType(op.getType(), op.getLoc()),
                             op.getName());
    return ((op.getImmutable() ? "let " : "var ") + op.getName() + " = " +
            spell(op.getInitializer()).text)
        .str();
  }
  std::string text =
      spellDeclarator(op.getPrecise() ? "precise" : "",
                      spellType(op.getType(), op.getLoc()), op.getName());
  if (op.getInitializer())
    text += " = " + spell(op.getInitializer()).text;
  return text;
}

/// Without its semicolon.
std::string Printer::spellSimpleStatement(Operation *op) {
  auto jump = [&](StringRef keyword) {
    return op->getNumOperands()
               ? (keyword + " " + spell(op->getOperand(0)).text).str()
               : keyword.str();
  };
  return TypeSwitch<Operation *, std::string>(op)
      .Case(
          [&](emitsl::DeclareOp declare) { return spellDeclaration(declare); })
      .Case([&](emitc::AssignOp assign) { return spellAssignment(assign); })
      .Case([&](emitsl::JumpOp exit) { return jump(exit.getKeyword()); })
      .Case([&](emitc::ReturnOp) { return jump("return"); })
      .Case(
          [&](emitsl::ConditionOp test) { return spell(test.getValue()).text; })
      .Default([&](Operation *) { return spell(op).text; });
}

/// A loop's condition or step.
std::string Printer::spellRegion(Region &region) {
  SmallVector<Operation *, 2> statements = getStatements(region);
  return statements.empty() ? "" : spellSimpleStatement(statements.front());
}

static bool endsInJump(Region &region) {
  auto last = dyn_cast_if_present<emitsl::JumpOp>(
      region.empty() || region.front().empty() ? nullptr
                                               : &region.front().back());
  return last && last.getKeyword() != "discard";
}

static bool isCounter(Operation *op) {
  auto loop = dyn_cast_if_present<emitsl::LoopOp>(op->getNextNode());
  return loop && loop.getCounter();
}

/// Whether printing `op` where it is used keeps its meaning: nothing but the
/// rest of one expression lies between.
static bool isFoldable(Operation *op, Operation *statement) {
  if (isa<emitsl::NameOp, emitc::LiteralOp>(op))
    return true;
  if (!op->hasOneUse() || op->getNumResults() != 1)
    return false;
  Operation *user = *op->user_begin();
  return user->getBlock() == op->getBlock() &&
         !statement->isBeforeInBlock(user);
}

void Printer::printStatements(Region &region) {
  SmallVector<Operation *> pending;
  for (Operation &op : region.getOps()) {
    if (!emitsl::isStatement(&op)) {
      pending.push_back(&op);
      continue;
    }
    for (Operation *part : pending)
      if (!isFoldable(part, &op))
        refuse(part->getLoc(), "a value must be used once, by the next "
                               "statement; keep it in an 'emitsl.declare'");
    pending.clear();
    if (!isCounter(&op))
      printStatement(&op);
  }
}

void Printer::printBody(Region &region) {
  out.indent();
  printStatements(region);
  out.unindent();
}

void Printer::printBodyAndBreak(Region &region) {
  out.indent();
  printStatements(region);
  if (!endsInJump(region))
    out.write("break;");
  out.unindent();
}

void Printer::printIf(emitc::IfOp op) {
  StringRef opening = "if (";
  while (true) {
    out.write((opening + spell(op.getCondition()).text + ") {").str());
    printBody(op.getThenRegion());
    SmallVector<Operation *, 2> otherwise = getStatements(op.getElseRegion());
    if (otherwise.size() == 1 && isa<emitc::IfOp>(otherwise.front())) {
      op = cast<emitc::IfOp>(otherwise.front());
      opening = "} else if (";
      continue;
    }
    if (!otherwise.empty()) {
      out.write("} else {");
      printBody(op.getElseRegion());
    }
    return out.write("}");
  }
}

void Printer::printLoop(emitsl::LoopOp op) {
  std::string header;
  if (op.getHint())
    header =
        (syntax.attributeOpen + *op.getHint() + syntax.attributeClose + " ")
            .str();
  std::string condition = spellRegion(op.getCondition());
  std::string step = spellRegion(op.getStep());
  if (op.getOnce()) {
    header += syntax.hasPlainLoop ? "loop" : "do";
  } else if (!op.getCounter() && step.empty()) {
    header += "while (" + (condition.empty() ? "true" : condition) + ")";
  } else {
    header += "for (";
    if (Value counter = op.getCounter())
      header += spellSimpleStatement(counter.getDefiningOp());
    for (const std::string &part : {condition, step})
      header += (part.empty() ? ";" : "; ") + part;
    header += ")";
  }
  out.write(header + " {");
  if (op.getOnce() && syntax.hasPlainLoop)
    printBodyAndBreak(op.getBodyRegion());
  else
    printBody(op.getBodyRegion());
  out.write(op.getOnce() && !syntax.hasPlainLoop ? "} while (false);" : "}");
}

void Printer::printCase(Region &region, ArrayAttr labels) {
  bool needsScope = !region.getOps<emitsl::DeclareOp>().empty();
  SmallVector<std::string> lines;
  for (StringRef label : labels.getAsValueRange<StringAttr>())
    lines.push_back(("case " + label + ":").str());
  if (lines.empty())
    lines.push_back("default:");
  if (needsScope)
    lines.back() += " {";
  for (StringRef line : lines)
    out.write(line);
  printBodyAndBreak(region);
  if (needsScope)
    out.write("}");
}

void Printer::printCaseBlock(Region &region, ArrayAttr labels) {
  std::string list =
      llvm::join(llvm::to_vector(labels.getAsValueRange<StringAttr>()), ", ");
  out.write(labels.empty() ? "default: {" : "case " + list + ": {");
  printBody(region);
  out.write("}");
}

void Printer::printSwitch(emitsl::SwitchOp op) {
  out.write("switch (" + spell(op.getSelector()).text + ") {");
  bool hasDefault = false;
  for (auto [region, labels] :
       llvm::zip(op.getCases(), op.getLabels().getAsRange<ArrayAttr>())) {
    hasDefault |= labels.empty();
    if (syntax.hasCaseBlocks)
      printCaseBlock(region, labels);
    else
      printCase(region, labels);
  }
  if (syntax.hasCaseBlocks && !hasDefault)
    out.write("default: {}");
  out.write("}");
}

void Printer::printStatement(Operation *op) {
  if (isa<emitc::YieldOp>(op) ||
      (isa<emitc::ReturnOp>(op) && op->getNumOperands() == 0))
    return;
  out.locate(op->getLoc());
  TypeSwitch<Operation *>(op)
      .Case([&](emitc::IfOp branch) { printIf(branch); })
      .Case([&](emitsl::LoopOp loop) { printLoop(loop); })
      .Case([&](emitsl::SwitchOp choice) { printSwitch(choice); })
      .Default([&](Operation *) { out.write(spellSimpleStatement(op) + ";"); });
}
