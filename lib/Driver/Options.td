// shader-translate's flags.

include "ShaderDialect/Driver/CompileOptions.td"

def Output : OptionGroup<"Output">, HelpText<"Entry points and output">;
let Group = Output in {
  def target : Valued<"target", "<target>",
    "What to compile to; with none, the input is only checked">;
  def entry : Valued<"entry", "<name>",
    "Compile this function; by default, all those with [shader(...)]">;
  def stage : Valued<"stage", "<stage>",
    "The stage of the -entry before it">;
  def specialize : Valued<"specialize", "<type>",
    "The next generic argument of the -entry before it">;
  def output : Valued<"o", "<file>",
    "Write the code here, not to standard output; the extension implies -target">;
  def no_codegen : Switch<"no-codegen", "Check and reflect, but write no code">;
  def : SwitchAlias<"skip-codegen", no_codegen>;
  def embed_style : Valued<"source-embed-style", "<style>",
    "Write the code as a C array: none, default, text, binary-text, u8, u16, u32 or u64">;
  def embed_name : Valued<"source-embed-name", "<name>",
    "The name of that array (default data)">;
  def embed_language : Valued<"source-embed-language", "<language>",
    "Accepts c and cpp, which are written alike">;
  def reflection_json : Valued<"reflection-json", "<file>",
    "Write the parameters' bindings and layout">;
  def depfile : Valued<"depfile", "<file>",
    "Write the files that were read, as a Make rule">;
  def help : Switch<"help", "Print this text">;
  def : SwitchAlias<"h", help>;
  def version : Switch<"version", "Print the version">;
  def : SwitchAlias<"v", version>;
}

def Step : OptionGroup<"Step">,
  HelpText<"Single steps, which read standard input by default">;
let Group = Step in {
  def import_slang : Switch<"import-slang", "Slang to generic slangir">;
  def serialize_spirv : Switch<"serialize-spirv", "The spirv dialect to a binary">;
  def mlir_to_hlsl : Switch<"mlir-to-hlsl", "The emitc dialect to HLSL">;
  def mlir_to_glsl : Switch<"mlir-to-glsl", "The emitc dialect to GLSL">;
  def mlir_to_wgsl : Switch<"mlir-to-wgsl", "The emitc dialect to WGSL">;
}

def debuginfo : Switch<"mlir-print-debuginfo", "Print locations in IR">,
  Group<Developer>;
