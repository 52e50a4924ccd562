// Prints a module: its functions and its other declarations.

#include "Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace shader;
using emitsl::DeclaratorAttr;
using emitsl::EmitSLDialect;

void Printer::refuse(Location loc, const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(loc, message);
}

std::string Printer::spellDeclarator(StringRef qualifiers, StringRef type,
                                     StringRef name,
                                     StringRef annotation) const {
  if (syntax.putsTypesLast)
    return (qualifiers + (qualifiers.empty() ? "" : " ") + name + ": " + type)
        .str();
  // `Buffer<float[2]>[3]` has only one size of its own.
  size_t sizes = type.find('[', type.rfind('>') + 1);
  return (qualifiers + (qualifiers.empty() ? "" : " ") +
          type.take_front(sizes) + " " + name + type.substr(sizes) +
          (annotation.empty() ? "" : " : ") + annotation)
      .str();
}

std::string Printer::spellDeclarator(DeclaratorAttr parts) const {
  return spellDeclarator(parts.getQualifiers(), parts.getType(),
                         parts.getName(), parts.getAnnotation());
}

std::string Printer::spellHeader(emitc::FuncOp op, StringRef parameters) {
  auto given =
      op->getAttrOfType<DeclaratorAttr>(EmitSLDialect::declaratorAttrName);
  StringRef result = "void";
  if (op.getNumResults())
    result = given ? given.getType()
                   : spellType(op.getResultTypes().front(), op.getLoc());
  std::string qualifiers;
  if (given && !given.getQualifiers().empty())
    qualifiers = (given.getQualifiers() + " ").str();
  std::string header = (op.getName() + "(" + parameters + ")").str();
  if (syntax.putsTypesLast)
    return "fn " + header +
           (op.getNumResults() ? " -> " + qualifiers + result.str() : "");
  if (given && !given.getAnnotation().empty())
    header += (" : " + given.getAnnotation()).str();
  return (qualifiers + result + " " + header).str();
}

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

  out.locate(op.getLoc());
  out.write(spellHeader(op, llvm::join(parameters, ", ")) + " {");
  printBody(op.getBody());
  out.write("}");
}

void Printer::printRecord(emitsl::RecordOp op) {
  DeclaratorAttr head = op.getHead();
  bool isTypeLast = syntax.putsTypesLast;
  out.write((isTypeLast ? (head.getType() + " " + head.getName()).str()
                        : spellDeclarator(head)) +
            " {");
  out.indent();
  for (auto field : op.getFields().getAsRange<DeclaratorAttr>())
    out.write(spellDeclarator(field) + (isTypeLast ? "," : ";"));
  out.unindent();
  if (isTypeLast)
    return out.write("}");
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
            !syntax.enableFileNames.empty())
          out.write(syntax.enableFileNames);
      })
      .Default([&](Operation *) {
        refuse(op->getLoc(), "'" + op->getName().getStringRef() +
                                 "' cannot be printed outside a function");
      });
}

LogicalResult Printer::print(ModuleOp module) {
  auto converted =
      module->getAttrOfType<StringAttr>(EmitSLDialect::languageAttrName);
  if (!converted || converted != syntax.name)
    return module.emitError("the module was not converted for ")
           << syntax.name.upper()
           << "; use --slangir-to-emitc=target=" << syntax.name;
  for (Operation &op : *module.getBody())
    printTopLevel(&op);
  return failure(hasFailed);
}

LogicalResult shader::writeText(ModuleOp module, const TextSyntax &syntax,
                                LineDirectives lineDirectives,
                                raw_ostream &os) {
  return Printer(syntax, lineDirectives, os).print(module);
}
