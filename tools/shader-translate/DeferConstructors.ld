/* LLVM's code generators construct some two thousand options, which takes as long
   as compiling a small shader. Their constructors move out of the start-up list,
   and lib/Target/LLVM runs them when it is first needed. */
SECTIONS {
  .deferred_constructors : ALIGN(8) {
    shaderDeferredConstructorsBegin = .;
    KEEP(*libLLVM*.a:*(EXCLUDE_FILE(*libLLVMSupport.a:* *libLLVMOption.a:*) .init_array))
    shaderDeferredConstructorsEnd = .;
  }
} INSERT BEFORE .data.rel.ro;
