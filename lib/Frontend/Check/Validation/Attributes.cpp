// Checks attributes against Attributes.def, and folds their arguments.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"
#include "ShaderDialect/Support/Capabilities.h"

#include "llvm/Support/MathExtras.h"

using namespace shader::frontend;

namespace {
struct AttributeInfo {
  llvm::StringLiteral name;
  Sites sites;
  llvm::StringLiteral arguments;
};
} // namespace

static const AttributeInfo *lookupAttribute(StringRef name) {
  using namespace site;
  static constexpr AttributeInfo table[] = {
#define ATTRIBUTE(name, sites, arguments) {name, sites, arguments},
#include "Attributes.def"
  };
  for (const AttributeInfo &info : table)
    if (info.name == name)
      return &info;
  return nullptr;
}

static StringRef getString(Attribute *attribute, size_t index) {
  if (index >= attribute->arguments.size())
    return {};
  auto *literal = dyn_cast<StringLiteralExpr>(attribute->arguments[index]);
  return literal ? literal->value : StringRef();
}

static void checkArgument(Context &ctx, Attribute *attribute, size_t index,
                          char kind) {
  Expr *&argument = attribute->arguments[index];
  SourceLoc loc = argument->loc;
  if (kind == 's' && !isa<StringLiteralExpr>(argument))
    ctx.report(loc, diag::attributeNeedsString, attribute->name);
  if (kind == 's' || kind == 'x')
    return;
  IntVal *value = attribute->values[index] = checkInteger(ctx, argument);
  int64_t least = kind == 'i' ? INT32_MIN : kind == 'p' ? 1 : 0;
  std::optional<int64_t> constant = getConstant(value);
  if (constant && *constant < least)
    ctx.report(loc, diag::attributeTooSmall, attribute->name, least, *constant);
  else if (constant && *constant > INT32_MAX)
    ctx.report(loc, diag::attributeTooLarge, attribute->name, INT32_MAX,
               *constant);
}

static std::string describeCount(size_t least, size_t most) {
  std::string count = most == 0 ? "no" : std::to_string(least);
  if (least != most)
    count += " to " + std::to_string(most);
  return count + (least == 1 && most == 1 ? " argument" : " arguments");
}

static bool checkArguments(Context &ctx, Attribute *attribute,
                           StringRef pattern) {
  size_t count = attribute->arguments.size();
  attribute->values.assign(count, nullptr);
  if (pattern == "*")
    return true;
  auto [required, optional] = pattern.split('|');
  std::string kinds = (required + optional).str();
  if (count < required.size() || count > kinds.size()) {
    ctx.report(attribute->loc, diag::attributeArgumentCount, attribute->name,
               describeCount(required.size(), kinds.size()), count);
    return false;
  }
  for (size_t index = 0; index < count; ++index)
    checkArgument(ctx, attribute, index, kinds[index]);
  return true;
}

/// Channels, bits and a kind of number, or one of the packed formats.
static bool isImageFormat(StringRef name) {
  if (llvm::is_contained({"unknown", "r11f_g11f_b10f", "rgb10_a2", "rgb10_a2ui",
                          "r64i", "r64ui", "bgra8"},
                         name))
    return true;
  return (name.consume_front("rgba") || name.consume_front("rg") ||
          name.consume_front("r")) &&
         llvm::is_contained({"8", "8_snorm", "8i", "8ui", "16", "16_snorm",
                             "16f", "16i", "16ui", "32f", "32i", "32ui"},
                            name);
}

static void checkCapabilities(Context &ctx, Attribute *attribute) {
  shader::Capability all;
  for (Expr *argument : attribute->arguments) {
    auto *name = dyn_cast<NameExpr>(argument);
    auto capability = shader::Capability::lookup(name ? name->name : "");
    if (!capability)
      return ctx.report(argument->loc, diag::unknownCapability);
    all.add(*capability);
    if (!all.targets || !all.stages)
      return ctx.report(argument->loc, diag::conflictingCapability, name->name);
  }
}

static void checkValues(Context &ctx, Attribute *attribute) {
  StringRef name = attribute->name;
  if (attribute->arguments.empty())
    return;
  if (name == "require")
    return checkCapabilities(ctx, attribute);
  if (auto *text = dyn_cast<StringLiteralExpr>(attribute->arguments.front())) {
    if (name == "shader" && !shader::lookupStage(text->value))
      ctx.report(attribute->loc, diag::unknownStage, text->value);
    if (name.ends_with("format") && !isImageFormat(text->value))
      ctx.report(attribute->loc, diag::unknownImageFormat, text->value);
  }
  std::optional<int64_t> size = getConstant(attribute->values.front());
  if (size && name == "WaveSize" &&
      (*size < 4 || *size > 128 || !llvm::isPowerOf2_64(*size)))
    ctx.report(attribute->loc, diag::invalidWaveSize, *size);
  if (size && name == "anyValueSize" && *size > INT16_MAX)
    ctx.report(attribute->loc, diag::anyValueSizeTooLarge, INT16_MAX);
}

/// Where the `[__AttributeUsage]`s of `decl` let it stand as an attribute.
static Sites getUserAttributeSites(Context &ctx, StructDecl *decl) {
  // In the order of `_AttributeTargets`.
  static constexpr Sites targets[] = {
      site::Struct | site::Enum | site::Interface,
      site::Variable | site::EnumCase, site::Callable, site::Param};
  DeclScope scope(ctx, decl);
  Sites sites = 0;
  for (Attribute *usage : decl->modifiers.attributes) {
    if (usage->name != "__AttributeUsage" || usage->arguments.empty())
      continue;
    std::optional<int64_t> target =
        getConstant(checkInteger(ctx, usage->arguments.front()));
    bool isKnown = target && *target >= 0 && *target < std::ssize(targets);
    sites |= isKnown ? targets[*target] : site::AnyDecl;
  }
  return sites;
}

