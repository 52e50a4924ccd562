// GLSL's forms of reading a texture.
// RUN: %run %s -target %{all} result=zeros:9 image=2x1:0,0,0,0,0,0,0,0 \
// RUN:   photo=2x2:1,10,0,0,2,20,0,0,3,30,0,0,4,40,0,0 -expect result=2,4,3,4,30,2,2,1,2

#version 450

sampler2D photo;
layout(rgba32f) image2D image;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main()
{
    result[0] = textureLodOffset(photo, vec2(0.25), 0, ivec2(1, 0)).x;
    result[1] = textureProjLod(photo, vec3(1.5, 1.5, 2), 0).x;
    result[2] = textureProjGradOffset(photo, vec4(1, 1, 9, 4), vec2(0), vec2(0), ivec2(0, 1)).x;
    result[3] = texelFetchOffset(photo, ivec2(0, 1), 0, ivec2(1, 0)).x;
    result[4] = textureGather(photo, vec2(0.5), 1).x;
    result[5] = textureGather(photo, vec2(0.5)).z;
    result[6] = textureSize(photo, 0).y;
    result[7] = textureQueryLevels(photo);
    result[8] = imageSize(image).x;
    imageStore(image, ivec2(0), vec4(1));
}
