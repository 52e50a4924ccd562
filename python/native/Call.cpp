// The shape of a call, and the structure of its arguments and results.

#include "Call.h"

#include "Mapping.h"

#include "llvm/ADT/StringExtras.h"

namespace shader::python {

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

ArrayRef<int64_t> getMappedAxes(const Node &node) {
  if (node.role == Node::Role::Grid)
    return node.shape;
  if (node.role != Node::Role::Mapped)
    return {};
  return ArrayRef(node.shape)
      .drop_back(NumericType::get(*node.type)->shape.size());
}

static bool broadcastInto(Shape &shape, ArrayRef<int64_t> axes) {
  if (axes.size() > shape.size())
    shape.insert(shape.begin(), axes.size() - shape.size(), 1);
  for (auto [size, given] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(axes))) {
    if (size != given && size != 1 && given != 1)
      return false;
    if (size == 1)
      size = given;
  }
  return true;
}

[[noreturn]] static void throwNoBroadcast(ArrayRef<Node> nodes,
                                          const Node &last) {
  const Node &other = *llvm::find_if(nodes, [&](const Node &node) {
    Shape shape(getMappedAxes(node));
    return !broadcastInto(shape, getMappedAxes(last));
  });
  auto describe = [](const Node &node) {
    std::string text =
        "'" + node.path + "' of shape " + formatShape(node.shape);
    if (getMappedAxes(node).size() != node.shape.size())
      text += ", which is " + formatShape(getMappedAxes(node)) + " of " +
              node.type->name + ",";
    return text;
  };
  throwValueError(describe(last) + " and " + describe(other) +
                  " do not broadcast together");
}

static void checkSize(ArrayRef<int64_t> shape) {
  uint64_t size = 1;
  for (int64_t axis : shape)
    size = llvm::SaturatingMultiply<uint64_t>(size, axis);
  if (size > maxElements)
    throwValueError("a call maps over at most " + Twine(maxElements) +
                    " elements, not the shape " + formatShape(shape));
}

