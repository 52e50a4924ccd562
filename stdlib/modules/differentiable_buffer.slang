// Buffers that derivatives flow through. Each element has its derivative at the
// same index of a second buffer: a gradient in reverse mode, and a tangent in
// forward mode. Under a derivative of a derivative, it belongs to the outermost.

module differentiable_buffer;

public struct DifferentiableBuffer {
  public RWStructuredBuffer<float> values;
  public RWStructuredBuffer<float> gradients;

  // Reverse mode adds to the element's gradient atomically, so any number of
  // threads may load one element.
  [ForwardDerivative(loadForward)]
  [BackwardDerivative(loadBackward)]
  [PreferRecompute]
  public float load(uint index) { return values[index]; }

  // Reverse mode passes the element's gradient on to `value`, and clears it:
  // what the element held before no longer matters.
  [ForwardDerivative(storeForward)]
  [BackwardDerivative(storeBackward)]
  public void store(uint index, float value) { values[index] = value; }

  // Adds atomically, so any number of threads may scatter to one element.
  // Reverse mode passes the element's gradient on to `value`.
  [ForwardDerivative(addForward)]
  [BackwardDerivative(addBackward)]
  public void add(uint index, float value) { InterlockedAdd(values[index], value); }

  // The vector at `index`, in a buffer of vectors with `N` components.
  [Differentiable]
  public vector<float, N> loadVector<let N : int>(uint index) {
    vector<float, N> result = 0;
    [ForceUnroll] for (int i = 0; i < N; ++i)
      result[i] = load(index * N + i);
    return result;
  }

  [Differentiable]
  public void storeVector<let N : int>(uint index, vector<float, N> value) {
    [ForceUnroll] for (int i = 0; i < N; ++i)
      store(index * N + i, value[i]);
  }

  [Differentiable]
  public void addVector<let N : int>(uint index, vector<float, N> value) {
    [ForceUnroll] for (int i = 0; i < N; ++i)
      add(index * N + i, value[i]);
  }

  // Reads the buffer as an image of `size` texels with `N` channels, row by row,
  // as a linear sampler that clamps to the edge does: texel centres lie at
  // `(index + 0.5) / size`. Derivatives reach both the texels and `uv`.
  [Differentiable]
  public vector<float, N> sampleBilinear<let N : int>(uint2 size, float2 uv) {
    float2 position = uv * float2(size) - 0.5;
    float2 corner = floor(position);
    float2 weight = position - corner;
    float2 last = float2(size - 1);
    uint2 low = uint2(clamp(corner, 0.0, last));
    uint2 high = uint2(clamp(corner + 1.0, 0.0, last));
    vector<float, N> top = lerp(loadVector<N>(low.y * size.x + low.x),
                                loadVector<N>(low.y * size.x + high.x), weight.x);
    vector<float, N> bottom = lerp(loadVector<N>(high.y * size.x + low.x),
                                   loadVector<N>(high.y * size.x + high.x), weight.x);
    return lerp(top, bottom, weight.y);
  }

  DifferentialPair<float> loadForward(uint index) {
    return diffPair(values[index], gradients[index]);
  }

  void loadBackward(uint index, float gradient) { InterlockedAdd(gradients[index], gradient); }

  void storeForward(uint index, DifferentialPair<float> value) {
    values[index] = value.p;
    gradients[index] = value.d;
  }

  void storeBackward(uint index, inout DifferentialPair<float> value) {
    value = diffPair(value.p, gradients[index]);
    gradients[index] = 0;
  }

  void addForward(uint index, DifferentialPair<float> value) {
    InterlockedAdd(values[index], value.p);
    InterlockedAdd(gradients[index], value.d);
  }

  void addBackward(uint index, inout DifferentialPair<float> value) {
    value = diffPair(value.p, gradients[index]);
  }
}
