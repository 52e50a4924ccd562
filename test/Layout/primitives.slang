// The interfaces of the stages that work on whole primitives, on each target.
// DEFINE: %{entry} = none
// DEFINE: %{check} = shader-translate %s -entry %{entry} -o %t.spv -reflection-json %t.json && \
// DEFINE:   %current-spirv-val %t.spv && \
// DEFINE:   shader-translate %s -entry %{entry} -o %t.spvasm && \
// DEFINE:   shader-translate %s -entry %{entry} -o %t.hlsl && \
// DEFINE:   shader-translate %s -entry %{entry} -o %t.glsl && \
// DEFINE:   cat %t.spvasm %t.hlsl %t.glsl %t.json | FileCheck %s --check-prefix %{entry}

struct Vertex {
  float4 position : SV_Position;
  float3 color : COLOR;
  float distances[2] : SV_ClipDistance;
}

// REDEFINE: %{entry} = widen
// RUN: %{check} && %spirv-val %t.spv && %glslang -S geom %t.glsl
// widen-DAG: OpCapability Geometry
// widen-DAG: OpCapability MultiViewport
// widen-DAG: OpExecutionMode %{{.*}} OutputVertices 6
// widen-DAG: OpExecutionMode %{{.*}} Invocations 3
// widen-DAG: OpExecutionMode %{{.*}} InputLinesAdjacency
// widen-DAG: OpExecutionMode %{{.*}} OutputLineStrip
// widen-DAG: OpDecorate %corners_color Location 0
// widen-DAG: OpDecorate %sizes Location 1
// widen:     OpEmitVertex
// widen:     OpEndPrimitive
// widen:     [maxvertexcount(6)]
// widen-NEXT: [instance(3)]
// widen-NEXT: void widen(lineadj Vertex corners[4], lineadj float sizes[4] : SIZE,
// widen-NEXT: inout LineStream<Routed> stream)
// widen:     stream.Append(
// widen:     layout(lines_adjacency, invocations = 3) in;
// widen-NEXT: layout(line_strip, max_vertices = 6) out;
// widen:     gl_in[2].gl_ClipDistance[1]
// widen:     "stage": "geometry"
// widen:     "count": 4
// widen:     "kind": "outputStream"
struct Routed {
  Vertex vertex;
  uint layer : SV_RenderTargetArrayIndex;
  uint viewport : SV_ViewportArrayIndex;
}

[shader("geometry")] [maxvertexcount(6)] [instance(3)]
void widen(lineadj Vertex corners[4], lineadj float sizes[4] : SIZE, inout LineStream<Routed> stream) {
  stream.Append({corners[2], uint(sizes[1]), 1});
  stream.RestartStrip();
}

// REDEFINE: %{entry} = divide
// RUN: %{check} && %spirv-val %t.spv && %glslang -S tesc %t.glsl
// divide-DAG: OpExecutionMode %{{.*}} OutputVertices 2
// divide-DAG: OpExecutionMode %{{.*}} Isolines
// divide-DAG: OpExecutionMode %{{.*}} SpacingFractionalOdd
// divide-DAG: OpExecutionMode %{{.*}} PointMode
// divide-DAG: OpDecorate %result_color Location 0
// divide-DAG: OpDecorate %result_bend Location 1
// divide-DAG: OpDecorate %result_bend Patch
// divide-DAG: OpDecorate %gl_TessLevelOuter Patch
// divide:     OpControlBarrier
// divide:     OpFunctionCall
// divide:     [domain("isoline")]
// divide-NEXT: [outputtopology("point")]
// divide-NEXT: [partitioning("fractional_odd")]
// divide-NEXT: [outputcontrolpoints(2)]
// divide-NEXT: [maxtessfactor(16.000)]
// divide-NEXT: [patchconstantfunc("bendOf")]
// divide-NEXT: Vertex divide(InputPatch<Vertex, 3> patch, uint index : SV_OutputControlPointID)
// divide:     Curve bendOf(InputPatch<Vertex, 3> patch, OutputPatch<Vertex, 2> ends)
// divide:     layout(vertices = 2) out;
// divide:     layout(location = 1) patch out vec3 result_bend;
// divide:     gl_out[gl_InvocationID].gl_Position =
// divide:     "stage": "hull"
// divide:     "kind": "None"
// divide-NOT: bendOf
struct Curve {
  float factors[2] : SV_TessFactor;
  float3 bend : BEND;
}

Curve bendOf(InputPatch<Vertex, 3> patch, const OutputPatch<Vertex, 2> ends) {
  return {{1, patch[1].distances[0]}, patch[1].color - ends[1].color};
}

