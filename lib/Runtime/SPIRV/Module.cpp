// Collects a module's types and variables. This walks the words itself, because
// SPIRV-Tools' parser rejects any enumerant that is newer than it is.

#include "Module.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;
using namespace shader::runtime;
using spv::Decoration;
using spv::Op;

namespace {

struct EntryPoint {
  std::string name;
  uint32_t function;
  std::vector<uint32_t> interface;
};

class Reader {
public:
  Reader(Module &module, spv::ExecutionModel model)
      : module(module), model(model) {}

  /// Fails if the module ends within an instruction or a function.
  bool readInstructions();
  Error selectEntryPoint(StringRef name);

private:
  void read(Op opcode, ArrayRef<uint32_t> operands);
  void readType(Op opcode, ArrayRef<uint32_t> operands);
  void readDecoration(ArrayRef<uint32_t> operands);
  void readMemberDecoration(ArrayRef<uint32_t> operands);
  void readAtomic(Op opcode, uint32_t pointer);
  void readUses(Op opcode, ArrayRef<uint32_t> operands);
  void readWorkgroupSize();
  Member &getMember(uint32_t type, uint32_t index);

  Module &module;
  spv::ExecutionModel model;
  std::vector<EntryPoint> entryPoints;
  /// The operands of each execution mode, and of the constant that overrides
  /// the size of a workgroup.
  std::vector<ArrayRef<uint32_t>> modes;
  uint32_t sizeConstant = 0;
  bool isPastGlobals = false;
  ArrayRef<uint32_t> sizeComponents;
  DenseMap<uint32_t, std::string> names;
  DenseMap<uint32_t, uint32_t> valueTypes;
  /// The variable that each access chain starts from.
  DenseMap<uint32_t, uint32_t> roots;
  std::map<uint32_t, Variable> variables;
};

} // namespace

Member &Reader::getMember(uint32_t type, uint32_t index) {
  std::vector<Member> &members = module.types[type].members;
  members.resize(std::max<size_t>(members.size(), index + 1));
  return members[index];
}

void Reader::readDecoration(ArrayRef<uint32_t> operands) {
  uint32_t target = operands[0];
  size_t valueWord = operands.data() + 2 - module.words.data();
  switch (static_cast<Decoration>(operands[1])) {
  case Decoration::ArrayStride:
    module.types[target].stride = operands[2];
    break;
  case Decoration::BufferBlock:
    module.types[target].isBufferBlock = true;
    break;
  case Decoration::DescriptorSet:
    module.words[valueWord] = 0;
    break;
  case Decoration::Binding:
    variables[target].bindingWord = valueWord;
    break;
  case Decoration::Location:
    variables[target].location = operands[2];
    break;
  case Decoration::BuiltIn:
    if (operands[2] == to_underlying(spv::BuiltIn::WorkgroupSize))
      sizeConstant = target;
    break;
  case Decoration::SpecId:
    variables[target].constantId = operands[2];
    break;
  case Decoration::NonWritable:
    variables[target].isReadOnly = true;
    break;
  default:
    break;
  }
}

void Reader::readMemberDecoration(ArrayRef<uint32_t> operands) {
  Member &member = getMember(operands[0], operands[1]);
  auto decoration = static_cast<Decoration>(operands[2]);
  if (decoration == Decoration::Offset)
    member.offset = operands[3];
  if (decoration == Decoration::MatrixStride)
    member.matrixStride = operands[3];
  member.isRowMajor |= decoration == Decoration::RowMajor;
  member.isReadOnly |= decoration == Decoration::NonWritable;
}

void Reader::readType(Op opcode, ArrayRef<uint32_t> operands) {
  uint32_t id = operands.consume_front();
  Type &type = module.types[id];
  type.opcode = opcode;
  type.name = names.lookup(id);
  switch (opcode) {
  case Op::OpTypeBool:
    type.scalar = {ScalarType::Unsigned, 4};
    break;
  case Op::OpTypeInt:
    type.scalar = {operands[1] ? ScalarType::Signed : ScalarType::Unsigned,
                   operands[0] / 8};
    break;
  case Op::OpTypeFloat:
    type.scalar = {ScalarType::Float, operands[0] / 8};
    break;
  case Op::OpTypeVector:
  case Op::OpTypeMatrix:
  case Op::OpTypeArray:
    type.count = operands[1];
    if (opcode == Op::OpTypeArray) {
      type.countConstant = operands[1];
      type.count = module.constants.getDefault(operands[1]);
    }
    [[fallthrough]];
  case Op::OpTypeRuntimeArray:
  case Op::OpTypeSampledImage:
    type.element = &module.types[operands[0]];
    break;
  case Op::OpTypePointer:
    type.scalar = {ScalarType::Unsigned, 8};
    type.storage = static_cast<spv::StorageClass>(operands[0]);
    type.element = &module.types[operands[1]];
    break;
  case Op::OpTypeStruct:
    type.members.resize(operands.size());
    for (auto [member, memberType] : zip_equal(type.members, operands))
      member.type = &module.types[memberType];
    break;
  case Op::OpTypeImage:
    type.image = {.dimension = static_cast<spv::Dim>(operands[1]),
                  .format = static_cast<spv::ImageFormat>(operands[6]),
                  .kind = module.types[operands[0]].scalar.kind,
                  .isDepth = operands[2] == 1,
                  .isArray = operands[3] == 1,
                  .isMultisampled = operands[4] == 1,
                  .isStorage = operands[5] == 2};
    break;
  default:
    break;
  }
}

