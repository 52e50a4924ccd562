// RUN: shader-opt %s --split-input-file --verify-diagnostics | shader-opt --split-input-file | FileCheck %s

!Ramp = !slangir.texture<dim1d read f32>
// CHECK: slangir.texture_sample %{{.*}} sampler %{{.*}} coordinate %{{.*}} level %{{.*}} offset %{{.*}} :
// CHECK: slangir.texture_level %{{.*}} sampler %{{.*}} coordinate %{{.*}} {unclamped}
// CHECK: slangir.texture_load %{{.*}} coordinate %{{.*}} level %{{.*}} :
// CHECK: slangir.texture_size %{{.*}} level %{{.*}} :
// CHECK: slangir.texture_count
slangir.func @read(%t: !Ramp, %s: !slangir.sampler<>, %u: f32, %i: si32) {
  %0 = slangir.texture_sample %t sampler %s coordinate %u level %u offset %i
    : (!Ramp, !slangir.sampler<>, f32, f32, si32) -> f32
  %1 = slangir.texture_level %t sampler %s coordinate %u {unclamped} : (!Ramp, !slangir.sampler<>, f32) -> f32
  %2 = slangir.texture_load %t coordinate %i level %i : (!Ramp, si32, si32) -> f32
  %3 = slangir.texture_size %t level %i : (!Ramp, si32) -> ui32
  %4 = slangir.texture_count %t : (!Ramp) -> ui32
  slangir.return
}

// -----

!Ramp = !slangir.texture<dim1d read f32>
slangir.func @noSampler(%t: !Ramp, %u: f32) {
  // expected-error @+1 {{takes a sampler unless the texture is combined}}
  %0 = slangir.texture_level %t coordinate %u : (!Ramp, f32) -> f32
  slangir.return
}

// -----

!Ramp = !slangir.texture<dim1d read f32 combined>
slangir.func @oneGradient(%t: !Ramp, %u: f32) {
  // expected-error @+1 {{takes both gradients or neither}}
  %0 = slangir.texture_sample %t coordinate %u ddx %u : (!Ramp, f32, f32) -> f32
  slangir.return
}

// -----

!Ramp = !slangir.texture<dim1d read f32 combined>
slangir.func @twoLevels(%t: !Ramp, %u: f32) {
  // expected-error @+1 {{takes at most one of a bias, a level and gradients}}
  %0 = slangir.texture_sample %t coordinate %u bias %u level %u : (!Ramp, f32, f32, f32) -> f32
  slangir.return
}

// -----

!Map = !slangir.texture<dim2d read f32 combined>
!v2 = !slangir.vector<f32, 2>
slangir.func @fifthChannel(%t: !Map, %uv: !v2) {
  // expected-error @+1 {{names a component past alpha}}
  %0 = slangir.texture_gather %t coordinate %uv {component = 4 : i32} : (!Map, !v2) -> !slangir.vector<f32, 4>
  slangir.return
}

// -----

!Ramp = !slangir.texture<dim1d read f32>
slangir.func @noLevel(%t: !Ramp, %i: si32) {
  // expected-error @+1 {{has operands that do not suit}}
  %0 = slangir.texture_load %t coordinate %i : (!Ramp, si32) -> f32
  slangir.return
}

// -----

!Layers = !slangir.texture<dim1d read f32 arrayed combined>
slangir.func @noLayer(%t: !Layers, %u: f32) {
  // expected-error @+1 {{needs a coordinate of size 2}}
  %0 = slangir.texture_sample %t coordinate %u : (!Layers, f32) -> f32
  slangir.return
}

// -----

!Image = !slangir.texture<dim2d read_write f32>
slangir.func @noRow(%t: !Image, %i: si32, %x: f32) {
  // expected-error @+1 {{needs a coordinate of size 2}}
  slangir.texture_store %t coordinate %i value %x : (!Image, si32, f32) -> ()
  slangir.return
}
