// The options that every program of a sanitizer build starts with.

// LLVM's libraries are not instrumented. Its allocators poison memory in inline
// code, which is, and would hand that memory out again from code that is not.
// The runtime reports an allocation that fails, and its tests ask for one.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:allocator_may_return_null=1";
}

extern "C" const char *__ubsan_default_options() {
  return "print_stacktrace=1";
}

// The Vulkan loader unloads the driver, whose globals would then look leaked.
extern "C" int dlclose(void *) { return 0; }

// Lavapipe leaks a little for each shader. Only it uses a shared LLVM.
extern "C" const char *__lsan_default_suppressions() {
  return "leak:libLLVM*.so\nleak:libvulkan_lvp.so";
}

extern "C" const char *__lsan_default_options() {
  return "print_suppressions=0";
}
