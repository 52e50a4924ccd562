// Fits the pose of a skinned mesh to a scan. A vertex blends four of 64 bones, each a quaternion
// and a translation. Runs of neighboring vertices share their bones, as they do in a real mesh.
//
//BUFFER: restPositions 3000000 uniform -1 1
//BUFFER: skinWeights 4000000 uniform 0.05 1
//BUFFER: bones 448 uniform -1 1
//BUFFER: scan 3000000 uniform -1 1
//BUFFER: loss 1000000 zero
//BUFFER: bonesGrad 448 zero
//KERNEL: primal 3907
//KERNEL: gradient 3907

static const uint kVertices = 1000000;
static const uint kBones = 64;

StructuredBuffer<float> restPositions;
StructuredBuffer<float> skinWeights;
StructuredBuffer<float> bones;
StructuredBuffer<float> scan;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<Atomic<float>> bonesGrad;

struct Bone : IDifferentiable
{
    float4 rotation;
    float3 translation;

    [Differentiable]
    float3 move(no_diff float3 point)
    {
        let q = normalize(rotation);
        return point + 2.0 * cross(q.xyz, cross(q.xyz, point) + q.w * point) + translation;
    }
}

float3 loadPoint(StructuredBuffer<float> points, uint first)
{
    return float3(points[first], points[first + 1], points[first + 2]);
}

[BackwardDerivative(loadBoneBackward)]
Bone loadBone(uint bone)
{
    return { float4(loadPoint(bones, 7 * bone), bones[7 * bone + 3]), loadPoint(bones, 7 * bone + 4) };
}

void loadBoneBackward(uint bone, Bone.Differential d)
{
    for (uint i = 0; i < 4; i++)
        bonesGrad[7 * bone + i].add(d.rotation[i]);
    for (uint i = 0; i < 3; i++)
        bonesGrad[7 * bone + 4 + i].add(d.translation[i]);
}

// A vertex's later bones change more often along the mesh than its first.
uint boneOf(uint vertex, uint slot) { return (vertex / (1500 >> (2 * slot)) + 5 * slot) % kBones; }

[Differentiable]
float vertexLoss(uint vertex)
{
    let rest = no_diff loadPoint(restPositions, 3 * vertex);
    float3 position = 0.0;
    float total = 0.0;
    for (uint slot = 0; slot < 4; slot++)
    {
        let weight = no_diff skinWeights[4 * vertex + slot];
        position += weight * loadBone(boneOf(vertex, slot)).move(rest);
        total += weight;
    }
    let residual = position / total - no_diff loadPoint(scan, 3 * vertex);
    return dot(residual, residual);
}

[shader("compute")]
[numthreads(256, 1, 1)]
void primal(uint vertex : SV_DispatchThreadID)
{
    if (vertex < kVertices)
        loss[vertex] = vertexLoss(vertex);
}

[shader("compute")]
[numthreads(256, 1, 1)]
void gradient(uint vertex : SV_DispatchThreadID)
{
    if (vertex < kVertices)
        bwd_diff(vertexLoss)(vertex, 1.0);
}
