// What the lines of the .txt files here may use.
const A = [1, 2, 3], B = [-2, 0.5, 1], Q = [0.1, 0.5, 0.7, 0.5];
const M = [1, 2, 0, 0.1, -1, 3, 1, 0, 0.5, 0, 2, 0.2, 4, 5, 6, 1];
const v = numbers => new THREE.Vector3(...numbers);

function world(object) {
  object.updateWorldMatrix(true, false);
  return object.matrixWorld.toArray();
}

// A geometry's area, and sums that change with its winding and its place.
function measure(geometry) {
  const position = (geometry.index ? geometry.toNonIndexed() : geometry).attributes.position;
  const normals = v([0, 0, 0]), moment = v([0, 0, 0]);
  let area = 0, volume = 0;
  for (let first = 0; first < position.count; first += 3) {
    const [a, b, c] = [0, 1, 2].map(corner => v(A).fromBufferAttribute(position, first + corner));
    const normal = b.clone().sub(a).cross(c.clone().sub(a)), centre = a.add(b).add(c);
    area += normal.length();
    volume += normal.dot(centre);
    normals.add(normal);
    moment.addScaledVector(centre, normal.length());
  }
  return [area, volume, normals.toArray(), moment.toArray()];
}
