// The parts of a scope's parameters that become globals of their own.

#include "ParameterTree.h"

#include "../Editing.h"

using namespace mlir;
using namespace mlir::slangir;

/// Overwrites `inherited` unless `own` is absent.
template <typename T>
static void inherit(T &inherited, T own) {
  if (own != T())
    inherited = own;
}

ParameterNode::ParameterNode(const Module &module, const ScopeLayout &scope,
                             StringRef blockName, Location location)
    : layout(&scope.parameters), location(location), module(module),
      scope(&scope), name(blockName) {
  for (auto [index, slot] : llvm::enumerate(slots))
    slot.kind = static_cast<SlotKind>(index);
}

ParameterNode::ParameterNode(const ParameterNode &parent,
                             const TypeLayout *layout)
    : layout(layout), location(parent.location), module(parent.module),
      name(parent.name), decorations(parent.decorations), slots(parent.slots),
      dimensions(parent.dimensions), onlySize(parent.onlySize) {}

void ParameterNode::advance(const VariableLayout &variable) {
  for (Slot offset : variable.slots) {
    // An array of structs is a struct of arrays, each of which takes a
    // register for every element.
    int64_t scale = 1;
    if (module.options.usesRegisters())
      for (int64_t size : dimensions)
        scale *= std::max<int64_t>(size, 1);
    getSlot(offset.kind).index += offset.index * scale;
    getSlot(offset.kind).space += offset.space;
  }
  if (variable.find(SlotKind::Space))
    for (auto [kind, count] : variable.type->usage)
      if (count == SlotCount::unbounded)
        getSlot(kind) = {kind, 0, getSlot(SlotKind::Space).index};
  ResourceAttr resource = variable.decorations.getResource();
  inherit(decorations.resource.coherent, resource.getCoherent());
  inherit(decorations.resource.imageFormat, resource.getImageFormat());
  inherit(decorations.resource.normalization, resource.getNormalization());
  MemoryLayoutAttr memory = variable.decorations.getLayout();
  inherit(decorations.layout.majorness, memory.getMajorness());
  inherit(decorations.layout.writtenRule, memory.getWrittenRule());
}

static bool ownsSpace(const TypeLayout &group) {
  return !group.container.empty() &&
         group.container.back().kind == SlotKind::Space;
}

ParameterNode &ParameterNode::getChild(int64_t index) {
  std::unique_ptr<ParameterNode> &child = children[index];
  if (child)
    return *child;
  if (auto array = dyn_cast<ArrayType>(layout->type)) {
    child.reset(new ParameterNode(*this, layout->element));
    child->dimensions.push_back(getElementCount(array).value_or(0));
    child->onlySize = dimensions.empty() ? array.getSizeAttr() : nullptr;
  } else if (layout->contents.type) {
    child.reset(new ParameterNode(*this, layout->contents.type));
    if (ownsSpace(*layout))
      for (Slot &slot : child->slots)
        if (isBindable(slot.kind))
          slot = {slot.kind, 0, getSlot(SlotKind::Space).index};
    child->advance(layout->contents);
  } else {
    const VariableLayout &field = layout->fields[index];
    child.reset(new ParameterNode(*this, field.type));
    bool isQualified = !scope || name != "globalParams";
    child->name = (isQualified ? name + "." : "") + field.name.str();
    child->advance(field);
  }
  return *child;
}

/// The type of the bytes of `layout`. A resource leaves an empty struct behind,
/// so that fields keep their numbers.
static Type getDataType(const TypeLayout &layout) {
  MLIRContext *context = layout.type.getContext();
  if (layout.isPlainData)
    return layout.type;
  if (layout.extent.isEmpty())
    return StructType::get(StringAttr::get(context), {});
  if (auto array = dyn_cast<ArrayType>(layout.type))
    return ArrayType::get(context, getDataType(*layout.element),
                          array.getSizeAttr());
  auto fields =
      llvm::map_to_vector(layout.fields, [&](const VariableLayout &field) {
        return FieldAttr::get(context, field.name, getDataType(*field.type),
                              field.decorations);
      });
  return cast<StructType>(layout.type).withFields(fields);
}

bool ParameterNode::wrapsContents() const {
  return !scope && !isa<StructType>(layout->contents.type->type);
}

Slot ParameterNode::getOwnSlot() {
  if (scope)
    return *scope->block;
  if (layout->container.empty())
    return getSlot(layout->usage.front().kind);
  SlotKind kind = layout->container.front().kind;
  return ownsSpace(*layout) ? Slot{kind, 0, getSlot(SlotKind::Space).index}
                            : getSlot(kind);
}

