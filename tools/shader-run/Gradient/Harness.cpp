// Generates the harness as Slang source, so that the check goes the same way
// through the compiler as a user's own call.

#include "Harness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shader::runtime;

/// Takes the numbers of inputs, outputs and probes, and the real and the
/// integer type.
static constexpr const char *prologue = R"(
StructuredBuffer<{4}> @Integers;
StructuredBuffer<{3}> @Probes;
StructuredBuffer<{3}> @Seeds;
RWStructuredBuffer<{3}> @Values;
RWStructuredBuffer<{3}> @Tangents;
RWStructuredBuffer<{3}> @Adjoints;

{4} @Integer(uint3 id, uint input) {{ return @Integers[id.y * {0} + input]; }
{3} @Seed(uint3 id, uint first, uint index) {{
  if (id.x != 0 && id.x != index + 1)
    return 0;
  return @Seeds[2 * (id.y * ({0} + {1}) + first + index) + min(id.x, 1)];
}
{3} @Real(uint3 id, uint input) {{
  return @Probes[(id.y * {0} + input) * {2} + (input == id.x ? id.z : 0)];
}
void @Value(uint3 id, uint index, {3} value) {{
  @Values[((id.y * {0} + id.x) * {2} + id.z) * {1} + index] = value;
}
void @Tangent(uint3 id, uint index, {3} value) {{
  @Tangents[(id.y * ({0} + 1) + id.x) * {1} + index] = value;
}
void @Adjoint(uint3 id, uint index, {3} value) {{
  @Adjoints[(id.y * ({1} + 1) + id.x) * {0} + index] = value;
}
)";

namespace {

/// An operand, and where its leaves stand among all inputs and outputs.
struct Variable : Operand {
  size_t firstInput;
  size_t firstOutput;
  bool isResult;
};

class Writer {
public:
  explicit Writer(const Signature &signature);

  std::string write(unsigned numProbes);

private:
  /// Calls `visit` on each leaf with a derivative, and its number.
  static void forEachActive(const Variable &variable, bool asInput,
                            function_ref<void(const Leaf &, size_t)> visit);

  void addVariable(const Operand &operand, bool isResult);
  void begin(StringRef entryPoint);
  void declareSeed(const Variable &variable, bool asInput);
  void declarePair(const Variable &variable, const std::string &differential);
  void call(StringRef wrapper, ArrayRef<std::string> arguments,
            StringRef result);
  void writePrimal();
  void writeForward();
  void writeBackward();

  const Signature &signature;
  std::vector<Variable> variables;
  size_t numInputs = 0;
  size_t numOutputs = 0;
  bool hasDouble = false;
  bool hasWideInteger = false;
  /// `@` stands for the prefix.
  std::string text;
  raw_string_ostream os{text};
};

} // namespace

Writer::Writer(const Signature &signature) : signature(signature) {
  for (const Operand &parameter : signature.parameters)
    addVariable(parameter, /*isResult=*/false);
  if (signature.result)
    addVariable(*signature.result, /*isResult=*/true);
}

void Writer::addVariable(const Operand &operand, bool isResult) {
  variables.push_back({operand, numInputs, numOutputs, isResult});
  if (!operand.isUniform)
    variables.back().name = "@" + std::to_string(variables.size());
  for (const Leaf &leaf : operand.leaves) {
    numInputs += operand.isInput;
    numOutputs += operand.isOutput && leaf.differentialPath;
    hasDouble |= leaf.type == ScalarType{ScalarType::Float, 8};
    hasWideInteger |= leaf.type.isInteger() && leaf.type.bytes == 8;
  }
}

void Writer::forEachActive(const Variable &variable, bool asInput,
                           function_ref<void(const Leaf &, size_t)> visit) {
  if (!(asInput ? variable.isInput : variable.isOutput))
    return;
  size_t output = variable.firstOutput;
  for (auto [index, leaf] : enumerate(variable.leaves))
    if (leaf.differentialPath)
      visit(leaf, asInput ? variable.firstInput + index : output++);
}

/// Opens an entry point, and gives every operand a value.
void Writer::begin(StringRef entryPoint) {
  os << "\n[numthreads(1, 1, 1)]\nvoid @" << entryPoint
     << "(uint3 @Id : SV_DispatchThreadID";
  for (const Variable &variable : variables)
    if (variable.isUniform)
      os << formatv(", uniform {0} {1}", variable.typeName, variable.name);
  os << ") {\n";
  for (const Variable &variable : variables) {
    if (!variable.isUniform)
      os << formatv("  {0} {1};\n", variable.typeName, variable.name);
    for (auto [index, leaf] : enumerate(variable.leaves)) {
      std::string read =
          formatv("@{0}(@Id, {1})", leaf.type.isInteger() ? "Integer" : "Real",
                  variable.firstInput + index);
      os << formatv("  {0}{1} = {2}({3});\n", variable.name, leaf.path,
                    leaf.typeName, variable.isInput ? read : "0");
    }
  }
}

/// Declares a differential that holds the seeds of this thread's row.
void Writer::declareSeed(const Variable &variable, bool asInput) {
  os << formatv("  var {0}Seed = diffPair({0}).d;\n", variable.name);
  forEachActive(variable, asInput, [&](const Leaf &leaf, size_t index) {
    os << formatv("  {0}Seed{1} = {2}(@Seed(@Id, {3}, {4}));\n", variable.name,
                  *leaf.differentialPath, leaf.typeName,
                  asInput ? 0 : numInputs, index);
  });
}

void Writer::declarePair(const Variable &variable,
                         const std::string &differential) {
  os << formatv("  var {0}Pair = diffPair({0}, {1});\n", variable.name,
                differential);
}

void Writer::call(StringRef wrapper, ArrayRef<std::string> arguments,
                  StringRef result) {
  os << "  " << result << (result.empty() ? "" : " = ");
  if (wrapper.empty())
    os << signature.name;
  else
    os << wrapper << "(" << signature.name << ")";
  os << "(" << join(arguments, ", ") << ");\n";
}

void Writer::writePrimal() {
  begin("Primal");
  std::vector<std::string> arguments;
  for (const Variable &variable : variables)
    if (!variable.isResult)
      arguments.push_back(variable.name);
  call("", arguments, signature.result ? variables.back().name : "");
  for (const Variable &variable : variables)
    forEachActive(variable, false, [&](const Leaf &leaf, size_t index) {
      os << formatv("  @Value(@Id, {0}, {1}{2});\n", index, variable.name,
                    leaf.path);
    });
  os << "}\n";
}

void Writer::writeForward() {
  begin("Forward");
  std::vector<std::string> arguments;
  for (const Variable &variable : variables) {
    arguments.push_back(variable.name + (variable.isActive ? "Pair" : ""));
    if (!variable.isActive)
      continue;
    declareSeed(variable, /*asInput=*/true);
    declarePair(variable, variable.name + "Seed");
  }
  call("fwd_diff", ArrayRef(arguments).take_front(signature.parameters.size()),
       signature.result ? arguments.back() : "");
  for (const Variable &variable : variables)
    forEachActive(variable, false, [&](const Leaf &leaf, size_t index) {
      os << formatv("  @Tangent(@Id, {0}, {1}Pair.d{2});\n", index,
                    variable.name, *leaf.differentialPath);
    });
  os << "}\n";
}

void Writer::writeBackward() {
  begin("Backward");
  std::vector<std::string> arguments;
  for (const Variable &variable : variables) {
    if (!variable.isActive) {
      if (variable.isInput)
        arguments.push_back(variable.name);
      continue;
    }
    declareSeed(variable, /*asInput=*/false);
    if (variable.isInput)
      declarePair(variable, variable.name + "Seed");
    arguments.push_back(variable.name + (variable.isInput ? "Pair" : "Seed"));
  }
  call("bwd_diff", arguments, "");
  for (const Variable &variable : variables)
    forEachActive(variable, true, [&](const Leaf &leaf, size_t index) {
      os << formatv("  @Adjoint(@Id, {0}, {1}Pair.d{2});\n", index,
                    variable.name, *leaf.differentialPath);
    });
  os << "}\n";
}

std::string Writer::write(unsigned numProbes) {
  os << formatv(prologue, numInputs, numOutputs, numProbes,
                hasDouble ? "double" : "float",
                hasWideInteger ? "int64_t" : "int");
  writePrimal();
  writeForward();
  if (signature.hasBackward)
    writeBackward();
  return join(split(text, '@'), harness::prefix);
}

std::string harness::generate(const Signature &signature, unsigned numProbes) {
  return Writer(signature).write(numProbes);
}
