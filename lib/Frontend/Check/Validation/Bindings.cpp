// The rules for `register(...)`, `packoffset(...)` and `[[vk::binding(...)]]`
// that hold on every target.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"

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

static void validateRegister(Context &ctx, Attribute *attribute) {
  ArrayRef<Expr *> arguments = attribute->arguments;
  if (arguments.empty())
    return;
  bool endsInSpace = isNumbered(arguments.back(), {"space"});
  if (arguments.size() > 1 && !endsInSpace)
    ctx.report(arguments.back()->loc, diag::expectedRegisterSpace);
  if ((arguments.size() > 1 || !endsInSpace) &&
      !isNumbered(arguments.front(), {"b", "s", "t", "u"}))
    ctx.report(arguments.front()->loc, diag::expectedRegister);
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
      validateRegister(ctx, attribute);
    else if (attribute->name == "packoffset" && !attribute->arguments.empty())
      validatePackOffset(ctx, attribute->arguments.front());
    else if (attribute->name == "vk::binding" && !attribute->values.empty() &&
             getBuiltin(variable->type) == Builtin::ParameterBlock &&
             getConstant(attribute->values.front()).value_or(0) != 0)
      ctx.report(attribute->loc, diag::blockBindingNotZero, variable->name);
  }
}
