// The rules for `register(...)`, `packoffset(...)` and `[[vk::binding(...)]]`
// that hold on every target.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

/// Whether `argument` is one of `prefixes` and then a number up to `most`.
static bool isNumbered(Expr *argument, ArrayRef<StringRef> prefixes,
                       unsigned most = INT32_MAX) {
  auto *word = dyn_cast<NameExpr>(argument);
  unsigned number = 0;
  return word && llvm::any_of(prefixes, [&](StringRef prefix) {
           StringRef rest = word->name;
           return rest.consume_front_insensitive(prefix) &&
                  !rest.getAsInteger(10, number) && number <= most;
         });
}

/// The classes of register that a `type` may take.
static SmallVector<StringRef, 4> getRegisterClasses(Type *type) {
  while (auto *array = dyn_cast<ArrayType>(type))
    type = array->getElement();
  if (!isResource(type) || getBuiltin(type) == Builtin::ParameterBlock)
    return {"b", "s", "t", "u"};
  Attribute *kind = type->decl->findAttribute("__intrinsic_type");
  if (getWord(kind) == "sampler")
    return {"s"};
  if (getWord(kind) == "acceleration_structure")
    return {"t"};
  if (getWord(kind, 1) == "constant")
    return {"b"};
  if (getWord(kind, 3) == "combined")
    return {"t", "s"};
  return {getWord(kind, 2) == "read" ? "t" : "u"};
}

static void validateRegister(Context &ctx, Attribute *attribute,
                             VarDeclBase *variable) {
  ArrayRef<Expr *> arguments = attribute->arguments;
  if (arguments.empty())
    return;
  bool endsInSpace = isNumbered(arguments.back(), {"space"});
  if (arguments.size() > 1 && !endsInSpace)
    ctx.report(arguments.back()->loc, diag::expectedRegisterSpace);
  if (arguments.size() == 1 && endsInSpace)
    return;
  Expr *first = arguments.front();
  SmallVector<StringRef, 4> classes = getRegisterClasses(variable->type);
  if (!isNumbered(first, {"b", "s", "t", "u"}))
    ctx.report(first->loc, diag::expectedRegister);
  else if (!isNumbered(first, classes))
    ctx.report(first->loc, diag::wrongRegisterClass, variable->name,
               llvm::join(classes, "' or '"));
}

static void validatePackOffset(Context &ctx, Expr *place) {
  // A constant buffer has this many registers of 16 bytes.
  constexpr unsigned lastRegister = 4095;
  auto *member = dyn_cast<MemberExpr>(place);
  if (!isNumbered(member ? member->base : place, {"c"}, lastRegister) ||
      (member && (member->name.size() != 1 ||
                  !StringRef("xyzwrgba").contains(member->name))))
    ctx.report(place->loc, diag::expectedPackOffset, lastRegister);
}

void shader::frontend::validateBindings(Context &ctx, VarDeclBase *variable) {
  for (Attribute *attribute : variable->modifiers.attributes) {
    if (attribute->name == "register")
      validateRegister(ctx, attribute, variable);
    else if (attribute->name == "packoffset" && !attribute->arguments.empty())
      validatePackOffset(ctx, attribute->arguments.front());
    else if (attribute->name == "vk::binding" && !attribute->values.empty() &&
             getBuiltin(variable->type) == Builtin::ParameterBlock &&
             getConstant(attribute->values.front()).value_or(0) != 0)
      ctx.report(attribute->loc, diag::blockBindingNotZero, variable->name);
  }
}
