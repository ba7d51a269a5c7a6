# This directory is read before CUDA is enabled.
add_executable(user main.c)
target_link_libraries(user PRIVATE separable)
