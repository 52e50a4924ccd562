// Turns the editor's settings and the project file into one command line.

#include "Settings.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace shader::server {

namespace paths = llvm::sys::path;

llvm::Expected<Compilation> parseFlags(ArrayRef<std::string> flags) {
  std::vector<std::string> arguments = {"input.slang"};
  llvm::append_range(arguments, flags);
  llvm::Expected<Invocation> invocation = parseCommandLine(arguments);
  if (!invocation)
    return invocation.takeError();
  if (invocation->compilations.size() != 1 ||
      invocation->compilations.front().readsIR)
    return llvm::createStringError("the flags must describe one compilation");
  Compilation compilation = std::move(invocation->compilations.front());
  // The flags are for every file, whatever entry points it has.
  compilation.frontend.entryPoints.clear();
  compilation.frontend.emitAllFunctions = true;
  return compilation;
}

namespace {
/// Gathers flags from one source of settings after another.
class FlagCollector {
public:
  explicit FlagCollector(StringRef workspace) : workspace(workspace) {}

  /// Relative paths start at `folder`. `origin` is for messages.
  void addSettings(const json::Value &settings, StringRef folder,
                   StringRef origin);
  void addFlags(std::vector<std::string> added, StringRef folder,
                StringRef origin);
  void addProjectFile(StringRef path);
  FileOptions finish(StringRef path);

private:
  std::vector<std::string> getStrings(const json::Object &settings,
                                      StringRef key, StringRef origin);

  StringRef workspace;
  std::vector<std::string> flags, includePaths, otherInputs;
  FileOptions result;
};
} // namespace

/// Editors send `{"slang": {KEY: ...}}`, `{"slang.KEY": ...}` or `{KEY: ...}`.
static const json::Value *findSetting(const json::Object &settings,
                                      StringRef key) {
  if (const json::Value *value = settings.get(("slang." + key).str()))
    return value;
  const json::Object *section = settings.getObject("slang");
  return (section ? *section : settings).get(key);
}

std::vector<std::string> FlagCollector::getStrings(const json::Object &settings,
                                                   StringRef key,
                                                   StringRef origin) {
  const json::Value *value = findSetting(settings, key);
  // Lua cannot tell an empty list from an empty table.
  if (!value || *value == nullptr || *value == json::Object())
    return {};
  std::vector<std::string> strings;
  json::Path::Root root;
  if (!json::fromJSON(*value, strings, root)) {
    result.problems.push_back(
        (origin + ": 'slang." + key + "' must be a list of strings").str());
    return {};
  }
  constexpr llvm::StringLiteral variable = "${workspaceFolder}";
  for (std::string &string : strings)
    if (size_t at = string.find(variable); at != std::string::npos)
      string.replace(at, variable.size(), workspace);
  return strings;
}

void FlagCollector::addSettings(const json::Value &value, StringRef folder,
                                StringRef origin) {
  const json::Object *settings = value.getAsObject();
  if (!settings)
    return;
  std::vector<std::string> added;
  for (auto [key, flag] : {std::pair("additionalSearchPaths", "-I"),
                           std::pair("predefinedMacros", "-D")})
    for (const std::string &string : getStrings(*settings, key, origin))
      added.insert(added.end(), {flag, string});
  addFlags(added, folder, origin);
  addFlags(getStrings(*settings, "arguments", origin), folder, origin);
}

void FlagCollector::addFlags(std::vector<std::string> added, StringRef folder,
                             StringRef origin) {
  if (added.empty())
    return;
  added.insert(added.begin(), flags.begin(), flags.end());
  llvm::Expected<Compilation> parsed = parseFlags(added);
  if (!parsed) {
    result.problems.push_back(
        (origin + ": " + llvm::toString(parsed.takeError())).str());
    return;
  }
  auto addNewPaths = [&](std::vector<std::string> &known,
                         ArrayRef<std::string> all) {
    for (StringRef path : all.drop_front(known.size())) {
      llvm::SmallString<128> absolute(path);
      paths::make_absolute(folder, absolute);
      known.emplace_back(absolute);
    }
  };
  addNewPaths(includePaths, parsed->frontend.includePaths);
  addNewPaths(otherInputs, ArrayRef(parsed->frontend.inputs).drop_front());
  flags = std::move(added);
}

void FlagCollector::addProjectFile(StringRef path) {
  result.projectFile = path;
  auto file = llvm::MemoryBuffer::getFile(path);
  llvm::Expected<json::Value> settings =
      file ? json::parse(Text((*file)->getBuffer().str()).str())
           : llvm::errorCodeToError(file.getError());
  if (settings)
    addSettings(*settings, paths::parent_path(path), path);
  else
    result.problems.push_back(
        (path + ": " + llvm::toString(settings.takeError())).str());
}

FileOptions FlagCollector::finish(StringRef path) {
  result.compilation = llvm::cantFail(parseFlags(flags));
  FrontendOptions &options = result.compilation.frontend;
  options.includePaths = includePaths;
  options.inputs = {path.str()};
  llvm::append_range(options.inputs, otherInputs);
  return std::move(result);
}

/// The innermost workspace folder that holds `path`, or else the first, or else
/// the file's own folder.
static StringRef findWorkspaceFolder(ArrayRef<std::string> folders,
                                     StringRef path) {
  for (StringRef folder = path; !folder.empty();
       folder = paths::parent_path(folder))
    if (llvm::is_contained(folders, folder))
      return folder;
  return folders.empty() ? paths::parent_path(path) : folders.front();
}

FileOptions getFileOptions(const Settings &settings, StringRef path) {
  StringRef workspace = findWorkspaceFolder(settings.workspaceFolders, path);
  FlagCollector collector(workspace);
  for (StringRef folder = paths::parent_path(path); !folder.empty();
       folder = paths::parent_path(folder)) {
    llvm::SmallString<128> candidate(folder);
    paths::append(candidate, projectFileName);
    if (llvm::sys::fs::is_regular_file(candidate)) {
      collector.addProjectFile(candidate);
      break;
    }
  }
  collector.addFlags(settings.flags, workspace, "the server's command line");
  for (const json::Value *editor : {&settings.initial, &settings.current})
    collector.addSettings(*editor, workspace, "the editor's settings");
  return collector.finish(path);
}

} // namespace shader::server