void Reader::readAtomic(Op opcode, uint32_t pointer) {
  const Type &type = module.types[valueTypes.lookup(pointer)];
  if (type.element)
    module.atomics.push_back({opcode, type.element->scalar, type.storage});
}

static bool isAtomic(Op opcode) {
  return (opcode >= Op::OpAtomicLoad && opcode <= Op::OpAtomicXor) ||
         opcode == Op::OpAtomicFAddEXT || opcode == Op::OpAtomicFMinEXT ||
         opcode == Op::OpAtomicFMaxEXT;
}

/// Whether the operand is surely no pointer. Another literal that looks like a
/// variable only makes more of it count as used.
static bool isNoPointer(Op opcode, size_t position) {
  return opcode == Op::OpLine || opcode == Op::OpCompositeExtract ||
         opcode == Op::OpCompositeInsert || opcode == Op::OpVectorShuffle ||
         opcode == Op::OpSwitch || (opcode == Op::OpExtInst && position == 3);
}

void Reader::readUses(Op opcode, ArrayRef<uint32_t> operands) {
  for (auto [position, id] : enumerate(operands)) {
    auto variable = variables.find(id);
    if (variable == variables.end() || isNoPointer(opcode, position))
      continue;
    if (opcode == Op::OpAccessChain && position == 2 && operands.size() > 3 &&
        module.constants.contains(operands[3]))
      variable->second.usedMembers.insert(module.constants.get(operands[3]));
    else
      variable->second.isUsedWhole = true;
  }
}

void Reader::read(Op opcode, ArrayRef<uint32_t> operands) {
  isPastGlobals |= opcode == Op::OpFunction;
  if (isPastGlobals)
    readUses(opcode, operands);
  if (isTyped(opcode))
    valueTypes[operands[1]] = operands[0];
  switch (opcode) {
  case Op::OpExtension:
    module.extensions.push_back(readString(operands));
    break;
  case Op::OpExtInstImport:
    module.hasPrintf |=
        readString(operands.drop_front()) == "NonSemantic.DebugPrintf";
    break;
  case Op::OpExecutionMode:
  case Op::OpExecutionModeId:
    modes.push_back(operands);
    break;
  case Op::OpConstantComposite:
  case Op::OpSpecConstantComposite:
    if (operands[1] == sizeConstant)
      sizeComponents = operands.drop_front(2);
    break;
  case Op::OpLoopMerge:
    module.hasLoops = true;
    break;
  case Op::OpAccessChain:
    roots[operands[1]] = roots.lookup_or(operands[2], operands[2]);
    break;
  case Op::OpImageTexelPointer:
    variables[roots.lookup_or(operands[2], operands[2])].isAtomic = true;
    break;
  case Op::OpCapability:
    module.capabilities.push_back(static_cast<spv::Capability>(operands[0]));
    break;
  case Op::OpEntryPoint:
    if (static_cast<spv::ExecutionModel>(operands[0]) == model) {
      std::string name = readString(operands.drop_front(2));
      entryPoints.push_back(
          {name, operands[1], operands.drop_front(3 + name.size() / 4)});
    }
    break;
  case Op::OpName:
    names[operands[0]] = readString(operands.drop_front());
    break;
  case Op::OpMemberName:
    getMember(operands[0], operands[1]).name =
        readString(operands.drop_front(2));
    break;
  case Op::OpDecorate:
    readDecoration(operands);
    break;
  case Op::OpMemberDecorate:
    readMemberDecoration(operands);
    break;
  case Op::OpConstant:
  case Op::OpSpecConstant:
  case Op::OpSpecConstantTrue:
  case Op::OpSpecConstantFalse:
  case Op::OpSpecConstantOp:
    variables[operands[1]].type = &module.types[operands[0]];
    module.constants.add(opcode, module.types[operands[0]].scalar,
                         operands.drop_front());
    break;
  case Op::OpVariable:
    variables[operands[1]].type = module.types[operands[0]].element;
    variables[operands[1]].storage =
        static_cast<spv::StorageClass>(operands[2]);
    break;
  default:
    if ((opcode >= Op::OpTypeBool && opcode <= Op::OpTypePointer) ||
        opcode == Op::OpTypeAccelerationStructureKHR)
      readType(opcode, operands);
    else if (isAtomic(opcode))
      readAtomic(opcode, operands[isTyped(opcode) ? 2 : 0]);
  }
}

