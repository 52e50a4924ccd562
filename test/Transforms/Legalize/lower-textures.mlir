// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-lower-textures | FileCheck %s

!Texel = !slangir.vector<f16, 2>
!Image = !slangir.texture<dim1d read_write !Texel>
// CHECK: @image {{.*}} : !slangir.texture<dim1d read_write !float4v>
slangir.global @image "image" uniform : !Image

// CHECK:     slangir.texture_load {{.*}} -> !float4v
// CHECK:     slangir.swizzle
// CHECK:     slangir.insert
// CHECK:     slangir.texture_store {{.*}}, si32, !float4v) -> ()
// CHECK-NOT: slangir.texel_ref
slangir.func @component(%at: si32, %x: f16) {
  %0 = slangir.global_ref @image uniform : !slangir.ref<!Image>
  %image = slangir.load %0 : !slangir.ref<!Image>
  %1 = slangir.texel_ref %image coordinate %at : (!Image, si32) -> !slangir.ref<!Texel>
  %2 = slangir.access %1[1] : !slangir.ref<!Texel> -> !slangir.ref<f16>
  slangir.store %x, %2 : !slangir.ref<f16>
  slangir.return
}

// -----

!Ramp = !slangir.texture<dim1d read f32 combined>
module attributes {slangir.target = #slangir.target<hlsl>} {
  // CHECK: "ramp" {{.*}}register_index = 4>>} : !slangir.texture<dim1d read f32>
  // CHECK: "ramp.sampler" {{.*}}register_class = s, register_index = 2>>} : !slangir.sampler<>
  slangir.global @ramp "ramp" uniform
    {decorations = #slangir.decorations<binding<register_class = t, register_index = 4, sampler_index = 2>>} : !Ramp
  // CHECK: slangir.texture_sample %{{.*}} sampler %{{.*}} coordinate
  slangir.func @combined(%u: f32) -> f32 {
    %0 = slangir.global_ref @ramp uniform : !slangir.ref<!Ramp>
    %ramp = slangir.load %0 : !slangir.ref<!Ramp>
    %x = slangir.texture_sample %ramp coordinate %u : (!Ramp, f32) -> f32
    slangir.return %x : f32
  }
}

// -----

!Depth = !slangir.texture<dim1d read f32 combined>
module attributes {slangir.target = #slangir.target<glsl>} {
  // CHECK: @depth "depth" uniform : !slangir.texture<dim1d read !float4v combined>
  // CHECK: @[[TWIN:.*]] "depth" uniform : !slangir.texture<dim1d read !float4v shadow combined>
  slangir.global @depth "depth" uniform : !Depth
  // CHECK: slangir.global_ref @[[TWIN]]
  slangir.func @both(%u: f32) {
    %0 = slangir.global_ref @depth uniform : !slangir.ref<!Depth>
    %depth = slangir.load %0 : !slangir.ref<!Depth>
    %x = slangir.texture_sample %depth coordinate %u : (!Depth, f32) -> f32
    %lit = slangir.texture_sample %depth coordinate %u reference %x : (!Depth, f32, f32) -> f32
    slangir.return
  }
}

// -----

// expected-error @+1 {{a texel cannot have the type 'float2x2'}}
slangir.global @wrong "wrong" uniform
  : !slangir.texture<dim2d read !slangir.matrix<f32, 2, 2>>
