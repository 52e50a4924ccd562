// Finds a module's shader parameters and lays them out.

#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"

#include "Bindings.h"
#include "Locations.h"
#include "RayData.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ControlOps.h"
#include "ShaderDialect/Layout/Roles.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;

Slot *VariableLayout::find(SlotKind kind) {
  Slot *slot = llvm::find_if(slots, [&](Slot own) { return own.kind == kind; });
  return slot == slots.end() ? nullptr : slot;
}

const Slot *VariableLayout::find(SlotKind kind) const {
  return const_cast<VariableLayout *>(this)->find(kind);
}

int64_t TypeLayout::count(SlotKind kind) const {
  for (SlotCount used : usage)
    if (used.kind == kind)
      return used.count;
  return 0;
}

SmallVector<SourceParameter> slangir::getSignature(FuncOp function) {
  SmallVector<ParameterAttr> parameters = function.getSourceParameters();
  bool returnsValue =
      function.getNumResults() >
      llvm::count_if(parameters, std::mem_fn(&ParameterAttr::isCopiedOut));
  unsigned nextArgument = 0;
  unsigned nextResult = returnsValue ? 1 : 0;

  SmallVector<SourceParameter> signature;
  for (ParameterAttr parameter : parameters) {
    SourceParameter entry{parameter, Type(), function.getLoc()};
    if (parameter.isCopiedOut()) {
      entry.result = nextResult++;
      entry.type = function.getResultTypes()[*entry.result];
    }
    if (parameter.getDirection() != Direction::Out) {
      entry.argument = function.getArgument(nextArgument++);
      entry.type = entry.argument.getType();
      entry.location = entry.argument.getLoc();
    }
    if (LocationAttr declared =
            parameter.getDecorations().getVarying().getSourceLocation())
      entry.location = declared;
    signature.push_back(entry);
  }
  if (returnsValue)
    signature.push_back(
        {{}, function.getResultTypes().front(), function.getLoc(), {}, 0});
  return signature;
}

bool slangir::holdsResources(Type type) { return holdsType(type, isResource); }

static bool hasSemantics(Type type) {
  return holdsType(type, [](Type part) {
    auto record = dyn_cast<StructType>(part);
    return record && llvm::any_of(record.getFields(), [](FieldAttr field) {
             return !field.getDecorations().getVarying().getSemantic().empty();
           });
  });
}

bool slangir::isUniformParameter(FuncOp entryPoint, ParameterAttr parameter,
                                 Type type) {
  DecorationsAttr decorations = parameter.getDecorations();
  if (parameter.getDirection() != Direction::In ||
      getRole(decorations) != VaryingRole::None)
    return false;
  if (decorations.getUniform())
    return true;
  const StageInfo &stage = getStageInfo(*entryPoint.getStage());
  if (stage.hasLocations || stage.takesPayload)
    return holdsResources(type) && !holdsType(type, mayBeNumeric);
  return holdsResources(type) ||
         (decorations.getVarying().getSemantic().empty() &&
          !hasSemantics(type));
}

StringRef slangir::getExactFormat(Type texel) {
  Type scalar = getScalarType(texel);
  int64_t channels = getElementCount(texel).value_or(1);
  if (!scalar.isIntOrFloat() || scalar.isF64() || channels == 3 ||
      (scalar.isInteger(64) && channels != 1))
    return "";
  StringRef suffix = isa<FloatType>(scalar)     ? "f"
                     : scalar.isSignedInteger() ? "i"
                                                : "ui";
  return StringAttr::get(texel.getContext(),
                         StringRef("rgba").take_front(channels) +
                             Twine(scalar.getIntOrFloatBitWidth()) + suffix);
}

StringRef slangir::getImageFormat(TextureType texture,
                                  DecorationsAttr decorations) {
  StringRef written = decorations.getResource().getImageFormat();
  if (!written.empty())
    return written == "unknown" ? "" : written;
  // As in slangc, `float` stands for any of the formats that convert to it.
  Type scalar = getScalarType(texture.getElementType());
  return scalar.isF16() || isa<IntegerType>(scalar)
             ? getExactFormat(texture.getElementType())
             : "";
}

Attribute slangir::getDefaultValue(GlobalOp global, SymbolTable &symbols) {
  if (!global.getInitializer())
    return global.getValue().value_or(getZeroConstant(global.getType()));
  auto function =
      symbols.lookup<FuncOp>(global.getInitializer()->getSymbol().getAttr());
  if (!function || function.isDeclaration())
    return {};
  auto exit = dyn_cast<ReturnOp>(function.getBody().front().getTerminator());
  return exit && exit.getNumOperands() == 1 ? getConstant(exit.getOperand(0))
                                            : Attribute();
}

static LogicalResult checkStage(FuncOp entryPoint,
                                const shader::TargetInfo &target) {
  StringRef stage = getStageInfo(*entryPoint.getStage()).name;
  auto stages = llvm::to_vector(llvm::split(target.stages, ' '));
  if (target.stages.empty() || llvm::is_contained(stages, stage))
    return success();
  StringRef last = stages.pop_back_val();
  return emitError(entryPoint.getLoc())
         << target.displayName << " has only " << llvm::join(stages, ", ")
         << (stages.empty() ? "" : " and ") << last << " shaders, but '"
         << entryPoint.getDisplayName() << "' is "
         << shader::describeShader(stage);
}

FailureOr<ProgramLayout> ProgramLayout::compute(ModuleOp module) {
  ProgramLayout program;
  program.options = shader::LayoutOptions::of(module);
  for (auto global : module.getOps<GlobalOp>())
    if (global.getSpace() == AddressSpace::Uniform ||
        (global.getSpace() == AddressSpace::SpecializationConstant &&
         !getDerivation(global)))
      program.globals.push_back(global);

  for (auto function : module.getOps<FuncOp>()) {
    if (!function.getStage())
      continue;
    if (function.isDeclaration() || !function.getValueForm())
      return emitError(function.getLoc(),
                       "an entry point must be defined and in value form");
    if (failed(checkStage(function, *program.options.target)))
      return failure();
    program.entryPoints.push_back({function});
    const StageInfo &stage = getStageInfo(*function.getStage());
    if (stage.isRayTracing && !program.options.target->hasRayTracing)
      return emitError(function.getLoc())
             << program.options.target->displayName << " has no ray tracing";
  }
  // Patch constants follow the control points of their hull shader.
  bool isValid = true;
  for (bool followsHull : {false, true})
    for (EntryPointLayout &entryPoint : program.entryPoints) {
      FuncOp function = entryPoint.function;
      auto assign = getStageInfo(*function.getStage()).isRayTracing
                        ? assignRayData
                        : assignLocations;
      if (isPatchFunction(function) == followsHull)
        isValid &= succeeded(assign(program, entryPoint));
    }
  if (failed(assignBindings(program, module.getContext())) || !isValid)
    return failure();
  return program;
}
