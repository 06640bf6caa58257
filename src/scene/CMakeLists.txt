highvane_layer(scene SOURCES checks.cpp draw_state.cpp inventory.cpp models.cpp scene.cpp sharing.cpp)
