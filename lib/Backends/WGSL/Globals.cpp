// Declares what stands at the top of a WGSL file: its directives and its
// globals.

#include "WGSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Dialect/LateSizes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

std::string WGSL::spellDerivation(StringRef operation,
                                  ArrayRef<std::string> operands, Type type) {
  if (operation == "select")
    return formatv("select({0}, {1}, {2})", operands[2], operands[1],
                   operands[0]);
  Words converted(operands);
  if (operation == "shl" || operation == "shr")
    converted[1] = "u32(" + operands[1] + ")";
  return Language::spellDerivation(operation, converted, type);
}

std::string WGSL::spellBufferSpace(GlobalOp op, BufferType buffer) {
  if (buffer.getKind() != BufferKind::Constant ||
      op.getDecorations().getResource().getTextureBuffer())
    return buffer.getAccess() == Access::Read ? "storage, read"
                                              : "storage, read_write";
  if (!op.getDecorations().getBinding().getPushConstant()) {
    if (buffer.getLayout() != LayoutRule::Std140)
      converter.report(op, "WGSL lays out a constant buffer only by std140");
    return "uniform";
  }
  if (holdsType(buffer.getElementType(), llvm::IsaPred<ArrayType>))
    converter.report(op, "WGSL has no arrays in push constants");
  features.insert("immediate_address_space");
  return "immediate";
}

/// What WGSL lacks of `op`, or an empty string.
static StringRef findMissingInGlobal(GlobalOp op) {
  Type type = op.getType(), resource = getResourceOrSelf(type);
  if (type != resource)
    return "arrays of resources";
  if (op.getDecorations().getResource().getCoherent())
    return "'globallycoherent'";
  if (auto buffer = dyn_cast<BufferType>(type))
    type = buffer.getElementType();
  else if (op.getSpace() == AddressSpace::Workgroup && getLateSize(type))
    type = getElementTypeAt(type, 0);
  if (findLateSize(type))
    return WGSL::lateArrays;
  if (op.getSpace() != AddressSpace::SpecializationConstant)
    return "";
  if (op.getDecorations().getBinding().getConstantId().getKnown() > UINT16_MAX)
    return "specialization constant with an id above 65535";
  auto real = dyn_cast_if_present<FloatAttr>(op.getValueAttr());
  return real && !real.getValue().isFinite()
             ? "specialization constant that is infinite or a NaN"
             : "";
}

void WGSL::declareGlobal(GlobalOp op) {
  if (StringRef missing = findMissingInGlobal(op); !missing.empty())
    return converter.report(op, "WGSL has no " + missing);
  Decorations rest = op.getDecorations().getValues();
  rest.resource.imageFormat = {};
  rest.resource.normalization = {};
  rest.resource.aliased = rest.resource.byteAddress = false;
  refuseMembers(op, rest.resource);

  Words qualifiers;
  BindingAttr binding = op.getDecorations().getBinding();
  auto addNumber = [&](StringRef key, IntegerExprAttr number) {
    if (std::optional<int64_t> known = number.getKnown())
      qualifiers.push_back(formatv("@{0}({1})", key, *known));
  };
  addNumber("group", binding.getSet());
  addNumber("binding", binding.getIndex());
  addNumber("id", binding.getConstantId());

  auto [name, isWritten] = converter.getGlobal(op);
  std::string initializer = converter.getInitializer(op), keyword = "var";
  Type type = op.getType();
  if (auto buffer = dyn_cast<BufferType>(type)) {
    keyword += "<" + spellBufferSpace(op, buffer) + ">";
    type = buffer.getElementType();
    if (buffer.getKind() != BufferKind::Constant)
      type = ArrayType::get(op.getContext(), type, nullptr);
  } else if (op.getSpace() == AddressSpace::SpecializationConstant) {
    keyword = "override";
    spelling.nameSize(op.getSymNameAttr(), name);
  } else if (op.getSpace() == AddressSpace::Workgroup) {
    keyword += "<workgroup>";
  } else if (op.getSpace() == AddressSpace::Private) {
    keyword = isWritten || initializer.empty() ? "var<private>" : "const";
  } else if (op.getSpace() != AddressSpace::Uniform) {
    converter.report(op, "WGSL has no address space '" +
                             stringifyAddressSpace(op.getSpace()) + "'");
  }
  qualifiers.push_back(keyword);
  auto texture = dyn_cast<TextureType>(type);
  spelling.declare(spelling.getDeclarator(qualifiers,
                                          texture
                                              ? spellTexture(op, texture)
                                              : spelling.getType(type).str(),
                                          name),
                   initializer);
}

void WGSL::beginModule(ArrayRef<FuncOp> entries) {
  findDepthTextures();
  for (FuncOp entry : entries) {
    checkStage(entry);
    declareOutputs(entry);
  }
}

/// The directives come last, when they are known.
void WGSL::finishModule() {
  b.setInsertionPointToStart(&converter.output);
  b.setLoc(b.getUnknownLoc());
  auto declare = [&](const char *format, const std::set<StringRef> &names) {
    for (StringRef name : names)
      emitc::VerbatimOp::create(b, formatv(format, name).str());
  };
  declare("enable {0};", spelling.getExtensions());
  declare("requires {0};", features);
  declare("diagnostic(off, {0});", waivedRules);
}
