// A geometry shader turns two lines into four columns, one for each instance.
// RUN: %run %s -target all -draw vertexMain,geometryMain,fragmentMain:4 \
// RUN:   weight=1,2,3,4 target0=zeros:4x1 \
// RUN:   -expect target0=1,3,0,0,2,3,0,1,3,7,1,0,4,7,1,1

// A patch serves as the primitive too, and a clip distance removes the left half.
// RUN: %run %s -target spirv -draw vertexMain,clipped,fragmentMain:1 \
// RUN:   weight=5 target0=zeros:2x1 -expect target0=0,0,0,0,5,0,0,0

struct Corner {
  float4 position : SV_Position;
  float weight : WEIGHT;
}

struct Pixel {
  float4 position : SV_Position;
  nointerpolation float2 weights : WEIGHTS;
  nointerpolation uint2 origin : ORIGIN;
}

Corner vertexMain(float weight : WEIGHT) { return {float4(0, 0, 0, 1), weight}; }

float sum(Corner ends[2]) { return ends[0].weight + ends[1].weight; }

void appendColumn(inout TriangleStream<Pixel> stream, Pixel pixel, uint column) {
  for (uint corner = 0; corner < 4; ++corner) {
    pixel.position.xy = float2(0.5 * (column + corner / 2) - 1, 2.0 * (corner % 2) - 1);
    stream.Append(pixel);
  }
  stream.RestartStrip();
}

[maxvertexcount(4)] [instance(2)]
void geometryMain(line Corner ends[2], uint primitive : SV_PrimitiveID,
                  uint instance : SV_GSInstanceID, inout TriangleStream<Pixel> stream) {
  Pixel pixel = {ends[instance].position, float2(ends[instance].weight, sum(ends)),
                 uint2(primitive, instance)};
  appendColumn(stream, pixel, 2 * primitive + instance);
}

struct ClippedPixel {
  Pixel pixel;
  float distance : SV_ClipDistance;
}

[maxvertexcount(3)]
void clipped(InputPatch<Corner, 1> patch, inout TriangleStream<ClippedPixel> stream) {
  for (uint corner = 0; corner < 3; ++corner) {
    float2 at = 4.0 * float2(corner & 1, corner >> 1) - 1;
    stream.Append({{float4(at, 0, 1), float2(patch[0].weight, 0), uint2(0)}, at.x});
  }
}

float4 fragmentMain(Pixel pixel) : SV_Target { return float4(pixel.weights, float2(pixel.origin)); }
