// Gives the uniform parameters the bindings that slangc gives them.
//
// Explicit bindings come first. Then the block of loose uniforms, each global
// and each entry point take in turn the lowest free range that is long enough.

#include "Bindings.h"

#include "ShaderDialect/Dialect/LateSizes.h"
#include "TypeLayouts.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// The integers that are taken.
class Ranges {
public:
  void claim(int64_t begin, int64_t count) {
    int64_t end = begin + count;
    auto next = ranges.upper_bound(begin);
    if (next != ranges.begin() && std::prev(next)->second >= begin)
      begin = (--next)->first;
    for (; next != ranges.end() && next->first <= end;
         next = ranges.erase(next))
      end = std::max(end, next->second);
    ranges[begin] = end;
  }

  int64_t findFree(int64_t count, int64_t candidate = 0) const {
    for (auto [begin, end] : ranges) {
      if (candidate + count <= begin)
        break;
      candidate = std::max(candidate, end);
    }
    return candidate;
  }

  int64_t allocate(int64_t count) {
    int64_t begin = findFree(count);
    claim(begin, count);
    return begin;
  }

private:
  /// From the start of each run to its end.
  std::map<int64_t, int64_t> ranges;
};

struct Declaration {
  FieldAttr field;
  Location location;
  bool isSpecializationConstant = false;
};

/// A scope while it is laid out.
struct Scope {
  ScopeLayout &layout;
  SmallVector<Declaration> declarations;
  bool hasExplicitBindings = false;
};

class Binder {
public:
  Binder(ProgramLayout &program, MLIRContext *context)
      : program(program), options(program.options), context(context),
        types(program) {}

  LogicalResult run();

private:
  void layOutTypes(Scope &scope, StringRef name, bool isPushConstant);
  LogicalResult claimExplicit(VariableLayout &variable, Location location);
  void claimDescriptor(VariableLayout &variable);
  LogicalResult claimRegisters(VariableLayout &variable, Location location);
  void reserve(Slot slot, int64_t count);
  void claim(VariableLayout &variable, Slot slot);
  Slot allocate(SlotKind kind, int64_t count);
  void allocateRest(VariableLayout &variable);
  void allocateTogether(ScopeLayout &scope);
  std::optional<int64_t> getShift(SlotKind kind, int64_t space) const;

  ProgramLayout &program;
  const shader::LayoutOptions &options;
  MLIRContext *context;
  TypeLayouts types;
  Ranges spaces;
  std::map<std::pair<SlotKind, int64_t>, Ranges> used;
};

} // namespace

/// The index of a slot that has not been given one yet.
static constexpr int64_t unassigned = -1;

void Binder::layOutTypes(Scope &scope, StringRef name, bool isPushConstant) {
  Type nothing = StructType::get(StringAttr::get(context), {});
  SmallVector<FieldAttr> fields;
  for (auto [field, location, isConstant] : scope.declarations) {
    Type type = field.getType();
    if (isConstant)
      type = nothing;
    else if (BindingAttr binding = field.getDecorations().getBinding();
             (binding.getPushConstant() || binding.getShaderRecord()) &&
             !isa<BufferType>(type))
      type = BufferType::get(context, BufferKind::Constant, Access::Read, type,
                             LayoutRule::Default);
    fields.push_back(field.withType(type));
  }
  auto record = StructType::get(StringAttr::get(context, name), fields);
  ScopeLayout &layout = scope.layout;
  layout.rule =
      getLayoutRule(BufferType::get(context, BufferKind::Constant, Access::Read,
                                    record, LayoutRule::Default),
                    options, isPushConstant);
  layout.parameters = types.get(record, layout.rule, DecorationsAttr());
  if (!layout.parameters.extent.isEmpty() && !options.usesAddresses())
    layout.block = {isPushConstant
                        ? SlotKind::PushConstant
                        : types.getBindingKind(SlotKind::ConstantBuffer),
                    unassigned};

  for (auto [variable, declaration] :
       llvm::zip_equal(layout.parameters.fields, scope.declarations)) {
    if (declaration.isSpecializationConstant) {
      variable.type =
          &types.getSpecializationConstant(declaration.field.getType());
      variable.slots = {{SlotKind::SpecializationConstant}};
      addUsage(layout.parameters, SlotKind::SpecializationConstant, 1);
      layout.parameters.isPlainData = false;
    }
    llvm::erase_if(variable.slots, [&](Slot slot) {
      return slot.kind == SlotKind::Space && !variable.type->count(slot.kind);
    });
    for (Slot &slot : variable.slots)
      if (slot.kind != SlotKind::Uniform)
        slot.index = unassigned;
  }
}

