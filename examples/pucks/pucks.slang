// Aims 48 pucks so that they come to rest on the outline of a heart. The ice bends their paths,
// and each slides for as many steps as it takes to stop: the loop has no bound.
import adam;

static const uint kPanelSize = 256;
static const uint kPucks = 48;
static const float kTimeStep = 1.0 / 60.0;
static const float kFriction = 0.25;
static const float kDrag = 0.5;

RWStructuredBuffer<float2> aims; // Each is added to a throw straight outwards.
RWStructuredBuffer<Adam> optimizer;
RWStructuredBuffer<float> loss;
RWStructuredBuffer<float> picture;

struct Puck : IDifferentiable
{
    float2 position;
    float2 velocity;

    bool isMoving() { return length(velocity) > 2.0 * kFriction * kTimeStep; }

    [Differentiable]
    [mutating]
    void advance()
    {
        let curl = 0.9 + 0.7 * sin(3.0 * position.x + 1.0) * cos(2.0 * position.y);
        let sideways = float2(-velocity.y, velocity.x);
        velocity += kTimeStep * (curl * sideways - kDrag * velocity - kFriction * normalize(velocity));
        position += kTimeStep * velocity;
    }
}

float angleOf(uint id) { return 6.2831853 * (id + 0.5) / kPucks; }

float2 targetOf(uint id)
{
    let t = angleOf(id);
    let y = 13.0 * cos(t) - 5.0 * cos(2.0 * t) - 2.0 * cos(3.0 * t) - cos(4.0 * t);
    return float2(16.0 * sin(t) * sin(t) * sin(t), -y - 2.5) / 19.0;
}

[Differentiable]
Puck launch(uint id, float2 aim)
{
    let angle = angleOf(id) - 2.2;
    return { float2(0.0), 0.8 * float2(cos(angle), sin(angle)) + aim };
}

[Differentiable]
float miss(uint id, float2 aim)
{
    var puck = launch(id, aim);
    while (puck.isMoving())
        puck.advance();
    let error = puck.position - targetOf(id);
    return dot(error, error) / kPucks;
}

[shader("compute")]
[numthreads(kPucks, 1, 1)]
void descend(uint id : SV_DispatchThreadID)
{
    var aim = diffPair(aims[id]);
    loss[id] = value_and_bwd_diff(miss)(id, aim, 1.0);
    for (uint axis = 0; axis < 2; axis++)
        aims[id][axis] += optimizer[2 * id + axis].step(aim.d[axis], 0.05, 80.0);
}

// Adds a soft dot in the puck's color to a panel: the start, the result or the target.
void stamp(uint panel, uint id, float2 position, int radius, float strength)
{
    let color = 0.55 + 0.45 * cos(angleOf(id) + float3(0.0, 2.1, 4.2));
    let center = (0.5 + 0.5 * position) * kPanelSize;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
        {
            let pixel = uint2(int2(center) + int2(x, y));
            if (any(pixel >= kPanelSize))
                continue;
            let coverage = saturate(radius - distance(float2(pixel) + 0.5, center));
            let at = 3 * ((3 * pixel.y + panel) * kPanelSize + pixel.x);
            [ForceUnroll]
            for (uint channel = 0; channel < 3; channel++)
                InterlockedAdd(picture[at + channel], strength * coverage * color[channel]);
        }
}

void showPath(uint panel, uint id)
{
    var puck = launch(id, aims[id]);
    while (puck.isMoving())
    {
        let from = puck.position;
        puck.advance();
        for (uint part = 0; part < 4; part++)
            stamp(panel, id, lerp(from, puck.position, float2(part / 4.0)), 1, 0.4 * length(puck.velocity));
    }
    stamp(panel, id, puck.position, 4, 1.0);
}

[shader("compute")]
[numthreads(1, 1, 1)]
void showStart(uint id : SV_DispatchThreadID) { showPath(0, id); }

[shader("compute")]
[numthreads(1, 1, 1)]
void showResultAndTarget(uint id : SV_DispatchThreadID)
{
    showPath(1, id);
    stamp(2, id, targetOf(id), 4, 1.0);
}
