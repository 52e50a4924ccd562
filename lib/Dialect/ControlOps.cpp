// Structured control flow.

#include "ShaderDialect/Dialect/ControlOps.h"

#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"

using namespace mlir;
using namespace mlir::slangir;

LoopOp slangir::getEnclosingLoop(Operation *op, unsigned depth) {
  auto loop = op->getParentOfType<LoopOp>();
  for (; loop && depth > 0; --depth)
    loop = loop->getParentOfType<LoopOp>();
  return loop;
}

IfOp slangir::createGuard(OpBuilder &builder, Location loc, Value condition) {
  auto guard = IfOp::create(builder, loc, TypeRange(), condition);
  builder.setInsertionPointToEnd(guard.getElseBlock());
  YieldOp::create(builder, loc);
  builder.setInsertionPointToEnd(guard.getThenBlock());
  return guard;
}

IfOp slangir::createLoopTest(OpBuilder &builder, Location loc, Value condition,
                             ValueRange results) {
  auto test = IfOp::create(builder, loc, TypeRange(), condition);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(builder, loc);
  builder.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(builder, loc, results);
  return test;
}

void slangir::eraseAfter(Operation *op) {
  while (op->getNextNode())
    op->getBlock()->back().erase();
}

void slangir::replaceWithBlock(Operation *op, Block &block, bool isSource) {
  if (isSource) {
    op->replaceAllUsesWith(block.back().getOperands());
    block.back().erase();
  } else {
    eraseAfter(op);
  }
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
}

/// Checks that a terminator passes on values of the types that `taker` takes.
static LogicalResult verifyPassedTypes(Operation *terminator,
                                       TypeRange expected, StringRef taker) {
  if (terminator->getOperandTypes() == expected)
    return success();
  return terminator->emitOpError("passes (")
         << terminator->getOperandTypes() << "), but " << taker << " ("
         << expected << ")";
}

//===----------------------------------------------------------------------===//
// IfOp
//===----------------------------------------------------------------------===//

void IfOp::build(OpBuilder &builder, OperationState &state,
                 TypeRange resultTypes, Value condition) {
  state.addOperands(condition);
  state.addTypes(resultTypes);
  state.addRegion()->emplaceBlock();
  state.addRegion()->emplaceBlock();
}

static ParseResult parseElseRegion(OpAsmParser &parser, Region &region) {
  if (succeeded(parser.parseOptionalKeyword("else")))
    return parser.parseRegion(region);
  OpBuilder builder(parser.getContext());
  builder.setInsertionPointToEnd(&region.emplaceBlock());
  YieldOp::create(builder,
                  parser.getEncodedSourceLoc(parser.getCurrentLocation()));
  return success();
}

static void printElseRegion(OpAsmPrinter &printer, Operation *,
                            Region &region) {
  auto yield = dyn_cast<YieldOp>(region.front().front());
  if (yield && yield.getValues().empty())
    return;
  printer << " else ";
  printer.printRegion(region);
}

//===----------------------------------------------------------------------===//
// SwitchOp
//===----------------------------------------------------------------------===//

void SwitchOp::build(OpBuilder &builder, OperationState &state,
                     TypeRange resultTypes, Value selector, ArrayAttr labels) {
  state.addOperands(selector);
  state.addTypes(resultTypes);
  state.getOrAddProperties<Properties>().labels = labels;
  for (size_t index = 0; index <= labels.size(); ++index)
    state.addRegion()->emplaceBlock();
}

static ParseResult parseCases(OpAsmParser &parser, ArrayAttr &labels,
                              SmallVectorImpl<std::unique_ptr<Region>> &cases) {
  auto parseCase = [&] {
    return parser.parseRegion(*cases.emplace_back(std::make_unique<Region>()));
  };
  SmallVector<Attribute> lists;
  while (succeeded(parser.parseOptionalKeyword("case"))) {
    lists.push_back(DenseI64ArrayAttr::parse(parser, Type()));
    if (!lists.back() || parseCase())
      return failure();
  }
  labels = parser.getBuilder().getArrayAttr(lists);
  return failure(parser.parseKeyword("default") || parseCase());
}

static void printCases(OpAsmPrinter &printer, Operation *, ArrayAttr labels,
                       MutableArrayRef<Region> cases) {
  for (auto [index, region] : llvm::enumerate(cases)) {
    printer.printNewline();
    if (index < labels.size()) {
      printer << "case ";
      cast<DenseI64ArrayAttr>(labels[index]).print(printer);
    } else {
      printer << "default";
    }
    printer << ' ';
    printer.printRegion(region);
  }
}

/// The bits of a label that a selector of `type` has.
static uint64_t getLabelMask(Type type) {
  return llvm::maskTrailingOnes<uint64_t>(
      type.isInteger() ? type.getIntOrFloatBitWidth() : 64);
}

