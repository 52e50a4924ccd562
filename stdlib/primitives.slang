// The parameters and functions of geometry, hull, domain, mesh and amplification
// shaders. The second argument of an `__intrinsic_type` here is a VaryingRole in
// Dialect/Enums.td.

#define STREAM_MEMBERS                                                         \
  [__ref] __intrinsic_op(AppendVertex) void Append(T vertex);                  \
  [__ref] __intrinsic_op(RestartStrip) void RestartStrip();

__intrinsic_type(stream, point_stream) struct PointStream<T> { STREAM_MEMBERS }
__intrinsic_type(stream, line_stream) struct LineStream<T> { STREAM_MEMBERS }
__intrinsic_type(stream, triangle_stream) struct TriangleStream<T> { STREAM_MEMBERS }

#define PATCH_MEMBERS                                                          \
  [OverloadRank(1)] __subscript(uint index) -> T {                             \
    get { return __slang_noop_cast<T[N]>(this)[index]; }                       \
  }                                                                            \
  __subscript(int index) -> T {                                                \
    get { return __slang_noop_cast<T[N]>(this)[index]; }                       \
  }                                                                            \
  property uint Length { get { return uint(N); } }

__intrinsic_type(patch, input_patch) struct InputPatch<T, let N : int> { PATCH_MEMBERS }
__intrinsic_type(patch, output_patch) struct OutputPatch<T, let N : int> { PATCH_MEMBERS }

// Direct3D's helpers for rounding tessellation factors, which only HLSL has.
#define PROCESS_FACTORS(Name, Edges, Scale, Inside)                            \
  [require(hlsl)] __target_intrinsic(hlsl)                                     \
  void Name(Edges rawEdges, Scale insideScale, out Edges roundedEdges,         \
            out Inside roundedInside, out Inside unroundedInside);

PROCESS_FACTORS(ProcessTriTessFactorsAvg, float3, float, float)
PROCESS_FACTORS(ProcessTriTessFactorsMax, float3, float, float)
PROCESS_FACTORS(ProcessTriTessFactorsMin, float3, float, float)
PROCESS_FACTORS(ProcessQuadTessFactorsAvg, float4, float, float2)
PROCESS_FACTORS(ProcessQuadTessFactorsMax, float4, float, float2)
PROCESS_FACTORS(ProcessQuadTessFactorsMin, float4, float, float2)
PROCESS_FACTORS(Process2DQuadTessFactorsAvg, float4, float2, float2)
PROCESS_FACTORS(Process2DQuadTessFactorsMax, float4, float2, float2)
PROCESS_FACTORS(Process2DQuadTessFactorsMin, float4, float2, float2)

[require(hlsl)] __target_intrinsic(hlsl)
void ProcessIsolineTessFactors(float rawDetail, float rawDensity, out float roundedDetail,
                               out float roundedDensity);

// Slang's spellings of `out vertices T name[N]` and its kin.
typealias OutputVertices<T, let N : int> = vertices T[N];
typealias OutputIndices<T, let N : int> = indices T[N];
typealias OutputPrimitives<T, let N : int> = primitives T[N];

__intrinsic_op(SetMeshOutputCounts) void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);
__intrinsic_op(DispatchMesh) void DispatchMesh<P>(uint x, uint y, uint z, P meshPayload);
