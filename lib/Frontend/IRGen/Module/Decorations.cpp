// Translates modifiers, attributes and semantics into decorations.

#include "ModuleEmitter.h"

#include "ShaderDialect/Dialect/Decorations.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;
namespace decoration = ir::decoration;

static void addModifierDecorations(mlir::NamedAttrList &list, uint64_t mask,
                                   mlir::Builder &builder) {
  static constexpr std::pair<Modifier, decoration::Key> units[] = {
      {Modifier::NoInterpolation, decoration::noInterpolation},
      {Modifier::NoPerspective, decoration::noPerspective},
      {Modifier::Centroid, decoration::centroid},
      {Modifier::Sample, decoration::sample},
      {Modifier::Precise, decoration::precise},
      {Modifier::GloballyCoherent, decoration::coherent},
      {Modifier::RowMajor, decoration::rowMajor},
      {Modifier::ColumnMajor, decoration::columnMajor}};
  for (auto [modifier, key] : units)
    if (mask & maskOf(modifier))
      list.set(key, builder.getUnitAttr());
  if (mask & (maskOf(Modifier::Unorm) | maskOf(Modifier::Snorm)))
    list.set(decoration::normalized,
             builder.getStringAttr(mask & maskOf(Modifier::Unorm) ? "unorm"
                                                                  : "snorm"));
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
static void addRegister(mlir::NamedAttrList &list, const Attribute *attribute,
                        mlir::Builder &builder) {
  for (unsigned position = 0; position != attribute->arguments.size();
       ++position) {
    StringRef word = getWord(attribute, position);
    StringRef prefix = word.take_while(llvm::isAlpha);
    int64_t number = 0;
    if (word.drop_front(prefix.size()).getAsInteger(10, number))
      continue;
    mlir::Attribute index = builder.getI64IntegerAttr(number);
    if (prefix == "space") {
      list.set(decoration::registerSpace, index);
    } else if (prefix.equals_insensitive("s") &&
               list.get(decoration::registerClass)) {
      list.set(decoration::samplerIndex, index);
    } else {
      if (list.get(decoration::registerClass) == builder.getStringAttr("s"))
        list.set(decoration::samplerIndex, list.get(decoration::registerIndex));
      list.set(decoration::registerClass,
               builder.getStringAttr(prefix.lower()));
      list.set(decoration::registerIndex, index);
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

void ModuleEmitter::addUserAttributes(mlir::NamedAttrList &list, Decl *decl) {
  auto lowerArgument = [&](Expr *argument) -> mlir::Attribute {
    if (auto *text = dyn_cast<StringLiteralExpr>(argument))
      return builder.getStringAttr(text->value);
    if (auto *real = dyn_cast<FloatLiteralExpr>(argument))
      return builder.getF64FloatAttr(real->value);
    if (auto integer = getConstant(tryFoldInteger(checker, argument)))
      return getInteger(*integer);
    return builder.getUnitAttr();
  };
  SmallVector<mlir::Attribute> entries;
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (!attribute->isUserDefined)
      continue;
    SmallVector<mlir::Attribute> entry{builder.getStringAttr(attribute->name)};
    llvm::append_range(entry,
                       llvm::map_range(attribute->arguments, lowerArgument));
    entries.push_back(builder.getArrayAttr(entry));
  }
  if (!entries.empty())
    list.set(decoration::userAttributes, builder.getArrayAttr(entries));
}

void ModuleEmitter::addBindingDecorations(mlir::NamedAttrList &list,
                                          Decl *decl) {
  if (decl->modifiers.attributes.empty())
    return;
  ensureDefinition(checker, decl);
  auto addInteger = [&](StringRef name, unsigned index, decoration::Key key) {
    Attribute *attribute = decl->findAttribute(name);
    if (attribute && index < attribute->values.size() &&
        attribute->values[index])
      list.set(key, lower(attribute->values[index]));
  };
  addInteger("vk::binding", 0, decoration::binding);
  addInteger("vk::binding", 1, decoration::set);
  addInteger("vk::location", 0, decoration::location);
  addInteger("vk::index", 0, decoration::index);
  addInteger("vk::offset", 0, decoration::offset);
  addInteger("vk::constant_id", 0, decoration::constantId);
  addInteger("vk::input_attachment_index", 0, decoration::inputAttachmentIndex);
  if (isPushConstant(decl))
    list.set(decoration::pushConstant, builder.getUnitAttr());
  for (StringRef name : {"vk::image_format", "format"})
    if (StringRef format = getWord(decl->findAttribute(name)); !format.empty())
      list.set(decoration::imageFormat, builder.getStringAttr(format));
  if (StringRef rule = getWord(decl->findAttribute("__layout")); !rule.empty())
    list.set(decoration::writtenLayout, builder.getStringAttr(rule));
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (attribute->name == "register")
      addRegister(list, attribute, builder);
    else if (attribute->name == "packoffset" && !attribute->arguments.empty())
      list.set(decoration::offset,
               getInteger(getPackOffset(attribute->arguments[0])));
  }
}

StringRef ModuleEmitter::getDerivativeMember(VarDecl *field) {

  VarDecl *member = getDifferentialField(checker, field);
  return member ? member->name : StringRef();
}

mlir::DictionaryAttr ModuleEmitter::getDecorations(VarDeclBase *variable) {
  if (mlir::DictionaryAttr known = variableDecorations.lookup(variable))
    return known;
  mlir::NamedAttrList list;
  addModifierDecorations(
      list, variable->modifiers.mask | getElementModifiers(variable->type),
      builder);
  addBindingDecorations(list, variable);
  addUserAttributes(list, variable);
  if (!variable->semantic.empty()) {
    list.set(decoration::semantic, builder.getStringAttr(variable->semantic));
    list.set(decoration::sourceLocation,
             mlir::LocationAttr(getLoc(variable->loc)));
  }
  if (isa<ParamDecl>(variable) && variable->has(Modifier::Uniform))
    list.set(decoration::uniform, builder.getUnitAttr());
  if (getStorage(variable) == Storage::Varying && variable->has(Modifier::In))
    list.set(decoration::stageInput, builder.getUnitAttr());
  if (getStorage(variable) == Storage::Varying && variable->has(Modifier::Out))
    list.set(decoration::stageOutput, builder.getUnitAttr());
  if (auto *owner = dyn_cast_if_present<StructDecl>(variable->parent);
      owner && variable->isInstanceMember()) {
    if (StringRef member = getDerivativeMember(cast<VarDecl>(variable));
        !member.empty())
      list.set(decoration::derivativeMember, builder.getStringAttr(member));
    if (variable->has(Modifier::NoDiff))
      list.set(decoration::noDiff, builder.getUnitAttr());
    if (owner->builtin == Builtin::Optional && variable->name == "hasValue")
      list.set(decoration::guard, builder.getUnitAttr());
    if (variable == owner->baseField)
      list.set(decoration::base, builder.getUnitAttr());
  }
  return variableDecorations[variable] = list.getDictionary(context);
}

mlir::DictionaryAttr
ModuleEmitter::getResultDecorations(FunctionDecl *function) {
  mlir::NamedAttrList list;
  addModifierDecorations(list, function->modifiers.mask, builder);
  addBindingDecorations(list, function);
  if (!function->semantic.empty())
    list.set(decoration::semantic, builder.getStringAttr(function->semantic));
  return list.getDictionary(context);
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

mlir::DictionaryAttr ModuleEmitter::getStructDecorations(StructDecl *decl) {
  if (mlir::DictionaryAttr known = structDecorations.lookup(decl))
    return known;
  mlir::NamedAttrList list;
  addUserAttributes(list, decl);
  if (hasOpaqueDerivative(decl))
    list.set(decoration::opaqueDerivative, builder.getUnitAttr());
  return structDecorations[decl] = list.getDictionary(context);
}
