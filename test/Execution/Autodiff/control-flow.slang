// Branches, exits, calls and aggregates, against finite differences.

// RUN: %run %s -check-gradient branches
// RUN: %run %s -check-gradient exits steps=7
// RUN: %run %s -check-gradient exits steps=7 -O0
// RUN: %run %s -check-gradient references
// RUN: %run %s -check-gradient arrays steps=40
// RUN: %run %s -check-gradient largeArrays

[Differentiable]
float choose(int which, float x, float y) {
  float result = x;
  switch (which) {
  case 0:
    result *= y;
  case 1:
    result = sin(result);
    break;
  case 2:
    return x / y;
  default:
    result = y * y;
  }
  return result * x;
}

[Differentiable]
float4 branches(float x, float y, int two) {
  return float4(choose(two - 2, x, y), choose(two - 1, x, y), choose(two, x, y),
                two > 1 && x > 0 ? choose(two + 1, x, y) : x);
}

[Differentiable]
float search(float x, int steps) {
  for (int i = 0; i < steps; ++i) {
    x = sin(x) + 0.3 * x;
    if (i == 4)
      return x * x;
  }
  return x;
}

[Differentiable]
float4 exits(float x, float y, int steps) {
  float skipping = x;
  int n = 0;
  do {
    if (++n % 2 == 0)
      continue;
    skipping = cos(skipping * y);
  } while (n < steps);

  float nested = y;
outer:
  for (int i = 0; i < steps; ++i) {
    for (int j = i; j < steps; j += 2) {
      nested = sin(nested) + x;
      if (i * j > 9)
        break outer;
      if (j == 4)
        break;
      nested *= y;
    }
  }
  return float4(skipping, nested, search(x, steps), search(y, steps - 4));
}

struct Body : IDifferentiable {
  float2 position;
  int id;
  float mass;

  [Differentiable] [mutating]
  void push(float2 force) { position += force / mass * id; }

  property float energy {
    [Differentiable] get { return mass * dot(position, position); }
    [Differentiable] set { mass = newValue * 0.5; }
  }
}

[Differentiable]
void exchange(inout float a, inout float b, out float product) {
  product = a * b;
  let old = a;
  a = b * b;
  b = old;
}

[Differentiable]
void references(inout Body body, float2 force, out float work) {
  body.push(force);
  exchange(body.position.y, body.mass, work);
  body.energy = body.energy + work;
}

[Differentiable]
float arrays(float x, float y, int steps) {
  Body bodies[5];
  for (int i = 0; i < 5; ++i)
    bodies[i] = Body(float2(x * i, y), 1, x + 1);
  for (int step = 0; step < steps; ++step) {
    let before = bodies;
    bodies[step % 5].push(0.1 * sin(bodies[(step + 2) % 5].position.yx));
    bodies[step * 3 % 5].mass += 0.01 * before[step % 5].position[step % 2];
  }
  return bodies[steps % 3].energy;
}

[Differentiable]
float sample(float values[100], int at) { return values[at] * values[at + 50]; }

[Differentiable]
float largeArrays(float x, int two) {
  float values[100];
  for (int i = 0; i < 100; ++i)
    values[i] = sin(x + i);
  var other = values;
  for (int i = 0; i < two; ++i)
    other[i] *= x;
  return sample(values, two) + sample(other, two - 1) + values[0];
}
