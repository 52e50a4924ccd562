// The particle-to-grid transfer of a material point method in 2D. A particle scatters its mass and
// momentum to nine nodes, so the derivative gathers from them. All particles share one stiffness
// and one mass. They are sorted by cell, four to each.
//
//BUFFER: particles 2097152 uniform 0 1
//BUFFER: material 2 uniform 0.5 1
//BUFFER: gridGrad 199692 uniform -1 1
//BUFFER: grid 199692 zero
//BUFFER: particlesGrad 2097152 zero
//BUFFER: materialGrad 2 zero
//KERNEL: primal 2048
//KERNEL: gradient 2048

static const uint kCells = 256;
static const uint kNodes = kCells + 2;
static const float kTimeStep = 0.01;

StructuredBuffer<float> particles; // the position in the cell, the velocity and the deformation
StructuredBuffer<float> material;
StructuredBuffer<float> gridGrad;
RWStructuredBuffer<Atomic<float>> grid; // the momentum and the mass
RWStructuredBuffer<float> particlesGrad;
RWStructuredBuffer<Atomic<float>> materialGrad;

[BackwardDerivative(loadPairBackward)]
float2 loadPair(uint first) { return float2(particles[first], particles[first + 1]); }

void loadPairBackward(uint first, float2 d)
{
    particlesGrad[first] = d.x;
    particlesGrad[first + 1] = d.y;
}

[BackwardDerivative(loadMaterialBackward)]
float loadMaterial(uint index) { return material[index]; }

void loadMaterialBackward(uint index, float d) { materialGrad[index].add(d); }

[BackwardDerivative(depositBackward)]
void deposit(uint node, float3 amount)
{
    for (uint i = 0; i < 3; i++)
        grid[3 * node + i].add(amount[i]);
}

void depositBackward(uint node, inout DifferentialPair<float3> amount)
{
    amount = diffPair(amount.p, float3(gridGrad[3 * node], gridGrad[3 * node + 1], gridGrad[3 * node + 2]));
}

[Differentiable]
void transfer(uint particle)
{
    let cell = uint2(particle / 4 % kCells, particle / 4 / kCells);
    let offset = 0.5 + loadPair(8 * particle);
    let velocity = loadPair(8 * particle + 2) - 0.5;
    let identity = float2x2(1.0, 0.0, 0.0, 1.0);
    let deformation = identity + 0.3 * float2x2(loadPair(8 * particle + 4), loadPair(8 * particle + 6));

    // The Kirchhoff stress of a neo-Hookean solid.
    let stress = loadMaterial(0) * (mul(deformation, transpose(deformation)) + (log(determinant(deformation)) - 1.0) * identity);
    let mass = loadMaterial(1);

    float2 weights[3] = { 0.5 * (1.5 - offset) * (1.5 - offset), 0.75 - (offset - 1.0) * (offset - 1.0),
                          0.5 * (offset - 0.5) * (offset - 0.5) };
    for (uint y = 0; y < 3; y++)
        for (uint x = 0; x < 3; x++)
        {
            let momentum = mass * velocity - 4.0 * kTimeStep * mul(stress, float2(x, y) - offset);
            deposit((cell.y + y) * kNodes + cell.x + x, weights[x].x * weights[y].y * float3(momentum, mass));
        }
}

[shader("compute")]
[numthreads(128, 1, 1)]
void primal(uint particle : SV_DispatchThreadID)
{
    transfer(particle);
}

[shader("compute")]
[numthreads(128, 1, 1)]
void gradient(uint particle : SV_DispatchThreadID)
{
    bwd_diff(transfer)(particle);
}
