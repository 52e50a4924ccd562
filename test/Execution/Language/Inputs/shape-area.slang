implementing shapes;

int squared(int x) { return x * x; }
