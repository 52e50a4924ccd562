// Substitutes generic arguments, and looks up the entries of witnesses.

#include "Evaluator.h"

#include "../Specializer.h"

#include "ShaderDialect/Support/Limits.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

//===----------------------------------------------------------------------===//
// Memoized traversal
//===----------------------------------------------------------------------===//

static bool isLeaf(Type type) { return isa<IntegerType, FloatType>(type); }
static bool isLeaf(Attribute value) {
  return isa<IntegerAttr, StringAttr, SymbolRefAttr>(value);
}

static bool isComputed(Type type) {
  return isGenericType(type) || isa<ContextType>(type);
}
static bool isComputed(Attribute value) {
  return isa<ParamAttr, LookupAttr, PolynomialAttr, ApplyAttr>(value);
}

static StringAttr getOwnName(Type type) {
  auto param = dyn_cast<ParamType>(type);
  return param ? param.getName() : nullptr;
}
static StringAttr getOwnName(Attribute value) {
  auto param = dyn_cast<ParamAttr>(value);
  return param ? param.getName() : nullptr;
}

/// An enum stays distinct from its underlying type as a generic argument, and
/// in arrays and packs, which may be generic arguments. Other types erase it.
static bool keepsEnums(Type type) { return isa<ArrayType, PackType>(type); }
static bool keepsEnums(Attribute value) { return isa<TypeAttr>(value); }

/// A shape must be checked even where nothing in it is generic.
static bool hasShape(Type type) {
  return isa<ArrayType, VecType, MatrixType>(type);
}
static bool hasShape(Attribute) { return false; }

template <typename Term>
Evaluator::Facts Evaluator::getFacts(Term term) {
  if (isLeaf(term))
    return {};
  if (auto known = facts.find(term.getAsOpaquePointer()); known != facts.end())
    return known->second;

  llvm::SmallSetVector<StringAttr, 4> names;
  bool isReducible = isComputed(term) || hasShape(term);
  if (StringAttr name = getOwnName(term))
    names.insert(name);
  auto include = [&](auto part) {
    Facts inner = getFacts(part);
    names.insert_range(inner.names);
    isReducible |= inner.isReducible;
  };
  term.walkImmediateSubElements(include, include);
  Facts result{names.getArrayRef().copy(allocator), isReducible};
  facts[term.getAsOpaquePointer()] = result;
  return result;
}

template Evaluator::Facts Evaluator::getFacts(Type);
template Evaluator::Facts Evaluator::getFacts(Attribute);

template <typename Term>
Term Evaluator::evaluateOnce(Term term, Bindings &bindings) {
  Facts known = getFacts(term);
  if (!known.isReducible)
    return term;
  Bindings &scope = known.names.empty() ? closed : bindings;
  if (const void *result = scope.evaluated.lookup(term.getAsOpaquePointer()))
    return Term::getFromOpaquePointer(result);
  Term result = reduce(term, scope);
  scope.evaluated[term.getAsOpaquePointer()] = result.getAsOpaquePointer();
  return result;
}

template <typename Term>
Term Evaluator::evaluateParts(Term term, Bindings &bindings) {
  SmallVector<Attribute> values;
  SmallVector<Type> types;
  bool isValid = true;
  term.walkImmediateSubElements(
      [&](Attribute part) {
        isValid = isValid &&
                  values.emplace_back(specializer.getLateIntegers().asArgument(
                      evaluate(part, bindings)));
      },
      [&](Type part) {
        isValid = isValid && types.emplace_back(evaluate(part, bindings));
      });
  if (!isValid)
    return {};
  if (!keepsEnums(term))
    llvm::transform(types, types.begin(), eraseEnums);
  return term.replaceImmediateSubElements(values, types);
}

Type Evaluator::evaluate(Type type, Bindings &bindings) {
  return evaluateOnce(type, bindings);
}

Attribute Evaluator::evaluate(Attribute value, Bindings &bindings) {
  return evaluateOnce(value, bindings);
}

