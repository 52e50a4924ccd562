// CMake needs a source file in a target that only builds a precompiled header.
