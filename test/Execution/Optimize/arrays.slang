// Updating arrays in place keeps their value semantics.
// RUN: %run %s one=1 result=zeros:6 -target %{all} | FileCheck %s
// RUN: %run %s one=1 result=zeros:6 -O0 | FileCheck %s

uniform int one;
RWStructuredBuffer<int> result;

struct Stack
{
    int items[100];
    int size;

    [mutating] void push(int item) { items[size++] = item; }
    [mutating] int pop() { return items[--size]; }
}

[noinline]
int spoil(inout int changed[3], int kept[3])
{
    changed[one] = 50;
    return kept[one];
}

[numthreads(1, 1, 1)]
void main()
{
    int a[3] = { 1, 2, 3 };
    a[one] = 20;
    int before[3] = a;
    // CHECK: result[0] = 20
    result[0] = spoil(a, a);
    // CHECK-NEXT: result[1] = 70
    result[1] = a[one] + before[one];

    for (int i = 0; i < 3 * one; i++)
    {
        let old = a;
        a = before;
        before = old;
        a[i] += 100;
    }
    // CHECK-NEXT: result[2] = 103
    result[2] = a[2 * one];
    // CHECK-NEXT: result[3] = 150
    result[3] = before[one];

    int grid[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } };
    let row = grid[one];
    grid[one][one] = 0;
    // CHECK-NEXT: result[4] = 5
    result[4] = row[one] + grid[1][1];

    Stack stack;
    stack.size = 0;
    for (int i = 0; i < 80 * one; i++)
        stack.push(i);
    Stack saved = stack;
    stack.pop();
    stack.push(1000);
    // CHECK-NEXT: result[5] = 1079
    result[5] = stack.pop() + saved.pop();
}