std::optional<int64_t> Binder::getShift(SlotKind kind, int64_t space) const {
  if (options.usesRegisters() || !isRegister(kind))
    return 0;
  std::optional<int64_t> general;
  for (const shader::RegisterShift &shift : llvm::reverse(options.shifts)) {
    if (shift.registerClass != getRegisterClass(kind))
      continue;
    if (shift.space == space)
      return shift.amount;
    if (!shift.space && !general)
      general = shift.amount;
  }
  return general;
}

void Binder::reserve(Slot slot, int64_t count) {
  if (slot.kind == SlotKind::Space)
    return spaces.claim(slot.index, count);
  int64_t first = slot.index - getShift(slot.kind, slot.space).value_or(0);
  used[{slot.kind, slot.space}].claim(first, count);
  // In slangc, even a constant's id keeps parameter blocks out of set 0.
  if (slot.kind != SlotKind::InputAttachment)
    spaces.claim(slot.space, 1);
}

/// Does nothing if the variable has no slot of that kind, or has placed it.
void Binder::claim(VariableLayout &variable, Slot slot) {
  Slot *own = variable.find(slot.kind);
  if (!own || own->index != unassigned)
    return;
  *own = slot;
  reserve(slot, std::max<int64_t>(variable.type->count(slot.kind), 1));
}

static bool takesBindings(const VariableLayout &variable) {
  return llvm::any_of(variable.slots,
                      [](Slot slot) { return isBindable(slot.kind); });
}

void Binder::claimDescriptor(VariableLayout &variable) {
  BindingAttr written = variable.decorations.getBinding();
  std::optional<int64_t> binding = written.getIndex().getKnown();
  if (!binding)
    return;
  int64_t set = written.getSet().getKnown().value_or(0);
  for (auto [kind, count] : variable.type->usage)
    if (isBindable(kind)) {
      claim(variable, {kind, *binding, set});
      *binding += count;
    }
  if (!takesBindings(variable))
    claim(variable, {SlotKind::Space, set});
}

LogicalResult Binder::claimRegisters(VariableLayout &variable,
                                     Location location) {
  BindingAttr written = variable.decorations.getBinding();
  std::optional<int64_t> space = written.getRegisterSpace();
  std::optional<int64_t> index = written.getRegisterIndex();
  if (space && !takesBindings(variable) && (index || options.usesRegisters()))
    claim(variable, {SlotKind::Space, *space});
  std::optional<RegisterClass> registerClass = written.getRegisterClass();
  if (!registerClass)
    return success();

  auto kind = static_cast<SlotKind>(*registerClass);
  int64_t set = space.value_or(0);
  if (options.usesRegisters() && takesBindings(variable) &&
      !variable.find(kind))
    return emitError(location)
           << "'" << variable.name.getValue() << "' takes no '"
           << stringifyRegisterClass(*registerClass) << "' register";
  if (!options.usesRegisters() && options.shifts.empty()) {
    if (variable.find(SlotKind::PushConstant) && !takesBindings(variable))
      variable.slots.push_back({SlotKind::Descriptor, unassigned});
    claim(variable, {SlotKind::Descriptor, *index, set});
  } else if (std::optional<int64_t> shift = getShift(kind, set)) {
    claim(variable, {variable.find(kind) ? kind : SlotKind::Descriptor,
                     *index + *shift, set});
  }
  if (auto sampler = written.getSamplerIndex())
    claim(variable, {SlotKind::SamplerState, *sampler, set});
  return success();
}

