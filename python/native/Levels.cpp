// Writes the Slang functions between a kernel and the user's function.
//
// Level 0 takes each mapped value as a parameter of its own, builds the structs
// and makes the call. So a value that needs no derivative is `no_diff`, even if
// it is the field of a differentiable struct. Each further level is the forward
// derivative of the one before, along one more direction.

#include "Plan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace shader::python {

using llvm::formatv;

std::string getVariableName(const Slot::Form &slot) {
  switch (slot.use) {
  case Slot::Use::Tangent:
    return formatv("@t{0}_{1}", slot.node, unsigned{slot.number});
  case Slot::Use::Seed:
  case Slot::Use::Output:
    return formatv("@r{0}", slot.node);
  default:
    return formatv("@v{0}", slot.node);
  }
}

SmallVector<Slot::Form> getLevelParameters(const Plan &plan, unsigned level) {
  SmallVector<Slot::Form> parameters;
  for (const Slot &slot : plan.mapping.getSlots()) {
    Slot::Use use = slot.form.use;
    if (use != Slot::Use::Gradient && use != Slot::Use::Sum &&
        (use != Slot::Use::Index || slot.form.number == 0) &&
        (use != Slot::Use::Tangent || slot.form.number < level))
      parameters.push_back(slot.form);
  }
  return parameters;
}

namespace {
class LevelWriter {
public:
  LevelWriter(const Plan &plan, llvm::raw_ostream &os)
      : plan(plan), nodes(plan.call.arguments.nodes), os(os) {}

  void writeCall();
  void writeDerivative(unsigned level);

private:
  bool isActive(const Slot::Form &slot, unsigned level) const;
  void writeHead(unsigned level);
  std::string writeValue(size_t &position);
  std::string writeArguments(SmallVector<std::string> &outputs);

  const Plan &plan;
  ArrayRef<Node> nodes;
  llvm::raw_ostream &os;
};
} // namespace

/// Whether a derivative of `level` is taken with respect to `slot`.
bool LevelWriter::isActive(const Slot::Form &slot, unsigned level) const {
  if (slot.use != Slot::Use::Value)
    return slot.isResult();
  for (unsigned number = level; number < plan.numDirections; ++number)
    if (plan.mapping.findSlot(slot.node, Slot::Use::Tangent, number))
      return true;
  return plan.mapping.findGradient(slot.node) != nullptr;
}

void LevelWriter::writeHead(unsigned level) {
  bool isDifferentiated = level < plan.numDirections || plan.isReverse;
  if (isDifferentiated)
    os << (plan.isReverse ? "[Differentiable]\n" : "[ForwardDifferentiable]\n");
  os << "void @Level" << level << "(";
  llvm::interleaveComma(getLevelParameters(plan, level), os,
                        [&](const Slot::Form &slot) {
                          const Node &node = plan.getNode(slot);
                          if (slot.isResult())
                            os << "out ";
                          else if (isDifferentiated && !isActive(slot, level))
                            os << "no_diff ";
                          os << node.type->name << " " << getVariableName(slot);
                        });
  os << ") {\n";
}

/// Returns an expression for the tree at `position`, and moves past it.
std::string LevelWriter::writeValue(size_t &position) {
  size_t own = position++;
  const Node &node = nodes[own];
  std::string uniform = formatv("@Argument{0}", own);
  if (node.role == Node::Role::Numbers)
    return uniform;
  if (node.role == Node::Role::Whole)
    for (const Operand &operand : plan.operands)
      if (&operand.node == &node)
        return node.kind->specialize(uniform, operand);
  if (node.role != Node::Role::Aggregate)
    return formatv("@v{0}", own);
  os << formatv("  {0} @a{1};\n", node.type->name, own);
  for (unsigned part = 0; part != node.numParts; ++part) {
    StringRef step =
        StringRef(nodes[position].path).drop_front(node.path.size());
    std::string value = writeValue(position);
    os << formatv("  @a{0}{1} = {2};\n", own, step, value);
  }
  return formatv("@a{0}", own);
}

/// Returns the call, and appends the variables that it writes to `outputs`.
std::string LevelWriter::writeArguments(SmallVector<std::string> &outputs) {
  const FunctionInfo &function = *plan.call.function;
  SmallVector<std::string> arguments;
  size_t position = 0, numNeeded = 0;
  for (const VariableInfo &parameter : function.parameters) {
    bool isOmitted = nodes[position].role == Node::Role::Omitted;
    std::string value = writeValue(position);
    if (parameter.direction != VariableInfo::Direction::In) {
      std::string name = formatv("@o{0}", outputs.size());
      os << formatv("  {0} {1}{2};\n", parameter.type->name, name,
                    isOmitted ? "" : " = " + value);
      outputs.push_back(value = name);
    } else if (isOmitted) {
      arguments.push_back(parameter.defaultValue);
      continue;
    }
    arguments.push_back(value);
    numNeeded = arguments.size();
  }
  // The compiler supplies the defaults at the end, whatever they are.
  ArrayRef<std::string> needed = ArrayRef(arguments).take_front(numNeeded);
  std::string callee = function.name;
  if (function.isMethod)
    callee = needed.consume_front() + "." + callee;
  return callee + "(" + llvm::join(needed, ", ") + ")";
}

void LevelWriter::writeCall() {
  os << "[__OpensFields]\n";
  writeHead(0);
  const Call &call = plan.call;
  SmallVector<std::string> outputs;
  if (call.function->result.type)
    outputs.emplace_back("@result");
  std::string invocation = writeArguments(outputs);
  os << (call.function->result.type ? "  let @result = " : "  ") << invocation
     << ";\n";

  size_t root = 0;
  for (const std::string &output : outputs) {
    size_t end = skipNode(call.results, root);
    for (const Slot::Form &slot : getLevelParameters(plan, 0))
      if (slot.isResult() && slot.node >= root && slot.node < end)
        os << formatv("  {0} = {1}{2};\n", getVariableName(slot), output,
                      StringRef(call.results[slot.node].path)
                          .drop_front(call.results[root].path.size()));
    root = end;
  }
  os << "}\n\n";
}

void LevelWriter::writeDerivative(unsigned level) {
  writeHead(level);
  unsigned inner = level - 1;
  SmallVector<std::string> arguments;
  std::string ending;
  for (const Slot::Form &slot : getLevelParameters(plan, inner)) {
    std::string name = getVariableName(slot);
    if (slot.isResult()) {
      os << formatv("  DifferentialPair<{0}> {1}Pair;\n",
                    plan.call.results[slot.node].type->name, name);
      ending += formatv("  {0} = {0}Pair.d;\n", name);
      name += "Pair";
    } else if (isActive(slot, inner)) {
      const Slot *tangent =
          plan.mapping.findSlot(slot.node, Slot::Use::Tangent, inner);
      name = "diffPair(" + name +
             (tangent ? ", " + getVariableName(tangent->form) : "") + ")";
    }
    arguments.push_back(name);
  }
  os << formatv("  fwd_diff(@Level{0})({1});\n{2}}\n\n", inner,
                llvm::join(arguments, ", "), ending);
}

void writeLevels(const Plan &plan, llvm::raw_ostream &os) {
  LevelWriter writer(plan, os);
  writer.writeCall();
  for (unsigned level = 1; level <= plan.numDirections; ++level)
    writer.writeDerivative(level);
}

} // namespace shader::python
