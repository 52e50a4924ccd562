// Declares the globals, the fields and the signatures of an HLSL file.

#include "HLSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Layout/Heaps.h"
#include "ShaderDialect/Layout/MemoryLayout.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/Workgroups.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

static std::string spellRegister(BindingAttr binding) {
  std::optional<RegisterClass> registerClass = binding.getRegisterClass();
  if (!registerClass)
    return "";
  int64_t space = binding.getRegisterSpace().value_or(0);
  return formatv("register({0}{1}{2})", stringifyRegisterClass(*registerClass),
                 *binding.getRegisterIndex(),
                 space ? ", space" + llvm::itostr(space) : "");
}

/// The qualifiers of an input or an output.
static Words getVaryingQualifiers(Type type, DecorationsAttr decorations) {
  Words qualifiers;
  if (auto location = decorations.getVarying().getLocation().getKnown())
    qualifiers.push_back(formatv("[[vk::location({0})]]", *location));
  addInterpolation(qualifiers, type, decorations, "nointerpolation");
  if (canInterpolate(stripReference(type)))
    addSampling(qualifiers, decorations.getVarying());
  return qualifiers;
}

Attribute HLSL::declareField(FieldAttr field, StringRef name, bool isBlock) {
  DecorationsAttr decorations = field.getDecorations();
  Words qualifiers = getVaryingQualifiers(field.getType(), decorations);
  Majorness order = decorations.getLayout().getMajorness();
  if (order != Majorness::Default && holdsMatrix(field.getType()))
    qualifiers.push_back((stringifyMajorness(order) + "_major").str());
  std::string annotation;
  if (!isBlock)
    annotation = decorations.getVarying().getSemantic();
  else if (auto offset = decorations.getLayout().getOffset().getKnown())
    annotation =
        formatv("packoffset(c{0}.{1})", *offset / 16, "xyzw"[*offset / 4 & 3]);
  return spelling.getDeclarator(qualifiers, spelling.getType(field.getType()),
                                name, annotation);
}

Attribute HLSL::declareParameter(BlockArgument argument, StringRef name,
                                 ParameterAttr source) {
  if (!source || !cast<FuncOp>(argument.getOwner()->getParentOp()).getStage())
    return Language::declareParameter(argument, name, source);
  DecorationsAttr decorations = source.getDecorations();
  Words qualifiers = getVaryingQualifiers(argument.getType(), decorations);
  VaryingRole role = getRole(decorations);
  if (getRoleInfo(role).form == RoleInfo::Form::Implied)
    addDirection(qualifiers, argument, source);
  std::string type =
      spellRole(qualifiers, role, stripReference(argument.getType()));
  return spelling.getDeclarator(qualifiers, type, name,
                                decorations.getVarying().getSemantic());
}

/// Only a `cbuffer` takes `packoffset`, and its fields are globals.
void HLSL::declareCBuffer(GlobalOp op, StructType type, StringRef place) {
  SmallVector<StringRef, 0> &fieldNames = cbufferFields[op.getSymNameAttr()];
  SmallVector<Attribute> fields = spelling.getFields(type, /*isBlock=*/true);
  for (Attribute &field : fields) {
    auto parts = llvm::cast<emitsl::DeclaratorAttr>(field);
    fieldNames.push_back(converter.names.addGlobal(parts.getName()));
    field = emitsl::DeclaratorAttr::get(b.getContext(), parts.getQualifiers(),
                                        parts.getType(), fieldNames.back(),
                                        parts.getAnnotation());
  }
  spelling.declareRecord(
      spelling.getDeclarator(
          {},
          op.getDecorations().getResource().getTextureBuffer() ? "tbuffer"
                                                               : "cbuffer",
          converter.getGlobal(op).name, place),
      fields);
}

