"""Prints a shader that is just past one of SPIR-V's universal limits.

oversized.py LIMIT
"""

import sys


def repeat(pattern, count, separator=""):
    return separator.join(pattern.format(i=i, next=i + 1) for i in range(count))


DECLARATIONS_AND_BODIES = {
    "parameters": (
        f"[noinline] float f({repeat('float a{i}', 256, ',')}) {{ return a0; }}",
        f"o[0] = f({repeat('o[{i}]', 256, ',')});",
    ),
    "members": (f"cbuffer C {{ {repeat('float a{i};', 16384)} }}", "o[0] = a0;"),
    "structs": (
        "struct S0 { float a; };"
        + repeat("struct S{next} {{ S{i} a; float b; }};", 255)
        + "ConstantBuffer<S255> c;",
        "o[0] = c.b;",
    ),
    "nesting": (
        f"[ForceInline] void f(uint i) {{ {repeat('if (o[{i}] > i)', 512)} o[0] = 1; }}",
        f"{repeat('if (o[{i}] < i)', 512)} f(i);",
    ),
    "operands": (f"static const int t[] = {{ {repeat('{i}', 65533, ',')} }};", "o[0] = t[i];"),
}

declarations, body = DECLARATIONS_AND_BODIES[sys.argv[1]]
print("RWStructuredBuffer<float> o;", declarations)
print(f'[shader("compute")] void main(uint i : SV_DispatchThreadID) {{ {body} }}')
