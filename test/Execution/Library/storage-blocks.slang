// A `GLSLShaderStorageBuffer` has the members of its contents, and they can be written.
// RUN: %run %s -target %{all} state=1,2,3,4 -expect state=2,4,4,2

struct State { float level; int kind; float history[2]; };
GLSLShaderStorageBuffer<State> state;

[numthreads(1, 1, 1)]
void main()
{
    state.level += 1;
    InterlockedAdd(state.kind, 2);
    state.history[1] = state.level;
    State copy = state;
    state.history[0] = 2 * copy.level;
}
