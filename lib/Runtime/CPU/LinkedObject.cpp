// Drives JITLink, which is ORC's linker. One object needs no execution session,
// and without one a link starts no thread and shares no state.

#include "LinkedObject.h"

#include "llvm/ExecutionEngine/JITLink/ELF.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Process.h"

#include <dlfcn.h>

using namespace llvm;
using namespace shader::runtime;

template <typename To, typename From>
static To convertFloat(From value) {
  return static_cast<To>(value);
}

/// The compiler's own routines are linked statically, so `dlsym` misses them.
static void *findExternalSymbol(StringRef name) {
  auto erase = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  void *routine =
      StringSwitch<void *>(name)
          .Case("__extendhfsf2", erase(convertFloat<float, _Float16>))
          .Case("__extendhfdf2", erase(convertFloat<double, _Float16>))
          .Case("__truncsfhf2", erase(convertFloat<_Float16, float>))
          .Case("__truncdfhf2", erase(convertFloat<_Float16, double>))
          .Default(nullptr);
  return routine ? routine : dlsym(RTLD_DEFAULT, name.str().c_str());
}

namespace {

struct MappedCode {
  ~MappedCode() {
    if (allocation)
      consumeError(manager.deallocate(std::move(allocation)));
  }

  jitlink::InProcessMemoryManager manager{sys::Process::getPageSizeEstimate()};
  jitlink::JITLinkMemoryManager::FinalizedAlloc allocation;
};

/// Every step answers at once, so a link is over when `jitlink::link` returns.
class LinkContext : public jitlink::JITLinkContext {
public:
  LinkContext(StringRef symbol, MappedCode &code, void *&function,
              std::string &failure)
      : JITLinkContext(nullptr), symbol(symbol), code(code), function(function),
        failure(failure) {}

  jitlink::JITLinkMemoryManager &getMemoryManager() override {
    return code.manager;
  }
  void notifyFailed(Error error) override {
    failure = toString(std::move(error));
  }
  void lookup(
      const LookupMap &symbols,
      std::unique_ptr<jitlink::JITLinkAsyncLookupContinuation> next) override {
    jitlink::AsyncLookupResult found;
    for (const orc::SymbolStringPtr &name : make_first_range(symbols)) {
      void *address = findExternalSymbol(*name);
      if (!address)
        return next->run(createStringError("it needs the function " + *name));
      found[name] = {orc::ExecutorAddr::fromPtr(address),
                     JITSymbolFlags::Exported};
    }
    next->run(std::move(found));
  }
  Error notifyResolved(jitlink::LinkGraph &graph) override {
    jitlink::Symbol *found =
        graph.findDefinedSymbolByName(graph.intern(symbol));
    if (!found)
      return createStringError("it does not define " + symbol);
    function = found->getAddress().toPtr<void *>();
    return Error::success();
  }
  void notifyFinalized(
      jitlink::JITLinkMemoryManager::FinalizedAlloc allocation) override {
    code.allocation = std::move(allocation);
  }

private:
  StringRef symbol;
  MappedCode &code;
  void *&function;
  std::string &failure;
};

} // namespace

/// Sums the frames of all functions. Each entry of `.stack_sizes` is an address
/// and a size.
static Expected<uint64_t> measureStack(MemoryBufferRef buffer) {
  auto object = object::ObjectFile::createELFObjectFile(buffer);
  if (!object)
    return object.takeError();
  std::optional<uint64_t> total;
  for (object::SectionRef section : (*object)->sections()) {
    if (expectedToOptional(section.getName()) != ".stack_sizes")
      continue;
    DataExtractor entries(
        expectedToOptional(section.getContents()).value_or(""),
        /*IsLittleEndian=*/true, sizeof(void *));
    DataExtractor::Cursor cursor(0);
    while (cursor && !entries.eof(cursor)) {
      entries.getAddress(cursor);
      total = total.value_or(0) + entries.getULEB128(cursor);
    }
    if (Error error = cursor.takeError())
      return error;
  }
  if (!total)
    return createStringError("it does not give the size of its stack");
  return *total;
}

Expected<LinkedObject> LinkedObject::link(StringRef object, StringRef symbol) {
  // The copy is aligned, as the ELF reader needs.
  std::unique_ptr<MemoryBuffer> buffer = MemoryBuffer::getMemBufferCopy(object);
  auto code = std::make_shared<MappedCode>();
  LinkedObject result = {.memory = code};
  if (Error error = measureStack(*buffer).moveInto(result.stackSize))
    return error;
  // The linker holds some names for longer than it holds the graph.
  auto names = std::make_shared<orc::SymbolStringPool>();
  auto graph = jitlink::createLinkGraphFromELFObject(*buffer, names);
  if (!graph)
    return graph.takeError();
  std::string failure;
  jitlink::link_ELF(
      std::move(*graph),
      std::make_unique<LinkContext>(symbol, *code, result.function, failure));
  if (!failure.empty())
    return createStringError(failure);
  return result;
}