Shape Call::getOutputShape(const Node &output) const {
  Shape whole = shape;
  whole.append(output.shape);
  return whole;
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

static void addResult(std::vector<Node> &nodes, unsigned &numOutputs,
                      Node node) {
  const Type &type = *node.type;
  if (std::optional<NumericType> numeric = NumericType::get(type)) {
    node.role = Node::Role::Mapped;
    node.shape = numeric->shape;
    node.dtype = numeric->getScalar();
    node.index = numOutputs++;
    return nodes.push_back(std::move(node));
  }
  bool isArray = type.kind == Type::Kind::Array && type.count >= 0;
  if (!isArray && type.kind != Type::Kind::Struct &&
      type.kind != Type::Kind::Tuple)
    throwTypeError("'" + node.path + "' is a " + type.name +
                   ", which cannot be returned to Python");
  node.numParts = isArray ? type.count : type.fields.size();
  nodes.push_back(node);
  for (unsigned index = 0; isArray && index != node.numParts; ++index)
    addResult(nodes, numOutputs,
              {.path = node.path + "[" + std::to_string(index) + "]",
               .type = type.element,
               .activity = node.activity});
  for (const VariableInfo &field : type.fields)
    addResult(nodes, numOutputs,
              {.path = node.path + "." + field.name,
               .type = field.type,
               .activity = getActivity(field, node.activity)});
}

void Call::finish() {
  for (const Node &node : arguments.nodes)
    if (!broadcastInto(shape, getMappedAxes(node)))
      throwNoBroadcast(arguments.nodes, node);
  checkSize(shape);

  unsigned numOutputs = 0;
  auto add = [&](const VariableInfo &variable) {
    if (variable.type && variable.direction != VariableInfo::Direction::In)
      addResult(results, numOutputs,
                {.path = variable.name,
                 .type = variable.type,
                 .activity = getActivity(variable)});
  };
  add(function->result);
  llvm::for_each(function->parameters, add);
}

Inputs Call::takeResult(nb::handle value) {
  if (!function->result.type)
    throwTypeError("'" + function->name +
                   "' has no result to write to '_result'");
  Arguments given;
  Inputs arrays;
  Binder(*program, given, arrays)
      .addArgument({.name = "_result", .type = function->result.type}, value);
  for (auto [node, result] : llvm::zip(given.nodes, results)) {
    if (result.role == Node::Role::Aggregate)
      continue;
    if (!node.isInput())
      throwMismatch(PyExc_TypeError, node, "an array", "numbers");
    if (node.dtype != result.dtype)
      throwMismatch(PyExc_TypeError, node, getTraits(*result.dtype).dtypeName,
                    arrays[node.index].describe());
    arrays[node.index].checkWritable(node.path);
    // As in NumPy, the arguments may broadcast to the result, but not the
    // reverse.
    Shape joint = shape;
    if (node.index == 0 && broadcastInto(joint, getMappedAxes(node)))
      shape = joint;
    if (node.shape != getOutputShape(result))
      throwMismatch(PyExc_ValueError, node,
                    "the shape " + formatShape(getOutputShape(result)),
                    formatShape(node.shape));
  }
  checkSize(shape);
  return arrays;
}

//===----------------------------------------------------------------------===//
// Python's view
//===----------------------------------------------------------------------===//

/// Takes the first tree from `nodes`, and makes it of dicts and sequences.
static nb::object buildTree(ArrayRef<Node> &nodes, nb::handle values) {
  const Node &node = nodes.consume_front();
  if (node.role != Node::Role::Aggregate)
    return node.isInput() ? nb::object(values[nb::int_(node.index)])
                          : nb::none();
  if (node.type->kind == Type::Kind::Struct) {
    nb::dict record;
    for (const VariableInfo &field : node.type->fields)
      record[field.name.c_str()] = buildTree(nodes, values);
    return record;
  }
  nb::list items;
  for (unsigned index = 0; index != node.numParts; ++index)
    items.append(buildTree(nodes, values));
  if (node.type->kind == Type::Kind::Tuple)
    return nb::tuple(items);
  return items;
}

nb::object Call::pack(nb::handle outputs) const {
  ArrayRef<Node> nodes = results;
  if (nodes.empty())
    return nb::none();
  nb::object first = buildTree(nodes, outputs);
  if (nodes.empty() && function->result.type)
    return first;
  nb::list all;
  all.append(first);
  while (!nodes.empty())
    all.append(buildTree(nodes, outputs));
  return nb::tuple(all);
}

nb::tuple Call::unflatten(nb::handle values) const {
  ArrayRef<Node> nodes = arguments.nodes;
  SmallVector<nb::object> byParameter;
  for (size_t count = function->parameters.size(); count != 0; --count)
    byParameter.push_back(buildTree(nodes, values));
  nb::list byPosition;
  for (unsigned parameter : positions)
    byPosition.append(byParameter[parameter]);
  return nb::tuple(byPosition);
}

//===----------------------------------------------------------------------===//
// What calls and dispatches share
//===----------------------------------------------------------------------===//

Location chooseLocation(const Home &home, std::optional<Location> requested) {
  Location own = home.getLocation();
  if (requested && *requested != own && !own.isCPU())
    throwValueError("the arrays are on " + own.getName() +
                    ", and only those on cpu are copied to " +
                    requested->getName());
  return requested.value_or(own);
}

void checkGlobals(const CompiledKernel &kernel, const Arguments &arguments,
                  StringRef advice) {
  for (StringRef name : kernel.fixedGlobals)
    if (llvm::is_contained(arguments.givenGlobals, name))
      throwValueError("the specialization constant '" + name +
                      "' cannot be set on Vulkan");
  for (StringRef name : kernel.usedGlobals)
    if (!llvm::is_contained(arguments.givenGlobals, name))
      throwTypeError("the module's parameter '" + name + "' has no value; " +
                     advice);
}

} // namespace shader::python
