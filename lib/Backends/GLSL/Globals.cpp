// Declares what stands at the top of a GLSL file: its version, its extensions,
// the entry point's modes and the globals.

#include "GLSL.h"

#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/Workgroups.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using llvm::formatv;

/// Adds `key = number`, if there is a number.
static void addNumber(Words &layout, StringRef key, IntegerExprAttr number) {
  if (std::optional<int64_t> known = number.getKnown())
    layout.push_back(formatv("{0} = {1}", key, *known));
}

static void addLayout(Words &qualifiers, ArrayRef<std::string> items) {
  if (!items.empty())
    qualifiers.push_back("layout(" + llvm::join(items, ", ") + ")");
}

static StringRef getLayoutName(LayoutRule rule) {
  if (rule == LayoutRule::Std140)
    return "std140";
  return rule == LayoutRule::Std430 ? "std430" : "scalar";
}

Attribute GLSL::declareField(FieldAttr field, StringRef name, bool isBlock) {
  Words layout, qualifiers;
  if (isBlock)
    addNumber(layout, "offset", field.getDecorations().getLayout().getOffset());
  addLayout(qualifiers, layout);
  return spelling.getDeclarator(qualifiers, spelling.getType(field.getType()),
                                name);
}

/// The block through which an address reaches a `pointee`.
StringRef GLSL::getPointerBlock(Type pointee) {
  StringRef &name = pointerBlocks[pointee];
  if (!name.empty())
    return name;
  spelling.requireExtension("GL_EXT_buffer_reference");
  spelling.requireExtension("GL_EXT_scalar_block_layout");
  name =
      converter.names.addGlobal((spelling.getType(pointee) + "_pointer").str());
  Words qualifiers;
  addLayout(qualifiers,
            {"buffer_reference", "scalar",
             formatv("buffer_reference_align = {0}",
                     llvm::divideCeil(
                         getScalarType(pointee).getIntOrFloatBitWidth(), 8))});
  spelling.declareRecord(
      spelling.getDeclarator(qualifiers, "buffer", name),
      spelling.getDeclarator({}, spelling.getType(pointee), "value"));
  return name;
}

void GLSL::declareBuffer(GlobalOp op, BufferType type, Words layout) {
  DecorationsAttr decorations = op.getDecorations();
  bool isConstant = type.getKind() == BufferKind::Constant;
  bool isPushed = decorations.getBinding().getPushConstant();
  bool isRecord = decorations.getBinding().getShaderRecord();
  bool isUniform =
      isConstant && !isRecord && !decorations.getResource().getTextureBuffer();
  StringRef rule = getLayoutName(type.getLayout());
  if (rule == "scalar" || (rule == "std430" && isUniform && !isPushed))
    spelling.requireExtension("GL_EXT_scalar_block_layout");
  layout.insert(layout.begin(), rule.str());
  if (isPushed)
    layout.push_back("push_constant");
  if (isRecord)
    layout.push_back("shaderRecordEXT");
  // GLSL calls our rows columns, and stores by those unless told otherwise.
  Type element = type.getElementType();
  if (holdsMatrix(element) &&
      decorations.getLayout().getMajorness() != Majorness::Row)
    layout.push_back("row_major");

  Words qualifiers;
  addLayout(qualifiers, layout);
  if (decorations.getResource().getCoherent())
    qualifiers.push_back("coherent");
  if (!isUniform && !isRecord && type.getAccess() == Access::Read)
    qualifiers.push_back("readonly");
  SmallVector<Attribute> fields;
  if (isConstant)
    fields =
        spelling.getFields(llvm::cast<StructType>(element), /*isBlock=*/true);
  else
    fields.push_back(spelling.getDeclarator(
        {}, spelling.getType(ArrayType::get(op.getContext(), element, nullptr)),
        "data"));

  StringRef name = converter.getGlobal(op).name;
  auto array = dyn_cast<ArrayType>(op.getType());
  StringRef suffix = decorations.getResource().getByteAddress()
                         ? "_ByteAddressBuffer"
                         : "_block";
  spelling.declareRecord(
      spelling.getDeclarator(qualifiers, isUniform ? "uniform" : "buffer",
                             converter.names.addGlobal((name + suffix).str())),
      fields, array ? spelling.spellArray(name, array) : name.str());
}

