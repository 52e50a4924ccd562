// Lowers the core library's structs that are marked `__intrinsic_type`.

#include "ModuleEmitter.h"

#include "ShaderDialect/Layout/Heaps.h"

#include "llvm/ADT/StringSwitch.h"

using namespace shader::frontend;

ir::LayoutRule ModuleEmitter::getLayoutRule(const Val *marker) {
  return llvm::StringSwitch<ir::LayoutRule>(
             isa<DeclType>(marker) ? marker->decl->name : "")
      .Case("Std140DataLayout", ir::LayoutRule::Std140)
      .Case("Std430DataLayout", ir::LayoutRule::Std430)
      .Case("ScalarDataLayout", ir::LayoutRule::Scalar)
      .Case("CDataLayout", ir::LayoutRule::C)
      .Default(ir::LayoutRule::Default);
}

mlir::Type ModuleEmitter::buildBuffer(DeclType *type, ir::BufferKind kind,
                                      ir::Access access) {
  ArrayRef<Val *> args = type->operands;
  mlir::Type element =
      args.empty() ? getScalarType(ScalarKind::UInt32) : lowerType(args[0]);
  return ir::BufferType::get(context, kind, access, element,
                             args.size() > 1 ? getLayoutRule(args[1])
                                             : ir::LayoutRule::Default);
}

/// The attribute spells the shape, the access and then any flags.
mlir::Type ModuleEmitter::buildTexture(DeclType *type, Attribute *attribute) {
  auto has = [&](StringRef flag) {
    return llvm::any_of(
        llvm::seq<unsigned>(attribute->arguments.size()),
        [&](unsigned index) { return getWord(attribute, index) == flag; });
  };
  std::optional<ir::TextureShape> shape =
      ir::symbolizeTextureShape(getWord(attribute, 1));
  std::optional<ir::Access> access = ir::symbolizeAccess(getWord(attribute, 2));
  if (!shape || !access)
    return {};
  return ir::TextureType::get(
      context, *shape, *access,
      type->operands.empty() ? builder.getF32Type()
                             : lowerType(type->operands[0]),
      has("arrayed"), has("multisampled"), has("shadow"), has("combined"));
}

mlir::Type ModuleEmitter::buildIntrinsicType(DeclType *type) {
  Attribute *attribute = type->decl->findAttribute("__intrinsic_type");
  StringRef name = getWord(attribute);
  if (name == "sampler")
    return ir::SamplerType::get(context, getWord(attribute, 1) == "comparison");
  if (name == "acceleration_structure")
    return ir::AccelerationStructureType::get(context);
  if (auto kind = ir::symbolizeRayObjectKind(getWord(attribute, 1));
      kind && name == "ray_object")
    return ir::RayObjectType::get(context, *kind);
  // A stream is a place that holds the next vertex.
  if ((name == "underlying" || name == "stream") && !type->operands.empty())
    return lowerType(type->operands[0]);
  if (name == "patch" && type->operands.size() == 2)
    return ir::ArrayType::get(context, lowerType(type->operands[0]),
                              lower(type->operands[1]));
  // The target decides what a handle is.
  if (name == "handle")
    return ir::ComputedType::get(
        context,
        apply("handle", mlir::TypeAttr::get(lowerType(type->operands[0]))));
  // The last argument says whether it exists; if not, it is an empty struct.
  if (ArrayRef<Val *> args = type->operands;
      name == "cooperative_matrix" && args.size() == 5) {
    auto matrix = ir::CooperativeMatrixType::get(context, lowerType(args[0]),
                                                 lower(args[1]), lower(args[2]),
                                                 lower(args[3]));
    auto nothing = ir::StructType::get(builder.getStringAttr("Nothing"), {});
    return ir::ComputedType::get(
        context, apply("select", {lower(args[4]), mlir::TypeAttr::get(matrix),
                                  mlir::TypeAttr::get(nothing)}));
  }
  if (name == "dynamic")
    return ir::BufferType::get(
        context, ir::BufferKind::Structured, ir::Access::Read,
        ir::StructType::get(
            builder.getStringAttr(ir::dynamicResourceName),
            ir::FieldAttr::get(builder.getStringAttr("word"),
                               getScalarType(ScalarKind::UInt32))),
        ir::LayoutRule::Default);
  if (name == "scalar")
    return llvm::StringSwitch<mlir::Type>(getWord(attribute, 1))
        .Case("bf16", builder.getBF16Type())
        .Case("f8E5M2", builder.getType<mlir::Float8E5M2Type>())
        .Default(builder.getType<mlir::Float8E4M3FNType>());
  if (name == "texture")
    if (mlir::Type texture = buildTexture(type, attribute))
      return texture;
  std::optional<ir::BufferKind> kind =
      ir::symbolizeBufferKind(getWord(attribute, 1));
  std::optional<ir::Access> access = ir::symbolizeAccess(getWord(attribute, 2));
  if (name == "buffer" && kind && access)
    return buildBuffer(type, *kind, *access);
  reportUnsupported("the type '" + type->str() + "'");
  return builder.getI1Type();
}
