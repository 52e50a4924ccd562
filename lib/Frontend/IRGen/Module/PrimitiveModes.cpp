// Translates the attributes of geometry, hull, domain and mesh shaders.

#include "ModuleEmitter.h"

#include "ShaderDialect/Frontend/Modules/Program.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

/// The one of `choices` that the attribute `name` of `function` spells.
template <typename Mode>
static Mode getStageMode(DiagnosticEngine &diags, FunctionDecl *function,
                         const shader::StageInfo &stage, StringRef name,
                         std::initializer_list<Mode> choices) {
  Attribute *attribute = function->findAttribute(name);
  if (!attribute)
    return Mode::None;
  SmallVector<std::string> words;
  for (Mode mode : choices) {
    if (getWord(attribute).equals_insensitive(ir::stringifyEnum(mode)))
      return mode;
    words.push_back(("'" + ir::stringifyEnum(mode) + "'").str());
  }
  std::string last = words.pop_back_val();
  diags.report(attribute->loc, diag::unknownStageMode, stage.name, name,
               llvm::join(words, ", ") + " or " + last, getWord(attribute));
  return Mode::None;
}

/// The argument of `[maxtessfactor]`. It is only a hint, so one that is not a
/// literal is left out.
static std::optional<double> getMaxFactor(FunctionDecl *function) {
  Attribute *attribute = function->findAttribute("maxtessfactor");
  Expr *argument = attribute ? attribute->arguments.front() : nullptr;
  if (auto *real = dyn_cast_if_present<FloatLiteralExpr>(argument))
    return real->value;
  if (auto *integer = dyn_cast_if_present<IntLiteralExpr>(argument))
    return integer->value;
  return std::nullopt;
}

/// A patch function has inputs, outputs and static variables of its own, so it
/// becomes an entry point too. Each hull shader gets a copy.
mlir::FlatSymbolRefAttr ModuleEmitter::addPatchFunction(FunctionDecl *hull) {
  Attribute *attribute = hull->findAttribute("patchconstantfunc");
  if (!attribute)
    return {};
  StringRef name = getWord(attribute);
  std::string qualified = llvm::join(llvm::split(name, "::"), ".");
  SmallVector<FunctionDecl *, 1> matches;
  for (ModuleDecl *user : program.getModules())
    forEachMember(user, [&](Decl *member) {
      auto *function = dyn_cast<FuncDecl>(member);
      if (function && function->hasBody() && !function->isInstanceMember() &&
          name.ends_with(function->name) &&
          (getQualifiedName(function) == qualified ||
           (function->name == name && function->parent == hull->parent)))
        matches.push_back(function);
    });
  FunctionDecl *function = matches.size() == 1 ? matches.front() : nullptr;
  if (!function || !getAllParams(checker, function).empty() ||
      (entryPoints.contains(function) && !patchFunctions.contains(function))) {
    diags.report(attribute->loc, diag::patchFunctionNotFound, name);
    return {};
  }
  ir::Stage stage = entryPoints.lookup(hull);
  entryPoints[function] = stage;
  patchFunctions.insert(function);
  mlir::StringAttr symbol = claimName(takenSymbols, qualified);
  scheduled.push_back({function, Form::EntryPoint, nullptr, symbol});
  return mlir::FlatSymbolRefAttr::get(symbol);
}

ir::PrimitiveModesAttr::Values
ModuleEmitter::getPrimitiveModes(const Definition &definition) {
  auto *function = cast<FunctionDecl>(definition.decl);
  if (patchFunctions.contains(function))
    return {.isPatchFunction = true};
  const StageInfo &stage = getStageInfo(entryPoints.lookup(function));
  auto getCount = [&](StringRef name) -> ir::IntegerExprAttr {
    Attribute *attribute = function->findAttribute(name);
    if (!attribute)
      return {};
    return dyn_cast<ir::IntegerExprAttr>(
        lower(resolve(attribute->values[0], definition.getSubstitution())));
  };

  using ir::Partitioning, ir::PatchDomain, ir::Topology;
  ir::PrimitiveModesAttr::Values modes;
  if (stage.hasStreams) {
    modes.vertices = getCount("maxvertexcount");
    modes.instances = getCount("instance");
  }
  if (stage.buildsMeshes)
    modes.output =
        getStageMode(diags, function, stage, "outputtopology",
                     {Topology::Point, Topology::Line, Topology::Triangle});
  if (stage.tessellates) {
    modes.output =
        getStageMode(diags, function, stage, "outputtopology",
                     {Topology::Point, Topology::Line, Topology::Clockwise,
                      Topology::CounterClockwise});
    modes.domain = getStageMode(
        diags, function, stage, "domain",
        {PatchDomain::Triangle, PatchDomain::Quad, PatchDomain::Isoline});
    modes.partitioning =
        getStageMode(diags, function, stage, "partitioning",
                     {Partitioning::Integer, Partitioning::FractionalEven,
                      Partitioning::FractionalOdd, Partitioning::PowerOfTwo});
  }
  if (stage.writesPatches) {
    modes.vertices = getCount("outputcontrolpoints");
    if (std::optional<double> factor = getMaxFactor(function))
      modes.maxFactor = builder.getF64FloatAttr(*factor);
    modes.patchFunction = addPatchFunction(function);
  }
  return modes;
}
