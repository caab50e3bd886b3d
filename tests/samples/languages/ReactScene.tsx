import React, { useEffect, useRef } from "react";
import * as THREE from "three";

const Scene: React.FC = () => {
  const mount = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!mount.current) return;
    const { clientWidth: width, clientHeight: height } = mount.current;
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(75, width / height, 0.1, 1000);
    camera.position.z = 4;
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(width, height);
    mount.current.appendChild(renderer.domElement);
    scene.add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()));
    renderer.render(scene, camera);
    return () => renderer.dispose();
  }, []);

  return <div className="scene" ref={mount} />;
};

export default Scene;
