// Finds a function's generic arguments from the values that it is called with.

#include "Inference.h"

#include "WholeKind.h"

namespace shader::python {

/// NumPy's limit. It also ends the descent into a list that holds itself.
static constexpr size_t maxAxes = 64;

const Type *findDeclaredType(Program &program, nb::handle value) {
  nb::object name = findField(value, "_type");
  return name.is_valid() ? &program.findType(nb::str(name).c_str()) : nullptr;
}

nb::object getFirstNumber(nb::handle value, Shape &shape) {
  nb::object item = nb::borrow(value);
  while (isSequence(item) && shape.size() != maxAxes) {
    shape.push_back(nb::len(item));
    if (shape.back() == 0)
      return {};
    item = nb::object(item[nb::int_(0)]);
  }
  return item;
}

void Inference::matchNumber(const Type &argument, int64_t number) {
  if (argument.kind == Type::Kind::Generic)
    guesses.try_emplace(argument.name, Guess{std::to_string(number)});
}

void Inference::matchType(const Type &pattern, const Type &type) {
  if (pattern.kind == Type::Kind::Generic)
    guesses[pattern.name] = {type.name};
  else if (pattern.baseName == type.baseName)
    for (auto [part, given] : llvm::zip(pattern.arguments, type.arguments))
      matchType(*part, *given);
}

size_t Inference::matchAxes(const Type &type, std::optional<Scalar> scalar,
                            ArrayRef<int64_t> shape, bool isWeak) {
  if (type.element && type.kind != Type::Kind::Buffer &&
      type.kind != Type::Kind::Group) {
    size_t rank = matchAxes(*type.element, scalar, shape, isWeak) + 1;
    if (rank <= shape.size())
      matchNumber(*type.arguments[1], shape[shape.size() - rank]);
    return rank;
  }
  if (type.kind != Type::Kind::Generic || !scalar)
    return 0;
  Guess guess = {getTraits(*scalar).slangName, scalar, isWeak};
  auto [entry, isNew] = guesses.try_emplace(type.name, guess);
  Guess &known = entry->second;
  // Among numbers, the enum has bools before integers before floats.
  if (!isNew && known.scalar &&
      (known.isWeak ? !isWeak || scalar > known.scalar
                    : !isWeak && widens(*known.scalar, *scalar)))
    known = guess;
  return 0;
}

size_t Inference::matchArray(const Type &type, std::optional<Scalar> dtype,
                             ArrayRef<int64_t> shape) {
  return matchAxes(type, dtype, shape, /*isWeak=*/false);
}

void Inference::match(const Type &type, nb::handle value) {
  if (!type.isDependent)
    return;
  if (Array array = Array::view(value, type.name)) {
    if (const WholeKind *kind = findWholeKind(type))
      kind->infer(type, array, *this);
    else
      matchArray(type, array.dtype, array.shape);
    return;
  }
  if (std::optional<Grid> grid = Grid::view(value)) {
    matchAxes(type, Scalar::Int32, std::ssize(grid->shape), /*isWeak=*/true);
    return;
  }
  if (isInstance(value, NumPy::get().scalarType))
    return match(type, NumPy::get().module.attr("asarray")(value));
  if (std::optional<Scalar> number = classifyNumber(value)) {
    matchAxes(type, number, {}, /*isWeak=*/true);
    return;
  }
  if (isSequence(value) && type.kind != Type::Kind::Struct) {
    Shape shape;
    getFirstNumber(value, shape);
    if (shape.size() == maxAxes)
      return;
    size_t rank = matchAxes(type, std::nullopt, {}, /*isWeak=*/true);
    if (type.element && shape.size() <= rank)
      matchNumber(*type.arguments[1], shape[0]);
    for (nb::handle item : value)
      match(type.element && shape.size() <= rank ? *type.element : type, item);
    return;
  }
  if (const Type *declared = findDeclaredType(program, value))
    return matchType(type, *declared);
  for (const VariableInfo &field : type.fields)
    if (nb::object part = findField(value, field.name); part.is_valid())
      match(*field.type, part);
}

const FunctionInfo &Inference::specialize(const FunctionInfo &function) const {
  std::vector<std::string> arguments, asFloats;
  for (const auto &[name, hasDefault] : function.genericParameters) {
    auto guess = guesses.find(name);
    if (guess == guesses.end() && hasDefault)
      break;
    if (guess == guesses.end())
      throwTypeError("the arguments do not tell the generic parameter '" +
                     name + "' of '" + function.name +
                     "'; name it, as in module[\"" + function.name +
                     "<...>\"]");
    arguments.push_back(guess->second.spelling);
    asFloats.push_back(guess->second.isWeak ? "float" : arguments.back());
  }
  try {
    return program.specialize(function, arguments);
  } catch (nb::python_error &) {
    // Python's integers also convert to a type that must be a float.
    if (asFloats == arguments)
      throw;
  }
  return program.specialize(function, asFloats);
}

} // namespace shader::python
