// Mutates source text by whole words and statements. Most changes to single
// bytes are syntax errors, which leave the checker little to do.

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

using llvm::StringRef;
using Pieces = llvm::SmallVector<StringRef, 0>;

static Pieces findWords(StringRef text) {
  auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  Pieces words;
  while (!(text = text.drop_until(isLetter)).empty()) {
    words.push_back(text.take_while(isLetter));
    text = text.drop_while(isLetter);
  }
  return words;
}

static Pieces findStatements(StringRef text) {
  Pieces statements;
  for (size_t end = 0; (end = text.find_first_of(";{}")) != StringRef::npos;
       text = text.drop_front(end + 1))
    if (text[end] == ';')
      statements.push_back(text.take_front(end + 1));
  return statements;
}

/// `text` with one of its pieces replaced by one of `donor`, or put after it.
static std::string splice(StringRef text, StringRef donor, unsigned seed) {
  std::mt19937 random(seed);
  auto findPieces = random() % 3 ? findWords : findStatements;
  Pieces places = findPieces(text);
  Pieces pieces = findPieces(donor);
  if (places.empty() || pieces.empty())
    return text.str();
  StringRef place = places[random() % places.size()];
  StringRef piece = pieces[random() % pieces.size()];
  const char *rest = random() % 4 ? place.end() : place.begin();
  return (text.take_front(place.begin() - text.begin()) + piece + " " +
          text.drop_front(rest - text.begin()))
      .str();
}

static size_t store(StringRef text, char *data, size_t maxSize) {
  return llvm::copy(text.take_front(maxSize), data) - data;
}

extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  if (seed % 3 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  return store(splice({data, size}, {data, size}, seed), data, maxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const char *first, size_t firstSize,
                                            const char *second,
                                            size_t secondSize, char *data,
                                            size_t maxSize, unsigned seed) {
  return store(splice({first, firstSize}, {second, secondSize}, seed), data,
               maxSize);
}
