// `<`, `(` and `*` are read by what the names around them mean, and keywords
// are only reserved where they must be.
// RUN: shader-translate %s 2>&1 | count 0

struct Box<T> { T value; }
T pick<T, let N : int>(T x) { return x; }
int both(bool a, bool b) { return a && b ? 1 : 0; }

int f(int a, int b, int c) {
  Box<Box<int>> nested = {{1}};
  Box<vector<int, (4 >> 1)>> shifted;
  int sample = both(a < b, c > (a));
  int line = pick<int, 2>(a);
  int module = (int)-a + (a)-b;
  a * b;
  int *pointer = nullptr;
  return sample + line + module + nested.value.value;
}