void GLSL::declareVarying(GlobalOp op) {
  VaryingAttr varying = op.getDecorations().getVarying();
  StringRef builtin = varying.getBuiltin();
  bool isInput = op.getSpace() == AddressSpace::Input;
  bool isFragment = entry && getStageInfo(*entry.getStage()).shadesPixels;
  if (isFragment && !isInput && holdsMatrix(op.getType()))
    converter.refuse(op,
                     "a fragment shader's output cannot be a matrix in GLSL");
  Words layout, qualifiers;
  spelling.requireExtension(varying.getExtension());
  addNumber(layout, "location", varying.getLocation());
  addNumber(layout, "index", varying.getIndex());
  if (builtin == "FragDepth" && entry) {
    DepthReplacing depth = entry.getEntryPoint().getDepthReplacing();
    if (depth == DepthReplacing::Greater || depth == DepthReplacing::Less)
      layout.push_back(("depth_" + stringifyDepthReplacing(depth)).str());
  }
  // A built-in is declared again only to give it a size or a layout.
  bool isArrayed = isArrayedGlobal(varying.getRole());
  if (!builtin.empty() && layout.empty() &&
      (isArrayed || !builtin.ends_with("Distance")))
    return;
  addLayout(qualifiers, layout);
  if (varying.getRole() == VaryingRole::PatchConstant)
    qualifiers.push_back("patch");
  if (varying.getRole() == VaryingRole::Primitives)
    qualifiers.push_back("perprimitiveEXT");
  if (varying.getPerVertex()) {
    spelling.requireExtension("GL_EXT_fragment_shader_barycentric");
    qualifiers.push_back("pervertexEXT");
  } else {
    addInterpolation(qualifiers, op.getType(), op.getDecorations(), "flat");
    addSampling(qualifiers, varying);
    if (isInput && isFragment && !canInterpolate(op.getType()) &&
        !llvm::is_contained(qualifiers, "flat"))
      qualifiers.push_back("flat");
  }
  qualifiers.push_back(isInput ? "in" : "out");
  // The stage gives the size of an array over vertices.
  Type type = op.getType();
  if (isArrayed)
    type = ArrayType::get(op.getContext(), getElementTypeAt(type, 0), nullptr);
  spelling.declare(spelling.getDeclarator(qualifiers, spelling.getType(type),
                                          converter.getGlobal(op).name));
}

void GLSL::declareGlobal(GlobalOp op) {
  if (op.getSpace() == AddressSpace::Input ||
      op.getSpace() == AddressSpace::Output)
    return declareVarying(op);
  if (isRayDataSpace(op.getSpace()))
    return declareRayData(op);
  DecorationsAttr decorations = op.getDecorations();
  Type type = op.getType(), resource = getResourceOrSelf(type);
  if (type != resource && !llvm::cast<ArrayType>(type).isSized())
    spelling.requireExtension("GL_EXT_nonuniform_qualifier");
  Words layout, qualifiers;
  BindingAttr binding = decorations.getBinding();
  addNumber(layout, "input_attachment_index",
            binding.getInputAttachmentIndex());
  addNumber(layout, "set", binding.getSet());
  addNumber(layout, "binding", binding.getIndex());
  addNumber(layout, "constant_id", binding.getConstantId());
  if (auto buffer = dyn_cast<BufferType>(resource))
    return declareBuffer(op, buffer, layout);

  auto texture = dyn_cast<TextureType>(resource);
  Access access = texture ? texture.getAccess() : Access::Read;
  StringRef format = decorations.getResource().getImageFormat();
  if (access != Access::Read && !format.empty())
    layout.push_back(format.str());
  else if (access != Access::Read && access != Access::Write)
    spelling.requireExtension("GL_EXT_shader_image_load_formatted");
  addLayout(qualifiers, layout);
  if (access != Access::Read && decorations.getResource().getCoherent())
    qualifiers.push_back("coherent");
  if (access == Access::Write)
    qualifiers.push_back("writeonly");

  std::string initializer = converter.getInitializer(op);
  if (op.getSpace() == AddressSpace::SpecializationConstant) {
    qualifiers.push_back("const");
    spelling.nameSize(op.getSymNameAttr(), converter.getGlobal(op).name);
  } else if (getRole(decorations) == VaryingRole::Payload) {
    qualifiers.push_back("taskPayloadSharedEXT");
  } else if (op.getSpace() != AddressSpace::Private) {
    qualifiers.push_back(isResource(resource) ? "uniform" : "shared");
  } else if (!initializer.empty() && !converter.getGlobal(op).isWritten) {
    qualifiers.push_back("const");
  }
  spelling.declare(spelling.getDeclarator(qualifiers, spelling.getType(type),
                                          converter.getGlobal(op).name),
                   initializer);
}

