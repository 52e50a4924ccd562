// The module that a conversion to LLVM builds.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Output.h"

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Dialect/Target.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Output;

/// Enough for any scalar or vector of the language.
static constexpr uint64_t dataAlignment = 16;

Output::Output(ModuleOp source, Options options)
    : sourceSymbols(source), options(std::move(options)),
      layoutOptions(shader::LayoutOptions::of(source)), source(source),
      module(ModuleOp::create(source.getLoc())), symbols(*module) {
  SmallVector<FieldAttr> fields;
  for (GlobalOp global : source.getOps<GlobalOp>()) {
    if (global.getSpace() != AddressSpace::Uniform)
      continue;
    parameterIndices[global] = fields.size();
    fields.push_back(FieldAttr::get(source.getContext(),
                                    global.getSymNameAttr(), global.getType(),
                                    global.getDecorations()));
  }
  parameters = StructType::get(
      StringAttr::get(source.getContext(), "GlobalParams"), fields);
}

void Output::finish() {
  source.getBodyRegion().takeBody(module->getBodyRegion());
  source->setDiscardableAttrs(
      NamedAttribute(targetAttrName, source->getAttr(targetAttrName)));
}

MemoryLayout &Output::getLayout(LayoutRule rule) {
  return layouts.try_emplace(rule, rule, layoutOptions.rowMajor).first->second;
}

std::optional<unsigned> Output::findParameter(Operation *global) const {
  auto found = parameterIndices.find(global);
  return found == parameterIndices.end() ? std::nullopt
                                         : std::optional(found->second);
}

/// PTX takes few characters in a name. The `$` keeps it from being a kernel's,
/// or that of a C function which LLVM knows.
std::string Output::getFreeName(const Twine &name) {
  std::string text = name.str();
  std::ranges::replace_if(text, [](char c) { return !llvm::isAlnum(c); }, '_');
  return ("_" + text + "$" + Twine(nameCount++)).str();
}

static LLVM::Linkage getLinkage(bool internal) {
  return internal ? LLVM::Linkage::Internal : LLVM::Linkage::External;
}

LLVM::LLVMFuncOp Output::addFunction(const Twine &name, Type result,
                                     ArrayRef<Type> inputs, bool internal) {
  OpBuilder builder(source.getContext());
  if (!result)
    result = LLVM::LLVMVoidType::get(source.getContext());
  auto function = LLVM::LLVMFuncOp::create(
      builder, source.getLoc(), internal ? getFreeName(name) : name.str(),
      LLVM::LLVMFunctionType::get(result, inputs), getLinkage(internal));
  function.setNoUnwind(true);
  symbols.insert(function);
  return function;
}

LLVM::LLVMFuncOp Output::findFunction(StringRef name) const {
  return symbols.lookup<LLVM::LLVMFuncOp>(name);
}

LLVM::GlobalOp Output::addVariable(const Twine &name, uint64_t bytes,
                                   uint64_t alignment, unsigned space,
                                   bool internal) {
  OpBuilder builder(source.getContext());
  auto variable = LLVM::GlobalOp::create(
      builder, source.getLoc(),
      LLVM::LLVMArrayType::get(builder.getI8Type(), bytes),
      /*isConstant=*/false, getLinkage(internal),
      internal ? getFreeName(name) : name.str(), Attribute(), alignment, space);
  symbols.insert(variable);
  return variable;
}

LLVM::GlobalOp Output::findVariable(StringRef name) const {
  return symbols.lookup<LLVM::GlobalOp>(name);
}

LLVM::GlobalOp Output::getData(StringRef bytes, unsigned space) {
  auto value = StringAttr::get(source.getContext(), bytes);
  LLVM::GlobalOp &known = data[value];
  if (!known) {
    known = addVariable("data", bytes.size(), dataAlignment, space);
    known.setConstant(true);
    known.setValueAttr(value);
  }
  return known;
}

LLVM::GlobalOp Output::getZeros(uint64_t bytes, unsigned space) {
  return getData(std::string(llvm::PowerOf2Ceil(bytes + 63), '\0'), space);
}
