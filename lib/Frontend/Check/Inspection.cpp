// Answers a tool's questions, after the program has been checked.

#include "ShaderDialect/Frontend/Check/Inspection.h"

#include "Calls/Calls.h"

namespace shader::frontend {

SmallVector<DeclRef> inspectMembers(Context &ctx, Type *type, StringRef name) {
  DeclScope scope(ctx, ctx.modules.front());
  return llvm::map_to_vector(
      lookupMember(ctx, type, name),
      [](const Candidate &member) { return member.ref; });
}

FuncType *inspectDerivative(Context &ctx, const Candidate &candidate,
                            ArrayRef<DerivativeMode> derivatives) {
  DeclScope scope(ctx, candidate.ref.decl);
  return dyn_cast<FuncType>(substitute(
      ctx, getDeclaredSignature(ctx, candidate, derivatives), candidate.ref));
}

ArrayRef<llvm::StringLiteral> getAttributeNames() {
  static constexpr llvm::StringLiteral names[] = {
#define ATTRIBUTE(name, sites, arguments) name,
#include "Validation/Attributes.def"
  };
  return names;
}

} // namespace shader::frontend
