# Jolt as a game ships it. Its crate builds the Release configuration, which has the profiler on.
set(PROFILER_IN_DEBUG_AND_RELEASE OFF CACHE BOOL "")
set(FLOATING_POINT_EXCEPTIONS_ENABLED OFF CACHE BOOL "")
set(GENERATE_DEBUG_SYMBOLS OFF CACHE BOOL "")
set(ENABLE_ALL_WARNINGS OFF CACHE BOOL "")

# The crate turns link-time optimization off. One translation unit inlines across files as well.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "")

# CMake reads this file several times, also for its own trial projects.
if(PROJECT_NAME STREQUAL "JoltC" AND NOT DEFINED CAROM_SHIM)
  set(CAROM_SHIM "${CMAKE_CURRENT_LIST_DIR}/src/d3/jolt.cpp")
  cmake_language(DEFER CALL target_sources joltc PRIVATE "${CAROM_SHIM}")
  cmake_language(DEFER CALL set_target_properties joltc PROPERTIES UNITY_BUILD OFF)
  # Two of its private functions have the names of another file's.
  cmake_language(DEFER CALL set_source_files_properties JoltPhysics/Jolt/Physics/Ragdoll/Ragdoll.cpp
    TARGET_DIRECTORY Jolt PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