/// Declares how the invocations that take derivatives together are grouped.
void GLSL::declareNeighbours() {
  EntryPointAttr modes = entry.getEntryPoint();
  auto declareMode = [&](StringRef extension, StringRef mode) {
    spelling.requireExtension(extension);
    spelling.declareDirective("layout(" + mode + ") in;");
  };
  if (getStageInfo(*entry.getStage()).shadesPixels) {
    if (modes.getQuadDerivatives())
      declareMode("GL_EXT_shader_quad_control", "quad_derivatives");
    if (modes.getRequireFullQuads())
      declareMode("GL_EXT_shader_quad_control", "full_quads");
    return;
  }
  auto findUse = [](Operation *op) {
    return WalkResult(failure(needsNeighbours(op)));
  };
  if (modes.getDerivativeGroup() != DerivativeGroup::Default ||
      converter.input.walk(findUse).wasInterrupted())
    declareMode("GL_NV_compute_shader_derivatives",
                hasLinearDerivatives(entry) ? "derivative_group_linearNV"
                                            : "derivative_group_quadsNV");
}

void GLSL::declareFunction(FuncOp function, Operation *converted) {
  if (!function.getEntryPoint().getMaximallyReconverges())
    return;
  spelling.requireExtension("GL_EXT_maximal_reconvergence");
  converted->setAttr(emitsl::EmitSLDialect::attributesAttrName,
                     b.getStrArrayAttr({"[[maximally_reconverges]]"}));
}

void GLSL::beginModule(ArrayRef<FuncOp> entries) {
  if (entries.empty())
    return;
  entry = entries.front();
  if (getStageInfo(*entry.getStage()).isRayTracing)
    spelling.requireExtension("GL_EXT_ray_tracing");
  if (entry.getEntryPoint().getEarlyDepthStencil())
    spelling.declareDirective("layout(early_fragment_tests) in;");
  declarePrimitiveModes();
  if (!getStageInfo(*entry.getStage()).hasWorkgroup)
    return declareNeighbours();
  Words layout;
  for (auto [axis, given] :
       llvm::zip(StringRef("xyz"), getThreadCounts(entry))) {
    Attribute count = given;
    if (auto symbol = dyn_cast<FlatSymbolRefAttr>(given)) {
      auto global = converter.symbols.lookup<GlobalOp>(symbol.getAttr());
      if (auto id =
              global.getDecorations().getBinding().getConstantId().getKnown())
        layout.push_back(formatv("local_size_{0}_id = {1}", axis, *id));
      else if (getDerivation(global))
        converter.refuse(entry, "in GLSL, a thread count cannot be an "
                                "expression of a specialization constant");
      count = global.getValueAttr();
    }
    if (auto known = dyn_cast_if_present<IntegerAttr>(count))
      layout.push_back(formatv("local_size_{0} = {1}", axis,
                               known.getValue().getSExtValue()));
  }
  spelling.declareDirective("layout(" + llvm::join(layout, ", ") + ") in;");
  declareNeighbours();
}

/// The header comes last, when the extensions are known.
void GLSL::finishModule() {
  b.setInsertionPointToStart(&converter.output);
  b.setLoc(b.getUnknownLoc());
  bool tracesRays = llvm::any_of(spelling.getExtensions(), [](StringRef name) {
    return name.starts_with("GL_EXT_ray_");
  });
  emitc::VerbatimOp::create(b, tracesRays ? "#version 460" : "#version 450");
  for (StringRef extension : spelling.getExtensions())
    emitc::VerbatimOp::create(b,
                              ("#extension " + extension + " : require").str());
}