/// `[Name(...)]` may name a struct `NameAttribute` that has
/// `[__AttributeUsage]`. Only a host that reflects on the program reads it.
static bool checkUserAttribute(Context &ctx, Attribute *attribute, Sites site) {
  StringRef name = attribute->name;
  for (StringRef suffix : {"Attribute", ""}) {
    for (const Candidate &found :
         lookupName(ctx, ctx.ast.save((name + suffix).str()), attribute->loc)) {
      auto *decl = dyn_cast<StructDecl>(found.ref.decl);
      if (!decl || !decl->findAttribute("__AttributeUsage"))
        continue;
      if (!(getUserAttributeSites(ctx, decl) & site))
        ctx.report(attribute->loc, diag::misplacedAttribute, name,
                   describeSite(site));
      SmallVector<VarDecl *> fields = getFields(ctx, decl);
      if (fields.size() != attribute->arguments.size())
        ctx.report(attribute->loc, diag::attributeArgumentCount, name,
                   describeCount(fields.size(), fields.size()),
                   attribute->arguments.size());
      for (auto [argument, field] : llvm::zip(attribute->arguments, fields)) {
        argument = checkExpr(ctx, argument, field->type);
        if (Decl *input = findRuntimeInput(argument))
          ctx.report(argument->loc, diag::argumentNotConstant, field->name,
                     input->name);
      }
      ctx.observe(&Observer::resolved, attribute->loc, found.ref);
      attribute->isUserDefined = true;
      return true;
    }
  }
  return false;
}

/// Returns whether later stages can rely on the attribute's form.
static bool checkAttribute(Context &ctx, Attribute *attribute, Sites site) {
  const AttributeInfo *info = lookupAttribute(attribute->name);
  if (!info) {
    if (!checkUserAttribute(ctx, attribute, site))
      ctx.report(attribute->loc, diag::unknownAttribute, attribute->name);
    return true;
  }
  if (!(info->sites & site)) {
    ctx.report(attribute->loc, diag::misplacedAttribute, attribute->name,
               describeSite(site));
    return false;
  }
  // Declarators share their attributes, as in `[format("r8")] Image a, b;`.
  if (!attribute->values.empty())
    return true;
  if (!checkArguments(ctx, attribute, info->arguments))
    return false;
  checkValues(ctx, attribute);
  return true;
}

static void checkAll(Context &ctx, Modifiers &modifiers, Sites site) {
  bool hasGroupSize = false;
  for (Attribute *attribute : llvm::to_vector(modifiers.attributes)) {
    if (!checkAttribute(ctx, attribute, site))
      llvm::erase(modifiers.attributes, attribute);
    if (attribute->name == "numthreads" && std::exchange(hasGroupSize, true))
      ctx.report(attribute->loc, diag::repeatedAttribute, attribute->name);
  }
}

void shader::frontend::checkAttributes(Context &ctx, Decl *decl) {
  if (decl->modifiers.attributes.empty())
    return;
  checkAll(ctx, decl->modifiers, getSite(decl));

  bool isRequirement = decl->isRequirement();
  if (Attribute *attribute = decl->findAttribute(
          isRequirement ? "TreatAsDifferentiable" : "MaybeDifferentiable"))
    ctx.report(attribute->loc, diag::misplacedAttribute, attribute->name,
               isRequirement ? "an interface requirement"
                             : "anything but an interface requirement");
  if (Attribute *unscoped = decl->findAttribute("UnscopedEnum");
      unscoped && cast<EnumDecl>(decl)->isClass)
    ctx.report(unscoped->loc, diag::misplacedAttribute, unscoped->name,
               "an 'enum class'");
  if (Attribute *quad = decl->findAttribute("DerivativeGroupQuad"))
    if (Attribute *linear = decl->findAttribute("DerivativeGroupLinear"))
      ctx.report(linear->loc, diag::conflictingAttributes, quad->name,
                 linear->name);
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    resolveCustomDerivatives(ctx, function);
}

void shader::frontend::checkAttributes(Context &ctx, Stmt *stmt) {
  Sites site = isa<LoopStmt>(stmt)     ? site::Loop
               : isa<IfStmt>(stmt)     ? site::If
               : isa<SwitchStmt>(stmt) ? site::Switch
                                       : site::Statement;
  checkAll(ctx, stmt->modifiers, site);
}

void shader::frontend::checkUse(Context &ctx, SourceLoc loc, Decl *decl) {
  if (Attribute *attribute = decl->findAttribute("deprecated"))
    ctx.report(loc, diag::deprecatedUse, decl->name, getString(attribute, 0));
  Attribute *removal = decl->findAttribute("RemovedSince");
  if (!removal || removal->arguments.empty())
    return;
  unsigned version = ctx.env.scope->decl->getModule()->languageVersion;
  std::optional<int64_t> since;
  {
    DeclScope scope(ctx, decl);
    since = getConstant(checkInteger(ctx, removal->arguments.front()));
  }
  if (since && *since <= version)
    ctx.report(loc, diag::removedUse, decl->name, getString(removal, 1));
}
