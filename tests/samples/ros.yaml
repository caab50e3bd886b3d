image_width: 640
image_height: 480
camera_name: caméra
camera_matrix:
  rows: 3
  cols: 3
  data: [520.5, 0, 310.25, 0, 515.0, 245.75, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.25, 0.1, 0.001, -0.002, 0.01]
projection_matrix:
  rows: 3
  cols: 4
  data: [480, 0, 310, 0, 0, 490, 245, 0, 0, 0, 1, 0]
