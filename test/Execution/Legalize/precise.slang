// `precise` arithmetic runs as written. Each sum here loses its 1 to rounding,
// which a driver that cancels terms never notices.
// RUN: %run %s -target %{all} input=1e8,1 output=zeros:11 \
// RUN:   -expect output=-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1
// RUN: %run %s -O0 -target %{all} input=1e8,1 output=zeros:11 \
// RUN:   -expect output=-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1
// RUN: %run %s -Dprecise= -fp-mode precise -target %{all} input=1e8,1 output=zeros:11 \
// RUN:   -expect output=-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1

StructuredBuffer<float> input;
RWStructuredBuffer<float> output;

// Each case has operands of its own, so that none is merged with another.
#define LOST(big, small) ((big + small) - big - small)
float big(int number) { return input[0] * (1 << number); }

typedef precise float Exact;
struct Pair { precise float lost; float other; }
precise static float kept;

precise float result(float a, float b) { return LOST(a, b); }
void give(float a, float b, precise out float lost) { lost = LOST(a, b); }
[noinline] float plain(float a, float b) { return LOST(a, b); }
float take(precise float lost) { return lost; }

[Differentiable]
float differentiable(float a, float b) {
  precise float lost = LOST(a, b);
  return lost;
}

[numthreads(1, 1, 1)]
void main() {
  float one = input[1];
  precise float local = LOST(big(0), one);
  output[0] = local;
  Pair pair = { LOST(big(1), one), 0 };
  output[1] = pair.lost;
  kept = LOST(big(2), one);
  output[2] = kept;
  output[3] = result(big(3), one);
  give(big(4), one, output[4]);
  Exact called = plain(big(5), one);
  output[5] = called;
  output[6] = take(LOST(big(6), one));

  float2x2 wide = big(7), ones = one;
  precise float2x2 matrix = LOST(wide, ones);
  output[7] = matrix[1][0];

  float sum = big(8);
  for (int i = 0; i < int(one); ++i)
    sum = LOST(sum, one);
  precise float last = sum;
  output[8] = last;

  let both = fwd_diff(differentiable)(diffPair(big(9), big(10)), diffPair(one, one));
  output[9] = both.p;
  output[10] = both.d;
}