LogicalResult Binder::claimExplicit(VariableLayout &variable,
                                    Location location) {
  if (!options.usesRegisters())
    claimDescriptor(variable);
  if (auto id = variable.decorations.getBinding().getConstantId().getKnown())
    claim(variable, {SlotKind::SpecializationConstant, *id});
  if (auto index = variable.decorations.getBinding()
                       .getInputAttachmentIndex()
                       .getKnown())
    claim(variable, {SlotKind::InputAttachment, *index});
  return claimRegisters(variable, location);
}

Slot Binder::allocate(SlotKind kind, int64_t count) {
  if (kind == SlotKind::Space)
    return {kind, spaces.allocate(count)};
  return {kind,
          used[{kind, 0}].allocate(count) + getShift(kind, 0).value_or(0)};
}

void Binder::allocateRest(VariableLayout &variable) {
  std::optional<int64_t> ownSpace;
  for (Slot &slot : variable.slots) {
    int64_t count = variable.type->count(slot.kind);
    if (slot.index != unassigned)
      continue;
    if (count == SlotCount::unbounded && !ownSpace)
      ownSpace = spaces.allocate(1);
    slot = count == SlotCount::unbounded ? Slot{slot.kind, 0, *ownSpace}
                                         : allocate(slot.kind, count);
  }
}

/// Gives the parameters consecutive slots, like the fields of a struct.
void Binder::allocateTogether(ScopeLayout &scope) {
  for (auto [kind, count] : scope.parameters.usage) {
    if (kind == SlotKind::Uniform || kind == SlotKind::Space)
      continue;
    bool startsWithBlock = scope.block && scope.block->kind == kind;
    Slot next = allocate(kind, count + (startsWithBlock ? 1 : 0));
    scope.origin.push_back(next);
    if (startsWithBlock)
      scope.block->index = next.index++;
    for (VariableLayout &variable : scope.parameters.fields) {
      int64_t own = variable.type->count(kind);
      if (own == 0 || own == SlotCount::unbounded)
        continue;
      *variable.find(kind) = next;
      next.index += own;
    }
  }
  if (scope.parameters.count(SlotKind::Space))
    scope.origin.push_back({SlotKind::Space, spaces.findFree(1)});
}

/// Offsets and strides have 32 bits, and the largest count means "unbounded".
static bool isTooLarge(const TypeLayout &layout, uint64_t offset = 0) {
  if (offset + layout.extent.size >= SlotCount::unbounded)
    return true;
  if (const TypeLayout *inner =
          layout.element ? layout.element : layout.contents.type)
    return isTooLarge(*inner);
  return !layout.isPlainData &&
         llvm::any_of(layout.fields, [](const VariableLayout &field) {
           return isTooLarge(*field.type);
         });
}

static LogicalResult checkSize(const VariableLayout &variable,
                               Location location) {
  auto refuse = [&](StringRef reason) {
    return emitError(location)
           << "'" << variable.name.getValue() << "' " << reason;
  };
  const Slot *bytes = variable.find(SlotKind::Uniform);
  if (isTooLarge(*variable.type, bytes ? bytes->index : 0))
    return refuse(
        "needs offsets of 2 GiB or more, which no buffer's type can have");
  const TypeLayout *contents = variable.type->contents.type;
  const TypeLayout &data = contents ? *contents : *variable.type;
  if (data.extent.unsized && !findLateSize(data.type))
    return refuse(
        "is in a constant buffer, which cannot hold an unsized array");
  return success();
}

