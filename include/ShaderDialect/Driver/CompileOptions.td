// The flags that decide what code is generated. shader-translate and shader-run
// both take them, in slangc's spelling.

include "llvm/Option/OptParser.td"

class Switch<string name, string help> : Flag<["-", "--"], name>, HelpText<help>;
class Valued<string name, string value, string help>
    : Separate<["-", "--"], name>, MetaVarName<value>, HelpText<help>;
class SwitchAlias<string name, Option option>
    : Flag<["-", "--"], name>, Alias<option>;

def Compile : OptionGroup<"compile">;
class CompileGroup<string title> : OptionGroup<title>, Group<Compile> {
  let HelpText = title;
}

def Source : CompileGroup<"Source">;
let Group = Source in {
  def include_path : JoinedOrSeparate<["-"], "I">, MetaVarName<"<folder>">,
    HelpText<"Search <folder> for includes and imports">;
  def define : JoinedOrSeparate<["-"], "D">, MetaVarName<"<name>[=<value>]">,
    HelpText<"Define a macro">;
  def lang : Valued<"lang", "<language>",
    "slang and hlsl are read alike; glsl implies -allow-glsl">;
  def allow_glsl : Switch<"allow-glsl", "Give every file GLSL's names">;
  def std : Valued<"std", "<year>",
    "The language of a file without #language: 2018, 2025 or 2026">;
  def unscoped_enum : Switch<"unscoped-enum",
    "Make the cases of a plain enum visible beside it">;
  def disable_short_circuit : Switch<"disable-short-circuit",
    "Evaluate both operands of && and ||">;
  def conformance : Valued<"conformance", "<type>:<interface>[=<id>]",
    "Make a type available to dynamic dispatch">;
}

def Diagnostics : CompileGroup<"Diagnostics">;
let Group = Diagnostics in {
  def warnings_disable : Valued<"warnings-disable", "<ids>",
    "Hide these warnings; numbers are separated by commas">;
  def no_warning : Joined<["-"], "Wno-">, Alias<warnings_disable>;
  def warnings_as_errors : Valued<"warnings-as-errors", "all|<ids>",
    "Treat these warnings as errors">;
  def report_checkpoints : Switch<"report-checkpoint-intermediates",
    "Report what each backward derivative stores">;
}

def Code : CompileGroup<"Code generation">;
let Group = Code in {
  def optimize : Joined<["-"], "O">, MetaVarName<"<level>">,
    HelpText<"0 does only what correct code needs; 1 (the default) to 3 optimize">;
  def debug : Joined<["-"], "g">, MetaVarName<"<level>">,
    HelpText<"Keep local names and line numbers; -g0 does not">;
  def tape_budget : Valued<"tape-budget", "<bytes>",
    "Per-thread memory for a backward derivative's tapes (default 2048)">;
  def fp_mode : Valued<"fp-mode", "<mode>",
    "precise keeps all float arithmetic as written; fast and default do not">;
  def : Separate<["-", "--"], "floating-point-mode">, Alias<fp_mode>;
  def profile : Valued<"profile", "<profile>[+<capability>...]",
    "Such as spirv_1_5, glsl_460, sm_6_6 or ps_6_0">;
  def capability : Valued<"capability", "<capability>[+...]",
    "Such as spirv_1_4; a module declares only what it uses">;
  def bounds : Valued<"bounds", "<mode>",
    "For an index out of bounds on CUDA or the CPU: unchecked, guard or report">;
  def processor : Valued<"processor", "<name>",
    "The chip for PTX or CPU code, such as sm_90 or x86-64-v3">;
  def launch_block : Switch<"launch-block",
    "Pass a CUDA kernel all its parameters in one block, as the runtime does">;
  def fix_size : Valued<"fix-size", "<name>=<n>|default",
    "For PTX or the CPU, settle the sizes that specialization constants give">;
  def line_directive_mode : Valued<"line-directive-mode", "<mode>",
    "#line in HLSL and GLSL: none, default, standard or glsl">;
  def use_entrypoint_name : Switch<"fvk-use-entrypoint-name",
    "Name a SPIR-V entry point as in the source, not main">;
  def invert_y : Switch<"fvk-invert-y",
    "Negate the y of SV_Position before the rasterizer, on Vulkan">;
  def dx_position_w : Switch<"fvk-use-dx-position-w",
    "Give a fragment's SV_Position w in place of 1/w, on Vulkan">;
  def emit_spirv_directly : Switch<"emit-spirv-directly",
    "Generate SPIR-V without going through GLSL, as always">;
}

