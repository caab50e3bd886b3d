import * as THREE from "three";

export class Viewer {
  private readonly scene = new THREE.Scene();
  private camera: THREE.PerspectiveCamera;
  private renderer: THREE.WebGLRenderer;
  private box?: THREE.Mesh<THREE.BoxGeometry, THREE.MeshNormalMaterial>;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas });
    this.renderer.setSize(window.innerWidth, window.innerHeight);
    this.camera = new THREE.PerspectiveCamera(60, window.innerWidth / window.innerHeight, 0.1, 100);
    this.camera.position.set(0, 0, 5);
    this.box = new THREE.Mesh(new THREE.BoxGeometry(1, 1, 1), new THREE.MeshNormalMaterial());
    this.scene.add(this.box);
  }

  public render(): void {
    this.box!.rotation.y += 0.01;
    this.renderer.render(this.scene, this.camera);
  }
}
