// Looks a word up in the index.

#include "Features/Word.h"

namespace shader::server {

Word readWord(Analysis &analysis, const Document &document,
              const WrittenToken &token) {
  const Index &index = analysis.index;
  Word word{token.text, {document.path, token.begin, token.end}};
  for (SourceLoc loc : analysis.findLocs(document.path, token.begin)) {
    word.loc = loc;
    if (const Index::MacroMention *macro = index.findMacro(loc, word.text)) {
      word.macro = macro->definition;
      break;
    }
    word.meanings = index.findMeanings(loc, word.text);
    word.type = index.findType(loc);
    if (auto written = index.writtenDerivatives.find(loc);
        written != index.writtenDerivatives.end())
      word.derivative = written->second;
    if (!word.meanings.empty() || word.type || word.derivative)
      break;
  }
  return word;
}

std::optional<Word> findWord(Analysis &analysis, const Document &document,
                             lsp::Position position) {
  Tokens tokens(document.text.str());
  std::optional<int> name = tokens.findName(document.text.getOffset(position));
  if (!name)
    return std::nullopt;
  return readWord(analysis, document, tokens[*name]);
}

} // namespace shader::server
