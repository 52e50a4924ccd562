// GLSL's names and operators, after `#version`.
// RUN: %run %s -target %{all} two=2 result=zeros:22 counts=zeros:3 photo=2x1:1,0,0,0,5,0,0,0 \
// RUN:   -expect result=7,10,5,11,23,0,1,1,2.5,8,2,-2,1,0.25,6,12,0.785398,5,2,3,4,1 -expect counts=6,4,1

#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

uniform float two;
sampler2D photo;
RWStructuredBuffer<float> result;
RWStructuredBuffer<uint> counts;

[numthreads(4, 1, 1)]
void main()
{
    atomicAdd(counts[0], gl_GlobalInvocationID.x);
    uint total = subgroupAdd(1u);
    if (gl_LocalInvocationIndex != 0)
        return;
    counts[1] = total;
    uint carry;
    uaddCarry(0xffffffffu, uint(two), carry);
    counts[2] = carry;

    mat2 m = mat2(1, two, 3, 4);
    vec2 v = vec2(1, two);
    result[0] = (m * v).x;
    result[1] = (m * v).y;
    result[2] = (v * m).x;
    result[3] = (v * m).y;
    result[4] = (m * mat2(5, 6, 7, 8))[0][0];
    result[5] = float(v == vec2(1, 3));
    result[6] = float(v != vec2(1, 3));
    result[7] = float(equal(v, vec2(1, 3)).x);
    result[8] = mix(v, vec2(4), 0.25).y;
    result[9] = mix(v, vec2(8), lessThan(v, vec2(1.5))).x;
    result[10] = mod(vec2(-1), two + 1).x;
    result[11] = inverse(m)[0][0];
    mat3 shear = mat3(1, 0, 0, two, 1, 0, 5, 7, 4);
    result[12] = (inverse(shear) * (shear * vec3(3, 1, 9))).y;
    result[13] = inverse(mat4(1, 0, 0, 0, 0, two, 0, 0, 0, 0, 4, 0, 1, 1, 1, 1))[2][2];
    result[14] = outerProduct(v, vec3(3, 4, 5))[0][1];
    result[15] = matrixCompMult(m, mat2(5, 6, 7, 8))[0][1];
    result[16] = atan(two, two);
    result[17] = texelFetch(photo, ivec2(1, 0), 0).x;
    result[18] = textureSize(photo, 0).x;
    result[19] = findMSB(int(two) * 5);
    result[20] = gl_WorkGroupSize.x;
    result[21] = fract(two + 0.5) * inversesqrt(0.25);
}
