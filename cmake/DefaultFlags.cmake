# Replaces CMake's initial flags. On code that mostly follows pointers, -O3 only
# makes the build slower and the binary larger.

set(CMAKE_CXX_FLAGS_RELEASE_INIT "-O2 -DNDEBUG")
