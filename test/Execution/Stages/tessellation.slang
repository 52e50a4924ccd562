// A quad is cut in two along u, so u * u is exact at 0, 0.5 and 1 and linear
// between them. Its patch constants come from the control points of all four
// invocations, one of which returns early.
// RUN: %run %s -target spirv,glsl -draw vertexMain,hullMain,domainMain,fragmentMain:4 \
// RUN:   weight=1,2,3,4 target0=zeros:4x1 \
// RUN:   -expect target0=0.0625,19,4,2,0.1875,19,4,2,0.4375,19,4,2,0.8125,19,4,2

// The patch that comes in may have another size, and a geometry shader may follow.
// RUN: %run %s -target spirv,glsl -draw vertexMain,spread,domainMain,halve,fragmentMain:1 \
// RUN:   patchSize=1 weight=3 target0=zeros:2x1 -expect target0=0.0625,6,1.5,1,0.3125,6,1.5,1

// RUN: shader-translate %s -entry hullMain -stage hull -o %t.hlsl
// RUN: %glslang -D -e hullMain -S tesc %t.hlsl
// RUN: shader-translate %s -entry domainMain -stage domain -o %t.hlsl
// RUN: %glslang -D -e domainMain -S tese %t.hlsl

struct Corner { float weight : WEIGHT; }

struct ControlPoint {
  float2 at : AT;
  float weight : WEIGHT;
}

struct Constants {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
  float total : TOTAL;
  float last : LAST;
}

struct Pixel {
  float4 position : SV_Position;
  float4 color : COLOR;
}

Corner vertexMain(float weight : WEIGHT) { return {weight}; }

float2 getCorner(uint index) { return 2.0 * float2(index & 1, index >> 1) - 1; }

Constants makeConstants(OutputPatch<ControlPoint, 4> points, float last) {
  Constants constants = {{2, 2, 2, 2}, {2, 2}, 0, last};
  for (int i = 0; i < 4; ++i)
    constants.total += points[i].weight;
  return constants;
}

Constants measure(InputPatch<Corner, 4> corners, const OutputPatch<ControlPoint, 4> points,
                  uint primitive : SV_PrimitiveID) {
  return makeConstants(points, corners[3].weight + primitive);
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("measure")] [maxtessfactor(8)]
ControlPoint hullMain(InputPatch<Corner, 4> corners, uint index : SV_OutputControlPointID) {
  if (index == 0)
    return {getCorner(index), corners[index].weight};
  return {getCorner(index), 2 * corners[index].weight};
}

Constants measureOne(InputPatch<Corner, 1> corners, const OutputPatch<ControlPoint, 4> points) {
  return makeConstants(points, corners[0].weight);
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("measureOne")]
ControlPoint spread(InputPatch<Corner, 1> corners, uint index : SV_OutputControlPointID) {
  return {getCorner(index), corners[0].weight};
}

// The constants come first here, and still take the locations after the points.
[domain("quad")]
Pixel domainMain(Constants constants, float2 uv : SV_DomainLocation,
                 const OutputPatch<ControlPoint, 4> points) {
  float2 at = lerp(points[0].at, points[3].at, uv);
  return {float4(at, 0, 1), float4(uv.x * uv.x, constants.total, constants.last, constants.inside[1])};
}

[maxvertexcount(3)]
void halve(triangle Pixel corners[3], inout TriangleStream<Pixel> stream) {
  for (int i = 0; i < 3; ++i)
    stream.Append({corners[i].position, 0.5 * corners[i].color});
}

float4 fragmentMain(Pixel pixel) : SV_Target { return pixel.color; }
