// What the op interfaces and the call graph tell a pass about some IR.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

namespace mlir::slangir {
namespace {

constexpr const char *program = R"mlir(
  slangir.func @main(%x: f32, %c: i1) -> f32 {
    %last = slangir.loop (%carried = %x : f32) -> f32 {
      slangir.if %c {
        slangir.break %carried : f32
      }
      %next = slangir.call @square(%carried) : (f32) -> f32
      slangir.continue %next : f32
    }
    slangir.return %last : f32
  }
  slangir.func @square(%x: f32) -> f32 {
    %product = slangir.mul %x, %x : f32
    slangir.return %product : f32
  }
  slangir.func @unused(%x: f32) -> f32 {
    slangir.return %x : f32
  }
)mlir";

struct InterfacesTest : testing::Test {
  void SetUp() override {
    context.loadDialect<SlangIRDialect>();
    module = parseSourceString<ModuleOp>(program, &context);
    ASSERT_TRUE(module);
  }

  template <typename OpType>
  OpType findLast() {
    OpType found;
    module->walk([&](OpType op) { found = op; });
    return found;
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};

TEST_F(InterfacesTest, CallResolvesToItsCallee) {
  auto call = findLast<CallOpInterface>();
  EXPECT_EQ(call.resolveCallable(), module->lookupSymbol("square"));
  EXPECT_EQ(call.getArgOperands().size(), 1U);
}

TEST_F(InterfacesTest, ExitsNameTheirDestinations) {
  auto loop = findLast<LoopOp>();
  EXPECT_TRUE(getDestination(findLast<BreakOp>()->getOpOperand(0)) ==
              loop.getResult(0));
  EXPECT_TRUE(getDestination(findLast<ContinueOp>()->getOpOperand(0)) ==
              loop.getBody()->getArgument(0));
  EXPECT_FALSE(getDestination(findLast<ReturnOp>()->getOpOperand(0)));
}

TEST_F(InterfacesTest, ProductIsBilinear) {
  EXPECT_EQ(getLinearity(findLast<MulOp>()), Linearity::Bilinear);
  EXPECT_EQ(getLinearity(findLast<CallOp>()), Linearity::None);
}

TEST_F(InterfacesTest, CallGraphOrdersWhatItsRootsReach) {
  SymbolTable symbols(*module);
  auto square = symbols.lookup<FuncOp>("square");
  CallGraph graph(symbols.lookup("main"), symbols);
  ASSERT_EQ(graph.getSymbols().size(), 2U);
  EXPECT_EQ(graph.getSymbols().front(), square.getOperation());
  EXPECT_EQ(graph.getCallSites(square).size(), 1U);
  EXPECT_TRUE(succeeded(graph.verifyAcyclic()));
}

} // namespace
} // namespace mlir::slangir
