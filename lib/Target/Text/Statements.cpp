// Prints statements, functions and the other declarations of a module.

#include "Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shader;
using emitsl::DeclaratorAttr;
using emitsl::EmitSLDialect;

static constexpr Language hlsl{"hlsl", /*castsByPrefix=*/true, "[", "]", ""};
static constexpr Language glsl{
    "glsl", /*castsByPrefix=*/false, "[[", "]]",
    "#extension GL_GOOGLE_cpp_style_line_directive : require"};

void Printer::refuse(Location loc, const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(loc, message);
}

static std::string spellDeclarator(StringRef qualifiers, StringRef type,
                                   StringRef name, StringRef annotation = "") {
  // `Buffer<float[2]>[3]` has only one size of its own.
  size_t sizes = type.find('[', type.rfind('>') + 1);
  return (qualifiers + (qualifiers.empty() ? "" : " ") +
          type.take_front(sizes) + " " + name + type.substr(sizes) +
          (annotation.empty() ? "" : " : ") + annotation)
      .str();
}

static std::string spellDeclarator(DeclaratorAttr parts) {
  return spellDeclarator(parts.getQualifiers(), parts.getType(),
                         parts.getName(), parts.getAnnotation());
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

static SmallVector<Operation *, 2> getStatements(Region &region) {
  SmallVector<Operation *, 2> statements;
  for (Operation &op : region.getOps())
    if (emitsl::isStatement(&op) && !isa<emitc::YieldOp>(op))
      statements.push_back(&op);
  return statements;
}

std::string Printer::spellDeclaration(emitsl::DeclareOp op) {
  std::string text =
      spellDeclarator("", spellType(op.getType(), op.getLoc()), op.getName());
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
        (language.attributeOpen + *op.getHint() + language.attributeClose + " ")
            .str();
  std::string condition = spellRegion(op.getCondition());
  std::string step = spellRegion(op.getStep());
  if (op.getOnce()) {
    header += "do";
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
  printBody(op.getBodyRegion());
  out.write(op.getOnce() ? "} while (false);" : "}");
}

void Printer::printSwitch(emitsl::SwitchOp op) {
  out.write("switch (" + spell(op.getSelector()).text + ") {");
  for (auto [region, labels] :
       llvm::zip(op.getCases(), op.getLabels().getAsRange<ArrayAttr>())) {
    SmallVector<Operation *, 2> statements = getStatements(region);
    bool needsScope =
        llvm::any_of(statements, llvm::IsaPred<emitsl::DeclareOp>);
    SmallVector<std::string> lines;
    for (StringRef label : labels.getAsValueRange<StringAttr>())
      lines.push_back(("case " + label + ":").str());
    if (lines.empty())
      lines.push_back("default:");
    if (needsScope)
      lines.back() += " {";
    for (StringRef line : lines)
      out.write(line);
    printBody(region);
    auto last = dyn_cast_if_present<emitsl::JumpOp>(
        statements.empty() ? nullptr : statements.back());
    if (!last || last.getKeyword() == "discard") {
      out.indent();
      out.write("break;");
      out.unindent();
    }
    if (needsScope)
      out.write("}");
  }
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

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void Printer::printFunction(emitc::FuncOp op) {
  if (!op.getBody().hasOneBlock())
    return refuse(op.getLoc(), "a function needs one block to be printed");
  if (auto lines =
          op->getAttrOfType<ArrayAttr>(EmitSLDialect::attributesAttrName))
    for (Attribute line : lines)
      if (auto text = dyn_cast<StringAttr>(line))
        out.write(text);

  SmallVector<std::string> parameters;
  parameterNames.clear();
  for (auto [index, argument] : llvm::enumerate(op.getArguments())) {
    auto given = op.getArgAttrOfType<DeclaratorAttr>(
        index, EmitSLDialect::declaratorAttrName);
    if (!given)
      given = DeclaratorAttr::get(
          op.getContext(),
          isa<emitc::PointerType>(argument.getType()) ? "inout" : "",
          spellType(argument.getType(), op.getLoc()),
          "arg" + llvm::utostr(index), "");
    parameterNames[argument] = given.getName();
    parameters.push_back(spellDeclarator(given));
  }

  auto given =
      op->getAttrOfType<DeclaratorAttr>(EmitSLDialect::declaratorAttrName);
  StringRef result = "void";
  if (op.getNumResults())
    result = given ? given.getType()
                   : spellType(op.getResultTypes().front(), op.getLoc());
  std::string header = (result + " " + op.getName() + "(").str() +
                       llvm::join(parameters, ", ") + ")";
  if (given && !given.getQualifiers().empty())
    header = (given.getQualifiers() + " " + header).str();
  if (given && !given.getAnnotation().empty())
    header += (" : " + given.getAnnotation()).str();
  out.locate(op.getLoc());
  out.write(header + " {");
  printBody(op.getBody());
  out.write("}");
}

void Printer::printRecord(emitsl::RecordOp op) {
  out.write(spellDeclarator(op.getHead()) + " {");
  out.indent();
  for (auto field : op.getFields().getAsRange<DeclaratorAttr>())
    out.write(spellDeclarator(field) + ";");
  out.unindent();
  out.write(op.getInstance() ? ("} " + *op.getInstance() + ";").str() : "};");
}

void Printer::printTopLevel(Operation *op) {
  // Only a run of one-line declarations of one kind stays together.
  Operation *previous = op->getPrevNode();
  if (!isa<emitsl::GlobalOp, emitc::VerbatimOp>(op) ||
      (previous && previous->getName() != op->getName()))
    out.separate();
  TypeSwitch<Operation *>(op)
      .Case([&](emitc::FuncOp function) { printFunction(function); })
      .Case([&](emitsl::RecordOp record) { printRecord(record); })
      .Case([&](emitsl::GlobalOp global) {
        std::string text = spellDeclarator(global.getDeclarator());
        if (global.getInitializer())
          text += (" = " + *global.getInitializer()).str();
        out.write(text + ";");
      })
      .Case([&](emitc::VerbatimOp directive) {
        out.write(directive.getValue());
        if (!previous && directives == LineDirectives::Named &&
            !language.enableFileNames.empty())
          out.write(language.enableFileNames);
      })
      .Default([&](Operation *) {
        refuse(op->getLoc(), "'" + op->getName().getStringRef() +
                                 "' cannot be printed outside a function");
      });
}

LogicalResult Printer::print(ModuleOp module) {
  auto converted =
      module->getAttrOfType<StringAttr>(EmitSLDialect::languageAttrName);
  if (!converted || converted != language.name)
    return module.emitError("the module was not converted for ")
           << language.name.upper()
           << "; use --slangir-to-emitc=target=" << language.name;
  for (Operation &op : *module.getBody())
    printTopLevel(&op);
  return failure(hasFailed);
}

LogicalResult shader::writeText(ModuleOp module, Target target,
                                LineDirectives lineDirectives,
                                raw_ostream &os) {
  return Printer(target == Target::HLSL ? hlsl : glsl, lineDirectives, os)
      .print(module);
}
