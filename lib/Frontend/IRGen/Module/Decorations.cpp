// Translates modifiers, attributes and semantics into decorations.

#include "ModuleEmitter.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

static void addModifiers(ir::Decorations &decorations, uint64_t mask) {
  auto has = [&](Modifier modifier) { return (mask & maskOf(modifier)) != 0; };
  static constexpr std::pair<Modifier, ir::Interpolation> interpolations[] = {
      {Modifier::NoInterpolation, ir::Interpolation::Flat},
      {Modifier::NoPerspective, ir::Interpolation::NoPerspective},
      {Modifier::Centroid, ir::Interpolation::Centroid},
      {Modifier::Sample, ir::Interpolation::Sample}};
  for (auto [modifier, bit] : interpolations)
    if (has(modifier))
      decorations.varying.interpolation |= bit;
  decorations.precise = has(Modifier::Precise);
  decorations.resource.coherent = has(Modifier::GloballyCoherent);
  if (has(Modifier::RowMajor) || has(Modifier::ColumnMajor))
    decorations.layout.majorness =
        has(Modifier::ColumnMajor) ? ir::Majorness::Column : ir::Majorness::Row;
  if (has(Modifier::Unorm) || has(Modifier::Snorm))
    decorations.resource.normalization = has(Modifier::Unorm)
                                             ? ir::Normalization::Unorm
                                             : ir::Normalization::Snorm;
}

/// The role that a modifier gives `variable`, or that the type of a parameter
/// names as the second argument of its `__intrinsic_type`.
static ir::VaryingRole getVaryingRole(const VarDeclBase *variable) {
  using enum ir::VaryingRole;
  static constexpr std::pair<Modifier, ir::VaryingRole> roles[] = {
      {Modifier::Point, Point},
      {Modifier::Line, Line},
      {Modifier::Triangle, Triangle},
      {Modifier::LineAdj, LineAdj},
      {Modifier::TriangleAdj, TriangleAdj},
      {Modifier::Vertices, Vertices},
      {Modifier::Indices, Indices},
      {Modifier::Primitives, Primitives},
      {Modifier::Payload, Payload}};
  for (auto [modifier, role] : roles)
    if (variable->has(modifier))
      return role;
  StructDecl *record =
      isa<ParamDecl>(variable) ? getStructDecl(variable->type) : nullptr;
  Attribute *kind =
      record ? record->findAttribute("__intrinsic_type") : nullptr;
  return ir::symbolizeVaryingRole(getWord(kind, 1)).value_or(None);
}

/// The modifiers on the element of an array or a resource, however deep.
static uint64_t getElementModifiers(const Val *type) {
  if (isa<ModifiedType>(type))
    return type->number | getElementModifiers(type->operands[0]);
  bool hasElement = isa<DeclType>(type) && !type->operands.empty() &&
                    type->decl->getModule()->isCore;
  return hasElement ? getElementModifiers(type->operands[0]) : 0;
}

/// `register(t3, space1)`; a combined sampler may have a second,
/// `register(s0)`.
static void addRegister(ir::BindingAttr::Values &binding,
                        const Attribute *attribute) {
  for (unsigned position = 0; position != attribute->arguments.size();
       ++position) {
    StringRef word = getWord(attribute, position);
    StringRef prefix = word.take_while(llvm::isAlpha);
    int64_t number = 0;
    if (word.drop_front(prefix.size()).getAsInteger(10, number))
      continue;
    if (prefix == "space") {
      binding.registerSpace = number;
    } else if (prefix.equals_insensitive("s") && binding.registerIndex) {
      binding.samplerIndex = number;
    } else {
      if (binding.registerClass == ir::RegisterClass::Sampler)
        binding.samplerIndex = binding.registerIndex;
      binding.registerClass = ir::symbolizeRegisterClass(prefix.lower());
      binding.registerIndex = number;
    }
  }
}

/// The bytes that `c1.y` stands for.
static int64_t getPackOffset(const Expr *place) {
  if (const auto *member = dyn_cast<MemberExpr>(place))
    return getPackOffset(member->base) +
           4 * static_cast<int64_t>(StringRef("xyzwrgba").find(member->name) %
                                    4);
  int64_t index = 0;
  if (const auto *name = dyn_cast<NameExpr>(place))
    name->name.drop_front().getAsInteger(10, index);
  return 16 * index;
}

SmallVector<ir::UserAttributeAttr, 0>
ModuleEmitter::getUserAttributes(Decl *decl) {
  auto lowerArgument = [&](Expr *argument) -> mlir::Attribute {
    if (auto *text = dyn_cast<StringLiteralExpr>(argument))
      return builder.getStringAttr(text->value);
    if (auto *real = dyn_cast<FloatLiteralExpr>(argument))
      return builder.getF64FloatAttr(real->value);
    if (auto integer = getConstant(tryFoldInteger(checker, argument)))
      return getInteger(*integer);
    return builder.getUnitAttr();
  };
  SmallVector<ir::UserAttributeAttr, 0> entries;
  for (Attribute *attribute : decl->modifiers.attributes)
    if (attribute->isUserDefined)
      entries.push_back(ir::UserAttributeAttr::get(
          context, builder.getStringAttr(attribute->name),
          builder.getArrayAttr(
              llvm::map_to_vector(attribute->arguments, lowerArgument))));
  return entries;
}

