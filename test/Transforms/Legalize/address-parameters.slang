// RUN: shader-translate --import-slang %s -entry run \
// RUN:   | shader-opt --slangir-autodiff=target=cpu --slangir-address-parameters | FileCheck %s

// CHECK-DAG: slangir.global @{{.*}} "count" uniform {{.*}}: si32
[[vk::constant_id(3)]] const int count = 5;
// CHECK-DAG: slangir.global @{{.*}} "pushed" uniform {{.*}}: !slangir.buffer<constant read f32>
[[vk::push_constant]] uniform float pushed;
// CHECK-DAG: slangir.global @{{.*}} "weights" uniform : !slangir.buffer<structured read f32>
uniform float weights[];
// CHECK-DAG: slangir.global @{{.*}} "outputs" uniform : !slangir.buffer<structured read !slangir.buffer<structured read_write f32>>
RWStructuredBuffer<float> outputs[];

struct Scene { float scale; StructuredBuffer<float> meshes[]; };
ParameterBlock<Scene> scene;

// CHECK: slangir.func @run
// CHECK: slangir.buffer_ref {{.*}} : !slangir.buffer<structured read !slangir.buffer<structured read f32>>
[numthreads(4, 1, 1)]
void run(uint i : SV_DispatchThreadID) {
  outputs[i][0] = scene.meshes[i][1] * scene.scale * weights[count] * pushed;
}

// RUN: not shader-translate %s -entry paint -target ptx -o %t.ptx 2>&1 | FileCheck %s --check-prefix=STAGE
// STAGE: :[[@LINE+1]]:{{.*}} error: PTX has only compute shaders, but 'paint' is a fragment shader
[shader("fragment")] float4 paint() : SV_Target { return 1; }

// RUN: not shader-translate %s -entry sized -target ptx -o %t.ptx 2>&1 | FileCheck %s --check-prefix=SIZED
// SIZED: :[[@LINE+1]]:{{.*}} error: PTX needs constant thread counts
[numthreads(count, 1, 1)] void sized() {}