Region &SwitchOp::getTakenRegion(int64_t selector) {
  uint64_t mask = getLabelMask(getSelector().getType());
  auto matches = [&](int64_t label) {
    return ((label ^ selector) & mask) == 0;
  };
  for (auto [labels, region] :
       llvm::zip(getLabels().getAsRange<DenseI64ArrayAttr>(), getCases()))
    if (llvm::any_of(labels.asArrayRef(), matches))
      return region;
  return getCases().back();
}

LogicalResult SwitchOp::verify() {
  if (getCases().size() != getLabels().size() + 1)
    return emitOpError("needs a region for each list of labels, and a default");
  SmallVector<int64_t> all;
  for (auto labels : getLabels().getAsRange<DenseI64ArrayAttr>())
    llvm::append_range(all, labels.asArrayRef());
  llvm::sort(all);
  if (auto *repeated = llvm::adjacent_find(all); repeated != all.end())
    return emitOpError("repeats the label ") << *repeated;
  return success();
}

//===----------------------------------------------------------------------===//
// LoopOp
//===----------------------------------------------------------------------===//

void LoopOp::build(OpBuilder &builder, OperationState &state,
                   TypeRange resultTypes, ValueRange inits) {
  state.addOperands(inits);
  state.addTypes(resultTypes);
  Block &body = state.addRegion()->emplaceBlock();
  for (Value init : inits)
    body.addArgument(init.getType(), state.location);
}

ParseResult LoopOp::parse(OpAsmParser &parser, OperationState &result) {
  SmallVector<OpAsmParser::Argument> arguments;
  auto parseCarried = [&] {
    OpAsmParser::Argument &argument = arguments.emplace_back();
    OpAsmParser::UnresolvedOperand init;
    return failure(parser.parseArgument(argument) || parser.parseEqual() ||
                   parser.parseOperand(init) ||
                   parser.parseColonType(argument.type) ||
                   parser.resolveOperand(init, argument.type, result.operands));
  };
  return failure(parser.parseCommaSeparatedList(
                     AsmParser::Delimiter::OptionalParen, parseCarried) ||
                 parser.parseOptionalArrowTypeList(result.types) ||
                 parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
                 parser.parseRegion(*result.addRegion(), arguments));
}

void LoopOp::print(OpAsmPrinter &printer) {
  if (!getInits().empty()) {
    printer << " (";
    llvm::interleaveComma(llvm::zip(getBody()->getArguments(), getInits()),
                          printer, [&](auto carried) {
                            auto [argument, init] = carried;
                            // Its location holds the variable's name.
                            printer.printRegionArgument(argument, {},
                                                        /*omitType=*/true);
                            printer << " = " << init << " : " << init.getType();
                          });
    printer << ')';
  }
  printer.printOptionalArrowTypeList(getResultTypes());
  SmallVector<StringRef, 1> elided;
  if (getUnrolling() == Unrolling::Default)
    elided.push_back(getUnrollingAttrName());
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(), elided);
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
}

LogicalResult LoopOp::verify() {
  if (getBody()->getArgumentTypes() != getInits().getTypes())
    return emitOpError("needs a body argument of the type of each operand");
  return success();
}

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

Operation *YieldOp::getTarget() { return (*this)->getParentOp(); }
ValueRange YieldOp::getDestinations() { return getTarget()->getResults(); }

ValueRange BreakOp::getDestinations() { return getTarget().getResults(); }

ValueRange ContinueOp::getDestinations() {
  return getTarget().getBody()->getArguments();
}

Operation *ReturnOp::getTarget() { return (*this)->getParentOfType<FuncOp>(); }
ValueRange ReturnOp::getDestinations() { return {}; }

LogicalResult YieldOp::verify() {
  Operation *parent = getTarget();
  if (!isa<ConditionalOpInterface, ExpandOp, TargetSwitchOp>(parent))
    return emitOpError("cannot end the region of ") << parent->getName();
  // An expansion yields one element of its result at a time.
  if (isa<ExpandOp>(parent))
    return success();
  return verifyPassedTypes(*this, parent->getResultTypes(), "its parent gives");
}

static LogicalResult verifyLoopExit(ExitOpInterface exit, StringRef taker) {
  if (!exit.getTarget())
    return exit->emitOpError("has no loop at its depth");
  return verifyPassedTypes(exit, exit.getDestinations().getTypes(), taker);
}

LogicalResult BreakOp::verify() {
  return verifyLoopExit(*this, "the loop gives");
}

LogicalResult ContinueOp::verify() {
  return verifyLoopExit(*this, "the loop carries");
}

LogicalResult ReturnOp::verify() {
  auto function = (*this)->getParentOfType<FuncOp>();
  if (!function)
    return emitOpError("is in no function");
  return verifyPassedTypes(*this, function.getResultTypes(),
                           "the function returns");
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ControlOps.cpp.inc"

void SlangIRDialect::registerControlOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/ControlOps.cpp.inc"
      >();
}
