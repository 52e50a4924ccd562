// Writes the entry point of a call, which loads and stores as Mapping.h says.
// Its names begin with `@`, which becomes a prefix that programs do not use.
//
// A thread keeps the gradient of a broadcast argument in a variable for as long
// as it comes to the same element, and then adds it to memory. Where a whole
// workgroup has the same element, each subgroup adds once.

#include "Plan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace shader::python {

using llvm::formatv;

static constexpr const char *namePrefix = "__sd";
/// A loop over the components of a larger element stays a loop.
static constexpr int64_t maxUnrolledComponents = 32;

/// Takes the slot, the type and number of the sums, their unrolling, what is
/// added, which lanes add it, and what comes first.
static constexpr const char *flushFunction = R"(
[ForceInline] void @Flush{0}(inout {1} @sums[{2}], uint @at) {{{6}
  if (@at != ~0u)
    {3} for (uint @c = 0; @c < {2}; ++@c) {{
      {1} @sum = {4};
      if ({5}) InterlockedAdd(@Data{0}[@at + @c], @sum);
      @sums[@c] = 0;
    }
}
)";

/// Where all lanes add to a few elements, such as three channels, the subgroup
/// sums for each element in turn.
static constexpr const char *flushToFew = R"(
  if (@Data{0}.getCount() <= 16 && @at != ~0u) {{
    for (uint @place = 0; @place < @Data{0}.getCount(); ++@place) {{
      uint @c = @place - @at;
      {1} @own = 0;
      {3} for (uint @each = 0; @each < {2}; ++@each)
        @own = @each == @c ? @sums[@each] : @own;
      {1} @sum = WaveActiveSum(@own);
      if (WaveIsFirstLane()) InterlockedAdd(@Data{0}[@place], @sum);
    }
    @sums = {{};
    return;
  })";

namespace {
class KernelWriter {
public:
  explicit KernelWriter(const Plan &plan)
      : plan(plan), form(plan.mapping.getForm()),
        slots(plan.mapping.getSlots()) {}

  KernelSource write();

private:
  size_t getIndex(const Slot &slot) const { return &slot - slots.data(); }
  auto getSums() const {
    return llvm::make_filter_range(slots, [](const Slot &slot) {
      return slot.form.use == Slot::Use::Sum;
    });
  }
  /// How many running sums a thread has for `slot`.
  unsigned countSums(const Slot &slot) const {
    return slot.form.step == Slot::Step::None ? 1 : form.numRepeats;
  }
  std::string getPosition(const Slot &slot, unsigned repeat) const;

  void declare(size_t number, StringRef type, const std::string &name,
               const std::string &size = "");
  void writeParameters();
  void writeIndices(std::string flat, size_t begin, size_t end,
                    unsigned repeat);
  void writeRow();
  void writeComponents(const Slot &slot, unsigned repeat,
                       const char *statement);
  void writeLoads(unsigned repeat);
  void writeMove(const Slot &slot, unsigned repeat);
  void writeCall(unsigned repeat);
  void writeMain();

  const Plan &plan;
  const Mapping::Form &form;
  ArrayRef<Slot> slots;
  std::vector<std::string> names;
  std::string text;
  llvm::raw_string_ostream os{text};
};
} // namespace

static std::string expandPrefix(StringRef text) {
  return llvm::join(llvm::split(text, '@'), namePrefix);
}

static std::string getSize(size_t position) {
  return formatv("@Sizes[{0}]", position);
}

/// A division instruction would take longer than a small function does.
static std::string getQuotient(StringRef dividend, size_t position) {
  return formatv("uint(uint64_t({0}) * {1} >> {2})", dividend,
                 getSize(position + 1), getSize(position + 2));
}

static StringRef getUnrolling(const Slot &slot) {
  return slot.count <= maxUnrolledComponents ? "[ForceUnroll]" : "";
}

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

void KernelWriter::declare(size_t number, StringRef type,
                           const std::string &name, const std::string &size) {
  names.resize(std::max(names.size(), number + 1));
  names[number] = expandPrefix(name);
  os << formatv("uniform {0} {1}{2};\n", type, name,
                size.empty() ? "" : "[" + size + "]");
}

void KernelWriter::writeParameters() {
  declare(Plan::sizesNumber, "uint", "@Sizes",
          std::to_string(plan.mapping.getSizes().size()));
  for (auto [index, slot] : llvm::enumerate(slots)) {
    const char *container = form.usesPointers    ? "{0}*"
                            : slot.form.isRead() ? "StructuredBuffer<{0}>"
                                                 : "RWStructuredBuffer<{0}>";
    if (slot.array)
      declare(Plan::getDataNumber(index),
              formatv(container, getStorageName(slot.form.dtype)).str(),
              formatv("@Data{0}", index));
    if (slot.form.needsStrides())
      declare(Plan::getStridesNumber(index), "uint",
              formatv("@Strides{0}", index),
              std::to_string(Mapping::getStrides(slot).size()));
  }
  for (auto [index, node] : llvm::enumerate(plan.call.arguments.nodes))
    if (!node.isUniform &&
        (node.role == Node::Role::Numbers || node.role == Node::Role::Whole))
      declare(plan.getArgumentNumber(node), node.type->name,
              formatv("@Argument{0}", index));

  for (const Slot &slot : getSums()) {
    bool isUniform = slot.form.step == Slot::Step::None;
    StringRef type = getStorageName(slot.form.dtype);
    std::string few;
    if (!isUniform && !form.usesPointers && slot.count <= 4)
      few = formatv(flushToFew, getIndex(slot), type, slot.count,
                    getUnrolling(slot));
    os << formatv(flushFunction, getIndex(slot), type, slot.count,
                  getUnrolling(slot),
                  isUniform ? "WaveActiveSum(@sums[@c])" : "@sums[@c]",
                  isUniform ? "WaveIsFirstLane()" : "true", few);
  }
  os << "\n";
}

//===----------------------------------------------------------------------===//
// Positions
//===----------------------------------------------------------------------===//

/// Takes `flat` apart into an index for each axis from `begin` to `end`.
void KernelWriter::writeIndices(std::string flat, size_t begin, size_t end,
                                unsigned repeat) {
  for (size_t axis = end; axis-- != begin;) {
    std::string index = formatv("@i{0}_{1}", axis, repeat);
    if (axis == begin) {
      os << formatv("    uint {0} = {1};\n", index, flat);
      continue;
    }
    size_t size = Mapping::getAxisPosition(axis);
    os << formatv("    uint {0}Rest = {1}, {0} = {2} - {0}Rest * {3};\n", index,
                  getQuotient(flat, size), flat, getSize(size));
    flat = index + "Rest";
  }
}

/// Finds where the tile's row begins in each array.
void KernelWriter::writeRow() {
  os << formatv("    uint @row = {0};\n",
                form.numOuterAxes ? getQuotient("@tile", Mapping::TilesInRow)
                                  : "0");
  os << formatv("    uint @first = (@tile - @row * {0}) * {1} + @lane;\n",
                getSize(Mapping::TilesInRow), form.groupSize * form.numRepeats);
  writeIndices("@row", 0, form.numOuterAxes, 0);
  for (auto [index, slot] : llvm::enumerate(slots)) {
    os << formatv("    uint @base{0} = 0", index);
    if (slot.form.hasOrigin)
      os << formatv(" + @Strides{0}[0]", index);
    if (slot.form.isContiguous)
      os << formatv(" + @row * {0} * {1}", getSize(Mapping::RowLength),
                    slot.count);
    else if (slot.form.variesByRow)
      for (unsigned axis = 0; axis != form.numOuterAxes; ++axis)
        os << formatv(" + @i{0}_0 * @Strides{1}[{2}]", axis, index, 1 + axis);
    os << ";\n";
  }
}

std::string KernelWriter::getPosition(const Slot &slot, unsigned repeat) const {
  std::string position = formatv("@base{0}", getIndex(slot));
  if (slot.form.step == Slot::Step::Dense)
    position += formatv(" + @column{0} * {1}", repeat, slot.count);
  if (slot.form.step == Slot::Step::Strided)
    for (unsigned axis = form.numOuterAxes; axis != form.numAxes; ++axis)
      position += formatv(" + @i{0}_{1} * @Strides{2}[{3}]", axis, repeat,
                          getIndex(slot), 1 + axis);
  return position;
}

/// Writes `statement` for each component. In it, `{0}` is the variable, `{1}`
/// its subscripts and `{2}` its type; `{3}` is the place in memory and `{4}`
/// its type; `{5}` is the running sum.
void KernelWriter::writeComponents(const Slot &slot, unsigned repeat,
                                   const char *statement) {
  NumericType numeric = *NumericType::get(*plan.getNode(slot.form).type);
  Shape packed = getContiguousStrides(numeric.shape);
  size_t index = getIndex(slot);
  std::string subscripts, offset = "0";
  os << "    ";
  for (auto [axis, size] : llvm::enumerate(numeric.shape)) {
    os << formatv("{0} for (uint @c{1} = 0; @c{1} < {2}; ++@c{1}) ",
                  getUnrolling(slot), axis, size);
    subscripts += formatv("[@c{0}]", axis);
    offset += formatv(" + @c{0} * {1}", axis,
                      slot.form.isPacked ? std::to_string(packed[axis])
                                         : formatv("@Strides{0}[{1}]", index,
                                                   1 + form.numAxes + axis));
  }
  os << formatv(/*Validate=*/false, statement,
                formatv("{0}_{1}", getVariableName(slot.form), repeat),
                subscripts, numeric.component->name,
                formatv("@Data{0}[{1} + {2}]", index, getPosition(slot, repeat),
                        offset),
                getStorageName(slot.form.dtype),
                formatv("@sums{0}_{1}[{2}]", index, repeat % countSums(slot),
                        offset))
     << "\n";
}

//===----------------------------------------------------------------------===//
// The entry point
//===----------------------------------------------------------------------===//

void KernelWriter::writeLoads(unsigned repeat) {
  os << formatv("    uint @column{0} = @first + {1};\n", repeat,
                repeat * form.groupSize);
  writeIndices(formatv("@column{0}", repeat), form.numOuterAxes, form.numAxes,
               repeat);
  for (const Slot::Form &slot : getLevelParameters(plan, plan.numDirections))
    os << formatv("    {0} {1}_{2};\n", plan.getNode(slot).type->name,
                  getVariableName(slot), repeat);
  for (const Slot &slot : slots) {
    if (slot.form.isRead())
      writeComponents(slot, repeat, "{0}{1} = ({2})({3});");
    if (slot.form.use != Slot::Use::Index)
      continue;
    NumericType numeric = *NumericType::get(*plan.getNode(slot.form).type);
    os << formatv(
        "    {0}_{1}{2} = ({3})({4});\n", getVariableName(slot.form), repeat,
        numeric.shape.empty() ? ""
                              : "[" + std::to_string(slot.form.number) + "]",
        numeric.component->name, getPosition(slot, repeat));
  }
}

/// Flushes a running sum if the thread has come to another element.
void KernelWriter::writeMove(const Slot &slot, unsigned repeat) {
  if (!slot.form.isShared())
    os << formatv("    if (@at{0}_{1} != {2}) {{\n"
                  "      @Flush{0}(@sums{0}_{1}, @at{0}_{1});\n"
                  "      @at{0}_{1} = {2};\n"
                  "    }\n",
                  getIndex(slot), repeat, getPosition(slot, repeat));
}

void KernelWriter::writeCall(unsigned repeat) {
  SmallVector<std::string> arguments;
  for (const Slot::Form &slot : getLevelParameters(plan, plan.numDirections)) {
    std::string name = formatv("{0}_{1}", getVariableName(slot), repeat);
    if (slot.use == Slot::Use::Value && plan.mapping.findGradient(slot.node)) {
      os << formatv("    var {0}Pair = diffPair({0});\n", name);
      name += "Pair";
    }
    arguments.push_back(name);
  }
  os << formatv(plan.isReverse ? "    bwd_diff(@Level{0})({1});\n"
                               : "    @Level{0}({1});\n",
                plan.numDirections, llvm::join(arguments, ", "));
  for (const Slot &slot : slots) {
    if (slot.form.use == Slot::Use::Output)
      writeComponents(slot, repeat, "{3} = ({4})({0}{1});");
    if (slot.form.use == Slot::Use::Gradient)
      writeComponents(slot, repeat, "{3} = ({4})({0}Pair.d{1});");
    if (slot.form.use != Slot::Use::Sum)
      continue;
    if (slot.form.step != Slot::Step::None)
      writeMove(slot, repeat);
    writeComponents(slot, repeat, "{5} += ({4})({0}Pair.d{1});");
  }
}

void KernelWriter::writeMain() {
  os << formatv("[numthreads({0}, 1, 1)]\n"
                "void @Main(uint @group : SV_GroupID, uint @lane : "
                "SV_GroupThreadID) {{\n",
                unsigned{form.groupSize});
  for (const Slot &slot : getSums())
    for (unsigned repeat = 0; repeat != countSums(slot); ++repeat)
      os << formatv(
          "  {0} @sums{1}_{2}[{3}] = {{};\n  uint @at{1}_{2} = {4};\n",
          getStorageName(slot.form.dtype), getIndex(slot), repeat, slot.count,
          slot.form.isShared() ? "0" : "~0u");
  if (form.loops)
    os << formatv("  uint @stretch = {0}, @end = (@stretch + 1) * {1};\n"
                  "  @end = @end < {3} ? @end : {3};\n"
                  "  for (uint @tile = @group + @stretch * ({1} - {2});\n"
                  "       @tile < @end; @tile += {2}) {{\n",
                  getQuotient("@group", Mapping::Period),
                  getSize(Mapping::Stretch), getSize(Mapping::Period),
                  getSize(Mapping::NumTiles));
  else
    os << "  {\n    uint @tile = @group;\n";
  writeRow();
  for (const Slot &slot : getSums())
    if (slot.form.step == Slot::Step::None)
      writeMove(slot, 0);

  // A whole tile has no branch between its calls, so that its loads overlap.
  os << formatv("    if (@first + {0} < {1}) {{\n",
                (form.numRepeats - 1) * form.groupSize,
                getSize(Mapping::RowLength));
  for (unsigned repeat = 0; repeat != form.numRepeats; ++repeat)
    writeLoads(repeat);
  for (unsigned repeat = 0; repeat != form.numRepeats; ++repeat)
    writeCall(repeat);
  if (form.numRepeats != 1) {
    os << formatv("    } else for (; @first < {0}; @first += {1}) {{\n",
                  getSize(Mapping::RowLength), unsigned{form.groupSize});
    writeLoads(0);
    writeCall(0);
  }
  os << "    }\n  }\n";

  for (const Slot &slot : getSums())
    for (unsigned repeat = 0; repeat != countSums(slot); ++repeat)
      os << formatv("  @Flush{0}(@sums{0}_{1}, @at{0}_{1});\n", getIndex(slot),
                    repeat);
  os << "}\n";
}

KernelSource KernelWriter::write() {
  // The checker cannot tell that a loop over the components sets them all.
  os << "#pragma warning(disable : 41015 41016)\n";
  writeParameters();
  writeLevels(plan, os);
  writeMain();
  return {expandPrefix("@Main"), expandPrefix(text), std::move(names)};
}

KernelSource generateKernel(const Plan &plan) {
  return KernelWriter(plan).write();
}

} // namespace shader::python