/// Adds what the built-in attributes of `decl` say, such as `vk::binding`.
void ModuleEmitter::addAttributes(ir::Decorations &decorations, Decl *decl) {
  if (decl->modifiers.attributes.empty())
    return;
  ensureDefinition(checker, decl);
  auto getArgument = [&](StringRef name, unsigned index = 0) {
    Attribute *attribute = decl->findAttribute(name);
    return attribute && index < attribute->values.size() &&
                   attribute->values[index]
               ? dyn_cast<ir::IntegerExprAttr>(lower(attribute->values[index]))
               : nullptr;
  };
  decorations.binding = {
      .index = getArgument("vk::binding"),
      .set = getArgument("vk::binding", 1),
      .pushConstant = isPushConstant(decl),
      .shaderRecord = decl->findAttribute("vk::shader_record") ||
                      decl->findAttribute("shader_record"),
      .constantId = getArgument("vk::constant_id"),
      .inputAttachmentIndex = getArgument("vk::input_attachment_index")};
  decorations.varying.location = getArgument("vk::location");
  decorations.varying.index = getArgument("vk::index");
  decorations.layout.offset = getArgument("vk::offset");
  decorations.layout.writtenRule =
      ir::symbolizeLayoutRule(getWord(decl->findAttribute("__layout")))
          .value_or(ir::LayoutRule::Default);
  for (StringRef name : {"vk::image_format", "format"})
    if (StringRef format = getWord(decl->findAttribute(name)); !format.empty())
      decorations.resource.imageFormat = format;
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (attribute->name == "register")
      addRegister(decorations.binding, attribute);
    else if (attribute->name == "packoffset" && !attribute->arguments.empty())
      decorations.layout.offset = ir::IntegerExprAttr::get(
          context, getPackOffset(attribute->arguments[0]));
  }
}

StringRef ModuleEmitter::getDerivativeMember(VarDecl *field) {
  VarDecl *member = getDifferentialField(checker, field);
  return member ? member->name : StringRef();
}

ir::DecorationsAttr ModuleEmitter::getDecorations(VarDeclBase *variable) {
  if (auto known = variableDecorations.find(variable);
      known != variableDecorations.end())
    return known->second;
  ir::Decorations values;
  addModifiers(values,
               variable->modifiers.mask | getElementModifiers(variable->type));
  addAttributes(values, variable);
  values.userAttributes = getUserAttributes(variable);
  values.uniform = isa<ParamDecl>(variable) && variable->has(Modifier::Uniform);
  values.varying.semantic = variable->semantic;
  values.varying.role = getVaryingRole(variable);
  if (!variable->semantic.empty())
    values.varying.sourceLocation = getLoc(variable->loc);
  if (getStorage(variable) == Storage::Varying) {
    values.varying.stageInput = variable->has(Modifier::In);
    values.varying.stageOutput = variable->has(Modifier::Out);
  }
  if (auto *owner = dyn_cast_if_present<StructDecl>(variable->parent);
      owner && variable->isInstanceMember()) {
    values.derivativeMember = getDerivativeMember(cast<VarDecl>(variable));
    values.noDiff = variable->has(Modifier::NoDiff);
    values.guard =
        owner->builtin == Builtin::Optional && variable->name == "hasValue";
    values.base = variable == owner->baseField;
  }
  return variableDecorations[variable] =
             ir::DecorationsAttr::get(context, values);
}

ir::DecorationsAttr
ModuleEmitter::getResultDecorations(FunctionDecl *function) {
  ir::Decorations values{.varying = {.semantic = function->semantic}};
  addModifiers(values, function->modifiers.mask);
  addAttributes(values, function);
  return ir::DecorationsAttr::get(context, values);
}

/// Whether the differential holds anything but the derivatives of the fields.
bool ModuleEmitter::hasOpaqueDerivative(StructDecl *decl) {
  if (decl->getModule()->isCore)
    return false;
  if (findWitness(checker, decl->selfType, Builtin::IDifferentiablePtrType))
    return true;
  Type *differential = getDifferentialType(checker, decl->selfType);
  if (!differential || differential == decl->selfType)
    return false;
  StructDecl *record = getStructDecl(differential);
  if (!record || record->builtin != Builtin::None)
    return true;
  auto isMapped = [&](VarDecl *field) {
    return !getDerivativeMember(field).empty();
  };
  return llvm::count_if(getStoredFields(decl), isMapped) <
         std::ssize(getStoredFields(record));
}

ir::StructDecorationsAttr
ModuleEmitter::getStructDecorations(StructDecl *decl) {
  if (auto known = structDecorations.find(decl);
      known != structDecorations.end())
    return known->second;
  return structDecorations[decl] = ir::StructDecorationsAttr::get(
             context, {.opaqueDerivative = hasOpaqueDerivative(decl),
                       .userAttributes = getUserAttributes(decl)});
}
