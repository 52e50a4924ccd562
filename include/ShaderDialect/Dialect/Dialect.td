// The slangir dialect, and the base classes of its ops, types and attributes.

#ifndef SHADERDIALECT_DIALECT_DIALECT_TD
#define SHADERDIALECT_DIALECT_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def SlangIR_Dialect : Dialect {
  let name = "slangir";
  let cppNamespace = "::mlir::slangir";
  let summary = "Slang programs, from generic source to legalized shaders";
  let description = [{
    One dialect carries a shader from the frontend to the back ends. Each stage
    removes some of its constructs; `docs/ir.md` lists which.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
  private:
    void registerAttributes();
    void registerTypes();
    void registerAliases();
    void registerAggregateOps();
    void registerArithmeticOps();
    void registerAutodiffOps();
    void registerControlOps();
    void registerGenericOps();
    void registerMemoryOps();
    void registerProductOps();
    void registerRayOps();
    void registerResourceOps();
    void registerStructureOps();
    void registerTargetOps();
    void registerTextureOps();

  public:
  }];
}

class SlangIR_Op<string mnemonic, list<Trait> traits = []>
    : Op<SlangIR_Dialect, mnemonic, traits>;

class SlangIR_Type<string name, string typeMnemonic>
    : TypeDef<SlangIR_Dialect, name> {
  let mnemonic = typeMnemonic;
}

class SlangIR_Attr<string name, string attrMnemonic>
    : AttrDef<SlangIR_Dialect, name> {
  let mnemonic = attrMnemonic;
}

#endif // SHADERDIALECT_DIALECT_DIALECT_TD
