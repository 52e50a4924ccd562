// The layouts and the built-in arrays of geometry, tessellation and mesh
// shaders.

#include "GLSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Layout/Roles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

void GLSL::declarePrimitiveModes() {
  // Each is in the order of its enumeration.
  static constexpr StringLiteral
      lists[] = {"",          "points",          "lines",
                 "triangles", "lines_adjacency", "triangles_adjacency"},
      strips[] = {"", "points", "line_strip", "triangle_strip"},
      windings[] = {"", "point_mode", "", "", "", "", "cw", "ccw"},
      domains[] = {"", "triangles", "quads", "isolines"},
      spacings[] = {"equal_spacing", "equal_spacing", "fractional_even_spacing",
                    "fractional_odd_spacing"};
  const StageInfo &stage = getStageInfo(*entry.getStage());
  PrimitiveModesAttr modes = getPrimitiveModes(entry);
  Words in, out;
  auto addWord = [](Words &layout, ArrayRef<StringLiteral> words, auto choice) {
    if (size_t index = llvm::to_underlying(choice);
        index < words.size() && !words[index].empty())
      layout.push_back(words[index].str());
  };
  auto addCount = [](Words &layout, StringRef key, IntegerExprAttr count) {
    if (std::optional<int64_t> known = count.getKnown())
      layout.push_back(llvm::formatv("{0} = {1}", key, *known));
  };

  if (stage.buildsMeshes || stage.launchesMeshes)
    spelling.requireExtension("GL_EXT_mesh_shader");
  if (stage.buildsMeshes)
    addWord(out, lists, modes.getOutput());
  if (stage.hasStreams) {
    addWord(in, lists, modes.getInput());
    addCount(in, "invocations", modes.getInstances());
    addWord(out, strips, modes.getOutput());
  }
  // In GLSL, only the second stage can configure the tessellator.
  if (stage.tessellates && !stage.writesPatches) {
    addWord(in, domains, modes.getDomain());
    addWord(in, spacings, modes.getPartitioning());
    addWord(in, windings, modes.getOutput());
  }
  addCount(out, stage.writesPatches ? "vertices" : "max_vertices",
           modes.getVertices());
  addCount(out, "max_primitives", modes.getPrimitives());
  if (!in.empty())
    spelling.declareDirective("layout(" + llvm::join(in, ", ") + ") in;");
  if (!out.empty())
    spelling.declareDirective("layout(" + llvm::join(out, ", ") + ") out;");
}

/// The array of blocks whose members are the built-ins that have `role`.
static StringRef getBuiltInBlocks(VaryingRole role) {
  switch (role) {
  case VaryingRole::ControlPoint:
    return "gl_out";
  case VaryingRole::Vertices:
    return "gl_MeshVerticesEXT";
  case VaryingRole::Primitives:
    return "gl_MeshPrimitivesEXT";
  default:
    return "gl_in";
  }
}

Value GLSL::getVertexPlace(AccessOp op) {
  auto ref = op.getBase().getDefiningOp<GlobalRefOp>();
  if (!ref || !llvm::is_contained({AddressSpace::Input, AddressSpace::Output},
                                  ref.getSpace()))
    return {};
  auto global =
      converter.symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr());
  VaryingAttr varying = global.getDecorations().getVarying();
  VaryingRole role = varying.getRole();
  if (!isArrayedGlobal(role) || role == VaryingRole::Indices)
    return {};

  Path path = op.getPath();
  Type element = getElementTypeAt(global.getType(), 0);
  Type type = b.getPlaceType(element);
  StringRef name = converter.getGlobal(global).name;
  bool isBuiltIn = !varying.getBuiltin().empty();
  Value place = emitsl::NameOp::create(
      b, type, isBuiltIn ? getBuiltInBlocks(role) : name);
  // An invocation writes its own control point, and must say so in these words.
  if (role == VaryingRole::ControlPoint &&
      llvm::any_of(op->getUsers(), llvm::IsaPred<StoreOp>))
    place = emitsl::IndexOp::create(
        b, type, place,
        b.literal(b.getIntegerType(32, /*isSigned=*/true), "gl_InvocationID"));
  else
    place = converter.getPart(place, global.getType(), path.front());
  if (isBuiltIn)
    place = emitsl::MemberOp::create(b, type, place, name);
  return converter.getPart(place, element, PathRef(path).drop_front());
}
