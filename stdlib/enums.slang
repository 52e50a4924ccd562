// What every enum has. It compares and combines as its tag does.

[sealed] interface __EnumType {
  associatedtype __Tag : __BuiltinLogicalType;
}

__intrinsic_op(identity) E.__Tag __getTag<E : __EnumType>(E value);
__intrinsic_op(identity) E __makeEnum<E : __EnumType>(E.__Tag tag);

#define COMPARE(METHOD)                                                        \
  bool METHOD(E other) { return __getTag(this).METHOD(__getTag(other)); }
#define COMBINE(METHOD)                                                        \
  E METHOD(E other) { return __makeEnum<E>(__getTag(this).METHOD(__getTag(other))); }

extension<E : __EnumType> E : ILogical, IComparable {
  COMPARE(equals)
  COMPARE(lessThan)
  COMPARE(lessThanOrEquals)
  COMBINE(bitAnd)
  COMBINE(bitOr)
  COMBINE(bitXor)
  COMBINE(and)
  COMBINE(or)
  E shl(int count) { return __makeEnum<E>(__getTag(this).shl(count)); }
  E shr(int count) { return __makeEnum<E>(__getTag(this).shr(count)); }
  E bitNot() { return __makeEnum<E>(__getTag(this).bitNot()); }
  E not() { return __makeEnum<E>(__getTag(this).not()); }
}
