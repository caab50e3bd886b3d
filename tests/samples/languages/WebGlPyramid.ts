import { mat4, type vec3 } from "gl-matrix";
import type { Settings } from "./settings";

interface Lens {
  fov: number;
  near: number;
  far?: number;
}
type Uniforms = Record<string, WebGLUniformLocation | null>;
const enum Attribute { Position, Color }

const VERTEX: string = `#version 300 es
layout(location = ${Attribute.Position}) in vec3 position;
uniform mat4 projection, view;
void main() { gl_Position = projection * view * vec4(position, 1.0); }`;
const FRAGMENT = `#version 300 es
precision mediump float; out vec4 color; void main() { color = vec4(1.0); }`;

function must<T>(value: T | null, what?: string): T {
  if (!value) throw new Error(what);
  return value;
}

abstract class Drawable {
  protected constructor(protected readonly gl: WebGL2RenderingContext) {}
  abstract draw(time: number): void;
}

export class Pyramid extends Drawable implements Lens {
  private program!: WebGLProgram;
  private readonly uniforms: Uniforms = {};
  private static readonly EYE: vec3 = [2, 2, 5];

  constructor(gl: WebGL2RenderingContext, public fov = Math.PI / 4, readonly near: number = 0.1) {
    super(gl);
    this.program = must<WebGLProgram>(gl.createProgram());
    for (const [kind, code] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]] as const) {
      const shader = gl.createShader(kind)!;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    ["projection", "view"].forEach((name: string): void => {
      this.uniforms[name] = gl.getUniformLocation(this.program, name);
    });
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const corners: number[] = [0, 1, 0, -1, -1, 1, 1, -1, 1, 1, -1, -1, -1, -1, -1, -1, -1, 1];
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(Attribute.Position);
    gl.vertexAttribPointer(Attribute.Position, 3, gl.FLOAT, false, 0, 0);
    gl.enable(gl.DEPTH_TEST);
  }

  public override draw(time: number): void {
    const { gl } = this;
    const canvas = <HTMLCanvasElement>gl.canvas;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const projection = mat4.perspective(mat4.create(), this.fov, canvas.width / canvas.height, this.near, 100);
    const view: mat4 = mat4.lookAt(mat4.create(), Pyramid.EYE, [0, 0, 0], [0, 1, 0]);
    gl.useProgram(this.program);
    gl.uniformMatrix4fv(this.uniforms.projection!, false, projection as Float32Array);
    gl.uniformMatrix4fv(this.uniforms.view!, false, view);
    gl.drawArrays(gl.TRIANGLE_FAN, 0, 6);
  }
}

const canvas = document.createElement("canvas") as HTMLCanvasElement;
canvas.width = 800;
canvas.height = 600;
document.body.appendChild(canvas);
const pyramid = new Pyramid(canvas.getContext("webgl2")!);
const frame = (time: DOMHighResTimeStamp): void => {
  pyramid.draw(time);
  requestAnimationFrame(frame);
};
requestAnimationFrame(frame);
