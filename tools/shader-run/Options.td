// shader-run's flags.

include "ShaderDialect/Driver/CompileOptions.td"

def Steps : OptionGroup<"Steps">,
  HelpText<"Steps, run in order (by default, -dispatch main)">;
let Group = Steps in {
  def dispatch : Valued<"dispatch", "<entry>[:<x>,<y>,<z>]",
    "Run workgroups of a compute shader; one by default">;
  def draw : Valued<"draw", "<vs>[,<hs>,<ds>][,<gs>],<fs>[:<n>,<instances>]",
    "Draw <n> vertices into target0, target1...; three by default">;
  def draw_mesh : Valued<"draw-mesh", "[<as>,]<ms>,<fs>[:<x>,<y>,<z>]",
    "Draw with workgroups of an amplification or mesh shader; one by default">;
  def trace : Valued<"trace", "<raygen>[,<shader>[+<shader>]...][:<x>,<y>,<z>]",
    "Trace rays with these shaders, where + joins a hit group; one thread by default">;
  def repeat : Valued<"repeat", "<n>", "Run the steps from here to -end <n> times">;
  def end : Switch<"end", "End the steps that -repeat began">;
  def check_gradient : Valued<"check-gradient", "<function>",
    "Compare both derivatives with finite differences, in place of any steps">;
  def gradient : Valued<"gradient", "<gradients>=<buffer>|none",
    "For -check-gradient, tell whose gradients a buffer holds">;
}

def Results : OptionGroup<"Results">,
  HelpText<"Results (by default, every writable resource is printed)">;
let Group = Results in {
  def print : Valued<"print", "<name>[,<name>...]", "Print one element a line">;
  def save : Valued<"save", "<name>=<file>", "Write a .npy or .png file">;
  def expect : Valued<"expect", "<name>=<value>",
    "Fail unless the resource starts with these numbers">;
  def progress : Valued<"progress", "<name>",
    "While repeating, print the sum of this buffer">;
  def time : Switch<"time", "Print the median device time of each step">;
  def digits : Valued<"digits", "<n>", "Significant digits to print (default 6)">;
  def tolerance : Valued<"tolerance", "<x>",
    "The error that comparisons allow (default 1e-4, and 1e-3 for gradients)">;
}

def Setup : OptionGroup<"Setup">, HelpText<"Set-up">;
let Group = Setup in {
  def target : Valued<"target", "<target>[,...]|all",
    "spirv, glsl, hlsl, cpu or ptx; several must give the same results">;
  def device : Valued<"device", "<device>",
    "cpu, cuda[:<n>] or vulkan[:<name>]; by default a GPU, else the CPU">;
  def check_bounds : Switch<"check-bounds",
    "Fail at an index out of bounds, with its source line; as -bounds report">;
  def seed : Valued<"seed", "<n>", "Vary the random values">;
  def validate : Switch<"validate", 
    "Check SPIR-V with spirv-val first; Vulkan is then the default device">;
  def compiler : Valued<"compiler", "<program>",
    "Compile with another program that takes slangc's flags">;
  def help : Switch<"help", "Print this text">;
  def : SwitchAlias<"h", help>;
}
