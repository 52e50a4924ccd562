// Converts functions and calls.
//
// A function takes the target's ambient values, the mask, the private globals
// that it uses, and then its own parameters. Each kernel has its own copy of
// it, for its own workgroup and its own uniform values.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

/// Finds the private globals that each function needs the address of, and the
/// variables that a pointer may reach.
void KernelConverter::surveyVariables() {
  for (FuncOp function : graph.getDefinitions()) {
    SetVector<GlobalOp> used;
    auto getGlobal = [&](GlobalRefOp ref) {
      return output.sourceSymbols.lookup<GlobalOp>(
          ref.getGlobalAttr().getAttr());
    };
    auto escape = [&](Value ref) {
      Operation *root = getRootRef(ref).getDefiningOp();
      auto global = dyn_cast_if_present<GlobalRefOp>(root);
      escaping.insert(global ? getGlobal(global) : root ? root : function);
    };
    function.walk([&](Operation *op) {
      if (auto ref = dyn_cast<GlobalRefOp>(op);
          ref && ref.getSpace() == AddressSpace::Private &&
          uniformity.isWritten(ref.getGlobalAttr().getAttr()))
        used.insert(getGlobal(ref));
      if (auto address = dyn_cast<AddressOfOp>(op))
        escape(address.getRef());
      auto call = dyn_cast<CallOp>(op);
      if (!call)
        return;
      FuncOp callee = call.lookupCallee(output.sourceSymbols);
      used.insert_range(usedGlobals.lookup(callee));
      for (Value argument : call.getArguments())
        if (escaping.contains(callee) && isa<RefType>(argument.getType()))
          escape(argument);
    });
    usedGlobals[function] = used.takeVector();
  }
}

void KernelConverter::startFunction(LLVM::LLVMFuncOp function) {
  current = function;
  abortBlock = nullptr;
  configure(function);
  b.startFunction(function);
}

Block *KernelConverter::getAbortBlock() {
  if (abortBlock)
    return abortBlock;
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToEnd(abortBlock = b.addBlock());
  Leaves results;
  for (Type type : current.getResultTypes())
    results.push_back(b.getZero(type));
  LLVM::ReturnOp::create(b, results);
  return abortBlock;
}

void KernelConverter::runEntryPoint(ArrayRef<Place> parameters) {
  for (GlobalOp global : usedGlobals.at(entryPoint)) {
    Place place = createVariable(global.getType(), /*isVarying=*/true,
                                 escaping.contains(global));
    privateGlobals[global] = place.base;
    if (Attribute value = global.getValueAttr())
      storeConstant(value, place, /*isMasked=*/false);
  }
  // Only the parts of a parameter that are used get loaded.
  for (auto [argument, place] :
       llvm::zip(entryPoint.getArguments(), parameters))
    (isa<RefType>(argument.getType()) ? places : held)[argument] = place;
  convertBody(entryPoint);
}

SmallVector<Type> KernelConverter::getReturnedTypes(FuncOp function) {
  ArrayRef<CallOp> calls = graph.getCallSites(function);
  return calls.empty() ? getLeafTypes(function.getResultTypes())
                       : getTypes(CallOp(calls.front()).getResults());
}

LLVM::LLVMFuncOp KernelConverter::declare(FuncOp function) {
  LLVM::LLVMFuncOp &known = declared[function];
  if (known)
    return known;
  auto inputs = llvm::to_vector(ValueRange(ambient).getTypes());
  if (mask)
    inputs.push_back(mask.getType());
  inputs.append(usedGlobals.at(function).size(),
                b.getPointerType(machine.stackSpace));
  for (Value argument : function.getArguments()) {
    if (isa<RefType>(argument.getType()))
      inputs.push_back(b.getPointerType(machine.stackSpace));
    else
      llvm::append_range(inputs, getTypes(argument));
  }
  SmallVector<Type> results = getReturnedTypes(function);
  known = output.addFunction(function.getDisplayName(),
                             results.empty() ? Type()
                                             : LLVM::LLVMStructType::getLiteral(
                                                   b.getContext(), results),
                             inputs);
  known.setNoInline(function.getInlining() == Inlining::Never);
  undefined.push_back(function);
  return known;
}

void KernelConverter::define(FuncOp function) {
  b.setLoc(function.getLoc());
  startFunction(declared.at(function));
  ValueRange inputs = current.getArguments();
  auto take = [&](size_t count) {
    return std::exchange(inputs, inputs.drop_front(count)).take_front(count);
  };
  ambient = take(ambient.size());
  if (mask)
    mask = take(1)[0];
  for (GlobalOp global : usedGlobals.at(function))
    privateGlobals[global] = take(1)[0];
  for (Value argument : function.getArguments()) {
    if (auto ref = dyn_cast<RefType>(argument.getType()))
      places[argument] = getVariable(take(1)[0], ref.getValueType(), false);
    else
      bind(argument, take(countLeaves(argument.getType())));
  }

  Leaves leaves = convertBody(function), results;
  if (!leaves.empty())
    results.push_back(LLVM::PoisonOp::create(b, current.getResultTypes()[0]));
  for (auto [index, leaf] : llvm::enumerate(leaves))
    results[0] = LLVM::InsertValueOp::create(b, results[0], leaf, index);
  LLVM::ReturnOp::create(b, results);
}

/// Whether its address says all about `place`, which is then a part of a
/// variable like any other.
static bool isPlainVariable(const Place &place, const Place &variable) {
  return place.isLocal && place.base.getType() == variable.base.getType() &&
         place.interleave == variable.interleave && !place.laneOffsets &&
         place.laneStride == 0 && place.componentStride == 0 &&
         place.rowMajor == variable.rowMajor && !place.guard &&
         place.checks.empty();
}

void KernelConverter::convertCall(CallOp op) {
  FuncOp callee = op.lookupCallee(output.sourceSymbols);
  if (callee.isDeclaration())
    return bind(op.getResults(), fail(op, "a function without a body"));
  Value none = b.getZero(b.getPointerType(machine.stackSpace));
  if (mustInline(callee) ||
      llvm::any_of(op.getArguments(), [&](Value argument) {
        auto ref = dyn_cast<RefType>(argument.getType());
        return ref &&
               !isPlainVariable(getPlace(argument),
                                getVariable(none, ref.getValueType(), false));
      })) {
    for (auto [parameter, argument] :
         llvm::zip(callee.getArguments(), op.getArguments())) {
      if (isa<RefType>(argument.getType()))
        places[parameter] = getPlace(argument);
      else
        bind(parameter, get(argument));
    }
    return bind(op.getResults(), convertBody(callee));
  }

  LLVM::LLVMFuncOp function = declare(callee);
  SmallVector<Value> inputs = ambient;
  if (mask)
    inputs.push_back(mask);
  for (GlobalOp global : usedGlobals.at(callee))
    inputs.push_back(privateGlobals.at(global));
  for (Value argument : op.getArguments()) {
    if (isa<RefType>(argument.getType())) {
      Place place = getPlace(argument);
      inputs.push_back(b.advance(place.base, place.offset * place.interleave));
      continue;
    }
    for (Value leaf : get(argument))
      inputs.push_back(
          conform(leaf, function.getArgumentTypes()[inputs.size()]));
  }
  auto call = LLVM::CallOp::create(b, function, inputs);
  Leaves results;
  for (size_t index : llvm::seq(getReturnedTypes(callee).size()))
    results.push_back(LLVM::ExtractValueOp::create(b, call.getResult(), index));
  bind(op.getResults(), results);
}
