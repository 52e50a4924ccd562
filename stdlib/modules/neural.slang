// The parts of a small neural network that each thread evaluates whole.

module neural;

__exported import differentiable_buffer;
__exported import tensor;

#define REAL __BuiltinFloatingPointType
#define EACH(INDEX, COUNT) [ForceUnroll] for (int INDEX = 0; INDEX < (COUNT); ++INDEX)

// A flat list of trainable numbers.
public interface IParameters {
  associatedtype Scalar : REAL;
  // Whether the list reaches from `first` to `last`. No other index is then read.
  bool covers(int first, int last) { return true; }
  [Differentiable] Scalar getParameter(int index);
}

public extension DifferentiableBuffer : IParameters {
  public typealias Scalar = float;
  [Differentiable] [ForceInline] public float getParameter(int index) { return load(uint(index)); }
}

public extension<T : REAL> Tensor<T, 1> : IParameters {
  public typealias Scalar = T;
  [ForceInline] public override bool covers(int first, int last) {
    return __checkIndex(uint(first), uint(shape[0])) & __checkIndex(uint(last), uint(shape[0]));
  }
  [Differentiable] [ForceInline] public T getParameter(int index) { return __loadInside({index}); }
}

// The result where parameters are missing.
#define NOT_NUMBERS(COUNT) makeArrayFromElement<T, COUNT>(T(asfloat(0x7fc00000u)))

[Differentiable] [ForceInline]
public T[N] convertArray<T : REAL, U : REAL, let N : int>(U x[N]) {
  T y[N];
  EACH(i, N) y[i] = T(x[i]);
  return y;
}

//===----------------------------------------------------------------------===//
// Dense layers
//===----------------------------------------------------------------------===//

// The nearest `T`. The derivative keeps the precision of `W`.
[ForwardDerivative(roundToForward)] [PreferRecompute] [ForceInline]
W roundTo<T : REAL, W : REAL>(W weight) { return W(T(weight)); }
[Differentiable] [ForceInline]
DifferentialPair<W> roundToForward<T : REAL, W : REAL>(DifferentialPair<W> weight) {
  return diffPair(roundTo<T>(weight.p), weight.d);
}

#define NARROW(X) (T is half ? __narrowGradient(X) : X)

// With values of `half`, each factor of the layer and of its reverse pass is a
// `half`, as tensor cores need. The sums have the weights' type `W`.
#define DENSE(W, IS_COVERED, WEIGHT, BIAS)                                     \
  T y[Outputs] = NOT_NUMBERS(Outputs);                                         \
  if (IS_COVERED) {                                                            \
    W input[Inputs];                                                           \
    EACH(column, Inputs) input[column] = W(NARROW(x[column]));                 \
    for (int row = 0; row < Outputs; ++row) {                                  \
      W sum = BIAS;                                                            \
      EACH(column, Inputs) sum += roundTo<T>(WEIGHT) * input[column];          \
      y[row] = NARROW(T(sum));                                                 \
    }                                                                          \
  }                                                                            \
  return y;

public int getDenseSize(int inputs, int outputs) { return (inputs + 1) * outputs; }

// The weights lie row by row from `offset`, and the biases follow them.
[Differentiable] [ForceInline]
public T[Outputs] dense<let Outputs : int, T : REAL, let Inputs : int, P : IParameters>(
    P parameters, int offset, T x[Inputs]) {
  DENSE(P.Scalar, parameters.covers(offset, offset + getDenseSize(Inputs, Outputs) - 1),
        parameters.getParameter(offset + row * Inputs + column),
        parameters.getParameter(offset + Outputs * Inputs + row))
}

