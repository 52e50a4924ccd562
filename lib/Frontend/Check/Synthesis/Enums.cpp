// Gives an enum its tag type as a member. stdlib/enums.slang derives the rest.

#include "Synthesis/Synthesis.h"

using namespace shader::frontend;

void shader::frontend::synthesizeEnumMembers(Context &ctx, EnumDecl *decl) {
  addTypeAlias(ctx, decl, "__Tag", decl->tagType);
}