void HLSL::declareGlobal(GlobalOp op) {
  DecorationsAttr decorations = op.getDecorations();
  Type type = op.getType();
  if (decorations.getBinding().getRegisterSpace() == heapRegisterSpace)
    return;
  std::string place = spellRegister(decorations.getBinding());
  if (auto buffer = dyn_cast<BufferType>(type);
      buffer && buffer.getKind() == BufferKind::Constant)
    if (auto record = llvm::cast<StructType>(buffer.getElementType());
        placesFields(record, shader::BufferModel::FixedRule))
      return declareCBuffer(op, record, place);

  Words qualifiers;
  std::string spelled = spelling.getType(type).str();
  if (decorations.getResource().getTextureBuffer())
    spelled.replace(0, spelled.find('<'), "TextureBuffer");
  if (decorations.getResource().getCoherent() &&
      (spelled.starts_with("RW") || spelled.starts_with("RasterizerOrdered")))
    qualifiers.push_back("globallycoherent");
  if (op.getSpace() != AddressSpace::Uniform)
    qualifiers.push_back(
        op.getSpace() == AddressSpace::Workgroup ? "groupshared" : "static");
  Attribute value = op.getValueAttr();
  bool hasValue = value && !isa<UndefAttr>(value);
  if (hasValue && !converter.getGlobal(op).isWritten)
    qualifiers.push_back("const");
  if (Normalization range = decorations.getResource().getNormalization();
      range != Normalization::None && isa<TextureType>(getResourceOrSelf(type)))
    spelled.insert(spelled.find('<') + 1,
                   (stringifyNormalization(range) + " ").str());
  spelling.declare(spelling.getDeclarator(qualifiers, spelled,
                                          converter.getGlobal(op).name, place),
                   hasValue ? spelling.getConstant(value, type) : "");
}

static bool isBufferOfHalves(Type type) {
  auto buffer = dyn_cast<BufferType>(getResourceOrSelf(type));
  return buffer && buffer.getKind() != BufferKind::ByteAddress &&
         holdsType(buffer.getElementType(),
                   [](Type part) { return getScalarType(part).isF16(); });
}

/// Keeps the flags of the HLSL compiler from changing the layout of buffers.
void HLSL::beginModule(ArrayRef<FuncOp> entries) {
  isOnlyEntry = llvm::count_if(entries, std::not_fn(isPatchFunction)) == 1;
  findPayloads(entries);
  auto findParameter = [&](bool (*matches)(Type)) -> GlobalOp {
    for (GlobalOp op : converter.input.getOps<GlobalOp>())
      if (op.getSpace() == AddressSpace::Uniform && matches(op.getType()))
        return op;
    return nullptr;
  };
  if (GlobalOp op = findParameter(holdsMatrix))
    spelling.declareDirective(op.getDecorations().getLayout().getMajorness() ==
                                      Majorness::Row
                                  ? "#pragma pack_matrix(row_major)"
                                  : "#pragma pack_matrix(column_major)");
  if (findParameter(isBufferOfHalves))
    for (StringRef line :
         {"#if defined(__hlsl_dx_compiler) && !defined(__HLSL_ENABLE_16_BIT)",
          "#error Without -enable-16bit-types, a half takes four bytes",
          "#endif"})
      spelling.declareDirective(line);
}

ArrayAttr HLSL::getAttributes(FuncOp entry) {
  EntryPointAttr modes = entry.getEntryPoint();
  const StageInfo &stage = getStageInfo(*entry.getStage());
  SmallVector<Attribute> lines;
  auto add = [&](const Twine &text) {
    lines.push_back(b.getStringAttr("[" + text + "]"));
  };
  if (!isOnlyEntry || stage.isRayTracing)
    add("shader(\"" + stage.hlslName + "\")");
  for (StringRef attribute : getPrimitiveAttributes(entry))
    add(attribute);
  if (modes.getEarlyDepthStencil())
    add("earlydepthstencil");
  if (auto size = modes.getWaveSize().getKnown())
    add("WaveSize(" + Twine(*size) + ")");
  if (stage.hasWorkgroup) {
    Words counts;
    for (Attribute count : getThreadCounts(entry))
      counts.push_back(llvm::itostr(
          llvm::cast<IntegerAttr>(count).getValue().getSExtValue()));
    add("numthreads(" + llvm::join(counts, ", ") + ")");
  }
  return b.getArrayAttr(lines);
}

void HLSL::declareFunction(FuncOp function, Operation *converted) {
  using emitsl::EmitSLDialect;
  if (function.getStage() && !isPatchFunction(function))
    converted->setAttr(EmitSLDialect::attributesAttrName,
                       getAttributes(function));
  if (function.getNumResults()) {
    Type result = function.getResultTypes().front();
    DecorationsAttr decorations =
        function.getStage() ? function.getResultDecorations() : nullptr;
    converted->setAttr(EmitSLDialect::declaratorAttrName,
                       spelling.getDeclarator(
                           {},
                           isa<ArrayType>(result) ? getAlias(result)
                                                  : spelling.getType(result),
                           SymbolTable::getSymbolName(converted),
                           decorations.getVarying().getSemantic()));
  }
}
