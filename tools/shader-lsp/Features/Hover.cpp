// Says what the word at the cursor is.

#include "Features/Comments.h"
#include "Features/Features.h"
#include "Features/Spelling.h"
#include "Features/Word.h"
#include "Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace shader::server {

static constexpr size_t maxShownOverloads = 8;

static std::string asCode(const llvm::Twine &code) {
  return ("```slang\n" + code + "\n```").str();
}

static std::string addParagraph(const std::string &text,
                                const std::string &paragraph) {
  return paragraph.empty() ? text : text + "\n\n" + paragraph;
}

static std::string describeMacro(Analysis &analysis, const Word &word) {
  const SourceFile &file = analysis.sources.getFile(word.macro);
  StringRef rest = file.text.substr(SourceRange{file.start, word.macro}.size());
  // The value of a flag is all that its file holds.
  if (!analysis.getSpan(word.macro))
    return asCode("#define " + word.text + " " + rest);
  SmallVector<StringRef> lines;
  for (StringRef line : llvm::split(rest, '\n'))
    if (!lines.emplace_back(line.rtrim()).ends_with("\\"))
      break;
  StringRef line = analysis.sources.getLineText(word.macro);
  SourceLoc hash = file.start + (line.ltrim().data() - file.text.data());
  return addParagraph(asCode("#define " + llvm::join(lines, "\n")),
                      findComment(analysis, hash));
}

static std::string spellWithAttributes(Analysis &analysis, DeclRef ref) {
  std::string text = spell(analysis, ref);
  auto *function = dyn_cast<FunctionDecl>(ref.decl);
  if (!function)
    return text;
  static constexpr const char *attributes[] = {"", "[ForwardDifferentiable]\n",
                                               "[Differentiable]\n"};
  Differentiability level =
      getDifferentiability(analysis.getChecker(), function);
  return attributes[static_cast<int>(level)] +
         ((function->findAttribute("mutating") ? "[mutating]\n" : "") + text);
}

static std::string describeMeanings(Analysis &analysis, const Word &word) {
  // The blocks of a namespace are one.
  DeclRef first = word.meanings.front();
  size_t count = isa<FunctionDecl>(first.decl) ? word.meanings.size() : 1;
  SmallVector<std::string> lines;
  for (DeclRef ref :
       ArrayRef(word.meanings).take_front(std::min(count, maxShownOverloads)))
    lines.push_back(spellWithAttributes(analysis, ref));
  if (count > maxShownOverloads)
    lines.push_back("// and " + std::to_string(count - maxShownOverloads) +
                    " more");
  // `Foo(1)` also calls a constructor.
  for (DeclRef ref : analysis.index.find(word.loc, Index::Mention::Role::Use))
    if (isa<ConstructorDecl>(ref.decl) && word.type && !word.type->isValue)
      lines.push_back(spell(analysis, ref));
  return addParagraph(asCode(llvm::join(lines, "\n")),
                      findComment(analysis, first.decl));
}

/// A note of `-report-checkpoint-intermediates` points at a line; this quotes
/// it.
static std::string describeCheckpoint(Analysis &analysis,
                                      const Diagnostic &note) {
  StringRef message = note.message;
  if (!llvm::isDigit(message.front()))
    return "\n" + std::string(1, llvm::toUpper(message.front())) +
           message.drop_front().str() + "\n";
  std::string text = "- " + message.str();
  if (!note.loc)
    return text;
  PresumedLoc position = analysis.sources.getPresumedLoc(note.loc);
  return (text + " `" + analysis.sources.getLineText(note.loc).trim() + "` (" +
          llvm::sys::path::filename(position.path) + ":" +
          llvm::Twine(position.line) + ")")
      .str();
}

static std::string describeStorage(Analysis &analysis,
                                   const Derivative &derivative) {
  if (llvm::all_of(derivative.modes, [](DerivativeMode mode) {
        return mode == DerivativeMode::Forward;
      }))
    return {};
  FunctionDecl *function = derivative.function;
  if (function->definition)
    function = function->definition;
  if (DeclRef rule = function->backwardDerivative;
      rule && derivative.modes.size() == 1)
    return "It calls the handwritten derivative `" + rule.decl->name.str() +
           "`.";
  runPasses(analysis);
  auto found = analysis.passes.checkpoints.find(function->loc);
  if (found == analysis.passes.checkpoints.end())
    return analysis.diags.hasErrors()
               ? "What it stores is known once there are no errors."
               : "What it stores is known once it is compiled for concrete "
                 "types.";
  if (found->second.empty())
    return "It stores nothing: 0 bytes for each thread.";
  std::string text = "It stores this for each thread.\n";
  for (const Diagnostic &note : found->second)
    text += describeCheckpoint(analysis, note) + "\n";
  return text;
}

static std::string describeDerivative(Analysis &analysis, const Word &word) {
  std::vector<Derivative> all = spellDerivatives(analysis, word.derivative);
  if (all.empty())
    return word.derivative->type ? asCode(word.derivative->type->str()) : "";
  SmallVector<std::string> lines;
  for (const Derivative &one : ArrayRef(all).take_front(maxShownOverloads))
    lines.push_back(one.signature.str());
  return addParagraph(asCode(llvm::join(lines, "\n")),
                      all.size() == 1 ? describeStorage(analysis, all.front())
                                      : "");
}

static std::string describeWord(Analysis &analysis, const Word &word) {
  if (word.macro)
    return describeMacro(analysis, word);
  if (!word.meanings.empty())
    return describeMeanings(analysis, word);
  if (word.derivative)
    return describeDerivative(analysis, word);
  // A swizzle, `this` and `This` have no declaration.
  if (!word.type)
    return {};
  std::string type = word.type->type->str();
  return asCode(word.type->isValue ? type + " " + word.text.str() : type);
}

Answer hover(Workspace &workspace, Document &document,
             const PositionParams &params) {
  Analysis &analysis = workspace.getAnalysis(document);
  std::optional<Word> word = findWord(analysis, document, params.position);
  std::string text = word ? describeWord(analysis, *word) : "";
  if (text.empty())
    return nullptr;
  lsp::Hover result(document.text.getRange(word->span.begin, word->span.end));
  result.contents.value = toValidUTF8(text);
  return result;
}

} // namespace shader::server
