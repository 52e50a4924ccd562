// Takes Python values apart, by the types of the parameters that they are for.

#include "Arguments.h"

#include "WholeKind.h"

#include "llvm/ADT/StringExtras.h"

namespace shader::python {

/// The costs of fitting an argument. One axis that is mapped over costs 1.
static constexpr unsigned splatCost = 1 << 6;
static constexpr unsigned conversionCost = 1 << 8;
/// A sequence is more likely a vector than something to map over.
static constexpr unsigned tableAxisCost = 1 << 12;
/// More numbers than this go to a kernel in a buffer, not among its parameters.
static constexpr int64_t maxUniformNumbers = 256;

const WholeKind *findWholeKind(const Type &type) {
  for (const WholeKind *kind :
       {&getBufferKind(), &getTensorKind(), &getTensorViewKind()})
    if (kind->takes(type))
      return kind;
  return nullptr;
}

std::optional<Grid> Grid::view(nb::handle object) {
  static nb::handle type;
  if (!type)
    type = importFromPackage("_module", "Grid").release();
  if (!object.type().is(type))
    return std::nullopt;
  Grid grid;
  for (nb::handle size : object.attr("shape"))
    grid.shape.push_back(
        static_cast<int64_t>(encodeNumber(size, Scalar::UInt32, "shape")));
  return grid;
}

Activity getActivity(const VariableInfo &variable, Activity outer) {
  if (variable.isNoDiff)
    return Activity::Declined;
  return std::max(outer, variable.isDifferentiable ? Activity::Active
                                                   : Activity::Untracked);
}

size_t skipNode(ArrayRef<Node> nodes, size_t position) {
  for (size_t left = 1; left != 0; ++position)
    left += nodes[position].numParts - size_t{1};
  return position;
}

bool isSequence(nb::handle object) {
  PyObject *raw = object.ptr();
  return PyTuple_Check(raw) || PyList_Check(raw) || PyRange_Check(raw);
}

nb::object findField(nb::handle record, const std::string &name) {
  if (PyDict_Check(record.ptr()))
    return nb::borrow(PyDict_GetItemString(record.ptr(), name.c_str()));
  if (!PyType_HasFeature(Py_TYPE(record.ptr()), Py_TPFLAGS_MAPPING))
    return nb::getattr(record, name.c_str(), nb::handle());
  nb::str key(name.c_str());
  return PySequence_Contains(record.ptr(), key.ptr()) == 1
             ? nb::object(record[key])
             : nb::object();
}

void throwMismatch(nb::handle exception, const Node &node,
                   const Twine &expected, const Twine &what) {
  throwError(exception, "'" + node.path + "' is a " + node.type->name +
                            " and takes " + expected + ", not " + what);
}

//===----------------------------------------------------------------------===//
// Aggregates
//===----------------------------------------------------------------------===//

void Binder::addArgument(const VariableInfo &parameter, nb::handle value) {
  Node node = {.path = parameter.name,
               .type = parameter.type,
               .activity = getActivity(parameter)};
  if (value)
    return add(std::move(node), value);
  node.role = Node::Role::Omitted;
  arguments.nodes.push_back(std::move(node));
}

void Binder::addUniform(const Uniform &uniform, nb::handle value) {
  add({.path = uniform.path,
       .type = uniform.variable->type,
       .activity = getActivity(*uniform.variable, Activity::Untracked),
       .isUniform = true},
      value);
}

void Binder::addGlobals(nb::handle first, nb::handle second) {
  if (!second && nb::len(first) == 0)
    return;
  for (const Uniform &global : program.getGlobals()) {
    const std::string &name = global.variable->name;
    nb::object value = findField(first, name);
    if (!value.is_valid() && second)
      value = findField(second, name);
    if (!value.is_valid())
      continue;
    addUniform(global, value);
    arguments.givenGlobals.push_back(name);
  }
}

/// The type of a `T[]` parameter that is given `value`.
static const Type &giveSize(Program &program, const Node &node,
                            nb::handle value) {
  const Type &element = *node.type->element;
  std::optional<NumericType> numeric = NumericType::get(element);
  Shape shape = Array::view(value, node.path).shape;
  if (isSequence(value))
    getFirstNumber(value, shape);
  size_t rank = numeric ? numeric->shape.size() + 1 : shape.size();
  if (shape.empty() || shape.size() < rank || shape[shape.size() - rank] == 0)
    throwMismatch(PyExc_ValueError, node, "an axis of its elements",
                  "the shape " + formatShape(shape));
  return program.findType(element.name + "[" +
                          std::to_string(shape[shape.size() - rank]) + "]");
}

void Binder::add(Node node, nb::handle value) {
  if (node.type->kind == Type::Kind::Array && node.type->count < 0 &&
      !node.isUniform)
    node.type = &giveSize(program, node, value);
  const Type &type = *node.type;
  if (std::optional<NumericType> numeric = NumericType::get(type))
    return addNumeric(std::move(node), *numeric, value);
  if ((node.kind = findWholeKind(type)))
    return addWhole(std::move(node), value);
  if (type.kind == Type::Kind::Struct)
    return addRecord(std::move(node), value);
  if (type.kind == Type::Kind::Tuple || type.kind == Type::Kind::Array)
    return addElements(std::move(node), value);
  if (type.kind == Type::Kind::Group && node.isUniform) {
    node.type = type.element;
    return add(std::move(node), value);
  }
  if (type.kind != Type::Kind::Interface || node.isUniform)
    throwTypeError("'" + node.path + "' is a " + type.name +
                   ", which cannot be passed from Python");
  node.type = findDeclaredType(program, value);
  if (!node.type || node.type->kind != Type::Kind::Struct)
    throwTypeError("'" + node.path + "' has the interface type " + type.name +
                   ", so its field '_type' must name a struct");
  addRecord(std::move(node), value);
}

void Binder::addPart(const Node &whole, const Twine &step, const Type &type,
                     Activity activity, nb::handle value) {
  add({.path = (whole.path + step).str(),
       .type = &type,
       .activity = activity,
       .isUniform = whole.isUniform},
      value);
}

void Binder::addRecord(Node node, nb::handle value) {
  ArrayRef<VariableInfo> fields = node.type->fields;
  auto listFields = [&] {
    return "the fields " +
           llvm::join(llvm::map_range(fields, std::mem_fn(&VariableInfo::name)),
                      ", ");
  };
  if (PyDict_Check(value.ptr()) && nb::len(value) != fields.size())
    for (auto [key, item] : nb::borrow<nb::dict>(value)) {
      std::string name = nb::str(key).c_str();
      if (name != "_type" && llvm::none_of(fields, [&](const auto &field) {
            return field.name == name;
          }))
        throwMismatch(PyExc_TypeError, node, listFields(), "'" + name + "'");
    }
  node.numParts = fields.size();
  arguments.nodes.push_back(node);
  for (const VariableInfo &field : fields) {
    nb::object part = findField(value, field.name);
    if (!part.is_valid())
      throwMismatch(PyExc_TypeError, node, listFields(),
                    "a " + getClassName(value) + " without '" + field.name +
                        "'");
    addPart(node, "." + field.name, *field.type,
            getActivity(field, node.activity), part);
  }
}

void Binder::addElements(Node node, nb::handle value) {
  const Type &type = *node.type;
  if (type.element && type.count < 0)
    throwTypeError("'" + node.path + "' is a " + type.name +
                   ", which needs a size to be passed from Python");
  if (!isSequence(value))
    throwMismatch(PyExc_TypeError, node, "a sequence", getClassName(value));
  node.numParts = type.element ? type.count : type.fields.size();
  if (nb::len(value) != node.numParts)
    throwMismatch(PyExc_ValueError, node, Twine(node.numParts) + " items",
                  Twine(nb::len(value)));
  arguments.nodes.push_back(node);
  for (unsigned index = 0; index != node.numParts; ++index) {
    nb::object item = value[nb::int_(index)];
    if (type.element)
      addPart(node, "[" + Twine(index) + "]", *type.element, node.activity,
              item);
    else
      addPart(node, "." + type.fields[index].name, *type.fields[index].type,
              node.activity, item);
  }
}

//===----------------------------------------------------------------------===//
// Numbers
//===----------------------------------------------------------------------===//

/// Appends the numbers of nested sequences that have `shape`. Fails if they
/// have another, or hold something else.
static bool collectNumbers(nb::handle value, ArrayRef<int64_t> shape,
                           Scalar scalar, Node &node) {
  if (shape.empty()) {
    if (!classifyNumber(value))
      return false;
    node.numbers.push_back(encodeNumber(value, scalar, node.path));
    return true;
  }
  if (!isSequence(value) || std::cmp_not_equal(nb::len(value), shape[0]))
    return false;
  for (nb::handle item : value)
    if (!collectNumbers(item, shape.drop_front(), scalar, node))
      return false;
  return true;
}

static Array makeTable(const Node &node, ArrayRef<int64_t> shape,
                       Scalar dtype) {
  Array table = Home().allocate(shape, dtype);
  for (auto [index, bits] : llvm::enumerate(node.numbers))
    std::memcpy(table.data + (index * table.itemSize), &bits, table.itemSize);
  return table;
}

static unsigned getNumberCost(Scalar given, Scalar wanted) {
  if (given == wanted)
    return 0;
  unsigned steps = wanted == Scalar::Half ? 2 : wanted != Scalar::Float;
  return conversionCost * (steps + (isFloat(given) == isFloat(wanted) ? 0 : 3));
}

void Binder::addNumeric(Node node, const NumericType &numeric,
                        nb::handle value) {
  if (Array array = Array::view(value, node.path))
    return addMapped(std::move(node), numeric, std::move(array));
  if (std::optional<Grid> grid = Grid::view(value); grid && !node.isUniform)
    return addGrid(std::move(node), numeric, *grid);
  addNumbers(std::move(node), numeric, value);
}

void Binder::addNumbers(Node node, const NumericType &numeric,
                        nb::handle value) {
  Scalar scalar = numeric.getScalar();
  Shape shape;
  nb::object first = getFirstNumber(value, shape);
  if (!collectNumbers(value, shape, scalar, node)) {
    node.numbers.clear();
    if (shape.empty() || numeric.shape.empty())
      throwMismatch(PyExc_TypeError, node, "numbers or an array",
                    shape.empty()
                        ? getClassName(value)
                        : "a sequence that is ragged or holds others");
    // Each component may be an array of its own.
    return addElements(std::move(node), value);
  }
  if (first.is_valid())
    cost += getNumberCost(*classifyNumber(first), scalar);
  if (shape.empty() && !numeric.shape.empty()) {
    shape = numeric.shape;
    node.numbers.resize(getProduct(shape), uint64_t{node.numbers[0]});
    cost += splatCost;
  }

  bool isLifted = liftsNumbers && node.isDifferentiable();
  if (shape == numeric.shape && !isLifted &&
      (node.isUniform || getProduct(shape) <= maxUniformNumbers)) {
    node.role = Node::Role::Numbers;
    arguments.nodes.push_back(std::move(node));
    return;
  }
  Array table = makeTable(node, shape, scalar);
  node.isTable = !isLifted;
  node.numbers.clear();
  addMapped(std::move(node), numeric, std::move(table));
}

void Binder::addGrid(Node node, const NumericType &numeric, const Grid &grid) {
  char kind = getTraits(numeric.getScalar()).kind;
  if (kind != 'i' && kind != 'u')
    throwMismatch(PyExc_TypeError, node, "numbers or an array", "a grid");
  int64_t rank = getProduct(numeric.shape);
  if (numeric.shape.size() > 1 || rank != std::ssize(grid.shape))
    throwMismatch(PyExc_ValueError, node, "a grid of " + Twine(rank) + " axes",
                  "one of shape " + formatShape(grid.shape));
  for (int64_t size : grid.shape)
    encodeNumber(nb::int_(std::max<int64_t>(size - 1, 0)), numeric.getScalar(),
                 node.path);
  node.role = Node::Role::Grid;
  node.shape = grid.shape;
  arguments.nodes.push_back(std::move(node));
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

void Binder::addMapped(Node node, const NumericType &numeric, Array array) {
  Scalar scalar = numeric.getScalar();
  if (!array.dtype || !widens(*array.dtype, scalar))
    throwMismatch(PyExc_TypeError, node, getTraits(scalar).dtypeName,
                  array.describe());
  ArrayRef<int64_t> given = array.shape;
  if (!node.isUniform)
    given = given.take_back(numeric.shape.size());
  if (given != ArrayRef(numeric.shape))
    throwMismatch(PyExc_ValueError, node,
                  (node.isUniform ? "the shape " : "last axes of the shape ") +
                      formatShape(numeric.shape),
                  (node.isTable
                       ? "a sequence of shape " + formatShape(array.shape)
                       : array.describe()));
  if (node.isUniform) {
    if (array.library == Library::Torch &&
        node.activity != Activity::Declined &&
        Torch::get()->requiresGradient(array.owner) &&
        Torch::get()->isRecording())
      throwTypeError("'" + node.path +
                     "' requires a gradient, which a uniform has none of; make "
                     "it a function's parameter or a Tensor, or detach it");
    return addNumbers(std::move(node), numeric, array.owner.attr("tolist")());
  }
  cost += ((array.shape.size() - numeric.shape.size()) *
           (node.isTable ? tableAxisCost : 1)) +
          (conversionCost * (getTraits(scalar).size - array.itemSize));
  node.role = Node::Role::Mapped;
  addArray(std::move(node), std::move(array));
}

void Binder::addWhole(Node node, nb::handle value) {
  Array array = Array::view(value, node.path);
  if (!array)
    throwMismatch(PyExc_TypeError, node, "an array", getClassName(value));
  WholeKind::Access access = node.kind->check(node, array);
  if (access.isWritten)
    array.checkWritable(node.path);
  if (node.activity != Activity::Declined)
    node.activity =
        access.isDifferentiable ? Activity::Active : Activity::Untracked;
  node.role = Node::Role::Whole;
  node.isWritten = access.isWritten;
  addArray(std::move(node), std::move(array));
}

void Binder::addArray(Node node, Array array) {
  node.shape = array.shape;
  node.dtype = array.dtype;
  node.index = node.isTable ? arguments.tables.size() : inputs.size();
  if (node.isTable)
    arguments.tables.push_back(std::move(array));
  else
    inputs.push_back(std::move(array));
  arguments.nodes.push_back(std::move(node));
}

} // namespace shader::python
