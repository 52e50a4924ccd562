// Runs a call: allocates what it gives, finds its kernel, and launches that.

#include "Plan.h"

#include "llvm/ADT/SmallString.h"

#include <forward_list>

namespace shader::python {

namespace {
class Runner {
public:
  Runner(const Call &call, Arrays inputs, const Derivative &derivative,
         Arrays given);

  nb::list run();
  SmallVector<const Node *> findUnusedBuffers();

private:
  using Use = Slot::Use;

  const Array &keep(Array array) {
    return kept.emplace_front(std::move(array));
  }
  void addSlot(Use use, size_t node, const Array &array, size_t rank,
               size_t number = 0);
  void addMapped(const Node &node, size_t position);
  void addWhole(const Node &node);
  void addResults();
  void addArrays();
  Launch createLaunch();
  Place getPlace(Launch &launch, const Node &node) const;
  void launch();
  void appendKey(llvm::SmallVectorImpl<char> &key) const;

  const Call &call;
  Arrays inputs, given;
  const Derivative &derivative;
  Home home;
  Plan plan;
  std::forward_list<Array> kept;
  /// What the caller gets, and the dtype that it expects; null for None.
  SmallVector<std::pair<const Array *, Scalar>> returned;
  size_t numOutputs = 0, numWritten = 0;
};
} // namespace

Runner::Runner(const Call &call, Arrays inputs, const Derivative &derivative,
               Arrays given)
    : call(call), inputs(inputs), given(given), derivative(derivative),
      plan{call, static_cast<unsigned>(derivative.directions.size()),
           derivative.isReverse, Mapping(call.shape)},
      numOutputs(llvm::range_size(call.getOutputNodes())) {
  for (const Node &node : call.getInputNodes())
    home.add(inputs[node.index], node.path);
  auto addAll = [&](Arrays arrays, StringRef name) {
    for (const Array &array : arrays)
      if (array)
        home.add(array, name);
  };
  addAll(given, "_result");
  addAll(derivative.seeds, "the seed");
  for (Arrays direction : derivative.directions)
    addAll(direction, "the tangent");
  returned.resize(derivative.isReverse ? inputs.size() : numOutputs);
}

void Runner::addSlot(Use use, size_t node, const Array &array, size_t rank,
                     size_t number) {
  if (array.getSpan().count > maxElements)
    throwValueError("a call maps over arrays of at most " + Twine(maxElements) +
                    " numbers, not " + array.describe());
  plan.mapping.addArray(
      {static_cast<uint32_t>(node), use, static_cast<uint8_t>(number)}, array,
      rank);
}

void Runner::addMapped(const Node &node, size_t position) {
  NumericType numeric = *NumericType::get(*node.type);
  size_t rank = numeric.shape.size();
  if (node.isTable)
    return addSlot(Use::Value, position, call.arguments.tables[node.index],
                   rank);

  // A thread reads its element before it writes it, but no other thread's.
  const Array *value = &inputs[node.index];
  if (llvm::any_of(given, [&](const Array &result) {
        return value->mayOverlap(result) &&
               (value->data != result.data || value->shape != result.shape ||
                value->strides != result.strides ||
                value->dtype != result.dtype ||
                value->shape.size() != call.shape.size() + rank);
      }))
    value = &keep(value->copy());
  addSlot(Use::Value, position, *value, rank);
  if (!node.isDifferentiable())
    return;
  for (auto [number, direction] : llvm::enumerate(derivative.directions))
    if (direction[node.index])
      addSlot(Use::Tangent, position, direction[node.index], rank, number);
  if (!derivative.isReverse || !derivative.wanted[node.index])
    return;

  bool isSum = getProduct(ArrayRef(node.shape).drop_back(rank)) !=
               getProduct(call.shape);
  // A sum of halves would soon stop growing.
  Scalar dtype = isSum ? std::max(*node.dtype, Scalar::Float) : *node.dtype;
  const Array &gradient = keep(home.allocate(node.shape, dtype, isSum));
  addSlot(isSum ? Use::Sum : Use::Gradient, position, gradient, rank);
  returned[node.index] = {&gradient, *node.dtype};
}

void Runner::addWhole(const Node &node) {
  Operand &operand = plan.operands.emplace_back(Operand{
      .node = node, .value = inputs[node.index], .isReverse = plan.isReverse});
  if (llvm::any_of(given, [&](const Array &result) {
        return !node.isWritten && operand.value.mayOverlap(result);
      }))
    operand.value = operand.value.copy();
  if (derivative.isPrimal())
    return;

  // A derivative runs the primal's writes again.
  auto getScratch = [&](const Array &array) {
    return array ? array.copy() : home.allocate(node.shape, *node.dtype, true);
  };
  if (node.isWritten)
    operand.value = operand.value.copy();
  size_t seed = numOutputs + numWritten;
  numWritten += node.isWritten;
  for (Arrays direction : derivative.directions) {
    Array &tangent = operand.tangents.emplace_back();
    if (node.isDifferentiable())
      tangent = node.isWritten ? getScratch(direction[node.index])
                               : direction[node.index];
  }
  if (node.isDifferentiable() && derivative.isReverse &&
      (node.isWritten || derivative.wanted[node.index]))
    operand.gradient =
        getScratch(node.isWritten ? derivative.seeds[seed] : Array());
}

void Runner::addResults() {
  for (auto [position, node] : llvm::enumerate(call.results)) {
    if (!node.isInput() || (!derivative.isPrimal() && !node.isDifferentiable()))
      continue;
    size_t rank = node.shape.size();
    if (derivative.isReverse) {
      if (const Array &seed = derivative.seeds[node.index])
        addSlot(Use::Seed, position, seed, rank);
      continue;
    }
    const Array &output =
        node.index < given.size()
            ? given[node.index]
            : keep(home.allocate(call.getOutputShape(node), *node.dtype));
    addSlot(Use::Output, position, output, rank);
    returned[node.index] = {&output, *node.dtype};
  }
}

void Runner::appendKey(llvm::SmallVectorImpl<char> &key) const {
  appendToKey(key, call.function);
  appendToKey(key, plan.numDirections);
  appendToKey(key, plan.isReverse);
  appendToKey(key, plan.mapping.getForm());
  appendToKey(key, plan.mapping.getSlots().size());
  for (const Slot &slot : plan.mapping.getSlots())
    appendToKey(key, slot.form);
  for (const Node &node : call.arguments.nodes) {
    appendToKey(key, node.type);
    appendToKey(key, node.role);
  }
  auto appendArray = [&](const Array &array) {
    key.push_back(array ? 1 + array.isContiguous() : 0);
  };
  for (const Operand &operand : plan.operands) {
    appendToKey(key, operand.value.dtype.value_or(Scalar::UInt8));
    appendArray(operand.value);
    appendArray(operand.gradient);
    llvm::for_each(operand.tangents, appendArray);
  }
}

Launch Runner::createLaunch() {
  Location location = chooseLocation(home, call.device);
  plan.mapping.plan(location.kind, /*mayRepeat=*/plan.operands.empty());
  llvm::SmallString<256> key;
  appendKey(key);
  CompiledKernel &kernel = call.program->getKernel(
      key, location, [&] { return generateKernel(plan); });
  checkGlobals(kernel, call.arguments, "set it with bind()");
  return {kernel, location, home.getStream()};
}

Place Runner::getPlace(Launch &launch, const Node &node) const {
  return node.isUniform ? launch.find(node.path)
                        : launch.get(plan.getArgumentNumber(node));
}

void Runner::launch() {
  Launch launch = createLaunch();
  const Mapping &mapping = plan.mapping;
  launch.get(Plan::sizesNumber).setIntegers(mapping.getSizes());
  for (auto [index, slot] : llvm::enumerate(mapping.getSlots())) {
    if (slot.array)
      launch.get(Plan::getDataNumber(index)).setBuffer(*slot.array);
    if (slot.form.needsStrides())
      launch.get(Plan::getStridesNumber(index))
          .setIntegers(Mapping::getStrides(slot));
  }
  for (const Node &node : call.arguments.nodes)
    if (node.role == Node::Role::Numbers)
      getPlace(launch, node).setNumbers(node.numbers);
  for (Operand &operand : plan.operands)
    operand.node.kind->set(getPlace(launch, operand.node), operand);
  launch.run({mapping.getNumGroups(), 1, 1});
}

void Runner::addArrays() {
  for (auto [position, node] : llvm::enumerate(call.arguments.nodes)) {
    if (node.role == Node::Role::Mapped)
      addMapped(node, position);
    else if (node.role == Node::Role::Grid)
      plan.mapping.addGrid(position, node.shape);
    else if (node.role == Node::Role::Whole)
      addWhole(node);
  }
  addResults();
}

SmallVector<const Node *> Runner::findUnusedBuffers() {
  addArrays();
  Launch launch = createLaunch();
  SmallVector<const Node *> unused;
  for (const Operand &operand : plan.operands)
    if (operand.node.kind == &getBufferKind() &&
        !getPlace(launch, operand.node).isUsed())
      unused.push_back(&operand.node);
  return unused;
}

nb::list Runner::run() {
  addArrays();
  if (getProduct(call.shape) != 0)
    launch();

  for (const Operand &operand : plan.operands) {
    const Node &node = operand.node;
    Scalar dtype = node.dtype.value_or(Scalar::UInt8);
    if (derivative.isReverse && derivative.wanted[node.index])
      returned[node.index] = {&operand.gradient, dtype};
    else if (!derivative.isReverse && !derivative.isPrimal() && node.isWritten)
      returned.push_back({&operand.tangents.front(), dtype});
  }
  nb::list objects;
  for (auto [array, dtype] : returned) {
    if (!array || !*array)
      objects.append(nb::none());
    else if (array->dtype != dtype)
      objects.append(home.release(array->copy(dtype)));
    else
      objects.append(objects.size() < given.size() ? array->owner
                                                   : home.release(*array));
  }
  return objects;
}

void Call::excludeUnusedBuffers(Arrays inputs) {
  auto isWrittenBuffer = [](const Node &node) {
    return node.isWritten && node.kind == &getBufferKind();
  };
  if (getProduct(shape) == 0 || llvm::none_of(arguments.nodes, isWrittenBuffer))
    return;
  for (const Node *node : Runner(*this, inputs, {}, {}).findUnusedBuffers())
    arguments.nodes[node - arguments.nodes.data()].isWritten = false;
}

nb::list Call::run(Arrays inputs, const Derivative &derivative,
                   Arrays given) const {
  return Runner(*this, inputs, derivative, given).run();
}

} // namespace shader::python
