# The loader is opened at run time, so that a machine without one gets an error and not a failure to start.
highvane_layer(gpu
  SOURCES commands.cpp context.cpp device.cpp failures.cpp frame.cpp frame_arena.cpp hazards.cpp host.cpp memory.cpp
          pipelines.cpp queue.cpp requirements.cpp resources.cpp swapchain.cpp texture_set.cpp translate.cpp
  LIBRARIES ${CMAKE_DL_LIBS})
target_precompile_headers(highvane_gpu PRIVATE native/vulkan.h)
