# Gives the targets carom::shared and carom::static.

if(TARGET carom::shared)
  return()
endif()

get_filename_component(_carom_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(carom::shared SHARED IMPORTED)
set_target_properties(carom::shared PROPERTIES
  IMPORTED_LOCATION "${_carom_prefix}/lib/libcarom.so.@VERSION@"
  IMPORTED_SONAME "libcarom.so.@ABI@"
  INTERFACE_INCLUDE_DIRECTORIES "${_carom_prefix}/include")

add_library(carom::static STATIC IMPORTED)
set_target_properties(carom::static PROPERTIES
  IMPORTED_LOCATION "${_carom_prefix}/lib/libcarom.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_carom_prefix}/include"
  INTERFACE_LINK_LIBRARIES "pthread;dl;m"
  INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")

unset(_carom_prefix)
