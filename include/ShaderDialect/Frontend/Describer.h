// Describes a checked program's declarations for its host.

#ifndef SHADERDIALECT_FRONTEND_DESCRIBER_H
#define SHADERDIALECT_FRONTEND_DESCRIBER_H

#include "ShaderDialect/Frontend/AST/Decl.h"
#include "ShaderDialect/Support/Declarations.h"

#include <deque>

namespace shader::frontend {

class Program;

/// Owns what it returns. Driver/Module.h says what each question means; one
/// that fails reports to the program's diagnostics.
class Describer {
public:
  explicit Describer(Program &program) : program(program) {}

  void listNames(std::vector<std::string> &functionNames,
                 std::vector<std::string> &typeNames);
  std::vector<VariableInfo> getParameters();
  std::vector<const FunctionInfo *> findFunctions(StringRef name);
  const TypeInfo *findType(StringRef name);
  const FunctionInfo *specialize(const FunctionInfo &function,
                                 ArrayRef<std::string> arguments);

private:
  const TypeInfo *describe(Val *val);
  void describeParts(TypeInfo &info, DeclType *type);
  void addFields(TypeInfo &info, DeclType *type);
  VariableInfo describe(VarDeclBase *variable, DeclRef substitution);
  const FunctionInfo *describe(DeclRef function, StringRef name);

  Program &program;
  std::deque<TypeInfo> types;
  std::deque<FunctionInfo> functions;
  llvm::DenseMap<Val *, const TypeInfo *> describedTypes;
  /// What each function describes, and its name without generic arguments.
  llvm::DenseMap<const FunctionInfo *, std::pair<DeclRef, std::string>> origins;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_DESCRIBER_H