static bool needsDefaultSpace(const Scope &scope) {
  if (const std::optional<Slot> &block = scope.layout.block;
      block && block->index == unassigned && isBindable(block->kind))
    return true;
  for (const VariableLayout &variable : scope.layout.parameters.fields)
    for (Slot slot : variable.slots)
      if (slot.index == unassigned &&
          (isBindable(slot.kind) || slot.kind == SlotKind::InputAttachment) &&
          variable.type->count(slot.kind) != SlotCount::unbounded)
        return true;
  return false;
}

static Declaration declare(GlobalOp global, const shader::TargetInfo &target) {
  Type type = global.getType();
  auto array = dyn_cast<ArrayType>(type);
  if (target.bindings == shader::BindingModel::Addresses && array &&
      !array.isSized() && !isResourceTable(array))
    type = getElementBuffer(array);
  return {FieldAttr::get(global.getContext(), global.getSourceNameAttr(), type,
                         global.getDecorations()),
          global.getLoc(),
          target.hasSpecializationConstants &&
              global.getSpace() == AddressSpace::SpecializationConstant};
}

static SmallVector<Declaration> declareUniforms(FuncOp entryPoint) {
  SmallVector<Declaration> declarations;
  for (const SourceParameter &parameter : getSignature(entryPoint)) {
    ParameterAttr source = parameter.attribute;
    if (!source || !isUniformParameter(entryPoint, source, parameter.type))
      continue;
    // Plain data is pushed anyway, and slangc never pushes a buffer here.
    Decorations decorations = source.getDecorations().getValues();
    decorations.binding.pushConstant = false;
    declarations.push_back(
        {FieldAttr::get(source.getName(), parameter.type, decorations),
         parameter.location});
  }
  return declarations;
}

LogicalResult Binder::run() {
  SmallVector<Scope, 2> scopes{{program.globalScope}};
  for (GlobalOp global : program.globals)
    scopes.front().declarations.push_back(declare(global, *options.target));
  layOutTypes(scopes.front(), "GlobalParams", /*isPushConstant=*/false);
  for (EntryPointLayout &entryPoint : program.entryPoints) {
    scopes.push_back(
        {entryPoint.uniforms, declareUniforms(entryPoint.function)});
    layOutTypes(scopes.back(), "EntryPointParams",
                options.target->pushesUniforms);
    // A ray-tracing shader finds those bytes in its record instead.
    if (std::optional<Slot> &block = entryPoint.uniforms.block;
        block && block->kind == SlotKind::PushConstant &&
        getStageInfo(*entryPoint.function.getStage()).isRayTracing)
      block->kind = SlotKind::ShaderRecord;
  }

  if (std::optional<Slot> &block = program.globalScope.block;
      block && options.globalsBinding && !options.usesRegisters()) {
    block->index = options.globalsBinding->index;
    block->space = options.globalsBinding->set;
    reserve(*block, 1);
  }

  bool isValid = true;
  for (Scope &scope : scopes)
    for (auto [variable, declaration] :
         llvm::zip_equal(scope.layout.parameters.fields, scope.declarations)) {
      isValid &= succeeded(checkSize(variable, declaration.location));
      isValid &= succeeded(claimExplicit(variable, declaration.location));
      scope.hasExplicitBindings |= llvm::any_of(variable.slots, [](Slot slot) {
        return slot.kind != SlotKind::Uniform && slot.index != unassigned;
      });
    }
  if (options.usesAddresses() || llvm::any_of(scopes, needsDefaultSpace))
    spaces.claim(0, 1);

  for (Scope &scope : scopes) {
    std::optional<Slot> &block = scope.layout.block;
    if (&scope != &scopes.front() && !scope.hasExplicitBindings)
      allocateTogether(scope.layout);
    if (block && block->index == unassigned)
      block = allocate(block->kind, 1);
    for (VariableLayout &variable : scope.layout.parameters.fields)
      allocateRest(variable);
  }
  program.firstFreeSpace = spaces.findFree(1, options.bindlessSpace);
  return success(isValid);
}

LogicalResult slangir::assignBindings(ProgramLayout &program,
                                      MLIRContext *context) {
  return Binder(program, context).run();
}
