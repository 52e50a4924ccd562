// Describes a program's parameters and entry points, in slangc's schema.

#include "ShaderDialect/Layout/Reflection.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/Workgroups.h"
#include "ShaderDialect/Support/Unicode.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "TypeReflection.h"
#include "UsedParts.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::toUTF8;

namespace {

class Reflection {
public:
  Reflection(const ProgramLayout &program, ReflectionDetail detail,
             raw_ostream &os)
      : program(program), marksUse(detail.marksUse), json(os, /*IndentSize=*/4),
        types(json) {
    types.isForRuntime = detail.isForRuntime;
  }

  void print(DictionaryAttr hashedStrings);

private:
  void describe(const EntryPointLayout &entryPoint);
  void describeParameters(const EntryPointLayout &entryPoint);
  void describeUse(FuncOp entryPoint);
  void describeDefault(GlobalOp global);

  const ProgramLayout &program;
  bool marksUse;
  llvm::json::OStream json;
  TypeReflection types;
  SymbolTableCollection symbols;
  /// The layouts of `inout` parameters.
  std::deque<TypeLayout> merged;
};

} // namespace

/// Adds to `input` the slots that it has as `output`.
static void merge(VariableLayout &input, const VariableLayout &output,
                  std::deque<TypeLayout> &storage) {
  llvm::append_range(input.slots, output.slots);
  TypeLayout &type = storage.emplace_back(*input.type);
  llvm::append_range(type.usage, output.type->usage);
  for (auto [field, other] : llvm::zip(type.fields, output.type->fields))
    merge(field, other, storage);
  input.type = &type;
}

void Reflection::describeParameters(const EntryPointLayout &entryPoint) {
  const VariableLayout *uniform = entryPoint.uniforms.parameters.fields.begin();
  for (const auto &[input, output] : entryPoint.varyings) {
    VariableLayout variable = input.type ? input : output;
    if (input.type && output.type)
      merge(variable, output, merged);
    if (!variable.type) {
      variable = *uniform++;
      for (Slot start : entryPoint.uniforms.origin)
        if (Slot *slot = variable.find(start.kind))
          slot->index -= start.index;
    }
    json.object([&] { types.describe(variable); });
  }
}

void Reflection::describeUse(FuncOp entryPoint) {
  SetVector<Operation *> reached;
  if (marksUse)
    reached =
        getReachedSymbols(entryPoint.getOperation(),
                          symbols.getSymbolTable(entryPoint->getParentOp()));

  for (auto [global, variable] :
       llvm::zip_equal(program.globals, program.globalScope.parameters.fields))
    json.object([&] {
      types.describeName(variable.name);
      types.describeBindings(variable,
                             marksUse ? std::optional(reached.contains(global))
                                      : std::nullopt);
    });
}

void Reflection::describeDefault(GlobalOp global) {
  if (global.getSpace() != AddressSpace::SpecializationConstant)
    return;
  Attribute value =
      getDefaultValue(global, symbols.getSymbolTable(global->getParentOp()));
  // JSON has no infinity, but any number's bits fit an integer.
  if (auto real = dyn_cast_if_present<FloatAttr>(value))
    json.attribute("defaultBits",
                   real.getValue().bitcastToAPInt().getZExtValue());
  else if (auto integer = dyn_cast_if_present<IntegerAttr>(value))
    json.attribute("defaultBits", integer.getValue().getZExtValue());
}

static bool runsPerSample(const VariableLayout &input) {
  return input.type &&
         (bitEnumContainsAny(input.decorations.getVarying().getInterpolation(),
                             Interpolation::Sample) ||
          (input.semantic &&
           llvm::is_contained({"SV_SAMPLEINDEX", "SV_VULKANSAMPLEPOSITION"},
                              input.semantic.getValue())) ||
          llvm::any_of(input.type->fields, runsPerSample));
}

void Reflection::describe(const EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  const StageInfo &stage = getStageInfo(*function.getStage());
  types.stage = stage.name;
  types.describeName(function.getDisplayName());
  json.attribute("stage", types.stage);
  if (!entryPoint.varyings.empty())
    json.attributeArray("parameters", [&] { describeParameters(entryPoint); });
  if (stage.shadesPixels &&
      llvm::any_of(entryPoint.varyings, [](const auto &varying) {
        return runsPerSample(varying.input);
      }))
    json.attribute("usesAnySampleRateInput", true);
  if (entryPoint.result.type)
    json.attributeObject("result", [&] { types.describe(entryPoint.result); });
  // slangc leaves this out for the stages of meshes.
  if (stage.hasWorkgroup && !stage.buildsMeshes && !stage.launchesMeshes)
    json.attributeArray("threadGroupSize", [&] {
      for (Attribute count : getThreadCounts(function)) {
        // A specialization constant counts as 0.
        auto known = dyn_cast<IntegerAttr>(count);
        json.value(known ? known.getValue().getSExtValue() : 0);
      }
    });
  json.attributeArray("bindings", [&] { describeUse(function); });
  if (types.isForRuntime)
    json.attributeArray("usedParts", [&] {
      for (const FieldPath &path :
           findUsedParts(program, function,
                         symbols.getSymbolTable(function->getParentOp())))
        json.value(llvm::json::Array(path));
    });
  types.describeAttributes(function.getDecorations().getUserAttributes());
}

void Reflection::print(DictionaryAttr hashedStrings) {
  json.object([&] {
    json.attributeArray("parameters", [&] {
      for (auto [global, variable] : llvm::zip_equal(
               program.globals, program.globalScope.parameters.fields))
        json.object([&] {
          types.describe(variable);
          if (types.isForRuntime)
            describeDefault(global);
        });
    });
    json.attributeArray("entryPoints", [&] {
      for (const EntryPointLayout &entryPoint : program.entryPoints)
        if (!isPatchFunction(entryPoint.function))
          json.object([&] { describe(entryPoint); });
    });
    if (hashedStrings)
      json.attributeObject("hashedStrings", [&] {
        for (NamedAttribute entry : hashedStrings)
          if (auto hash = dyn_cast<IntegerAttr>(entry.getValue()))
            json.attribute(toUTF8(entry.getName()),
                           hash.getValue().getSExtValue());
      });
    json.attribute("bindlessSpaceIndex", program.firstFreeSpace);
  });
}

void slangir::printReflection(ModuleOp module, const ProgramLayout &program,
                              ReflectionDetail detail, raw_ostream &os) {
  Reflection(program, detail, os)
      .print(module->getAttrOfType<DictionaryAttr>(hashedStringsAttrName));
  os << '\n';
}
