// `-disable-short-circuit` evaluates both operands of `&&` and `||`, but one side of `?:`.
// RUN: %run %s -target %{all} no=0 result=zeros:4 -expect result=0,1,1,1
// RUN: %run %s -target %{all} -disable-short-circuit no=0 result=zeros:4 -expect result=0,1,12,2

uniform bool no;
RWStructuredBuffer<int> result;
static int calls = 0;

bool note(int amount)
{
    calls += amount;
    return true;
}

int countAtCompileTime()
{
    int count = 1;
    bool never = false && ++count > 0;
    return count;
}

[numthreads(1, 1, 1)]
void main()
{
    result[0] = no && note(1);
    result[1] = !no || note(10);
    bool chosen = no ? note(100) : note(1);
    result[2] = calls;
    int sized[countAtCompileTime()];
    result[3] = sized.getCount();
}