[shader("hull")] [domain("isoline")] [partitioning("fractional_odd")] [outputtopology("point")]
[outputcontrolpoints(2)] [patchconstantfunc("bendOf")] [maxtessfactor(16.0)]
Vertex divide(InputPatch<Vertex, 3> patch, uint index : SV_OutputControlPointID) {
  return patch[2 * index];
}

// REDEFINE: %{entry} = follow
// RUN: %{check} && %spirv-val %t.spv && %glslang -S tese %t.glsl
// follow-DAG: OpExecutionMode %{{.*}} Isolines
// follow-DAG: OpExecutionMode %{{.*}} SpacingEqual
// follow-DAG: OpDecorate %ends_color Location 0
// follow-DAG: OpDecorate %curve_bend Location 1
// follow-DAG: OpDecorate %curve_bend Patch
// follow:     float4 follow(Curve curve, float2 at : SV_DomainLocation, OutputPatch<Vertex, 2> ends)
// follow:     layout(isolines, equal_spacing) in;
// follow:     "stage": "domain"
[shader("domain")] [domain("isoline")]
float4 follow(Curve curve, float2 at : SV_DomainLocation, const OutputPatch<Vertex, 2> ends) : SV_Position {
  return float4(curve.bend * at.x + ends[0].color, curve.factors[1]);
}

// REDEFINE: %{entry} = build
// RUN: %{check}
// build-DAG: OpExtension "SPV_EXT_mesh_shader"
// build-DAG: OpExecutionMode %{{.*}} OutputVertices 6
// build-DAG: OpExecutionMode %{{.*}} OutputPrimitives{{EXT|NV}} 3
// build-DAG: OpExecutionMode %{{.*}} OutputLines{{EXT|NV}}
// build-DAG: OpDecorate %ends_color Location 0
// build-DAG: OpDecorate %edges_normal Location 1
// build-DAG: OpDecorate %edges_normal PerPrimitive{{EXT|NV}}
// build-DAG: OpDecorate %gl_Layer PerPrimitive{{EXT|NV}}
// build-DAG: BuiltIn PrimitiveLineIndicesEXT
// build:     OpVariable {{.*}} TaskPayloadWorkgroupEXT
// build:     OpSetMeshOutputsEXT
// build:     [outputtopology("line")]
// build-NEXT: [numthreads(3, 1, 1)]
// build-NEXT: void build(uint thread : SV_GroupIndex, in payload Job job, out vertices Vertex ends[6],
// build-NEXT: out indices uint2 pairs[3], out primitives Edge edges[3])
// build:     ends[thread].color = job.colors[thread];
// build:     layout(lines, max_vertices = 6, max_primitives = 3) out;
// build-DAG: taskPayloadSharedEXT Job job;
// build-DAG: layout(location = 1) perprimitiveEXT out vec3 edges_normal[];
// build:     gl_MeshVerticesEXT[{{.*}}].gl_ClipDistance[1] =
// build:     gl_MeshPrimitivesEXT[{{.*}}].gl_Layer =
// build:     "stage": "mesh"
// build-NOT: threadGroupSize
struct Job { float3 colors[3]; bool isLast; }

struct Edge {
  float3 normal : NORMAL;
  uint layer : SV_RenderTargetArrayIndex;
}

[shader("mesh")] [outputtopology("line")] [numthreads(3, 1, 1)]
void build(uint thread : SV_GroupIndex, in payload Job job, OutputVertices<Vertex, 6> ends,
           out indices uint2 pairs[3], out primitives Edge edges[3]) {
  SetMeshOutputCounts(6, 3);
  ends[thread].color = job.colors[thread];
  ends[thread].distances[thread % 2] = 1;
  pairs[thread] = uint2(thread, thread + 3);
  edges[thread] = {float3(0, 0, 1), job.isLast};
}

// REDEFINE: %{entry} = launch
// RUN: %{check}
// launch:     %jobs = OpVariable {{.*}} Workgroup
// launch:     OpControlBarrier
// launch:     OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %taskPayload
// launch:     groupshared Job taskPayload;
// launch:     DispatchMesh(2u, 1u, 1u, taskPayload);
// launch:     taskPayloadSharedEXT Job taskPayload;
// launch:     EmitMeshTasksEXT(2u, 1u, 1u);
// launch:     "stage": "amplification"
groupshared Job jobs[2];

[shader("task")] [numthreads(3, 1, 1)]
void launch(uint thread : SV_GroupIndex) {
  jobs[1].colors[thread] = thread;
  DispatchMesh(2, 1, 1, jobs[1]);
}

// The words for roles are not reserved.
struct line { float2 point; }
namespace primitives { struct payload { line indices[2]; } }
float lengthOf(primitives::payload triangle) {
  line vertices[1] = {triangle.indices[0]};
  return length(vertices[0].point);
}
