// Records: attributes that consist of named, optional members.
//
// A record has an accessor for each member, and a plain struct `Values` to
// build and edit it with:
//
//   BindingAttr::get(context, {.index = ..., .pushConstant = true});
//
// A record whose members are all absent is the null attribute, and accessors
// work on it. So a pass can ask `field.getDecorations().getLayout().getOffset()`
// of any field, and undecorated declarations cost nothing.

#ifndef SHADERDIALECT_DIALECT_RECORDS_TD
#define SHADERDIALECT_DIALECT_RECORDS_TD

include "ShaderDialect/Dialect/Dialect.td"

class SlangIR_CamelCase<string name> {
  defvar letters = "abcdefghijklmnopqrstuvwxyz";
  string result = !foldl(name, !range(26), text, index,
    !subst("_" # !substr(letters, index, 1),
           !toupper(!substr(letters, index, 1)), text));
}

// A member that is absent when it is value-initialized.
class Member<string name, string type, string description>
    : AttrOrTypeParameter<type, description> {
  string key = name;
  string cppName = SlangIR_CamelCase<name>.result;
  string getter = SlangIR_CamelCase<"get_" # name>.result;
  // Its type in `Values`, and the conversions to and from that type.
  string valueType = type;
  string toValue = "$_self";
  string fromValue = "$_self";
}

class FlagMember<string name, string description>
    : Member<name, "bool", description>;

class NumberMember<string name, string description>
    : Member<name, "std::optional<int64_t>", description>;

// An integer that may depend on generic parameters until specialization.
class IntegerExprMember<string name, string description>
    : Member<name, "IntegerExprAttr", description>;

class StringMember<string name, string description>
    : Member<name, "::llvm::StringRef", description> {
  let allocator = "$_dst = $_allocator.copyInto($_self);";
  let cppStorageType = "std::string";
}

class ListMember<string name, string element, string description>
    : Member<name, "::llvm::ArrayRef<" # element # ">", description> {
  let allocator = "$_dst = $_allocator.copyInto($_self);";
  let cppStorageType = "::llvm::SmallVector<" # element # ">";
  let valueType = "::llvm::SmallVector<" # element # ", 0>";
  let toValue = valueType # "($_self)";
}

class RecordMember<string name, AttrDef record>
    : Member<name, record.cppClassName, record.summary> {
  let valueType = record.cppClassName # "::Values";
  let toValue = "$_self.getValues()";
  let fromValue = record.cppClassName # "::get(context, $_self)";
}

// With `genVerifyDecl`, a record defines `verify(emitError, const Values &)`.
class SlangIR_Record<string name, string mnemonic, list<Member> members>
    : SlangIR_Attr<name, mnemonic> {
  let parameters = !dag(ins, members, !foreach(m, members, m.key));
  let genAccessors = 0;
  let hasCustomAssemblyFormat = 1;

  let extraClassDeclaration = [{
    struct Values {
      using Attr = }] # cppClassName # [{;
  }] # !interleave(!foreach(m, members,
      m.valueType # " " # m.cppName # "{};"), "\n") # [{
      bool operator==(const Values &) const = default;
      /// Calls `visit` with each member's keyword and a reference to it.
      template <typename Visitor> void forEach(Visitor visit) {
  }] # !interleave(!foreach(m, members,
      "visit(\"" # m.key # "\", " # m.cppName # ");"), "\n") # [{
      }
    };
    Values getValues() const;
    static }] # cppClassName # [{ get(::mlir::MLIRContext *context,
                                      const Values &values);
  }] # !interleave(!foreach(m, members,
      m.cppType # " " # m.getter # "() const;"), "\n") # [{
    static ::llvm::LogicalResult verify(
        ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError,
        const Values &values)
  }] # !if(genVerifyDecl, ";", "{ return ::mlir::success(); }");

  let extraClassDefinition = !interleave(!foreach(m, members,
      m.cppType # " $cppClass::" # m.getter # "() const { return *this ? " #
      "getImpl()->" # m.key # " : " # m.cppType # "(); }"), "\n") # [{
    $cppClass::Values $cppClass::getValues() const {
      return {}] # !interleave(!foreach(m, members,
          !subst("$_self", m.getter # "()", m.toValue)), ", ") # [{};
    }
    $cppClass $cppClass::get(::mlir::MLIRContext *context, const Values &values) {
      if (values == Values())
        return {};
      return get(context, }] # !interleave(!foreach(m, members,
          !subst("$_self", "values." # m.cppName, m.fromValue)), ", ") # [{);
    }
    ::mlir::Attribute $cppClass::parse(::mlir::AsmParser &parser, ::mlir::Type) {
      return parseRecord<$cppClass>(parser);
    }
    void $cppClass::print(::mlir::AsmPrinter &printer) const {
      printMembers(printer, getValues());
    }
  }] # !if(genVerifyDecl, [{
    ::llvm::LogicalResult $cppClass::verify(
        ::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError,
  }] # !interleave(!foreach(m, members, m.cppType # " " # m.key), ", ") # [{) {
      return verify(emitError, Values{}] # !interleave(!foreach(m, members,
          !subst("$_self", m.key, m.toValue)), ", ") # [{});
    }
  }], "");
}

// A record as an op's attribute. Its accessor gives the null record where the
// op has none.
class SlangIR_OptionalRecord<AttrDef record>
    : Attr<record.predicate, record.summary> {
  let storageType = record.cppType;
  let returnType = record.cppType;
  let convertFromStorage = "::llvm::dyn_cast_if_present<" # returnType # ">($_self)";
  let isOptional = true;
}

// The same, where format 1 had a dictionary. The op can hold that until the
// upgrade step replaces it; its verifier refuses one that is left.
class SlangIR_UpgradedRecord<AttrDef record> : SlangIR_OptionalRecord<record> {
  let predicate = Or<[record.predicate, DictionaryAttr.predicate]>;
  let storageType = "::mlir::Attribute";
}

#endif // SHADERDIALECT_DIALECT_RECORDS_TD
