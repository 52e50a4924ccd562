// Shows the parameters of the call that the cursor is in.

#include "Features/Comments.h"
#include "Features/Features.h"
#include "Features/Spelling.h"
#include "Features/Word.h"

#include "ShaderDialect/Frontend/Check/Inspection.h"

namespace shader::server {

namespace {
struct Overload {
  Signature signature;
  /// Null for a value of a function type.
  Decl *decl;
};
} // namespace

/// The name of what the `(` at `index` calls: `f` in `f<T>(`, and `bwd_diff` in
/// `bwd_diff(f)(`.
static WrittenToken findCallee(const Tokens &tokens, int index) {
  --index;
  std::optional<int> opener = tokens[index].is(TokenKind::RParen)
                                  ? tokens.findPartner(index)
                                  : tokens.findOpeningAngle(index);
  return tokens[opener ? *opener - 1 : index];
}

static std::vector<Overload> findOverloads(Analysis &analysis, const Word &word,
                                           bool callsResult) {
  std::vector<Overload> overloads;
  if (callsResult) {
    if (word.derivative)
      for (Derivative &one : spellDerivatives(analysis, word.derivative))
        overloads.push_back({std::move(one.signature), one.function});
    return overloads;
  }
  SmallVector<DeclRef> callees =
      analysis.index.find(word.loc, Index::Mention::Role::Candidate);
  if (word.type)
    callees = inspectMembers(
        analysis.getChecker(), word.type->type,
        word.type->isValue ? "()" : StringRef(ConstructorDecl::declName));
  for (DeclRef ref : callees)
    if (auto *function = dyn_cast<FunctionDecl>(ref.decl);
        function && !function->definition)
      overloads.push_back({spellCallable(analysis, ref), function});
  if (auto *type = word.type ? dyn_cast<FuncType>(word.type->type) : nullptr) {
    Signature signature{type->getResult()->str() + " " + word.text.str(), {}};
    for (Val *param : type->getParams())
      signature.params.push_back(param->str());
    overloads.push_back({std::move(signature), nullptr});
  }
  return overloads;
}

static lsp::SignatureInformation describeOverload(Analysis &analysis,
                                                  const Overload &overload) {
  lsp::SignatureInformation info;
  info.label = overload.signature.str();
  if (overload.decl)
    info.documentation = findComment(analysis, overload.decl);
  // Two parameters may be spelled alike, so they are given by position.
  Text label(info.label);
  size_t begin = overload.signature.head.size() + StringRef("(").size();
  for (const std::string &param : overload.signature.params) {
    lsp::Range range = label.getRange(begin, begin + param.size());
    info.parameters.emplace_back().labelOffsets = {range.start.character,
                                                   range.end.character};
    begin += param.size() + StringRef(", ").size();
  }
  return info;
}

static lsp::SignatureHelp describeCall(Analysis &analysis, const Word &callee,
                                       ArrayRef<Overload> overloads,
                                       int argument) {
  SmallVector<DeclRef> chosen =
      analysis.index.find(callee.loc, Index::Mention::Role::Use);
  auto rate = [&](const Overload &overload) {
    bool isChosen = llvm::any_of(
        chosen, [&](DeclRef ref) { return ref.decl == overload.decl; });
    return std::pair(std::ssize(overload.signature.params) > argument,
                     isChosen);
  };
  lsp::SignatureHelp help;
  help.activeParameter = argument;
  for (auto [index, overload] : llvm::enumerate(overloads)) {
    help.signatures.push_back(describeOverload(analysis, overload));
    if (rate(overload) > rate(overloads[help.activeSignature]))
      help.activeSignature = index;
  }
  return help;
}

Answer helpWithCall(Workspace &workspace, Document &document,
                    const PositionParams &params) {
  using enum TokenKind;
  Analysis &analysis = workspace.getAnalysis(document);
  Tokens tokens(document.text.str());
  int commas = 0;
  for (int index = tokens.findBefore(document.text.getOffset(params.position));
       !tokens[index].is(Semicolon, EndOfFile); --index) {
    WrittenToken token = tokens[index];
    if (token.is(RParen, RBracket, RBrace))
      index = tokens.findPartner(index).value_or(-1);
    else if (tokens[index + 1].is(LParen, Dot, ColonColon))
      index = tokens.findOpeningAngle(index).value_or(index);
    commas += token.is(Comma);
    if (!token.is(LParen, LBracket, LBrace))
      continue;
    // Any other bracket may be part of an argument of a call further out.
    int argument = std::exchange(commas, 0);
    WrittenToken name = findCallee(tokens, index);
    if (!token.is(LParen) || !name.is(Identifier))
      continue;
    Word callee = readWord(analysis, document, name);
    std::vector<Overload> overloads =
        findOverloads(analysis, callee, tokens[index - 1].is(RParen));
    if (!overloads.empty())
      return describeCall(analysis, callee, overloads, argument);
  }
  return nullptr;
}

} // namespace shader::server