class ShiftOption<string kind> : MultiArg<["-", "--"], "fvk-" # kind # "-shift", 2>,
  MetaVarName<"<n> <space>|all">,
  HelpText<"Add <n> to the bindings of " # kind # " registers">;

def Layout : CompileGroup<"Layout">;
let Group = Layout in {
  def row_major : Switch<"matrix-layout-row-major", "Store matrices by rows">;
  def column_major : Switch<"matrix-layout-column-major",
    "Store matrices by columns (the default)">;
  def scalar_layout : Switch<"fvk-use-scalar-layout",
    "Align buffer contents to their scalars">;
  def : SwitchAlias<"force-glsl-scalar-layout", scalar_layout>;
  def dx_layout : Switch<"fvk-use-dx-layout", "Pack buffer contents as Direct3D does">;
  def c_layout : Switch<"fvk-use-c-layout", "Lay out buffer contents as C does">;
  def gl_layout : Switch<"fvk-use-gl-layout", 
    "Lay out what byte-address buffers hold by std430">;
  def bindless_space : Valued<"bindless-space-index", "<set>",
    "Put the descriptor heaps in this set, or in the next free one">;
  def bind_globals : MultiArg<["-", "--"], "fvk-bind-globals", 2>,
    MetaVarName<"<binding> <set>">,
    HelpText<"Put the buffer of the loose global uniforms here">;
  def unknown_formats : Switch<"default-image-format-unknown",
    "Do not infer a storage image's format from its texels">;
  def resource_heap_stride : Valued<"spirv-resource-heap-stride", "<bytes>",
    "Space the resources of spvDescriptorHeapEXT by this, not by their size">;
  def sampler_heap_stride : Valued<"spirv-sampler-heap-stride", "<bytes>",
    "Likewise for its samplers">;
  def unified_heap_stride : Switch<"spirv-unified-descriptor-heap-stride",
    "Space its images and buffers by the larger of their sizes">;
  def b_shift : ShiftOption<"b">;
  def s_shift : ShiftOption<"s">;
  def t_shift : ShiftOption<"t">;
  def u_shift : ShiftOption<"u">;
}

// Each of these steers a part that only slangc has, and changes no result.
let Group = Compile in {
  foreach name = [
      "disable-non-essential-validations", "disable-source-map",
      "emit-spirv-via-glsl", "enable-experimental-dynamic-dispatch",
      "enable-experimental-passes", "experimental-feature",
      "ignore-capabilities", "minimum-slang-optimization", "no-mangle",
      "parameter-blocks-use-register-spaces", "restrictive-capability-check",
      "skip-spirv-validation", "verbose-paths", "zero-initialize"] in
    def : Flag<["-", "--"], name>;
  foreach name = ["diagnostic-color", "module-name"] in
    def : Separate<["-", "--"], name>;
  foreach tool = ["dxc", "fxc", "glslang", "spirv-opt"] in
    def : Separate<["-"], "X" # tool>;
  // Every warning is on already.
  def : Joined<["-"], "W">;
}

def Developer : CompileGroup<"Working on the compiler">;
let Group = Developer in {
  def dump_ir : Switch<"dump-ir", "Print the IR after each pass that changes it">;
  def validate_ir : Switch<"validate-ir", "Verify the IR after each pass">;
  def time_passes : Switch<"time-passes", "Print the time of each pass">;
}
