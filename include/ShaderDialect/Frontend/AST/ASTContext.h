// Owns the syntax nodes and the interned values of one compilation.

#ifndef SHADERDIALECT_FRONTEND_AST_ASTCONTEXT_H
#define SHADERDIALECT_FRONTEND_AST_ASTCONTEXT_H

#include "ShaderDialect/Frontend/AST/Val.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace shader::frontend {

class ASTContext {
public:
  ASTContext() = default;
  ASTContext(const ASTContext &) = delete;
  ASTContext &operator=(const ASTContext &) = delete;
  ~ASTContext();

  /// A node that lives as long as this context.
  template <typename T, typename... Args>
  T *create(Args &&...args) {
    T *node = new (allocator.Allocate<T>()) T(std::forward<Args>(args)...);
    if constexpr (!std::is_trivially_destructible_v<T>)
      destructors.push_back({node, [](void *p) { static_cast<T *>(p)->~T(); }});
    return node;
  }

  StringRef save(StringRef text) { return text.copy(allocator); }
  template <typename T>
  ArrayRef<T> save(const SmallVectorImpl<T> &items) {
    return ArrayRef<T>(items).copy(allocator);
  }

  /// The value with exactly these parts, which the caller has made canonical.
  Val *intern(ValKind kind, Decl *decl, int64_t number,
              ArrayRef<Val *> operands);
  template <typename T>
  T *get(Decl *decl, ArrayRef<Val *> operands = {}, int64_t number = 0) {
    return static_cast<T *>(intern(T::valKind, decl, number, operands));
  }

  Type *getErrorType() { return get<ErrorType>(nullptr); }
  IntVal *getErrorInt() { return get<ErrorInt>(nullptr); }
  IntVal *getInt(int64_t value) { return get<ConstantInt>(nullptr, {}, value); }

  /// Arithmetic on compile-time integers, in canonical form. `rhs` is null for
  /// a unary operator. Division by zero stays unevaluated.
  IntVal *getOperation(Operator op, IntVal *lhs, IntVal *rhs = nullptr,
                       Signedness signedness = Signedness::Signed);
  IntVal *getCast(IntVal *value, ScalarKind kind);
  IntVal *getSelect(IntVal *condition, IntVal *thenValue, IntVal *elseValue);

private:
  struct Destructor {
    void *node;
    void (*run)(void *);
  };

  struct SameParts : llvm::DenseMapInfo<Val *> {
    static unsigned getHashValue(const Val *val);
    static bool isEqual(const Val *lhs, const Val *rhs);
  };

  llvm::BumpPtrAllocator allocator;
  std::vector<Destructor> destructors;
  llvm::DenseSet<Val *, SameParts> vals;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_ASTCONTEXT_H