Attribute Evaluator::getBinding(StringAttr name, const Bindings &bindings) {
  Attribute value = bindings.lookup(name);
  if (!value)
    specializer.emitError() << "the generic parameter '" << name.getValue()
                            << "' has no value here";
  return value;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Type Evaluator::expectType(Attribute value) {
  if (!value)
    return {};
  if (auto type = dyn_cast<TypeAttr>(value);
      type && isValueType(type.getValue()))
    return type.getValue();
  if (auto pack = dyn_cast<ArrayAttr>(value); pack && pack.empty())
    return PackType::get(value.getContext(), {});
  specializer.emitError() << "'" << getDisplayName(value) << "' is not a type";
  return {};
}

Type Evaluator::reduce(Type type, Bindings &bindings) {
  if (auto param = dyn_cast<ParamType>(type))
    return expectType(getBinding(param.getName(), bindings));
  if (auto computed = dyn_cast<ComputedType>(type))
    return expectType(evaluate(computed.getValue(), bindings));
  if (auto member = dyn_cast<AssociatedType>(type)) {
    Attribute witness = evaluate(member.getWitness(), bindings);
    return witness ? expectType(lookup(witness, member.getKey())) : Type();
  }
  if (hasShape(type))
    return checkWholeSize(reduceShaped(type, bindings));
  Type result = evaluateParts(type, bindings);
  if (auto context = dyn_cast_if_present<ContextType>(result))
    return specializer.getDerivatives().declareContext(context);
  if (auto pointer = dyn_cast_if_present<PointerType>(result))
    return getPointerTo(pointer.getSpace(), pointer.getPointee(),
                        pointer.getLayout());
  return checkWholeSize(result);
}

//===----------------------------------------------------------------------===//
// Integers and witnesses
//===----------------------------------------------------------------------===//

Attribute Evaluator::reduce(Attribute value, Bindings &bindings) {
  if (auto param = dyn_cast<ParamAttr>(value))
    return getBinding(param.getName(), bindings);
  if (auto sum = dyn_cast<PolynomialAttr>(value))
    return evaluatePolynomial(sum, bindings);
  if (auto apply = dyn_cast<ApplyAttr>(value))
    return evaluateApply(apply, bindings);
  Attribute result = evaluateParts(value, bindings);
  if (auto entry = dyn_cast_if_present<LookupAttr>(result))
    return lookup(entry.getWitness(), entry.getKey(),
                  entry.getArguments().getValue());
  return result;
}

std::optional<int64_t> Evaluator::expectInteger(Attribute value) {
  if (!value)
    return std::nullopt;
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getValue().getSExtValue();
  if (isa<PolynomialAttr, ApplyAttr>(value) &&
      specializer.getLateIntegers().contains(value))
    specializer.emitError() << "an expression of a specialization constant is "
                               "not known at compile time";
  else
    specializer.emitError() << "'" << getDisplayName(value)
                            << "' is not an integer known at compile time";
  return std::nullopt;
}

bool Evaluator::isInteger(Attribute value) {
  return specializer.getLateIntegers().contains(value) || expectInteger(value);
}

Attribute Evaluator::evaluatePolynomial(PolynomialAttr sum,
                                        Bindings &bindings) {
  MLIRContext *context = sum.getContext();
  uint64_t total = 0;
  Attribute lateTerms;
  for (auto [coefficient, monomial] :
       llvm::zip(sum.getCoefficients(), sum.getMonomials())) {
    uint64_t product = coefficient;
    Attribute late;
    for (Attribute factor : monomial) {
      Attribute value = evaluate(factor, bindings);
      if (auto known = dyn_cast_if_present<IntegerAttr>(value))
        product *= known.getValue().getSExtValue();
      else if (isInteger(value))
        late = late ? multiplyIntegers(late, value) : value;
      else
        return {};
    }
    if (!late) {
      total += product;
      continue;
    }
    late = multiplyIntegers(late, getCompileTimeInteger(context, product));
    lateTerms = lateTerms ? addIntegers(lateTerms, late) : late;
  }
  Attribute known = getCompileTimeInteger(context, total);
  return lateTerms
             ? specializer.getLateIntegers().add(addIntegers(lateTerms, known))
             : known;
}

Attribute Evaluator::lookupInTable(InstanceAttr witness, StringAttr key) {
  if (Attribute known = entries.lookup({witness, key}))
    return known;
  Template found = templates.lookup(witness);
  auto table = found.as<WitnessTableOp>();
  Attribute entry = table ? table.getEntries().get(key) : nullptr;
  if (!entry) {
    specializer.emitError() << "'" << getDisplayName(witness)
                            << "' has no entry '" << key.getValue() << "'";
    return {};
  }
  llvm::SaveAndRestore nested(lookupDepth, lookupDepth + 1);
  if (lookupDepth > limits::specializationDepth) {
    specializer.emitFatalError()
        << "'" << key.getValue() << "' is defined in terms of itself more than "
        << limits::specializationDepth << " levels deep";
    return {};
  }
  Bindings bindings(found.parameters, witness.getArguments());
  Attribute result = evaluate(entry, bindings);
  entries[{witness, key}] = result;
  return result;
}

Attribute Evaluator::lookup(Attribute witness, StringAttr key,
                            ArrayRef<Attribute> arguments) {
  if (auto table = dyn_cast<InstanceAttr>(witness)) {
    Attribute entry = lookupInTable(table, key);
    auto generic = dyn_cast_if_present<InstanceAttr>(entry);
    return generic ? appendArguments(generic, arguments) : entry;
  }
  if (Type type = getDifferentiableExistential(witness))
    return specializer.getDerivatives().lookupInExistential(type, key);
  auto pack = dyn_cast<ArrayAttr>(witness);
  if (!pack) {
    specializer.emitError()
        << "'" << key.getValue() << "' needs a conformance that does not hold";
    return {};
  }
  SmallVector<Attribute> elements;
  for (Attribute element : pack)
    if (!elements.emplace_back(lookup(element, key, arguments)))
      return {};
  return getPack(key.getContext(), elements);
}
