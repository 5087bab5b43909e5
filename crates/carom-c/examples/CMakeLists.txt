cmake_minimum_required(VERSION 3.13)
project(game C)

find_package(carom 0.1 REQUIRED)

foreach(linking shared static)
  add_executable(game-${linking} game.c)
  target_link_libraries(game-${linking} PRIVATE carom::${linking})
endforeach()
