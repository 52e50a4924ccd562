// Sets parameters by name: those of a module, and those of a dispatch.

#include "Callables.h"

#include "WholeKind.h"

namespace shader::python {

static bool hasUniform(const Uniforms &uniforms, StringRef name) {
  return llvm::any_of(uniforms, [&](const Uniform &uniform) {
    return uniform.variable->name == name;
  });
}

BoundModule BoundModule::bind(const nb::dict &values) const {
  for (auto [key, value] : values)
    if (nb::str name(key); !hasUniform(program->getGlobals(), name.c_str()))
      throwTypeError("the module has no parameter '" + Twine(name.c_str()) +
                     "'");
  // Each call takes the values apart again, as they may change. This only
  // checks.
  Arguments arguments;
  Inputs inputs;
  Binder(*program, arguments, inputs).addGlobals(values);
  BoundModule bound = {program, nb::dict()};
  bound.globals.update(globals);
  bound.globals.update(values);
  return bound;
}

EntryPoint::EntryPoint(BoundModule module, std::string name)
    : module(std::move(module)), name(std::move(name)) {
  for (const FunctionInfo *function :
       this->module.program->findFunctions(this->name))
    if (function->isComputeEntryPoint) {
      addUniforms(function->parameters, uniforms);
      return;
    }
  throwError(PyExc_KeyError,
             "'" + this->name + "' is not a compute entry point");
}

static runtime::LaunchSize parseGroups(nb::handle groups) {
  runtime::LaunchSize size = {1, 1, 1};
  nb::tuple counts =
      isSequence(groups) ? nb::tuple(groups) : nb::make_tuple(groups);
  if (counts.empty() || counts.size() > size.size())
    throwValueError("'groups' takes 1 to 3 numbers, not " +
                    Twine(counts.size()));
  for (size_t axis = 0; axis != counts.size(); ++axis)
    size[axis] = encodeNumber(counts[axis], Scalar::UInt32, "groups");
  return size;
}

void EntryPoint::checkNames(const nb::dict &parameters) const {
  for (auto [key, value] : parameters) {
    StringRef given = nb::borrow<nb::str>(key).c_str();
    if (given != "_device" && !hasUniform(uniforms, given) &&
        !hasUniform(module.program->getGlobals(), given))
      throwTypeError("neither '" + name + "' nor its module has a parameter '" +
                     given + "'");
  }
}

void EntryPoint::dispatch(nb::handle groups, const nb::dict &parameters) const {
  runtime::LaunchSize size = parseGroups(groups);
  checkNames(parameters);
  Program &program = *module.program;
  Arguments arguments;
  Inputs inputs;
  Binder binder(program, arguments, inputs);
  for (const Uniform &uniform : uniforms) {
    nb::object value = findField(parameters, uniform.variable->name);
    if (!value.is_valid())
      throwTypeError("'" + name + "' needs an argument for '" + uniform.path +
                     "'");
    binder.addUniform(uniform, value);
  }
  binder.addGlobals(parameters, module.globals);

  Home home;
  SmallVector<Operand, 4> operands;
  for (const Node &node : arguments.nodes)
    if (node.role == Node::Role::Whole) {
      home.add(inputs[node.index], node.path);
      operands.push_back({node, inputs[node.index]});
    }
  Location location = chooseLocation(home, findRequestedDevice(parameters));
  CompiledKernel &kernel =
      program.getKernel(name, location, [&] { return KernelSource{name}; });
  checkGlobals(kernel, arguments, "pass it by name, or set it with bind()");

  Launch launch(kernel, location, home.getStream());
  for (const Node &node : arguments.nodes)
    if (node.role == Node::Role::Numbers)
      launch.find(node.path).setNumbers(node.numbers);
  for (Operand &operand : operands)
    operand.node.kind->set(launch.find(operand.node.path), operand);
  launch.run(size);
  for (const Operand &operand : operands)
    if (operand.node.isWritten)
      inputs[operand.node.index].noteWrite();
}

} // namespace shader::python
