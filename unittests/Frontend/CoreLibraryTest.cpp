// A compilation checks only the part of the core library that it names, so this
// checks all of it.

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include "gtest/gtest.h"

using namespace shader::frontend;

/// Returns how many declarations it has checked.
static unsigned checkMembers(Context &checker, ContainerDecl *container) {
  unsigned count = 0;
  for (Decl *member : llvm::to_vector(container->members)) {
    ensureDefinition(checker, member);
    ++count;
    if (auto *nested = dyn_cast<ContainerDecl>(member))
      count += checkMembers(checker, nested);
    else if (auto *storage = dyn_cast<StorageDecl>(member))
      for (AccessorDecl *accessor : storage->accessors)
        ensureDefinition(checker, accessor);
  }
  return count;
}

TEST(CoreLibrary, IsParsedOnDemandAndHasNoErrors) {
  SourceManager sources;
  sources.addMemoryFile("empty.slang", "");
  std::string log;
  llvm::raw_string_ostream stream(log);
  DiagnosticPrinter printer(stream);
  DiagnosticEngine diags(sources, printer);
  FrontendOptions options{.inputs = {"empty.slang"}};
  Program program(options, sources, diags);
  ASSERT_TRUE(program.loadAndCheck());

  CoreLibrary &core = program.getCoreLibrary();
  EXPECT_TRUE(core.getModule()->lookup("refract").empty());
  core.getModule()->loadMembers("exp");
  size_t overloads = core.getModule()->lookup("exp").size();
  core.getModule()->loadMembers("CoopVec");
  EXPECT_EQ(core.getModule()->lookup("exp").size(), overloads + 1);
  core.loadAll();
  EXPECT_FALSE(core.getModule()->lookup("refract").empty());
  EXPECT_GT(checkMembers(program.getChecker(), core.getModule()), 1000U);
  EXPECT_EQ(log, "");
}
