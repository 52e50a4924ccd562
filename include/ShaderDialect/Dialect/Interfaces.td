// The op interfaces of the dialect.
//
// MLIR's `RegionBranchOpInterface` cannot describe an exit that leaves several
// regions at once, so structured control flow has interfaces of its own.

#ifndef SHADERDIALECT_DIALECT_INTERFACES_TD
#define SHADERDIALECT_DIALECT_INTERFACES_TD

include "ShaderDialect/Dialect/Dialect.td"
include "mlir/Interfaces/CallInterfaces.td"

class SlangIR_OpInterface<string name, list<Interface> bases = []>
    : OpInterface<name, bases> {
  let cppNamespace = "::mlir::slangir";
}

def ConditionalOpInterface : SlangIR_OpInterface<"ConditionalOpInterface"> {
  let description = "An op that runs exactly one of its regions, once.";
  let methods = [
    InterfaceMethod<"The integer or Boolean that picks the region.",
                    "::mlir::Value", "getSelector">,
    InterfaceMethod<"The region that runs when the selector has this value.",
                    "::mlir::Region &", "getTakenRegion",
                    (ins "int64_t":$selector)>
  ];
}

def ExitOpInterface : SlangIR_OpInterface<"ExitOpInterface"> {
  let description =
    "A terminator that passes control and its operands to an enclosing op.";
  let methods = [
    InterfaceMethod<"The enclosing op that receives control.",
                    "::mlir::Operation *", "getTarget">,
    InterfaceMethod<[{
      The values that the operands become, in order. There are none if the
      operands leave the function.
    }], "::mlir::ValueRange", "getDestinations">
  ];
}

def LoopExitOpInterface
    : SlangIR_OpInterface<"LoopExitOpInterface", [ExitOpInterface]> {
  let description = "An exit whose target is a loop: a `break` or a `continue`.";
  let methods = [
    InterfaceMethod<"The number of loops between this op and its target.",
                    "unsigned", "getDepth">,
    InterfaceMethod<"Retargets this op.", "void", "setDepth",
                    (ins "unsigned":$depth)>
  ];
}

def LinearOpInterface : SlangIR_OpInterface<"LinearOpInterface"> {
  let description = [{
    An op that may be linear in its floating-point operands. Reverse mode
    transposes such an op directly, without a forward rule.
  }];
  let methods = [
    InterfaceMethod<"The operands that the op is linear in.",
                    "::mlir::slangir::Linearity", "getLinearity", (ins), [{}],
                    "return ::mlir::slangir::Linearity::Linear;">
  ];
}

// For an op that is not simply linear in all its operands together.
defvar PartlyLinear =
  DeclareOpInterfaceMethods<LinearOpInterface, ["getLinearity"]>;

// A call with the operands `arguments`. The dialect gives no meaning to the
// attributes of a call's arguments and results, so they are discardable.
class CallLikeOp<string mnemonic, list<Trait> traits>
    : SlangIR_Op<mnemonic, traits # [CallOpInterface]> {
  code callMethods = [{
    operand_range getArgOperands() { return getArguments(); }
    MutableOperandRange getArgOperandsMutable() { return getArgumentsMutable(); }
    ArrayAttr getArgAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("arg_attrs"); }
    ArrayAttr getResAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("res_attrs"); }
    void setArgAttrsAttr(ArrayAttr attrs) { (*this)->setAttr("arg_attrs", attrs); }
    void setResAttrsAttr(ArrayAttr attrs) { (*this)->setAttr("res_attrs", attrs); }
    Attribute removeArgAttrsAttr() { return (*this)->removeAttr("arg_attrs"); }
    Attribute removeResAttrsAttr() { return (*this)->removeAttr("res_attrs"); }
  }];
}

#endif // SHADERDIALECT_DIALECT_INTERFACES_TD