Type ParameterNode::getResourceType() {
  MLIRContext *context = location.getContext();
  if (scope)
    return BufferType::get(context, BufferKind::Constant, Access::Read,
                           getDataType(*layout), scope->rule);
  auto buffer = dyn_cast<BufferType>(layout->type);
  if (!buffer)
    return layout->type;
  LayoutRule rule = getLayoutRule(buffer, module.options,
                                  getOwnSlot().kind == SlotKind::PushConstant);
  if (!isParameterGroup(buffer))
    return BufferType::get(context, buffer.getKind(), buffer.getAccess(),
                           buffer.getElementType(), rule);
  Type data = getDataType(*layout->contents.type);
  if (wrapsContents())
    data = StructType::get(
        StringAttr::get(context, name + ".Block"),
        FieldAttr::get(StringAttr::get(context, "value"), data, decorations));
  return BufferType::get(context, BufferKind::Constant, Access::Read, data,
                         rule);
}

static StringRef chooseImageFormat(TextureType texture, DecorationsAttr written,
                                   const shader::LayoutOptions &options) {
  StringRef format = getImageFormat(texture, written);
  if (!options.target->needsImageFormats) {
    if (!options.infersImageFormats &&
        written.getResource().getImageFormat().empty())
      return "";
    // Vulkan has images in `bgra8`, but no way for a shader to name it.
    return format == "bgra8" ? "" : format;
  }
  if (!format.empty() ||
      written.getResource().getNormalization() != Normalization::None)
    return format;
  Type texel = texture.getElementType();
  return getExactFormat(getElementCount(texel) == 3
                            ? VecType::get(getScalarType(texel), 4)
                            : texel);
}

Decorations ParameterNode::getDecorations(Type type) {
  MLIRContext *context = type.getContext();
  auto written = DecorationsAttr::get(context, decorations);
  Decorations result{
      .resource = {.normalization = decorations.resource.normalization,
                   .coherent = decorations.resource.coherent},
      .layout = {.writtenRule = decorations.layout.writtenRule}};
  Slot slot = getOwnSlot();
  if (slot.kind == SlotKind::PushConstant)
    result.binding = {.pushConstant = true};
  else if (slot.kind == SlotKind::ShaderRecord)
    result.binding = {.shaderRecord = true};
  else if (!module.options.usesRegisters())
    result.binding = {.index = IntegerExprAttr::get(context, slot.index),
                      .set = IntegerExprAttr::get(context, slot.space)};
  else
    result.binding = {.registerClass = static_cast<RegisterClass>(slot.kind),
                      .registerIndex = slot.index,
                      .registerSpace = slot.space};

  if (auto buffer = dyn_cast<BufferType>(type)) {
    // What is written does not reach into a struct, whose fields have their
    // own.
    Type element = buffer.getElementType();
    while (auto array = dyn_cast<ArrayType>(element))
      element = array.getElementType();
    bool rowMajor =
        MemoryLayout(LayoutRule::Scalar, module.options.rowMajor)
            .isRowMajor(isa<MatrixType>(element) ? written : nullptr);
    result.layout.majorness = getMajorness(rowMajor);
    auto source = dyn_cast_if_present<BufferType>(layout->type);
    result.resource.textureBuffer =
        source && source.getKind() == BufferKind::Texture;
  }
  if (auto texture = dyn_cast<TextureType>(type)) {
    if (texture.getAccess() != Access::Read)
      result.resource.imageFormat =
          chooseImageFormat(texture, written, module.options);
    // Where the two share one numbering, the sampler follows its texture.
    if (texture.getCombined() && layout->usage.size() > 1)
      result.binding.samplerIndex = getSlot(layout->usage[1].kind).index;
    if (layout->count(SlotKind::InputAttachment))
      result.binding.inputAttachmentIndex = IntegerExprAttr::get(
          context, getSlot(SlotKind::InputAttachment).index);
  }
  return result;
}

GlobalOp ParameterNode::getGlobal() {
  if (global)
    return global;
  Type type = getResourceType();
  Decorations own = getDecorations(type);
  if (!dimensions.empty()) {
    int64_t size = llvm::product_of(dimensions);
    type = size ? ArrayType::get(type, size)
                : ArrayType::get(type.getContext(), type, onlySize);
  }
  return global = addGlobal(module.symbols, module.position, location, name,
                            AddressSpace::Uniform, type, own);
}
