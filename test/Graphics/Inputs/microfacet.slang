// The GGX reflectance model, with its lookup table.
module microfacet;

public static const float PI = 3.14159265359;

[[vk::binding(0, 3)]] public Sampler2D splitSumTable;

public float distribution(float cosHalf, float roughness)
{
    float alpha2 = pow(roughness, 4.0);
    float d = cosHalf * cosHalf * (alpha2 - 1.0) + 1.0;
    return alpha2 / (PI * d * d);
}

public float masking(float cosLight, float cosView, float roughness)
{
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return cosLight / lerp(cosLight, 1.0, k) * cosView / lerp(cosView, 1.0, k);
}

public float3 fresnel(float cosine, float3 base)
{
    return base + (1.0 - base) * pow(1.0 - cosine, 5.0);
}