bool Reader::readInstructions() {
  Op last = Op::OpNop;
  auto visit = [&](Op opcode, ArrayRef<uint32_t> operands) {
    read(last = opcode, operands);
  };
  return forEachInstruction(module.words, visit) && last == Op::OpFunctionEnd;
}

void Reader::readWorkgroupSize() {
  auto take = [&](ArrayRef<uint32_t> size, bool byId) {
    copy(size.take_front(3), module.workgroupSize.begin());
    module.isWorkgroupSizedById = byId;
  };
  for (ArrayRef<uint32_t> operands : modes) {
    auto mode = static_cast<spv::ExecutionMode>(operands[1]);
    bool byId = mode == spv::ExecutionMode::LocalSizeId;
    if (operands[0] == module.entryFunction &&
        (byId || mode == spv::ExecutionMode::LocalSize))
      take(operands.drop_front(2), byId);
  }
  if (!sizeComponents.empty())
    take(sizeComponents, /*byId=*/true);
}

Error Reader::selectEntryPoint(StringRef name) {
  // Compilers rename a lone entry point to `main`, which is also the default.
  auto entry = find_if(entryPoints, [&](const EntryPoint &candidate) {
    return candidate.name == name ||
           (entryPoints.size() == 1 &&
            (candidate.name == "main" || name == "main"));
  });
  if (entry == entryPoints.end())
    return createStringError("the module has no entry point '" + name +
                             "' for this stage");
  module.entryPoint = entry->name;
  module.entryFunction = entry->function;
  readWorkgroupSize();
  for (ArrayRef<uint32_t> operands : modes)
    if (operands[0] == module.entryFunction)
      module.modes[static_cast<spv::ExecutionMode>(operands[1])] =
          operands.size() > 2 ? operands[2] : 0;

  // Before SPIR-V 1.4, an entry point lists only its inputs and outputs.
  bool listsResources = module.words[1] >= 0x10400;
  for (auto &[id, variable] : variables) {
    bool isResource = variable.bindingWord ||
                      variable.storage == spv::StorageClass::PushConstant ||
                      variable.storage == spv::StorageClass::Workgroup;
    if (variable.type &&
        (is_contained(entry->interface, id) || variable.constantId ||
         (isResource && !listsResources))) {
      variable.id = id;
      variable.name = names.lookup(id);
      module.variables.push_back(variable);
    }
  }
  return Error::success();
}

Expected<std::unique_ptr<Module>> Module::read(StringRef binary, StringRef name,
                                               spv::ExecutionModel model) {
  auto module = std::make_unique<Module>();
  module->words.resize(binary.size() / 4);
  if (binary.size() % 4 != 0 || !binary.starts_with("\x03\x02\x23\x07"))
    return createStringError("the code of '" + name + "' is not SPIR-V");
  std::memcpy(module->words.data(), binary.data(), binary.size());

  Reader reader(*module, model);
  if (!reader.readInstructions())
    return createStringError("the SPIR-V of '" + name + "' is cut short");
  if (Error error = reader.selectEntryPoint(name))
    return error;
  return module;
}

void Module::specialize(const Variable &constant, uint32_t value) {
  constants.specialize(constant.id, value);
  for (Type &type : make_second_range(types)) {
    if (!type.countConstant)
      continue;
    type.specializedCount = constants.get(type.countConstant);
    type.count = std::max(constants.getDefault(type.countConstant),
                          *type.specializedCount);
  }
}

std::array<uint32_t, 3> Module::getWorkgroupSize() const {
  std::array<uint32_t, 3> size = workgroupSize;
  if (isWorkgroupSizedById)
    for (uint32_t &extent : size)
      extent = constants.contains(extent) ? constants.get(extent) : 1;
  return size;
}
