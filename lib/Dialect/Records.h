// The syntax of the records of Records.td: `<flag, key = value, nested<...>>`.

#ifndef SHADERDIALECT_LIB_DIALECT_RECORDS_H
#define SHADERDIALECT_LIB_DIALECT_RECORDS_H

#include "ShaderDialect/Dialect/Attributes.h"
#include "Syntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir {

template <typename T>
concept RecordValues = requires(T values) { values.forEach([](auto...) {}); };
template <typename T>
concept ListValue = requires(T list) { list.emplace_back(); };
template <typename T>
concept OptionalValue = requires(T optional) { optional.emplace(); };

template <typename T>
ParseResult parseMemberValue(AsmParser &parser, T &value) {
  if constexpr (ListValue<T>) {
    return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
      return parseMemberValue(parser, value.emplace_back());
    });
  } else if constexpr (OptionalValue<T>) {
    return parseMemberValue(parser, value.emplace());
  } else if constexpr (std::is_same_v<T, StringRef>) {
    StringAttr text;
    if (parser.parseAttribute(text))
      return failure();
    value = text;
    return success();
  } else {
    FailureOr<T> parsed = FieldParser<T>::parse(parser);
    if (succeeded(parsed))
      value = *parsed;
    return success(succeeded(parsed));
  }
}

/// Parses what follows the `<`.
template <typename Values>
ParseResult parseMembers(AsmParser &parser, Values &values) {
  auto parseMember = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    StringRef keyword;
    if (parser.parseKeyword(&keyword))
      return failure();
    std::optional<ParseResult> result;
    values.forEach([&]<typename T>(StringRef key, T &member) {
      if (key != keyword)
        return;
      if (member != T())
        result = parser.emitError(loc) << "'" << key << "' is given twice";
      else if constexpr (std::is_same_v<T, bool>)
        result = success(member = true);
      else if constexpr (RecordValues<T>)
        result = failure(parser.parseLess() || parseMembers(parser, member));
      else
        result =
            failure(parser.parseEqual() || parseMemberValue(parser, member));
    });
    return result
               ? *result
               : parser.emitError(loc) << "unknown member '" << keyword << "'";
  };
  SMLoc loc = parser.getCurrentLocation();
  return failure(parser.parseCommaSeparatedList(parseMember) ||
                 parser.parseGreater() ||
                 failed(Values::Attr::verify(
                     [&] { return parser.emitError(loc); }, values)));
}

template <typename Record>
Attribute parseRecord(AsmParser &parser) {
  typename Record::Values values;
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseLess() || parseMembers(parser, values))
    return {};
  Record record = Record::get(parser.getContext(), values);
  if (!record)
    parser.emitError(loc, "has only default values; leave it out");
  return record;
}

template <typename T>
void printMemberValue(AsmPrinter &printer, const T &value) {
  if constexpr (ListValue<T>) {
    printer << '[';
    llvm::interleaveComma(value, printer, [&](const auto &element) {
      printMemberValue(printer, element);
    });
    printer << ']';
  } else if constexpr (OptionalValue<T>) {
    printMemberValue(printer, *value);
  } else if constexpr (std::is_same_v<T, StringRef>) {
    printer.printString(value);
  } else if constexpr (std::is_same_v<T, IntegerExprAttr>) {
    printGenericArgument(printer, value);
  } else {
    printer.printStrippedAttrOrType(value);
  }
}

template <typename Values>
void printMembers(AsmPrinter &printer, Values values) {
  llvm::ListSeparator separator;
  printer << '<';
  values.forEach([&]<typename T>(StringRef key, const T &member) {
    if (member == T())
      return;
    printer << StringRef(separator) << key;
    if constexpr (RecordValues<T>) {
      printMembers(printer, member);
    } else if constexpr (!std::is_same_v<T, bool>) {
      printer << " = ";
      printMemberValue(printer, member);
    }
  });
  printer << '>';
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_DIALECT_RECORDS_H
