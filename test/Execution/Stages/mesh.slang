// Each thread of an amplification shader fills a part of the payload. Two meshes
// then draw two columns each, with one thread for each vertex, and cull the last.
// REQUIRES: current-driver
// RUN: %run %s -target spirv,glsl -draw-mesh amplify,meshMain,fragmentMain \
// RUN:   scale=2 target0=zeros:4x1 -expect target0=2,1,0,10,4,0,1,11,6,1,0,12,0,0,0,0

// A payload that is a local variable is copied.
// RUN: %run %s -target spirv,glsl -draw-mesh amplifyAlone,meshMain,fragmentMain \
// RUN:   target0=zeros:4x1 -expect target0=7,1,0,10,8,0,1,11,0,0,0,0,0,0,0,0

// A mesh shader may come first. This one covers the half where y is negative.
// RUN: %run %s -target spirv,glsl -draw-mesh upperHalf,white target0=zeros:1x2 \
// RUN:   -expect target0=1,1,1,1,0,0,0,0
// RUN: %run %s -target spirv,glsl -draw-mesh upperHalf,white target0=zeros:1x2 -fvk-invert-y \
// RUN:   -expect target0=0,0,0,0,1,1,1,1

struct Payload { float weights[4]; }

struct Mark { float value : MARK; }

struct Vertex {
  float4 position : SV_Position;
  nointerpolation float weight : WEIGHT;
  nointerpolation Mark marks[2];
}

struct Primitive {
  uint id : SV_PrimitiveID;
  bool isCulled : SV_CullPrimitive;
}

uniform float scale;
groupshared Payload shared;

[numthreads(4, 1, 1)]
void amplify(uint thread : SV_GroupIndex) {
  shared.weights[thread] = scale * (thread + 1);
  DispatchMesh(2, 1, 1, shared);
}

[numthreads(1, 1, 1)]
void amplifyAlone() {
  Payload local = {{7, 8, 9, 10}};
  DispatchMesh(1, 1, 1, local);
}

// Each thread passes the whole array, and must still write only its own element.
void place(out Vertex all[8], uint thread, uint column) {
  all[thread].position.xy = float2(0.5 * (column + thread % 4 / 2) - 1, 2.0 * (thread % 2) - 1);
  all[thread].position.zw = float2(0, 1);
}

void connect(OutputIndices<uint3, 4> triangles, uint index) {
  triangles[index] = 4 * (index / 2) + index % 2 + uint3(0, 1, 2);
}

[outputtopology("triangle")] [numthreads(8, 1, 1)]
void meshMain(uint group : SV_GroupID, uint thread : SV_GroupIndex, in payload Payload given,
              out vertices Vertex vertices[8], OutputIndices<uint3, 4> triangles,
              OutputPrimitives<Primitive, 4> primitives) {
  SetMeshOutputCounts(8, 4);
  uint column = 2 * group + thread / 4;
  place(vertices, thread, column);
  vertices[thread].weight = given.weights[column];
  vertices[thread].marks[column % 2].value = 1;
  vertices[thread].marks[1 - column % 2] = {0};
  if (thread < 4) {
    connect(triangles, thread);
    uint own = 2 * group + thread / 2;
    primitives[thread] = {10 + own, false};
    // Lavapipe crashes on a flag that is computed.
    if (own == 3)
      primitives[thread].isCulled = true;
  }
}

float4 fragmentMain(Vertex vertex, uint id : SV_PrimitiveID) : SV_Target {
  return float4(vertex.weight, vertex.marks[0].value, vertex.marks[1].value, id);
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void upperHalf(uint thread : SV_GroupIndex, OutputVertices<float4, 3> positions : SV_Position,
               out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  positions[thread] = float4(4.0 * thread - 4, 0, 0, 1);
  if (thread == 1)
    positions[thread].y = -4;
  triangles[0] = uint3(0, 1, 2);
}

float4 white() : SV_Target { return 1; }
