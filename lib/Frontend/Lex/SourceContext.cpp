// Finds and opens the files that sources and options name.

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Diagnostics/Lex.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Lex/Preprocessor.h"
#include "ShaderDialect/Frontend/Observer.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"

using namespace shader::frontend;
using llvm::StringRef;
namespace path = llvm::sys::path;

std::optional<std::string> SourceContext::findFile(StringRef name,
                                                   SourceLoc from) const {
  std::string portable = path::convert_to_slash(name, path::Style::windows);
  llvm::SmallVector<StringRef> folders;
  if (path::is_absolute(portable)) {
    folders.emplace_back();
  } else {
    folders.push_back(path::parent_path(sources.getFile(from).path));
    llvm::append_range(folders, options.includePaths);
  }
  for (StringRef folder : folders) {
    llvm::SmallString<128> candidate(folder);
    path::append(candidate, portable);
    if (!sources.exists(candidate))
      continue;
    if (observer)
      observer->foundFile(from, candidate);
    return std::string(candidate);
  }
  return std::nullopt;
}

const SourceFile *SourceContext::openFile(StringRef path,
                                          SourceLoc from) const {
  llvm::ErrorOr<const SourceFile *> file = sources.open(path);
  if (!file) {
    diags.report(from, diag::cannotRead, path, file.getError().message());
    return nullptr;
  }
  StringRef text = (*file)->text;
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}) ||
      text.take_front(2).contains('\0')) {
    diags.report((*file)->start, diag::wideEncoding);
    return nullptr;
  }
  return *file;
}
