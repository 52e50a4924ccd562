// 3D Gaussian splats (Kerbl and others, 2023), and a scene to fit them to.
import tensor;

static const float3 sky = float3(0.09, 0.1, 0.14);
static const float focalLength = 2.2;
static const float cameraDistance = 3.0;

// The rows are the camera's down, right and forward. It looks at the origin.
float3x3 orbit(float angle)
{
    float3 forward = normalize(float3(sin(angle), -0.45, cos(angle)));
    float3 right = float3(cos(angle), 0, -sin(angle));
    return float3x3(cross(right, forward), right, forward);
}

// The screen goes from -1 to 1.
float2 toScreen(int2 pixel, int size) { return (2 * float2(pixel) + 1) / size - 1; }

// A tilted ring around a ball.
float2 distanceToScene(float3 p)
{
    float3 q = float3(0.9 * p.x + 0.436 * p.y, 0.9 * p.y - 0.436 * p.x, p.z);
    return float2(length(float2(length(q.xz) - 0.85, q.y)) - 0.17, length(p) - 0.42);
}

float3 photograph(int2 pixel, int size, float3x3 camera)
{
    float3 direction = normalize(mul(float3(toScreen(pixel, size), focalLength), camera));
    float3 p = -cameraDistance * camera[2];
    for (int step = 0; step < 64 && length(p) < 4; ++step)
    {
        float2 distances = distanceToScene(p);
        if (distances.y < 0.003)
            return float3(1, 0.6, 0.2) * (0.65 + 0.8 * p.y);
        if (distances.x < 0.003)
            return 0.55 + 0.4 * cos(atan2(p.x, p.z) + float3(0, 2, 4));
        p += direction * min(distances.x, distances.y);
    }
    return sky;
}

struct Splat : IDifferentiable
{
    float2 center;
    // The inverse of the covariance on the screen: xx, xy and yy.
    float3 conic;
    no_diff float depth;
}

// The covariance in space is `shape` times its transpose.
[Differentiable]
Splat project(float3 position, float3x3 shape, no_diff float3x3 camera)
{
    float3 p = mul(camera, position) + float3(0, 0, cameraDistance);
    float2x3 jacobian = focalLength / p.z * float2x3(1, 0, -p.x / p.z, 0, 1, -p.y / p.z);
    float2x3 axes = mul(jacobian, mul(camera, shape));
    float2x2 covariance = mul(axes, transpose(axes)) + float2x2(1e-4, 0, 0, 1e-4);
    float3 conic = float3(covariance[1][1], -covariance[0][1], covariance[0][0]);
    return {focalLength * p.xy / p.z, conic / determinant(covariance), p.z};
}

// Blends the splats from front to back. The loop needs no [MaxIters].
[Differentiable]
float3 blend(int2 pixel, int size, Tensor<float2, 1> centers, Tensor<float3, 1> conics,
             Tensor<float4, 1> colors)
{
    float2 here = no_diff toScreen(pixel, size);
    float3 color = 0;
    float transmittance = 1;
    for (int i = 0; i < centers.shape[0]; ++i)
    {
        float2 d = here - centers[i];
        float power = dot(conics[i], float3(d.x * d.x, 2 * d.x * d.y, d.y * d.y));
        if (power > 10)
            continue;
        float4 splat = colors[i];
        float alpha = splat.a * exp(-0.5 * power);
        color += transmittance * alpha * splat.rgb;
        transmittance *= 1 - alpha;
    }
    return color + transmittance * sky;
}
