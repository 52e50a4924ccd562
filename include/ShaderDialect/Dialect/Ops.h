// The ops that occur at every stage. The rest have a header for each topic.

#ifndef SHADERDIALECT_DIALECT_OPS_H
#define SHADERDIALECT_DIALECT_OPS_H

#include "ShaderDialect/Dialect/AggregateOps.h"
#include "ShaderDialect/Dialect/ArithmeticOps.h"
#include "ShaderDialect/Dialect/ControlOps.h"
#include "ShaderDialect/Dialect/MemoryOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"

#endif // SHADERDIALECT_DIALECT_OPS_H
