// Reads resources back from the device and reports on them.

#include "Results.h"

#include "ShaderDialect/Runtime/DataFiles.h"
#include "ShaderDialect/Support/OutputFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace shader::runtime;

static constexpr double defaultTolerance = 1e-4;

static std::string formatElement(const Job &job, const Array &array,
                                 size_t index) {
  std::string text;
  for (auto [column, type] : enumerate(array.columns))
    text += (column == 0 ? "" : ", ") +
            type.format(array.values[index * array.columns.size() + column],
                        job.digits);
  return text;
}

static void print(const Job &job, StringRef name, const Array &array) {
  for (size_t index = 0; index < array.getNumElements(); ++index)
    outs() << name << "[" << index << "] = " << formatElement(job, array, index)
           << "\n";
}

/// Columns of different types share `float64`.
static bool losesDigitsInNpy(const Array &array) {
  return !all_equal(array.columns) && any_of(array.values, [](Number value) {
    return std::isfinite(value) && static_cast<double>(value) != value;
  });
}

static Expected<std::string> encode(Array array, StringRef path) {
  if (array.fileShape)
    array.dropColumns(array.numPadded);
  if (path.ends_with_insensitive(".npy")) {
    if (losesDigitsInNpy(array))
      return createStringError("'" + path +
                               "' cannot hold integers of over 53 bits beside "
                               "numbers of another type");
    return encodeNpy(array);
  }
  if (!path.ends_with_insensitive(".png"))
    return createStringError("'" + path + "' must end in .npy or .png");
  Expected<std::string> bytes = encodePng(array);
  if (!bytes)
    return createFileError(path, bytes.takeError());
  return bytes;
}

/// The files that `-save` asks for, with the resources' present contents.
static Expected<std::vector<shader::OutputFile>> getFiles(const Job &job,
                                                          Session &session) {
  std::vector<shader::OutputFile> files;
  for (const Binding &request : job.saved) {
    Expected<Array> array = session.read(request.name);
    if (!array)
      return array.takeError();
    files.push_back({request.value, ""});
    if (Error error = encode(std::move(*array), request.value)
                          .moveInto(files.back().contents))
      return error;
  }
  return files;
}

static bool isClose(Number actual, Number expected, double tolerance) {
  if (!std::isfinite(actual) || !std::isfinite(expected))
    return actual == expected || (std::isnan(actual) && std::isnan(expected));
  return std::abs(actual - expected) <=
         tolerance * std::max<Number>(1, std::abs(expected));
}

/// Fails unless `actual` starts with `expected`. Integers must be equal.
static Error compare(const Job &job, StringRef name, const Array &actual,
                     const Array &expected) {
  size_t width = actual.columns.size();
  if (expected.values.size() > actual.values.size() ||
      expected.columns.size() != width)
    return createStringError("'" + name + "' holds " +
                             Twine(actual.values.size()) + " numbers, not " +
                             Twine(expected.values.size()));
  for (auto [index, value] : enumerate(expected.values))
    if (index % width < width - expected.numPadded &&
        !isClose(actual.values[index], value,
                 actual.columns[index % width].isInteger()
                     ? 0
                     : job.tolerance.value_or(defaultTolerance)))
      return createStringError(name + "[" + Twine(index / width) + "] is " +
                               formatElement(job, actual, index / width) +
                               " but should be " +
                               formatElement(job, expected, index / width));
  return Error::success();
}

void shader::runtime::warnUnused(StringRef name) {
  errs() << "shader-run: warning: no shader uses '" << name << "'\n";
}

Error shader::runtime::checkRequests(const Job &job, Session &session) {
  for (const std::string &name : job.printed)
    if (Error error = session.read(name).takeError())
      return error;
  for (const Binding &request : job.expected) {
    Expected<Array> array = session.read(request.name);
    if (Error error =
            array
                ? request.evaluate(array->columns, array->imageAxes).takeError()
                : array.takeError())
      return error;
  }
  Expected<std::vector<shader::OutputFile>> files = getFiles(job, session);
  return files ? shader::checkWritable(*files) : files.takeError();
}

Error shader::runtime::reportResults(const Job &job, Session &session) {
  for (const std::string &name : session.getUnusedNames())
    warnUnused(name);

  bool asksNothing = job.printed.empty() && job.saved.empty() &&
                     job.expected.empty() && job.progress.empty() && !job.times;
  Array array;
  for (const std::string &name :
       asksNothing ? session.getWritableNames() : job.printed) {
    if (Error error = session.read(name).moveInto(array))
      return error;
    print(job, name, array);
  }
  Expected<std::vector<shader::OutputFile>> files = getFiles(job, session);
  if (Error error = files ? shader::writeFiles(*files) : files.takeError())
    return error;
  for (const Binding &request : job.expected) {
    if (Error error = session.read(request.name).moveInto(array))
      return error;
    Expected<Array> expected = request.evaluate(array.columns, array.imageAxes);
    if (!expected)
      return expected.takeError();
    if (Error error = compare(job, request.name, array, *expected))
      return error;
  }
  return Error::success();
}

Error shader::runtime::compareResults(const Job &job, Session &session,
                                      Session &reference) {
  for (const std::string &name : reference.getWritableNames()) {
    Array actual;
    Array expected;
    if (Error error = session.read(name).moveInto(actual))
      return error;
    if (Error error = reference.read(name).moveInto(expected))
      return error;
    expected.numPadded = 0;
    if (Error error = compare(job, name, actual, expected))
      return error;
  }
  return Error::success();
}