// The tensors have the shapes of PyTorch's `Linear`.
[Differentiable] [ForceInline]
public T[Outputs] dense<let Outputs : int, T : REAL, let Inputs : int, W : REAL>(
    Tensor<W, 2> weight, Tensor<W, 1> bias, T x[Inputs]) {
  bool isCovered = __checkIndex(Outputs - 1, uint(weight.shape[0])) &
                   __checkIndex(Inputs - 1, uint(weight.shape[1])) & bias.covers(0, Outputs - 1);
  DENSE(W, isCovered, (weight.__loadInside({row, column})), bias.getParameter(row))
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

#define FOR_ARRAYS(NAME)                                                       \
  [Differentiable] [ForceInline] public T[N] NAME<T : REAL, let N : int>(T x[N]) { \
    T y[N];                                                                    \
    EACH(i, N) y[i] = NAME(x[i]);                                              \
    return y;                                                                  \
  }

// The derivative of a `select` would put the layer before it under a branch,
// where its gradients cannot be summed as a matrix product. So these state a slope.
#define ACTIVATION(NAME, VALUE, SLOPE)                                          \
  [ForwardDerivative(NAME##Forward)] [ForceInline]                             \
  public T NAME<T : REAL>(T x) { return VALUE; }                               \
  [Differentiable] [ForceInline]                                               \
  DifferentialPair<T> NAME##Forward<T : REAL>(DifferentialPair<T> pair) {      \
    T x = pair.p;                                                              \
    return diffPair(NAME(x), pair.d * (SLOPE));                                \
  }                                                                            \
  FOR_ARRAYS(NAME)

// No exponential has a positive argument, since `half` overflows at e^11.1.
[Differentiable] [ForceInline] T decay<T : REAL>(T x) { return exp(select(x > T(0), -x, x)); }

// Its slope comes from its value, which the next layer's gradient keeps anyway.
ACTIVATION(relu, select(x <= T(0), T(0), x), T(relu(x) > T(0)))
ACTIVATION(elu, select(x > T(0), x, decay(x) - T(1)), select(x > T(0), T(1), decay(x)))
ACTIVATION(sigmoid, select(x > T(0), T(1), decay(x)) / (T(1) + decay(x)),
          decay(x) / ((T(1) + decay(x)) * (T(1) + decay(x))))
ACTIVATION(softplus, relu(x) + log(T(1) + decay(x)), sigmoid(x))
ACTIVATION(silu, x * sigmoid(x), sigmoid(x) * (T(1) + x * sigmoid(-x)))
FOR_ARRAYS(tanh)

// The approximation by tanh, which gates x by the sigmoid of a cubic. Past 10
// the gate is flat, and the cube could overflow.
#define GELU_X clamp(x, T(-10), T(10))
#define GELU_CUBIC(TIMES)                                                      \
  (GELU_X * (T(1.5957691216057308l) + T(TIMES * 0.07135481627260025l) * GELU_X * GELU_X))
ACTIVATION(gelu, x * sigmoid(GELU_CUBIC(1)),
          sigmoid(GELU_CUBIC(1)) * (T(1) + sigmoid(-GELU_CUBIC(1)) * GELU_CUBIC(3)))

[Differentiable] [ForceInline] public T leakyRelu<T : REAL>(T x, float slope = 0.01) {
  return x * select(x > T(0), T(1), T(slope));
}

[Differentiable] [ForceInline]
public T[N] leakyRelu<T : REAL, let N : int>(T x[N], float slope = 0.01) {
  T y[N];
  EACH(i, N) y[i] = leakyRelu(x[i], slope);
  return y;
}

[Differentiable] [ForceInline] public T[N] softmax<T : REAL, let N : int>(T x[N]) {
  T greatest = x[0], sum = T(0), y[N];
  EACH(i, N) greatest = max(greatest, x[i]);
  EACH(i, N) {
    y[i] = exp(x[i] - detach(greatest));
    sum += y[i];
  }
  EACH(i, N) y[i] /= sum;
  return y;
}

//===----------------------------------------------------------------------===//
// Encodings
//===----------------------------------------------------------------------===//

// For each axis and each octave k, the sine and the cosine of 2^k pi x.
[Differentiable] [ForceInline]
public T[2 * Octaves * Axes] encodeFrequencies<T : REAL, let Octaves : int, let Axes : int>(
    vector<float, Axes> position) {
  T y[2 * Octaves * Axes];
  EACH(axis, Axes) EACH(octave, Octaves) {
    // Whole turns come off exactly, which keeps the high octaves accurate.
    float turns = position[axis] * (0.5 * float(1u << octave));
    float angle = 2 * float.getPi() * (turns - round(turns));
    y[2 * (axis * Octaves + octave)] = T(sin(angle));
    y[2 * (axis * Octaves + octave) + 1] = T(cos(angle));
  }
  return y;
}

// Grids of growing resolution over the unit cube, with `Features` trainable
// numbers at each vertex. A level with more vertices than `tableSize` hashes them.
public struct HashGrid<let Levels : int, let Features : int> {
  public int tableSize = 1 << 14;
  // The number of cells along an axis of the first level.
  public int resolution = 16;
  public float growth = 2;

  public int getSize() { return Levels * tableSize * Features; }

  [Differentiable] [NoDiffThis] [ForceInline]
  public T[Levels * Features] encode<T : REAL, let Axes : int, P : IParameters>(
      P parameters, int offset, vector<float, Axes> position) {
    if (!parameters.covers(offset, offset + getSize() - 1))
      return NOT_NUMBERS(Levels * Features);
    T y[Levels * Features];
    float scale = float(resolution);
    EACH(level, Levels) {
      float cells = floor(scale);
      scale *= growth;
      vector<float, Axes> scaled = saturate(position) * cells;
      vector<float, Axes> low = min(floor(scaled), cells - 1), fraction = scaled - low;

      float sums[Features] = {};
      EACH(corner, 1 << Axes) {
        float weight = 1;
        uint vertex[Axes];
        EACH(axis, Axes) {
          bool isHigh = (corner >> axis & 1) != 0;
          weight *= isHigh ? fraction[axis] : 1 - fraction[axis];
          vertex[axis] = uint(low[axis]) + uint(isHigh);
        }
        int first = offset + (level * tableSize + findEntry(vertex, uint(cells) + 1)) * Features;
        EACH(i, Features) sums[i] += weight * float(parameters.getParameter(first + i));
      }
      EACH(i, Features) y[level * Features + i] = T(sums[i]);
    }
    return y;
  }

  // `side` counts the vertices along an axis.
  [ForceInline] int findEntry<let Axes : int>(uint vertex[Axes], uint side) {
    uint multipliers[4] = {1, 2654435761u, 805459861u, 3674653429u};
    uint index = 0, hash = 0, room = uint(tableSize);
    EACH(axis, Axes) {
      index = index * side + vertex[Axes - 1 - axis];
      hash ^= vertex[axis] * multipliers[axis];
      room /= side;
    }
    return int(room != 0 ? index : hash % uint(tableSize));
  }
}

//===----------------------------------------------------------------------===//
// Training
//===----------------------------------------------------------------------===//

// Each parameter has two moments, which start at zero. Steps count from 1.
public struct Adam {
  public float learningRate = 1e-3;
  public float beta1 = 0.9;
  public float beta2 = 0.999;
  public float epsilon = 1e-8;
  // Applied to the value itself, as in AdamW.
  public float weightDecay = 0;

  public void update<T : REAL>(inout T value, T gradient, inout float2 moments, int step) {
    float2 betas = float2(beta1, beta2);
    float slope = float(gradient);
    moments = betas * moments + (1 - betas) * float2(slope, slope * slope);
    float2 unbiased = moments / (1 - pow(betas, float(step)));
    float change = unbiased.x / (sqrt(unbiased.y) + epsilon) + weightDecay * float(value);
    value -= T(learningRate * change);
  }

  // Also clears the gradient, for the next step.
  public void update(DifferentiableBuffer parameters, RWStructuredBuffer<float2> moments,
                     uint index, int step) {
    update(parameters.values[index], parameters.gradients[index], moments[index], step);
    parameters.gradients[index] = 0;
  }
}
