"""three.js. Its scene graph is kept here, and each mesh is submitted to the state machine as one draw."""
