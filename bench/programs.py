"""Generates programs that grow along one axis. Each is a map from file names to text."""

from collections.abc import Iterable

Program = dict[str, str]


def lines_of(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def program(declarations: str, statements: Iterable[str]) -> Program:
    """A kernel whose statements turn `x`, from a buffer, into its result."""
    text = f"""RWStructuredBuffer<float> data;
{declarations}
[shader("compute")] [numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{{
float x = data[id];
{lines_of(statements)}data[id] = x;
}}
"""
    return {"main.slang": text}


def gradient_of(function: str, declarations: str) -> Program:
    statements = ["var p = diffPair(x);", f"bwd_diff({function})(p, 1.0);", "x = p.d;"]
    return program(declarations, statements)


def lines(count: int) -> Program:
    """Ordinary code, all of it reachable; each function and its call take 20 lines."""
    functions = range(count // 20)
    declarations = lines_of(
        f"""struct State{i}
{{
    float3 position;
    float weight;
    float energy() {{ return weight * dot(position, position); }}
}}

float step{i}(float x)
{{
    State{i} state = {{ float3(x, {i}.5, 1.0), 0.25 }};
    for (int k = 0; k < int(x); k++)
    {{
        if (state.energy() > {i + 2}.0)
            break;
        state.position += sin(state.position.yzx) * x;
    }}
    return sqrt(state.energy());
}}
"""
        for i in functions
    )
    return program(declarations, (f"x = step{i}(x);" for i in functions))


def specializations(count: int) -> Program:
    declarations = """interface IScale { static float apply(float x); }
struct Scale<let N : int> : IScale { static float apply(float x) { return sin(x) * N; } }
float twice<S : IScale>(float x) { return S.apply(S.apply(x)); }"""
    return program(declarations, (f"x = twice<Scale<{i + 2}>>(x);" for i in range(count)))


def call_depth(count: int) -> Program:
    chain = lines_of(
        f"[Differentiable] float f{i + 1}(float x) {{ return x * cos(f{i}(x + {i}.5)); }}"
        for i in range(count)
    )
    return gradient_of(f"f{count}", "[Differentiable] float f0(float x) { return x; }\n" + chain)


def differentiable(body: Iterable[str]) -> str:
    return f"[Differentiable] float f(float x)\n{{\nfloat y = x;\n{lines_of(body)}return y;\n}}"


def statements(count: int) -> Program:
    body = (
        f"y = sin(y) * x + {i}.5;" if i % 4 else f"if (y > {i}.0) y = y * y - x;"
        for i in range(count)
    )
    return gradient_of("f", differentiable(body))


def nested_loops(depth: int) -> str:
    headers = [
        f"for (int i{i} = 0; i{i} < int(y); i{i}++) {{ y = sin(y) * x;" for i in range(depth)
    ]
    return differentiable([*headers, "}" * depth])


def loop_nesting(depth: int) -> Program:
    return program(nested_loops(depth), ["x = f(x);"])


def differentiated_loop_nesting(depth: int) -> Program:
    return gradient_of("f", nested_loops(depth))


def modules(count: int) -> Program:
    imports = lines_of(f"import part{i};" for i in range(count))
    parts = {
        f"part{i}.slang": f"module part{i};\npublic float f{i}(float x) {{ return x + {i}; }}\n"
        for i in range(count)
    }
    return parts | program(imports, (f"x = f{i}(x);" for i in range(count)))
