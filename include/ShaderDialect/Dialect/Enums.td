// The enumerations that slangir's ops, types and attributes take.

#ifndef SHADERDIALECT_DIALECT_ENUMS_TD
#define SHADERDIALECT_DIALECT_ENUMS_TD

include "ShaderDialect/Dialect/Dialect.td"
include "mlir/IR/EnumAttr.td"

// Each case is a pair of its C++ name and its keyword.
class SlangIR_Enum<string name, string summary, list<list<string>> cases>
    : I32Enum<name, summary, !foreach(index, !range(cases),
        I32EnumCase<cases[index][0], index, cases[index][1]>)> {
  let cppNamespace = "::mlir::slangir";
}

class SlangIR_EnumAttr<EnumInfo info, string mnemonic>
    : EnumAttr<SlangIR_Dialect, info, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

// For ops whose syntax spells the case as a bare keyword. It prints a space of
// its own, so a format puts `` before it.
class SlangIR_KeywordAttr<EnumInfo info, string mnemonic>
    : EnumAttr<SlangIR_Dialect, info, mnemonic>;

def Direction : SlangIR_Enum<"Direction", "how an argument is passed", [
  ["In", "in"], ["Out", "out"], ["InOut", "inout"], ["Ref", "ref"]]>;

def Phase : SlangIR_Enum<"Phase", "how far the pipelines have taken a module", [
  ["Imported", "imported"], ["Specialized", "specialized"],
  ["Differentiated", "differentiated"]]>;
def PhaseAttr : SlangIR_EnumAttr<Phase, "phase">;

def AddressSpace : SlangIR_Enum<"AddressSpace", "kind of memory", [
  ["Function", "function"], ["Private", "private"], ["Workgroup", "workgroup"],
  ["Uniform", "uniform"], ["Storage", "storage"], ["Device", "device"],
  ["Image", "image"], ["PushConstant", "push_constant"],
  ["SpecializationConstant", "specialization_constant"],
  ["Input", "input"], ["Output", "output"],
  ["RayPayload", "ray_payload"], ["IncomingRayPayload", "incoming_ray_payload"],
  ["CallableData", "callable_data"],
  ["IncomingCallableData", "incoming_callable_data"],
  ["HitAttribute", "hit_attribute"],
  ["HitObjectAttribute", "hit_object_attribute"],
  ["HitObjectAttributeNV", "hit_object_attribute_nv"]]>;
def AddressSpaceAttr : SlangIR_KeywordAttr<AddressSpace, "address_space">;

def BufferKind : SlangIR_Enum<"BufferKind", "kind of buffer", [
  ["Structured", "structured"], ["ByteAddress", "byte_address"],
  ["Constant", "constant"], ["ParameterBlock", "parameter_block"],
  ["Texture", "texture"]]>;

def Access : SlangIR_Enum<"Access", "what a shader may do with a resource", [
  ["Read", "read"], ["ReadWrite", "read_write"], ["Write", "write"],
  ["RasterOrdered", "raster_ordered"]]>;

def LayoutRule : SlangIR_Enum<"LayoutRule", "memory layout rule", [
  ["Default", "default"], ["Std140", "std140"], ["Std430", "std430"],
  ["Scalar", "scalar"], ["C", "c"], ["D3DConstant", "d3d_constant"],
  ["CUDA", "cuda"]]>;

def Majorness : SlangIR_Enum<"Majorness", "order of a matrix in memory", [
  ["Default", "default"], ["Row", "row"], ["Column", "column"]]>;

def RegisterClass : SlangIR_Enum<"RegisterClass", "class of an HLSL register", [
  ["ConstantBuffer", "b"], ["ShaderResource", "t"], ["UnorderedAccess", "u"],
  ["Sampler", "s"]]>;

def Normalization : SlangIR_Enum<"Normalization", "range of a texel", [
  ["None", "none"], ["Unorm", "unorm"], ["Snorm", "snorm"]]>;

def Interpolation : I32BitEnum<"Interpolation", "interpolation of a varying", [
  I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"Flat", 0, "flat">,
  I32BitEnumCaseBit<"NoPerspective", 1, "noperspective">,
  I32BitEnumCaseBit<"Centroid", 2, "centroid">,
  I32BitEnumCaseBit<"Sample", 3, "sample">]> {
  let cppNamespace = "::mlir::slangir";
}

def DerivativeGroup : SlangIR_Enum<"DerivativeGroup", "grouping of threads", [
  ["Default", "default"], ["Quad", "quad"], ["Linear", "linear"]]>;

def DepthReplacing : SlangIR_Enum<"DepthReplacing", "bound on a written depth", [
  ["None", "none"], ["Any", "any"], ["Greater", "greater"], ["Less", "less"]]>;

