// The module `shaderdialect._core`. `_core.pyi` documents it.

#include "Callables.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace shader::python {

using namespace nb::literals;

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

static void bindDeclarations(nb::module_ &core) {
  nb::class_<Type>(core, "Type")
      .def_prop_ro("kind",
                   [](const Type &type) {
                     static constexpr const char *names[] = {
                         "scalar",    "vector",  "matrix", "array",
                         "struct",    "tuple",   "buffer", "group",
                         "interface", "generic", "number", "other"};
                     return names[llvm::to_underlying(type.kind)];
                   })
      .def_ro("name", &Type::name)
      .def_ro("base_name", &Type::baseName)
      .def_ro("export_name", &Type::exportName)
      .def_ro("element", &Type::element)
      .def_ro("count", &Type::count)
      .def_ro("fields", &Type::fields)
      .def_ro("arguments", &Type::arguments)
      .def_ro("is_differentiable", &Type::isDifferentiable);
  nb::class_<VariableInfo>(core, "Variable")
      .def_ro("name", &VariableInfo::name)
      .def_ro("type", &VariableInfo::type)
      .def_prop_ro("direction",
                   [](const VariableInfo &variable) {
                     static constexpr const char *names[] = {"in", "out",
                                                             "inout"};
                     return names[llvm::to_underlying(variable.direction)];
                   })
      .def_ro("has_default", &VariableInfo::hasDefault)
      .def_ro("is_differentiable", &VariableInfo::isDifferentiable);
  nb::class_<FunctionInfo>(core, "Signature")
      .def_ro("name", &FunctionInfo::name)
      .def_ro("parameters", &FunctionInfo::parameters)
      .def_prop_ro(
          "result",
          [](const FunctionInfo &function) { return function.result.type; })
      .def_ro("attributes", &FunctionInfo::attributes)
      .def_ro("is_entry_point", &FunctionInfo::isComputeEntryPoint)
      .def_ro("is_differentiable", &FunctionInfo::isDifferentiable);
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

namespace {
/// What an array that is given to a bound call must be like.
struct Expected {
  const Node &node;
  Shape shape;
};
} // namespace

static std::vector<Expected> expectInputs(const Call &call) {
  std::vector<Expected> expected;
  for (const Node &node : call.getInputNodes())
    expected.push_back({node, node.shape});
  return expected;
}

static std::vector<Expected> expectSeeds(const Call &call) {
  std::vector<Expected> expected;
  for (const Node &node : call.getOutputNodes())
    expected.push_back({node, call.getOutputShape(node)});
  for (const Node &node : call.getInputNodes())
    if (node.isWritten)
      expected.push_back({node, node.shape});
  return expected;
}

/// `role` says what the arrays are to their nodes. Only a value must be there.
static Inputs viewAll(nb::handle objects, ArrayRef<Expected> expected,
                      StringRef role = "value") {
  if (nb::len(objects) != expected.size())
    throwValueError("the call takes " + Twine(expected.size()) + " of " + role +
                    ", not " + Twine(nb::len(objects)));
  Inputs arrays;
  for (auto [index, each] : llvm::enumerate(expected)) {
    nb::object object = objects[nb::int_(index)];
    const Array &array = arrays.emplace_back(
        object.is_none() ? Array() : Array::view(object, each.node.path));
    if ((object.is_none() && role != "value") ||
        (array && array.dtype == each.node.dtype && array.shape == each.shape))
      continue;
    throwError(
        array && array.dtype == each.node.dtype ? PyExc_ValueError
                                                : PyExc_TypeError,
        "the " + role + " of '" + each.node.path + "' must be an array of " +
            getTraits(each.node.dtype.value_or(Scalar::UInt8)).dtypeName +
            " with shape " + formatShape(each.shape) + ", not " +
            (array ? array.describe() : getClassName(object).str()));
  }
  return arrays;
}

static nb::list runDerivative(const Call &call, nb::handle inputs,
                              nb::handle directions, Derivative derivative) {
  std::vector<Expected> expected = expectInputs(call);
  for (nb::handle direction : directions)
    derivative.directions.push_back(viewAll(direction, expected, "tangent"));
  if (!derivative.isPrimal() && !call.function->isDifferentiable)
    throwTypeError("'" + call.function->name + "' is not [Differentiable]");
  return call.run(viewAll(inputs, expected), derivative);
}

static nb::list runReverse(const Call &call, nb::handle inputs,
                           nb::handle directions, nb::handle seeds,
                           nb::handle wanted) {
  SmallVector<bool> flags;
  for (const Node &node : call.getInputNodes())
    flags.push_back(
        static_cast<bool>(nb::bool_(nb::object(wanted[nb::int_(node.index)]))));
  Inputs seedArrays = viewAll(seeds, expectSeeds(call), "seed");
  return runDerivative(
      call, inputs, directions,
      {.isReverse = true, .seeds = seedArrays, .wanted = flags});
}

/// A property that lists what `get` gives for each input of a call.
template <typename Get>
static auto listInputs(Get get) {
  return [get](const Call &call) {
    nb::list values;
    for (const Node &node : call.getInputNodes())
      values.append(get(node));
    return values;
  };
}

static void bindCall(nb::module_ &core) {
  nb::class_<Call>(core, "Call")
      .def_prop_ro("names",
                   listInputs([](const Node &node) { return node.path; }))
      .def_prop_ro("differentiable",
                   listInputs(std::mem_fn(&Node::isDifferentiable)))
      .def_prop_ro(
          "is_differentiable",
          [](const Call &call) { return call.function->isDifferentiable; })
      .def_prop_ro("mapped_ranks", listInputs([](const Node &node) {
                     return getMappedAxes(node).size();
                   }))
      .def_prop_ro("shape",
                   [](const Call &call) { return makeTuple(call.shape); })
      .def("check_tracked",
           [](const Call &call, size_t input) {
             for (const Node &node : call.getInputNodes())
               if (node.index == input)
                 call.checkTracked(node);
           })
      .def_prop_ro("constant_results",
                   [](const Call &call) {
                     nb::list indices;
                     for (auto [index, result] :
                          llvm::enumerate(expectSeeds(call)))
                       if (!result.node.isDifferentiable())
                         indices.append(index);
                     return indices;
                   })
      .def_prop_ro("written",
                   [](const Call &call) {
                     nb::list indices;
                     for (const Node &node : call.getInputNodes())
                       if (node.isWritten)
                         indices.append(node.index);
                     return indices;
                   })
      .def_prop_ro("outputs",
                   [](const Call &call) {
                     nb::list outputs;
                     for (const Node &node : call.getOutputNodes())
                       outputs.append(
                           nb::make_tuple(makeTuple(call.getOutputShape(node)),
                                          getTraits(*node.dtype).dtypeName,
                                          node.isDifferentiable()));
                     return outputs;
                   })
      .def("primal",
           [](const Call &call, nb::handle inputs) {
             return runDerivative(call, inputs, nb::tuple(), {});
           })
      .def("forward",
           [](const Call &call, nb::handle inputs, nb::handle directions) {
             return runDerivative(call, inputs, directions, {});
           })
      .def("reverse", &runReverse)
      .def("pack", &Call::pack)
      .def("unflatten", &Call::unflatten);

  nb::class_<Function>(core, "Function")
      .def("call", &Function::call)
      .def(
          "bind",
          [](Function &function, const nb::tuple &positional,
             const nb::dict &keywords, bool liftsNumbers) {
            Inputs inputs;
            Call call =
                function.bind(positional, keywords, inputs, liftsNumbers);
            call.excludeUnusedBuffers(inputs);
            nb::list objects;
            for (const Array &input : inputs)
              objects.append(input.owner);
            return nb::make_tuple(std::move(call), objects);
          },
          "arguments"_a, "keywords"_a, "lift_numbers"_a = false);
  nb::class_<EntryPoint>(core, "EntryPoint")
      .def("dispatch", &EntryPoint::dispatch, "groups"_a.none(),
           "parameters"_a);
}

//===----------------------------------------------------------------------===//
// Modules
//===----------------------------------------------------------------------===//

static void bindModule(nb::module_ &core) {
  using Name = const std::string &;
  auto borrowed = nb::rv_policy::reference_internal;
  nb::class_<BoundModule>(core, "Module")
      .def_prop_ro("function_names",
                   [](BoundModule &self) {
                     return self.program->getModule().getFunctionNames();
                   })
      .def_prop_ro("type_names",
                   [](BoundModule &self) {
                     return self.program->getModule().getTypeNames();
                   })
      .def_prop_ro("globals", [](BoundModule &self) { return self.globals; })
      .def(
          "signatures",
          [](BoundModule &self, Name name) {
            return self.program->findFunctions(name);
          },
          borrowed)
      .def(
          "type",
          [](BoundModule &self, Name name) {
            return &self.program->findType(name);
          },
          borrowed)
      .def("function",
           [](BoundModule &self, Name name) { return Function(self, name); })
      .def("entry_point",
           [](BoundModule &self, Name name) { return EntryPoint(self, name); })
      .def("bind", &BoundModule::bind)
      .def("extend", [](BoundModule &self, Name text) {
        return BoundModule{self.program->extend(text), self.globals};
      });
  core.def("load", [](const std::vector<std::string> &arguments,
                      const std::map<std::string, std::string> &texts,
                      bool checks) {
    std::vector<SourceText> sources;
    for (const auto &[path, text] : texts)
      sources.push_back({path, text});
    return BoundModule{Program::load(arguments, sources, checks), nb::dict()};
  });
}

} // namespace shader::python

NB_MODULE(_core, core) {
  using namespace shader::python;
  // A traceback or a graph may hold a module until the process ends.
  nb::set_leak_warnings(false);
  NumPy::get();
  bindDeclarations(core);
  bindCall(core);
  bindModule(core);
}