// Layout/Roles.h says what each of these means.
def VaryingRole : SlangIR_Enum<"VaryingRole", "what a varying is to its stage", [
  ["None", "none"], ["Point", "point"], ["Line", "line"], ["Triangle", "triangle"],
  ["LineAdj", "lineadj"], ["TriangleAdj", "triangleadj"],
  ["PointStream", "point_stream"], ["LineStream", "line_stream"],
  ["TriangleStream", "triangle_stream"], ["InputPatch", "input_patch"],
  ["OutputPatch", "output_patch"], ["ControlPoint", "control_point"],
  ["PatchConstant", "patch_constant"], ["Vertices", "vertices"],
  ["Indices", "indices"], ["Primitives", "primitives"], ["Payload", "payload"]]>;

def Topology : SlangIR_Enum<"Topology", "kind of primitive", [
  ["None", "none"], ["Point", "point"], ["Line", "line"], ["Triangle", "triangle"],
  ["LineAdj", "lineadj"], ["TriangleAdj", "triangleadj"],
  ["Clockwise", "triangle_cw"], ["CounterClockwise", "triangle_ccw"]]>;

def PatchDomain : SlangIR_Enum<"PatchDomain", "what the tessellator divides", [
  ["None", "none"], ["Triangle", "tri"], ["Quad", "quad"], ["Isoline", "isoline"]]>;

def Partitioning : SlangIR_Enum<"Partitioning", "spacing of the tessellator", [
  ["None", "none"], ["Integer", "integer"], ["FractionalEven", "fractional_even"],
  ["FractionalOdd", "fractional_odd"], ["PowerOfTwo", "pow2"]]>;

def StructKind : SlangIR_Enum<"StructKind", "what a struct stands for", [
  ["Plain", "plain"], ["TaggedUnion", "tagged_union"], ["Enum", "enum"],
  ["Pack", "pack"], ["CBuffer", "cbuffer"]]>;

def TextureShape : SlangIR_Enum<"TextureShape", "dimensions of a texture", [
  ["Dim1D", "dim1d"], ["Dim2D", "dim2d"], ["Dim3D", "dim3d"], ["Cube", "cube"],
  ["Buffer", "buffer"], ["Subpass", "subpass"]]>;

def RayObjectKind : SlangIR_Enum<"RayObjectKind", "kind of ray object", [
  ["Query", "query"], ["Hit", "hit"], ["HitNV", "hit_nv"]]>;

def Predicate : SlangIR_Enum<"Predicate", "comparison", [
  ["Equal", "eq"], ["NotEqual", "ne"], ["Less", "lt"], ["LessEqual", "le"],
  ["Greater", "gt"], ["GreaterEqual", "ge"]]>;
def PredicateAttr : SlangIR_KeywordAttr<Predicate, "predicate">;

def AtomicKind : SlangIR_Enum<"AtomicKind", "atomic operation", [
  ["Load", "load"], ["Store", "store"], ["Exchange", "exchange"],
  ["CompareExchange", "compare_exchange"], ["Add", "add"], ["Sub", "sub"],
  ["Min", "min"], ["Max", "max"], ["And", "and"], ["Or", "or"], ["Xor", "xor"]]>;
def AtomicKindAttr : SlangIR_KeywordAttr<AtomicKind, "atomic_kind">;

def Unrolling : SlangIR_Enum<"Unrolling", "what the source asks of a loop", [
  ["Default", "default"], ["Hint", "hint"], ["Force", "force"],
  ["Never", "never"]]>;
def UnrollingAttr : SlangIR_EnumAttr<Unrolling, "unrolling">;

def Inlining : SlangIR_Enum<"Inlining", "what the source asks of a call", [
  ["Default", "default"], ["Always", "always"], ["Never", "never"]]>;
def InliningAttr : SlangIR_EnumAttr<Inlining, "inlining">;

def Differentiability
    : SlangIR_Enum<"Differentiability", "modes that a function supports", [
  ["None", "none"], ["Forward", "forward"], ["Both", "both"],
  ["Assumed", "assumed"]]>;
def DifferentiabilityAttr
    : SlangIR_EnumAttr<Differentiability, "differentiability">;

def DerivativeFlow
    : SlangIR_Enum<"DerivativeFlow", "whether derivatives pass a call", [
  ["Through", "through"], ["Suppressed", "suppressed"],
  ["Unavailable", "unavailable"]]>;
def DerivativeFlowAttr : SlangIR_EnumAttr<DerivativeFlow, "derivative_flow">;

def DerivativeMode : SlangIR_Enum<"DerivativeMode", "mode of differentiation", [
  ["Forward", "forward"], ["Backward", "backward"],
  ["ValueAndBackward", "value_and_backward"], ["PrimalPass", "primal_pass"],
  ["PropagatePass", "propagate_pass"]]>;

def Checkpointing
    : SlangIR_Enum<"Checkpointing", "what reverse mode does with a call", [
  ["Default", "default"], ["Store", "store"], ["Recompute", "recompute"],
  ["RecomputeEffects", "recompute_effects"]]>;
def CheckpointingAttr : SlangIR_EnumAttr<Checkpointing, "checkpointing">;

#endif // SHADERDIALECT_DIALECT_ENUMS_TD
